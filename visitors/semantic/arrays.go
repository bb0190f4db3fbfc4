package semantic

import (
	"parl/astnodes"
	"parl/diag"
)

// initialValue checks the value of a let, notes how it starts the variable, and returns
// the variable's type. Only here can a type leave out its length, or a list fill an array.
func (a *SemanticAnalysis) initialValue(let *astnodes.Let) astnodes.Type {
	want := let.Declared.Type
	list, isList := let.Value.(*astnodes.List)
	switch {
	case let.Value == nil:
		return a.zeros(let)
	case isList && want.IsArray():
		return a.initialList(let, list)
	}

	let.Init = astnodes.Copy
	got := a.expr(let.Value)
	if want.Length == astnodes.Unsized && got.IsArray() {
		want.Length = got.Length
	}
	if differ(got, want) {
		a.adviseLet(a.mismatch(let.Value, want, "the value of "+code(let.Name)), let)
	}
	return want
}

func (a *SemanticAnalysis) zeros(let *astnodes.Let) astnodes.Type {
	let.Init = astnodes.Zero
	t := let.Declared.Type
	if t.Length == astnodes.Unsized {
		a.errorf(let.Declared.Span, "the length of %s is not known", code(let.Name)).
			Helpf("give the length, as in `%s[8]`, or a list of elements", t.Scalar)
	}
	return t
}

func (a *SemanticAnalysis) initialList(let *astnodes.Let, list *astnodes.List) astnodes.Type {
	t, count := let.Declared.Type, len(list.Elements)
	if count == 0 {
		list.Type = t
		return a.zeros(let)
	}
	let.Init = astnodes.Copy
	list.Type = a.elements(list, t.Scalar.Type())
	switch {
	case t.Length == astnodes.Unsized:
		return list.Type
	case count == t.Size():
	case count == 1:
		let.Init = astnodes.Fill
	default:
		a.errorf(list.Span, "%s has %s, but this list has %d",
			code(let.Name), diag.Count(t.Size(), "element"), count).
			Helpf("list them all, or one to fill the array with, or leave the length out")
	}
	return t
}

// elements checks that a list holds scalars of the wanted type or, if that is unknown,
// of the type of its first. It reports only the first that does not fit.
func (a *SemanticAnalysis) elements(list *astnodes.List, declared astnodes.Type) astnodes.Type {
	a.exprs(list.Elements)
	if len(list.Elements) > astnodes.MaxArrayLength {
		limit := diag.Count(astnodes.MaxArrayLength, "element")
		a.errorf(list.Span, "this list is longer than the limit of %s", limit)
		return astnodes.UnknownType
	}
	want := declared
	for _, element := range list.Elements {
		switch got := typeOf(element); {
		case got.IsArray():
			a.errorf(element.Where(), "an element cannot be an array").
				Helpf("an array has one dimension: keep a grid's rows one after another")
			return arrayOf(declared, list)
		case differ(got, want):
			a.adviseElements(a.mismatch(element, want, "each element of this list"), list, want)
			return arrayOf(declared, list)
		case !want.IsKnown():
			want = got
		}
	}
	return arrayOf(want, list)
}

func arrayOf(element astnodes.Type, list *astnodes.List) astnodes.Type {
	if !element.IsKnown() {
		return astnodes.UnknownType
	}
	return astnodes.Type{Scalar: element.Scalar, Length: int32(len(list.Elements))}
}

// element checks `name[index]`, where it is read or assigned.
func (a *SemanticAnalysis) element(
	name *astnodes.Ident, array astnodes.Type, index astnodes.Expr,
) astnodes.Type {
	if differ(a.expr(index), astnodes.IntType) {
		a.mismatch(index, astnodes.IntType, "an index")
	}
	if !array.IsKnown() {
		return array
	}
	if !array.IsArray() {
		err := a.errorf(name.NameSpan, "%s is %s, not an array", code(name.Name), article(array))
		declaredHere(err, name.Symbol)
		return astnodes.UnknownType
	}
	literal, isLiteral := index.(*astnodes.Literal)
	isNumber := isLiteral && literal.Type == astnodes.IntType && !a.rewritten
	if isNumber && literal.Value >= float64(array.Length) {
		err := a.errorf(literal.Span, "index %.0f is out of range: %s has %s",
			literal.Value, code(name.Name), diag.Count(array.Size(), "element"))
		declaredHere(err, name.Symbol).
			Helpf("the first index is 0, so the last is %d", array.Length-1)
	}
	return array.Scalar.Type()
}
