package codegen

import (
	"parl/astnodes"
	"parl/parir"
)

// Prelude returns a program that opens the outermost frame, and leaves it open for Continue.
func (g *CodeGeneration) Prelude() *parir.Listing {
	code := join(g.entry(), g.push(0), g.op(parir.OpenFrame), g.op(parir.Halt))
	return &parir.Listing{Source: g.source, Code: code.appendTo(nil)}
}

// Continue compiles a program that carries on from those before it, as a line of
// a REPL does. Their frame is still open and has some slots, and alloc adds any
// more that are needed. If there is a result, it is left on the operand stack.
func (g *CodeGeneration) Continue(
	program *astnodes.Program, result astnodes.Expr, slots int,
) *parir.Listing {
	g.enter(program.Scope)
	code := g.stmts(program.Stmts)
	if result != nil {
		code = join(code, g.expr(result))
	}
	grows := g.frame.size > slots
	if alloc := g.leave(parir.Alloc, slots); grows {
		code = join(alloc, code)
	}
	return &parir.Listing{Source: g.source, Code: join(code, g.op(parir.Halt)).appendTo(nil)}
}
