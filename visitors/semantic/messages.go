package semantic

import (
	"fmt"
	"strings"

	"parl/astnodes"
	"parl/diag"
)

// errorf reports an error, and returns it for notes to be added.
func (a *SemanticAnalysis) errorf(span diag.Span, format string, args ...any) *diag.Diagnostic {
	if a.errs.Full() {
		return &diag.Diagnostic{}
	}
	return a.errs.Add(diag.Errorf(a.source, span, format, args...))
}

// mismatch reports that expr has not the type that its place needs, and shows
// how to convert it. The role says what the place is.
func (a *SemanticAnalysis) mismatch(expr astnodes.Expr, want astnodes.Type, role string) *diag.Diagnostic {
	got := typeOf(expr)
	err := a.errorf(expr.Where(), "%s must be %s, but this is %s", role, article(want), article(got))
	switch {
	case got.IsArray() && !want.IsArray():
		return err.Helpf("take one element of the array, with an index in `[ ]`")
	case got.IsArray() && got.Scalar == want.Scalar:
		return err.Helpf("the length of an array is part of its type")
	case got.IsArray() || want.IsArray():
		return err
	case want == boolType:
		return err.Helpf("compare it: `%s != %s`", a.asOperand(expr), got.Scalar.Format(0))
	}
	return err.Helpf("nothing converts by itself: write `%s`", a.converted(expr, want.Scalar, "%s as %s"))
}

// converted returns the text that gives expr another type: a new literal if that
// loses nothing, or else a cast in the given format.
func (a *SemanticAnalysis) converted(expr astnodes.Expr, to astnodes.Scalar, format string) string {
	if literal, ok := expr.(*astnodes.Literal); ok && literal.Type == intType && (to == astnodes.Float || to == astnodes.Colour && literal.Value <= 0xffffff) {
		return to.Format(literal.Value)
	}
	return fmt.Sprintf(format, a.quote(expr), to)
}

// asOperand quotes expr so that an operator may follow it.
func (a *SemanticAnalysis) asOperand(expr astnodes.Expr) string {
	if _, isCast := expr.(*astnodes.Cast); isCast {
		return "(" + a.quote(expr) + ")"
	}
	return a.quote(expr)
}

func (a *SemanticAnalysis) quote(node astnodes.Node) string { return a.source.Quote(node.Where()) }

// declaredHere points at a symbol's declaration, which in a REPL may be in an earlier source.
func declaredHere(err *diag.Diagnostic, symbol *astnodes.Symbol) *diag.Diagnostic {
	message := code(symbol.Name) + " is declared here"
	err.Notes = append(err.Notes, diag.Note{Message: message, Source: symbol.Scope.Source, Span: symbol.Span})
	return err
}

func code(name string) string { return "`" + diag.Shorten(name) + "`" }

// article writes "an `int`" or "a `float[3]`".
func article(t astnodes.Type) string {
	if name := t.String(); strings.HasPrefix(name, "int") {
		return "an " + code(name)
	}
	return "a " + code(t.String())
}
