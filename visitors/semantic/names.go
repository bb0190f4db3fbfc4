package semantic

import (
	"parl/astnodes"
	"parl/diag"
)

// maxScopeSlots keeps slot numbers within what a listing can hold.
const maxScopeSlots = 1 << 28

func (a *SemanticAnalysis) openScope(kind astnodes.ScopeKind, span diag.Span) *astnodes.Scope {
	scope := &astnodes.Scope{Kind: kind, Source: a.source, Span: span, Function: a.function}
	a.table.Push(scope)
	return scope
}

// declare adds a variable, or the given function, to the current scope.
func (a *SemanticAnalysis) declare(
	name *astnodes.Ident, t astnodes.Type, function *astnodes.Function,
) {
	earlier := a.table.LookupCurrent(name.Name)
	symbol := &astnodes.Symbol{Name: name.Name, Span: name.NameSpan, Type: t, Function: function}
	a.table.Insert(symbol)
	name.Symbol = symbol

	if earlier != nil && earlier.Type.IsKnown() && t.IsKnown() {
		a.redeclared(earlier, symbol)
	}
	if function == nil && symbol.Slot <= maxScopeSlots && symbol.Scope.Slots > maxScopeSlots {
		limit := diag.Count(maxScopeSlots, "slot")
		a.errorf(name.NameSpan, "the variables of this scope pass the limit of %s", limit).
			Helpf("each element of an array takes a slot")
	}
}

func (a *SemanticAnalysis) redeclared(first, second *astnodes.Symbol) {
	if first.Span.Start > second.Span.Start { // functions are declared before the lets above them
		first, second = second, first
	}
	err := a.errorf(second.Span, "%s is already declared in this scope", code(second.Name)).
		NoteAtf(first.Span, "it is first declared here").
		Helpf("choose another name")
	if first.Function == nil && second.Function == nil && first.Type == second.Type {
		err.Helpf("choose another name, or assign to the first with `%s = …`",
			diag.Shorten(first.Name))
	} else {
		a.stopChecking(first.Name) // there is no telling which of the two a use means
	}
}

// stopChecking gives a name the unknown type for the rest of the scope, so that it
// causes no more errors.
func (a *SemanticAnalysis) stopChecking(name string) {
	a.table.Update(name, &astnodes.Symbol{Name: name})
}

// resolve links a name to its symbol. It returns nil after an error, new or old.
func (a *SemanticAnalysis) resolve(name *astnodes.Ident, isCall bool) *astnodes.Symbol {
	symbol := a.table.Lookup(name.Name)
	name.Symbol = nil
	switch {
	case symbol == nil && a.program.Doubts.MayDeclare(name.Name):
	case symbol == nil:
		err := a.errorf(name.NameSpan, "%s is not declared", code(name.Name))
		a.adviseUndeclared(err, name, isCall)
		a.stopChecking(name.Name)
	case symbol.Scope == nil: // see stopChecking
	case !symbol.Type.IsKnown():
		name.Symbol = symbol // an editor can still go to its declaration
	case isCall && symbol.Function == nil:
		err := a.errorf(name.NameSpan, "%s is a variable, not a function", code(name.Name))
		declaredHere(err, symbol).Helpf("an index goes in `[ ]`, and a product needs `*`")
	case !isCall && symbol.Function != nil:
		err := a.errorf(name.NameSpan, "%s is a function, not a variable", code(name.Name))
		declaredHere(err, symbol).Helpf("a call has brackets: `%s(…)`", diag.Shorten(name.Name))
	default:
		name.Symbol = symbol
		return symbol
	}
	return nil
}

// callee resolves the name in a call. It returns nil after an error.
func (a *SemanticAnalysis) callee(call *astnodes.Call) *astnodes.Symbol {
	symbol := a.resolve(&call.Ident, true)
	if symbol != nil {
		symbol.Used = true
		a.noteCall(call)
	}
	return symbol
}

// read is variable for a name whose value is wanted.
func (a *SemanticAnalysis) read(name *astnodes.Ident) astnodes.Type {
	t := a.variable(name)
	if name.Symbol != nil {
		name.Symbol.Used = true
	}
	return t
}

// variable resolves a name that is read or assigned, and returns its type.
func (a *SemanticAnalysis) variable(name *astnodes.Ident) astnodes.Type {
	symbol := a.resolve(name, false)
	if symbol == nil {
		return astnodes.UnknownType
	}
	switch owner := symbol.Scope.Function; owner {
	case a.function:
	case nil:
		a.noteOuterUse(name)
	default:
		user := code(a.function.Name)
		err := a.errorf(name.NameSpan, "%s cannot use %s, which belongs to the enclosing function %s",
			user, code(name.Name), code(owner.Name))
		declaredHere(err, symbol).Helpf("pass it to %s as a parameter", user)
	}
	return symbol.Type
}
