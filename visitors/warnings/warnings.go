// Package warnings finds what is legal in a checked program, but unlikely to be meant.
//
// It cares about a few kinds of node, so it uses astnodes.Inspect and is no full visitor.
package warnings

import (
	"fmt"
	"slices"

	"parl/astnodes"
	"parl/diag"
)

type finder struct {
	source   *diag.Source
	warnings diag.List
}

// Find returns the warnings for a program that has no errors, in order of position.
func Find(source *diag.Source, program *astnodes.Program) diag.List {
	f := &finder{source: source}
	f.uncalledMain(program)

	var unread []*astnodes.Let
	holdsResult := map[*astnodes.Symbol]bool{}
	eachStatement(program, func(stmt astnodes.Stmt) bool {
		switch stmt := stmt.(type) {
		case *astnodes.Block:
			f.unreachable(stmt.Stmts)
		case *astnodes.Function:
			f.lostArrayChanges(stmt)
		case *astnodes.While:
			f.hiddenLoopVariable(stmt)
		case *astnodes.Let:
			if !stmt.Symbol.Used && !isCall(stmt.Value) {
				unread = append(unread, stmt)
			}
		case *astnodes.Assign:
			if !stmt.Symbol.Used && isCall(stmt.Value) {
				holdsResult[stmt.Symbol] = true
			}
		}
		return true
	})

	// The course's language has no call statement, so there a let is the way to make a call.
	for _, let := range unread {
		if !holdsResult[let.Symbol] && !f.hasWarningAt(let.NameSpan) {
			f.warnf(let.NameSpan, "the value of `%s` is never used", diag.Shorten(let.Name)).
				Helpf("use it, or remove the variable")
		}
	}
	f.warnings.Sort()
	return f.warnings
}

func (f *finder) warnf(span diag.Span, format string, args ...any) *diag.Diagnostic {
	warning := diag.Errorf(f.source, span, format, args...)
	warning.Severity = diag.Warning
	if !f.warnings.Full() {
		f.warnings.Add(warning)
	}
	return warning
}

func (f *finder) hasWarningAt(span diag.Span) bool {
	return slices.ContainsFunc(f.warnings, func(w *diag.Diagnostic) bool { return w.Span == span })
}

// eachStatement is Inspect for the statements beneath a node.
func eachStatement(root astnodes.Node, visit func(astnodes.Stmt) bool) {
	astnodes.Inspect(root, func(node astnodes.Node) bool {
		stmt, ok := node.(astnodes.Stmt)
		return node == root || ok && visit(stmt)
	})
}

func isCall(expr astnodes.Expr) bool {
	_, ok := expr.(*astnodes.Call)
	return ok
}

func (f *finder) uncalledMain(program *astnodes.Program) {
	for _, main := range program.Scope.Symbols {
		if main.Name != "main" || main.Function == nil || main.Used {
			continue
		}
		const help = "a program is the statements outside its functions"
		warning := f.warnf(main.Span, "`main` is never called, so nothing in it runs").Helpf(help)
		end := program.Stmts[len(program.Stmts)-1].Where().End
		for _, call := range []string{"main();", fmt.Sprintf("let result: %s = main();", main.Type)} {
			warning.Guess(help+": end it with `"+call+"`", diag.Insert(end, "\n"+call))
		}
	}
}

// unreachable finds the first statement after a return. A function may stand there,
// because it can be called from above.
func (f *finder) unreachable(stmts []astnodes.Stmt) {
	for i, stmt := range stmts[:max(0, len(stmts)-1)] {
		if !endsInReturn(stmt) {
			continue
		}
		for _, next := range stmts[i+1:] {
			if _, isFunction := next.(*astnodes.Function); !isFunction {
				f.warnf(next.Where(), "this can never run").
					NoteAtf(stmt.Where(), "the function always returns here")
				break
			}
		}
		return
	}
}

// endsInReturn leaves out `while (true)`, after which most compilers insist on a return.
func endsInReturn(stmt astnodes.Stmt) bool {
	switch stmt := stmt.(type) {
	case *astnodes.Return:
		return true
	case *astnodes.Block:
		return len(stmt.Stmts) > 0 && endsInReturn(stmt.Stmts[len(stmt.Stmts)-1])
	case *astnodes.If:
		return endsInReturn(stmt.Then) && endsInReturn(stmt.Else)
	}
	return false
}
