package warnings

import (
	"parl/astnodes"
	"parl/diag"
)

// This file finds changes that go to a different variable than their author thinks.

// lostArrayChanges finds an array parameter that is changed and then never read.
// The caller cannot see the change, because an array is passed as a copy.
func (f *finder) lostArrayChanges(function *astnodes.Function) {
	for _, param := range function.Params {
		if !param.Symbol.Type.IsArray() {
			continue
		}
		if lost := lastUnreadChange(function.Body, param.Symbol); lost != nil {
			f.warnf(lost.TargetSpan, "this change to `%s` is lost", diag.Shorten(param.Name)).
				NoteAtf(param.NameSpan,
					"the function has its own copy of the array, and never reads it again").
				Helpf("return the array, and have the caller assign the result")
		}
	}
}

// lastUnreadChange returns the last assignment to a variable, unless something can read it.
// A read that only feeds another assignment to the same variable does not count.
func lastUnreadChange(body *astnodes.Block, variable *astnodes.Symbol) *astnodes.Assign {
	var last *astnodes.Assign
	var loop diag.Span    // the latest outermost loop
	var readFrom diag.Pos // a read from here on can follow last
	var lastRead diag.Pos
	astnodes.Inspect(body, func(node astnodes.Node) bool {
		switch node := node.(type) {
		case *astnodes.Function:
			return false
		case *astnodes.Assign:
			if node.Symbol == variable {
				last, readFrom = node, node.Span.End
				if loop.Holds(node.Span) {
					readFrom = loop.Start
				}
				return false
			}
		case astnodes.Named:
			if node.Identifier().Symbol == variable {
				lastRead = node.Where().Start
			}
		case *astnodes.Block, *astnodes.If, astnodes.Expr:
		default: // any other statement that holds an assignment may repeat it
			if !loop.Holds(node.Where()) {
				loop = node.Where()
			}
		}
		return true
	})
	if lastRead >= readFrom {
		return nil
	}
	return last
}

// hiddenLoopVariable finds `let x: int = x + 1;` inside `while (x < 3)`.
func (f *finder) hiddenLoopVariable(loop *astnodes.While) {
	tested := map[string]*astnodes.Variable{}
	astnodes.Inspect(loop.Cond, func(node astnodes.Node) bool {
		if variable, ok := node.(*astnodes.Variable); ok {
			tested[variable.Name] = variable
		}
		return true
	})
	eachStatement(loop.Body, func(stmt astnodes.Stmt) bool {
		switch stmt := stmt.(type) {
		case *astnodes.While, *astnodes.Function:
			return false
		case *astnodes.Let:
			if outer := tested[stmt.Name]; outer != nil && outer.Type == stmt.Symbol.Type {
				delete(tested, stmt.Name)
				f.hides(stmt, outer, loop)
			}
		}
		return true
	})
}

func (f *finder) hides(let *astnodes.Let, outer *astnodes.Variable, loop *astnodes.While) {
	assigned := false
	eachStatement(loop.Body, func(stmt astnodes.Stmt) bool {
		assign, ok := stmt.(*astnodes.Assign)
		assigned = assigned || ok && assign.Symbol == outer.Symbol
		return !assigned
	})
	if assigned || let.Symbol.Scope.Kind == astnodes.ForScope {
		return
	}
	name := diag.Shorten(let.Name)
	f.warnf(let.NameSpan, "this declares a new `%s`, and leaves the loop's own as it is", name).
		NoteAtf(outer.Span, "the loop tests the outer `%s`", name).
		Guess("to assign, write `"+name+" = …`",
			diag.Replace(let.Span.To(let.Declared.Span), let.Name))
}
