package semantic

import (
	"fmt"

	"parl/astnodes"
	"parl/diag"
)

// VisitLiteral returns the type that the parser gave it.
func (a *SemanticAnalysis) VisitLiteral(literal *astnodes.Literal) astnodes.Type {
	return literal.Type
}

// VisitVariable returns the type of the name's declaration.
func (a *SemanticAnalysis) VisitVariable(variable *astnodes.Variable) astnodes.Type {
	return a.variable(&variable.Ident)
}

// VisitIndex returns the type of the array's elements.
func (a *SemanticAnalysis) VisitIndex(index *astnodes.Index) astnodes.Type {
	return a.element(&index.Ident, a.variable(&index.Ident), index.Index)
}

// element checks `name[index]`, where it is read or assigned.
func (a *SemanticAnalysis) element(name *astnodes.Ident, array astnodes.Type, index astnodes.Expr) astnodes.Type {
	if differ(a.expr(index), intType) {
		a.mismatch(index, intType, "an index")
	}
	if !array.IsArray() {
		if array.IsKnown() {
			declaredHere(a.errorf(name.NameSpan, "%s is %s, not an array", code(name.Name), article(array)), name.Symbol)
		}
		return unknown
	}
	if literal, ok := index.(*astnodes.Literal); ok && !a.rewritten && literal.Type == intType && literal.Value >= float64(array.Length) {
		err := a.errorf(literal.Span, "index %.0f is out of range: %s has %s", literal.Value, code(name.Name), diag.Count(array.Size(), "element"))
		declaredHere(err, name.Symbol).Helpf("the first index is 0, so the last is %d", array.Length-1)
	}
	return array.Scalar.Type()
}

// VisitCall checks the arguments against the parameters.
func (a *SemanticAnalysis) VisitCall(call *astnodes.Call) astnodes.Type {
	symbol := a.resolve(&call.Ident, true)
	a.each(call.Args)
	if symbol == nil {
		return unknown
	}
	a.order.noteCall(a.function, call, a.table.NextID())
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

func (a *SemanticAnalysis) each(exprs []astnodes.Expr) {
	for _, expr := range exprs {
		a.expr(expr)
	}
}

func (a *SemanticAnalysis) wrongCount(span diag.Span, name string, want, got int) *diag.Diagnostic {
	return a.errorf(span, "%s takes %s, but is given %d", code(name), diag.Count(want, "argument"), got)
}

func argumentRole(param, callee string) string {
	return fmt.Sprintf("argument %s of %s", code(param), code(callee))
}

// VisitParen returns the type of what it holds.
func (a *SemanticAnalysis) VisitParen(paren *astnodes.Paren) astnodes.Type {
	return a.expr(paren.Inner)
}

// VisitList checks a list that is used as a value. Its first element sets the type.
func (a *SemanticAnalysis) VisitList(list *astnodes.List) astnodes.Type {
	if len(list.Elements) == 0 {
		a.errorf(list.Span, "an array must have at least 1 element").Helpf("`[]` stands for zeros only in the `let` of an array")
		return unknown
	}
	return a.elements(list, unknown)
}

// elements checks that a list holds scalars of the wanted type, or if that is
// unknown, of one type. Only the first misfit is reported.
func (a *SemanticAnalysis) elements(list *astnodes.List, want astnodes.Type) astnodes.Type {
	a.each(list.Elements)
	if len(list.Elements) > astnodes.MaxArrayLength {
		a.errorf(list.Span, "this list is longer than the limit of %s", diag.Count(astnodes.MaxArrayLength, "element"))
		return unknown
	}
	declared := want
	for _, element := range list.Elements {
		got := typeOf(element)
		if got.IsArray() {
			a.errorf(element.Where(), "an element cannot be an array").Helpf("an array has one dimension: keep a grid in one, at `y * columns + x`")
		} else if differ(got, want) {
			a.mismatch(element, want, "each element of this list")
		} else {
			if !want.IsKnown() {
				want = got
			}
			continue
		}
		want = declared
		break
	}
	if !want.IsKnown() {
		return unknown
	}
	return astnodes.Type{Scalar: want.Scalar, Length: int32(len(list.Elements))}
}
