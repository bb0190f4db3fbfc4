package service

import (
	"slices"
	"strings"

	"parl/astnodes"
	"parl/diag"
)

// statementsAround returns the program and the statements that a cursor is in, outermost first.
func (p *program) statementsAround(pos diag.Pos) (path []astnodes.Node) {
	previous := last(p.tokensBefore(pos)).Span
	for node := astnodes.Node(p.Program); node != nil; {
		path = append(path, node)
		var inner astnodes.Node
		astnodes.EachChild(node, func(child astnodes.Node) {
			stmt, isStmt := child.(astnodes.Stmt)
			span := child.Where()
			if isStmt && span.Start <= pos && (pos < span.End || span.End == previous.End && p.isUnfinished(stmt)) {
				inner = stmt
			}
		})
		node = inner
	}
	return path
}

// isUnfinished reports whether a statement still lacks its `;` or a `}`, so that what is
// typed after it belongs to it.
func (p *program) isUnfinished(stmt astnodes.Stmt) bool {
	var tail astnodes.Stmt // the statement within it that ends where it does
	astnodes.EachChild(stmt, func(child astnodes.Node) {
		if inner, ok := child.(astnodes.Stmt); ok && inner.Where().End == stmt.Where().End {
			tail = inner
		}
	})
	if tail == nil {
		text := p.Source.Slice(stmt.Where())
		return !strings.HasSuffix(text, ";") && !strings.HasSuffix(text, "}")
	}
	_, isBlock := stmt.(*astnodes.Block)
	return isBlock || p.isUnfinished(tail)
}

// scopesAround returns the scopes that a cursor is in, innermost first.
func (p *program) scopesAround(pos diag.Pos) (scopes []*astnodes.Scope) {
	for _, node := range slices.Backward(p.statementsAround(pos)) {
		if scope := astnodes.ScopeOf(node); scope != nil {
			scopes = append(scopes, scope)
		}
	}
	return scopes
}

// visible returns the symbols that could be used at a cursor, the nearest first.
func (p *program) visible(pos diag.Pos) (symbols []*astnodes.Symbol) {
	path, scopes := p.statementsAround(pos), p.scopesAround(pos)
	var unborn *astnodes.Symbol // a variable cannot be used in its own let
	if let, ok := path[len(path)-1].(*astnodes.Let); ok {
		unborn = let.Symbol
	}
	hidden := map[string]bool{}
	for _, scope := range scopes {
		for _, symbol := range slices.Backward(scope.Symbols) {
			isFunction := symbol.Function != nil
			if hidden[symbol.Name] || !isFunction && (symbol.Span.Start >= pos || symbol == unborn) {
				continue
			}
			hidden[symbol.Name] = true
			if isFunction || symbol.Global() || scope.Function == scopes[0].Function {
				symbols = append(symbols, symbol)
			}
		}
	}
	return symbols
}
