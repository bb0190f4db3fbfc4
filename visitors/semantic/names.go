package semantic

import (
	"parl/astnodes"
	"parl/diag"
	"parl/lexer"
)

// maxScopeSlots keeps slot numbers within what a listing can hold. The machine's own limit is lower.
const maxScopeSlots = 1 << 28

func (a *SemanticAnalysis) openScope(kind astnodes.ScopeKind, span diag.Span) *astnodes.Scope {
	scope := &astnodes.Scope{Kind: kind, Source: a.source, Span: span, Function: a.function}
	a.table.Push(scope)
	return scope
}

// declare adds a variable, or the given function, to the current scope.
func (a *SemanticAnalysis) declare(name *astnodes.Ident, t astnodes.Type, function *astnodes.Function) {
	rival := a.table.LookupCurrent(name.Name)
	name.Symbol = &astnodes.Symbol{Name: name.Name, Span: name.NameSpan, Type: t, Function: function}
	a.table.Insert(name.Symbol)
	if function == nil && name.Symbol.Slot <= maxScopeSlots && name.Symbol.Scope.Slots > maxScopeSlots {
		a.errorf(name.NameSpan, "the variables of this scope pass the limit of %s", diag.Count(maxScopeSlots, "slot")).
			Helpf("each element of an array takes a slot")
	}
	if rival == nil {
		return
	}
	first, second := rival, name.Symbol
	if first.Span.Start > second.Span.Start { // a function is declared before the statements above it
		first, second = second, first
	}
	err := a.errorf(second.Span, "%s is already declared in this scope", code(name.Name)).NoteAtf(first.Span, "it is first declared here")
	if rival.Function == nil && function == nil && rival.Type == t {
		err.Helpf("choose another name, or assign to the first with `%s = …`", diag.Shorten(name.Name))
		return
	}
	err.Helpf("choose another name")
	// There is no telling which of the two a use means, so uses go unchecked.
	a.table.Update(name.Name, &astnodes.Symbol{Name: name.Name, Span: first.Span, Scope: first.Scope})
}

// resolve links a name to its symbol. It returns nil after an error, new or old.
func (a *SemanticAnalysis) resolve(name *astnodes.Ident, isCall bool) *astnodes.Symbol {
	symbol := a.table.Lookup(name.Name)
	name.Symbol = nil
	switch {
	case symbol == nil:
		a.undeclared(name, isCall)
		a.table.Update(name.Name, &astnodes.Symbol{Name: name.Name}) // to report it once
	case !symbol.Type.IsKnown():
	case isCall && symbol.Function == nil:
		declaredHere(a.errorf(name.NameSpan, "%s is a variable, not a function", code(name.Name)), symbol).
			Helpf("an index goes in `[ ]`, and a product needs `*`")
	case !isCall && symbol.Function != nil:
		declaredHere(a.errorf(name.NameSpan, "%s is a function, not a variable", code(name.Name)), symbol).
			Helpf("a call has brackets: `%s(…)`", diag.Shorten(name.Name))
	default:
		name.Symbol = symbol
	}
	return name.Symbol
}

// variable resolves a name that is read or assigned, and returns its type.
func (a *SemanticAnalysis) variable(name *astnodes.Ident) astnodes.Type {
	symbol := a.resolve(name, false)
	if symbol == nil {
		return unknown
	}
	switch owner := symbol.Scope.Function; owner {
	case a.function:
	case nil:
		symbol.Captured = true
		a.order.noteUse(a.function, name)
	default:
		err := a.errorf(name.NameSpan, "%s cannot use %s, which belongs to the enclosing function %s", code(a.function.Name), code(name.Name), code(owner.Name))
		declaredHere(err, symbol).Helpf("pass it to %s as a parameter", code(a.function.Name))
	}
	return symbol.Type
}

func (a *SemanticAnalysis) undeclared(name *astnodes.Ident, isCall bool) {
	if a.errs.Full() {
		return // the searches below take time in step with the program
	}
	err := a.errorf(name.NameSpan, "%s is not declared", code(name.Name))
	if a.explainInvisible(err, name) {
		return
	}
	visible := func(yield func(string) bool) {
		left := 1000 // a REPL may report any number of errors, so only the nearest names are tried
		for symbol := range a.table.Visible() {
			left--
			if left < 0 || symbol.Type.IsKnown() && (symbol.Function != nil) == isCall && !yield(symbol.Name) {
				return
			}
		}
	}
	isWanted := func(kind lexer.Kind) bool {
		if isCall {
			return kind.IsBuiltin() || kind == lexer.Not
		}
		return kind == lexer.Width || kind == lexer.Height || kind == lexer.True || kind == lexer.False
	}
	meant, found := diag.Closest(name.Name, visible)
	if !found {
		meant, found = lexer.ClosestWord(name.Name, isWanted)
	}
	switch {
	case found:
		err.Helpf("did you mean %s?", code(meant))
	case isCall:
		err.Helpf("PArL has no library: declare it with `fun %s(…) -> … { … }`", diag.Shorten(name.Name))
	default:
		err.Helpf("declare it first: `let %s: … = …;`", diag.Shorten(name.Name))
	}
}

// explainInvisible looks for a declaration of the name that cannot be seen from
// its use: the last one before it, or else the first one after.
func (a *SemanticAnalysis) explainInvisible(err *diag.Diagnostic, use *astnodes.Ident) bool {
	var found *astnodes.Ident
	var whole diag.Span
	consider := func(name *astnodes.Ident, declaration astnodes.Node) {
		if name.Name == use.Name && (found == nil || name.NameSpan.Start < use.NameSpan.Start) {
			found, whole = name, declaration.Where()
		}
	}
	astnodes.Inspect(a.program, func(node astnodes.Node) bool {
		switch node := node.(type) {
		case astnodes.Expr:
			return false
		case *astnodes.Let:
			consider(&node.Ident, node)
		case *astnodes.Function:
			consider(&node.Ident, node)
			return node.Span.Start <= use.NameSpan.Start && use.NameSpan.End <= node.Span.End
		}
		return true
	})
	switch {
	case found == nil:
		return false
	case whole.End <= use.NameSpan.Start:
		err.NoteAtf(found.NameSpan, "this %s lasts only to the end of its block or loop", code(use.Name)).
			Helpf("declare it outside, before that block")
	case whole.Start < use.NameSpan.Start:
		err.Helpf("a variable is visible only after its own `let`")
	default:
		err.NoteAtf(found.NameSpan, "it is declared here, later").Helpf("move the declaration up, above this use")
	}
	return true
}
