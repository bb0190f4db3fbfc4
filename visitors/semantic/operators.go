package semantic

import (
	"parl/astnodes"
	"parl/lexer"
)

// VisitUnary checks `-` and `not`.
func (a *SemanticAnalysis) VisitUnary(unary *astnodes.Unary) astnodes.Type {
	a.expr(unary.Operand)
	return a.unaryType(unary)
}

// unaryType gives the type of a node whose operand has been checked.
func (a *SemanticAnalysis) unaryType(unary *astnodes.Unary) astnodes.Type {
	operand := typeOf(unary.Operand)
	if unary.Op == lexer.Not {
		if differ(operand, boolType) {
			a.mismatch(unary.Operand, boolType, "the operand of `not`")
		}
		return boolType
	}
	if operand.IsKnown() && !operand.IsNumber() {
		err := a.errorf(unary.Span, "`-` needs a number, but this is %s", article(operand))
		if operand == boolType {
			err.Helpf("the opposite of a bool is `not %s`", a.quote(unary.Operand))
		}
		return unknown
	}
	return operand
}

// VisitBinary checks a whole chain of operators, as far as the brackets: first
// its operands, then the way that it is grouped, then each operator.
func (a *SemanticAnalysis) VisitBinary(root *astnodes.Binary) astnodes.Type {
	var chain chain
	a.scanChain(&chain, root)
	if !a.checkGrouping(chain, root) {
		return boolType
	}
	return a.chainType(root)
}

func (a *SemanticAnalysis) chainType(binary *astnodes.Binary) astnodes.Type {
	if left, ok := binary.Left.(*astnodes.Binary); ok {
		left.Type = a.chainType(left)
	}
	if right, ok := binary.Right.(*astnodes.Binary); ok {
		right.Type = a.chainType(right)
	}
	return a.binaryType(binary)
}

// binaryType gives the type of a node whose operands have been checked.
func (a *SemanticAnalysis) binaryType(binary *astnodes.Binary) astnodes.Type {
	left, right := typeOf(binary.Left), typeOf(binary.Right)
	if binary.Op.IsLogical() {
		for _, operand := range []astnodes.Expr{binary.Left, binary.Right} {
			if differ(typeOf(operand), boolType) {
				a.badLogicOperand(binary, operand)
				break
			}
		}
		return boolType
	}
	result := left
	if left != right || !takes(binary.Op, left) {
		result = unknown
		if left.IsKnown() && right.IsKnown() {
			a.badOperands(binary)
		}
	}
	if binary.Op.IsComparison() {
		return boolType
	}
	return result
}

func (a *SemanticAnalysis) badLogicOperand(binary *astnodes.Binary, operand astnodes.Expr) {
	err := a.mismatch(operand, boolType, "each operand of "+code(a.source.Quote(binary.OpSpan)))
	if test, ok := binary.Left.(*astnodes.Binary); ok && test.Op.IsComparison() && typeOf(test.Left) == typeOf(operand) {
		err.Helpf("each side needs a comparison of its own: `%s %s %s`", a.quote(test.Left), test.Op, a.quote(operand))
	}
}

func takes(op lexer.Kind, operand astnodes.Type) bool {
	return operand.IsNumber() || operand == boolType && (op == lexer.Equal || op == lexer.NotEqual)
}

func (a *SemanticAnalysis) badOperands(binary *astnodes.Binary) {
	op, left, right := binary.Op, typeOf(binary.Left), typeOf(binary.Right)
	err := a.errorf(binary.OpSpan, "`%s` cannot take %s and %s", op, article(left), article(right))
	inner, chained := binary.Left.(*astnodes.Binary)
	switch {
	case left.IsArray() || right.IsArray():
		err.Helpf("operators take single values: go through the elements in a loop")
	case chained && inner.Op.IsComparison():
		err.Helpf("comparisons do not chain: write `(%s) and (%s %s %s)`", a.quote(inner), a.quote(inner.Right), op, a.quote(binary.Right))
	case left == boolType && right == boolType:
		err.Helpf("`%s` works on `int`, `float` and `colour`", op)
	default:
		// Convert the operand that loses the least by it.
		rank := [...]int{astnodes.Bool: 0, astnodes.Int: 1, astnodes.Colour: 2, astnodes.Float: 3}
		operand, to := binary.Left, right.Scalar
		if rank[left.Scalar] > rank[right.Scalar] {
			operand, to = binary.Right, left.Scalar
		}
		err.Helpf("both operands must have one type: in place of `%s`, write `%s`", a.quote(operand), a.converted(operand, to, "(%s as %s)"))
	}
}
