package semantic

import (
	"iter"

	"parl/astnodes"
	"parl/diag"
	"parl/lexer"
)

// A REPL may report any number of errors, so only this many of the nearest names are compared.
const mostNamesCompared = 1000

func (a *SemanticAnalysis) adviseUndeclared(err *diag.Diagnostic, use *astnodes.Ident, isCall bool) {
	if !isShown(err) || a.adviseOutOfSight(err, use) {
		return
	}
	if isCall {
		err.Helpf("PArL has no library: declare it with `fun %s(…) -> … { … }`",
			diag.Shorten(use.Name))
	} else {
		err.Helpf("declare it first: `let %s: … = …;`", diag.Shorten(use.Name))
	}
	couldStandHere := func(kind lexer.Kind) bool {
		if isCall {
			return kind.IsBuiltin() || kind == lexer.Not
		}
		return astnodes.HasValue(kind) || kind == lexer.True || kind == lexer.False
	}
	if meant, found := diag.Closest(use.Name, a.visibleNames(isCall)); found {
		a.didYouMean(err.Helpf("the nearest name is %s", code(meant)), use, meant)
	} else if meant, found := lexer.ClosestWord(use.Name, couldStandHere); found {
		a.didYouMean(err.Helpf("the nearest word of PArL is %s", code(meant)), use, meant)
	}
}

// didYouMean mends every use of the name in the scope, because only the first is reported.
func (a *SemanticAnalysis) didYouMean(err *diag.Diagnostic, use *astnodes.Ident, meant string) {
	var edits []diag.Edit
	scope := a.table.Current().Span
	astnodes.Inspect(a.program, func(node astnodes.Node) bool {
		if named, ok := node.(astnodes.Named); ok && scope.Holds(node.Where()) {
			if name := named.Identifier(); name.Name == use.Name {
				edits = append(edits, diag.Replace(name.NameSpan, meant))
			}
		}
		return true
	})
	err.Guess("did you mean "+code(meant)+"?", edits...)
}

// visibleNames yields the functions, or else the variables, that are in scope.
func (a *SemanticAnalysis) visibleNames(functions bool) iter.Seq[string] {
	return func(yield func(string) bool) {
		seen := 0
		for symbol := range a.table.Visible() {
			wanted := (symbol.Function != nil) == functions
			if seen++; seen > mostNamesCompared || wanted && !yield(symbol.Name) {
				return
			}
		}
	}
}

// adviseOutOfSight looks for a declaration of the name that cannot be seen from its
// use: the last one before it, or else the first one after.
func (a *SemanticAnalysis) adviseOutOfSight(err *diag.Diagnostic, use *astnodes.Ident) bool {
	var found astnodes.Named
	consider := func(declaration astnodes.Named) {
		name := declaration.Identifier()
		if name.Name == use.Name && (found == nil || name.NameSpan.Start < use.NameSpan.Start) {
			found = declaration
		}
	}
	astnodes.Inspect(a.program, func(node astnodes.Node) bool {
		switch node := node.(type) {
		case astnodes.Expr:
			return false
		case *astnodes.Let:
			consider(node)
		case *astnodes.Function:
			consider(node)
			return node.Span.Holds(use.NameSpan)
		}
		return true
	})
	switch {
	case found == nil:
		return false
	case found.Where().Holds(use.NameSpan):
		err.Helpf("a variable is visible only after its own `let`")
	case found.Where().Start < use.NameSpan.Start:
		err.NoteAtf(found.Identifier().NameSpan,
			"this %s lasts only to the end of its block or loop", code(use.Name))
		err.Helpf("declare it outside, before that block")
	default:
		err.NoteAtf(found.Identifier().NameSpan, "it is declared here, later")
		err.Helpf("move the declaration up, above this use")
	}
	return true
}
