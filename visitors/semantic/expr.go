package semantic

import (
	"parl/astnodes"
	"parl/lexer"
)

// VisitLiteral returns the type that the parser gave it.
func (a *SemanticAnalysis) VisitLiteral(literal *astnodes.Literal) astnodes.Type {
	return literal.Type
}

// VisitVariable returns the type of the name's declaration.
func (a *SemanticAnalysis) VisitVariable(variable *astnodes.Variable) astnodes.Type {
	return a.read(&variable.Ident)
}

// VisitIndex returns the type of the array's elements.
func (a *SemanticAnalysis) VisitIndex(index *astnodes.Index) astnodes.Type {
	return a.element(&index.Ident, a.read(&index.Ident), index.Index)
}

// VisitCall checks the arguments against the parameters.
func (a *SemanticAnalysis) VisitCall(call *astnodes.Call) astnodes.Type {
	symbol := a.callee(call)
	a.exprs(call.Args)
	if symbol == nil {
		return astnodes.UnknownType
	}
	params := symbol.Function.Params
	if len(call.Args) != len(params) {
		declaredHere(a.wrongCount(call.Span, call.Name, len(params), len(call.Args)), symbol)
		return symbol.Type
	}
	for i, arg := range call.Args {
		if want := params[i].Declared.Type; differ(typeOf(arg), want) {
			declaredHere(a.mismatch(arg, want, argumentRole(params[i].Name, call.Name)), symbol)
		}
	}
	return symbol.Type
}

// VisitParen returns the type of what it holds.
func (a *SemanticAnalysis) VisitParen(paren *astnodes.Paren) astnodes.Type {
	return a.expr(paren.Inner)
}

// VisitList checks a list that is used as a value. Its first element sets the type.
func (a *SemanticAnalysis) VisitList(list *astnodes.List) astnodes.Type {
	if len(list.Elements) == 0 {
		a.errorf(list.Span, "an array must have at least 1 element").
			Helpf("`[]` stands for zeros only in the `let` of an array")
		return astnodes.UnknownType
	}
	return a.elements(list, astnodes.UnknownType)
}

// VisitUnary wants a bool after `not`, and a number after `-`.
func (a *SemanticAnalysis) VisitUnary(unary *astnodes.Unary) astnodes.Type {
	operand := a.expr(unary.Operand)
	if unary.Op == lexer.Not {
		if differ(operand, astnodes.BoolType) {
			a.mismatch(unary.Operand, astnodes.BoolType, "the operand of `not`")
		}
		return astnodes.BoolType
	}
	if operand.IsKnown() && !operand.IsNumber() {
		err := a.errorf(unary.Span, "`-` needs a number, but this is %s", article(operand))
		a.adviseMinus(err, unary)
		return astnodes.UnknownType
	}
	return operand
}

// VisitBinary visits both operands, and applies the rule of the operator.
func (a *SemanticAnalysis) VisitBinary(binary *astnodes.Binary) astnodes.Type {
	left := a.operand(binary.Left)
	right := a.operand(binary.Right)
	fits := operandsFit(binary.Op, left, right)
	if !fits && !a.quiet {
		a.misfits[binary] = true
	}
	switch {
	case !astnodes.IsArithmetic(binary.Op):
		return astnodes.BoolType
	case fits && left == right:
		return left
	}
	return astnodes.UnknownType
}

// operandsFit is the type rule of the binary operators.
func operandsFit(op lexer.Kind, left, right astnodes.Type) bool {
	switch {
	case astnodes.IsLogical(op):
		return !differ(left, astnodes.BoolType) && !differ(right, astnodes.BoolType)
	case !left.IsKnown() || !right.IsKnown():
		return true
	case astnodes.Operators[op].Group == astnodes.Equality:
		return left == right && !left.IsArray()
	}
	return left == right && left.IsNumber()
}

// VisitCast converts any single value.
func (a *SemanticAnalysis) VisitCast(cast *astnodes.Cast) astnodes.Type {
	if from := a.expr(cast.Operand); from.IsArray() {
		a.errorf(cast.Span, "%s cannot be cast", article(from)).
			Helpf("a cast converts one value: go through the elements in a loop")
	}
	a.castOperandsFirst(cast)
	return cast.To.Type
}

// VisitBadExpr has nothing to add to the parser's message.
func (a *SemanticAnalysis) VisitBadExpr(*astnodes.BadExpr) astnodes.Type {
	return astnodes.UnknownType
}
