// Package codegen holds CodeGeneration, the visitor that turns a checked tree into PArIR.
//
// Each visit returns the instructions of its node to the parent, which joins
// them and reads their lengths to work out its jumps. Nothing is patched later.
//
// The code for an expression leaves its value on the operand stack, and an
// array with its first element on top. The code for a statement leaves nothing.
//
// Start with statements.go and expressions.go. You can skip pool.go and stream.go,
// which only save memory.
package codegen

import (
	"parl/astnodes"
	"parl/diag"
	"parl/parir"
)

// CodeGeneration is the visitor. It trusts what semantic analysis left on the tree.
type CodeGeneration struct {
	source  *diag.Source
	line    int32 // the source line that new instructions come from
	frame   *frame
	symbols []*parir.Symbol // by the ID of the tree's symbol
	labels  map[string]int  // how often each label has been asked for
	pool    pool
}

// The code that starts and ends a program comes from no line of the source.
const noLine = 0

// Generate compiles a program that has passed semantic analysis.
func Generate(source *diag.Source, program *astnodes.Program) *parir.Listing {
	g := New(source)
	return &parir.Listing{Source: source, Code: g.VisitProgram(program)}
}

// New returns a visitor for the program in source.
func New(source *diag.Source) *CodeGeneration {
	return &CodeGeneration{source: source, labels: map[string]int{parir.EntryLabel: 1}}
}

// VisitProgram starts as the course's listings do, with a jump over a halt.
//
//	.main
//	push 4
//	jmp
//	halt
//	push SLOTS
//	oframe
//	STATEMENTS
//	cframe
//	halt
func (g *CodeGeneration) VisitProgram(program *astnodes.Program) []parir.Instruction {
	g.enter(program.Scope)
	body := g.collect(program.Stmts)
	return body.between(g.start(), g.end())
}

// start ends the program's scope, and returns all that comes before its statements.
func (g *CodeGeneration) start() Code {
	const afterHalt = 4
	g.line = noLine
	jump := join(g.entry(), g.push(afterHalt), g.op(parir.Jump), g.op(parir.Halt))
	return join(jump, g.leave(parir.OpenFrame, 0))
}

func (g *CodeGeneration) end() Code {
	g.line = noLine
	return join(g.op(parir.CloseFrame), g.op(parir.Halt))
}

func (g *CodeGeneration) entry() Code { return g.label(&parir.Symbol{Label: parir.EntryLabel}) }

func (g *CodeGeneration) expr(expr astnodes.Expr) Code {
	outer := g.moveTo(expr.Where().Start)
	code := astnodes.AcceptExpr(expr, g)
	g.line = outer
	return code
}

// exprs evaluates from right to left, which leaves the first value on top.
func (g *CodeGeneration) exprs(exprs []astnodes.Expr) (code Code) {
	for _, expr := range exprs {
		code = join(g.expr(expr), code)
	}
	return code
}

func (g *CodeGeneration) stmt(stmt astnodes.Stmt) Code {
	if stmt == nil {
		return Code{}
	}
	outer := g.line
	code := g.nextStmt(stmt)
	g.line = outer
	return code
}

func (g *CodeGeneration) stmts(stmts []astnodes.Stmt) (code Code) {
	outer := g.line
	for _, stmt := range stmts {
		code = join(code, g.nextStmt(stmt))
	}
	g.line = outer
	return code
}

// nextStmt moves on to a statement's line and visits it. Unlike stmt, it does not move back.
func (g *CodeGeneration) nextStmt(stmt astnodes.Stmt) Code {
	g.moveTo(stmt.Where().Start)
	return astnodes.AcceptStmt(stmt, g)
}

// moveTo makes the line of pos the current one, and returns the one before.
func (g *CodeGeneration) moveTo(pos diag.Pos) (previous int32) {
	previous, g.line = g.line, g.source.LineNear(pos, g.line)
	return previous
}

// moveToEnd moves to the line of the bracket that closes a statement.
func (g *CodeGeneration) moveToEnd(stmt astnodes.Stmt) {
	span := stmt.Where()
	g.moveTo(max(span.Start, span.End-1))
}
