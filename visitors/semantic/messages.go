package semantic

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"parl/astnodes"
	"parl/diag"
)

// errorf reports an error, and returns it for notes to be added.
func (a *SemanticAnalysis) errorf(span diag.Span, format string, args ...any) *diag.Diagnostic {
	if a.quiet || a.errs.Full() {
		return &diag.Diagnostic{} // which nobody will see
	}
	return a.errs.Add(diag.Errorf(a.source, span, format, args...))
}

// mismatch reports that expr has not the type that its place needs. The role names the place.
func (a *SemanticAnalysis) mismatch(
	expr astnodes.Expr, want astnodes.Type, role string,
) *diag.Diagnostic {
	err := a.errorf(expr.Where(), "%s must be %s, but this is %s",
		role, article(want), article(typeOf(expr)))
	a.adviseConversion(err, expr, want)
	return err
}

func (a *SemanticAnalysis) wrongCount(span diag.Span, name string, want, got int) *diag.Diagnostic {
	return a.errorf(span, "%s takes %s, but is given %d",
		code(name), diag.Count(want, "argument"), got)
}

// reportMisfits reports the operators that cannot take their operands.
func (a *SemanticAnalysis) reportMisfits() {
	// In `a < b < c < d` the mistake is the chain, so only its last operator is reported.
	var chained []*astnodes.Binary
	for binary := range a.misfits {
		if inner := chainedComparison(binary); inner != nil {
			chained = append(chained, inner)
		}
	}
	for _, inner := range chained {
		delete(a.misfits, inner)
	}

	earlier := a.errs
	a.errs = nil // these have a limit of their own, or later errors could crowd them out
	byPlace := func(a, b *astnodes.Binary) int { return cmp.Compare(a.OpSpan.Start, b.OpSpan.Start) }
	for _, binary := range slices.SortedFunc(maps.Keys(a.misfits), byPlace) {
		a.reportMisfit(binary)
	}
	a.errs = append(earlier, a.errs...)
}

func (a *SemanticAnalysis) reportMisfit(binary *astnodes.Binary) {
	op := code(a.source.Slice(binary.OpSpan))
	left, right := typeOf(binary.Left), typeOf(binary.Right)
	switch {
	case !astnodes.IsLogical(binary.Op):
		err := a.errorf(binary.OpSpan, "%s cannot take %s and %s", op, article(left), article(right))
		a.adviseOperands(err, binary)
	case differ(left, astnodes.BoolType):
		a.adviseLogic(a.mismatch(binary.Left, astnodes.BoolType, "each operand of "+op), binary)
	default:
		a.adviseLogic(a.mismatch(binary.Right, astnodes.BoolType, "each operand of "+op), binary)
	}
}

// chainedComparison returns the `a < b` of `a < b < c`, or nil.
func chainedComparison(binary *astnodes.Binary) *astnodes.Binary {
	inner, ok := binary.Left.(*astnodes.Binary)
	if ok && astnodes.IsComparison(inner.Op) && astnodes.IsComparison(binary.Op) {
		return inner
	}
	return nil
}

// declaredHere points at a symbol's declaration, which in a REPL may be in an earlier source.
func declaredHere(err *diag.Diagnostic, symbol *astnodes.Symbol) *diag.Diagnostic {
	err.Notes = append(err.Notes, diag.Note{
		Message: code(symbol.Name) + " is declared here",
		Source:  symbol.Scope.Source,
		Span:    symbol.Span,
	})
	return err
}

func argumentRole(param, callee string) string {
	return fmt.Sprintf("argument %s of %s", code(param), code(callee))
}

func code(text string) string { return "`" + diag.Shorten(text) + "`" }

// article writes "an `int`" or "a `float[3]`".
func article(t astnodes.Type) string {
	if strings.HasPrefix(t.String(), "int") {
		return "an " + code(t.String())
	}
	return "a " + code(t.String())
}
