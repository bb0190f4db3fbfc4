package semantic

import (
	"parl/astnodes"
	"parl/diag"
)

// change is another way to write the text of a span.
type change struct {
	span diag.Span
	text string
}

func (c change) bracketed() change { return change{c.span, "(" + c.text + ")"} }

func (c change) edit() diag.Edit { return diag.Replace(c.span, c.text) }

// guess offers the change, with its text as the end of the help line.
func (c change) guess(err *diag.Diagnostic, help string) { err.Guess(help+code(c.text), c.edit()) }

func (a *SemanticAnalysis) text(node astnodes.Node) string { return a.source.Slice(node.Where()) }

// isShown reports whether an error will be seen, and so whether advice is worth its time.
func isShown(err *diag.Diagnostic) bool { return err.Source != nil }

// conversion gives expr another type: by a new literal if that loses nothing, by a
// comparison if a bool is wanted, or else by a cast.
func (a *SemanticAnalysis) conversion(
	expr astnodes.Expr, to astnodes.Scalar,
) (c change, isLiteral bool) {
	c = change{expr.Where(), a.text(expr)}
	if literal, ok := expr.(*astnodes.Literal); ok && literal.Type == astnodes.IntType {
		if to == astnodes.Float || to == astnodes.Colour && literal.Value <= 0xffffff {
			return change{c.span, to.Format(literal.Value)}, true
		}
	}
	if _, isCast := expr.(*astnodes.Cast); isCast {
		c = c.bracketed()
	}
	if to == astnodes.Bool {
		return change{c.span, c.text + " != " + typeOf(expr).Scalar.Format(0)}, false
	}
	return change{c.span, c.text + " as " + to.String()}, false
}

func (a *SemanticAnalysis) adviseConversion(
	err *diag.Diagnostic, expr astnodes.Expr, want astnodes.Type,
) {
	switch got := typeOf(expr); {
	case !isShown(err):
	case got.IsArray() && !want.IsArray():
		err.Helpf("take one element of the array, with an index in `[ ]`")
	case got.IsArray() && got.Scalar == want.Scalar:
		err.Helpf("the length of an array is part of its type")
	case !got.IsArray() && !want.IsArray():
		help := "nothing converts by itself: write "
		if want == astnodes.BoolType {
			help = "compare it: "
		}
		converted, _ := a.conversion(expr, want.Scalar)
		converted.guess(err.Helpf("nothing converts by itself"), help)
		converted.bracketed().guess(err, help)
	}
}

func (a *SemanticAnalysis) adviseLet(err *diag.Diagnostic, let *astnodes.Let) {
	got, want := typeOf(let.Value), let.Declared.Type
	switch {
	case want.IsArray() && got == want.Scalar.Type():
		list := change{let.Value.Where(), "[" + a.text(let.Value) + "]"}
		list.guess(err, "to fill the array with it, write ")
	case got.IsArray() && got.Scalar == want.Scalar && !want.IsArray():
		array := change{let.Declared.Span, want.String() + "[]"}
		array.guess(err, "to declare an array, write the type as ")
	}
}

// adviseElements converts all the elements that do not fit, since the error stands for them all.
func (a *SemanticAnalysis) adviseElements(
	err *diag.Diagnostic, list *astnodes.List, want astnodes.Type,
) {
	if !isShown(err) {
		return
	}
	var edits []diag.Edit
	for _, element := range list.Elements {
		if differ(typeOf(element), want) {
			converted, _ := a.conversion(element, want.Scalar)
			edits = append(edits, converted.edit())
		}
	}
	if len(edits) > 1 {
		err.Guesses = nil
		err.Guess("nothing converts by itself: write "+code(edits[0].Text)+", and so on", edits...)
	}
}

func adviseReturn(err *diag.Diagnostic, body *astnodes.Block) {
	brace := diag.Span{Start: max(0, body.Span.End-1), End: body.Span.End}
	err.NoteAtf(brace, "some path reaches this point").Helpf("end the function with a `return`")
	if len(body.Stmts) == 0 {
		return
	}
	switch body.Stmts[len(body.Stmts)-1].(type) {
	case *astnodes.If:
		err.Helpf("return in every branch of the last `if`, with an `else`, " +
			"or add a `return` after it")
	case *astnodes.While, *astnodes.For:
		err.Helpf("a loop may end, or never start: add a `return` after it")
	}
}
