package codegen

import (
	"parl/astnodes"
	"parl/diag"
	"parl/parir"
)

// This file is only about memory, and changes nothing in the code that is generated. A listing
// that is only to be written is passed on in pieces, and so the whole of it is never held.

// Stream is Generate for a caller that takes the code in pieces, on another goroutine.
// It fills each slice from empty to its capacity, sends it to full, and closes that at the end.
// The rehearsal must have been given the whole program.
func (r *Rehearsal) Stream(
	program *astnodes.Program, empty <-chan []parir.Instruction, full chan<- []parir.Instruction,
) {
	defer close(full)
	g := New(r.generator.source)
	piece := <-empty
	send := func(code Code) {
		for l := code.first; l != nil; l = l.next {
			if len(piece) == cap(piece) {
				full <- piece
				piece = <-empty
			}
			piece = append(piece, l.Instruction)
		}
		g.pool.takeBack(code)
	}

	g.enter(program.Scope)
	asItWas := new(*g.frame)
	g.frame.size += r.generator.frame.size
	send(g.start())
	g.frame = asItWas
	for _, stmt := range program.Stmts {
		send(g.nextStmt(stmt))
	}
	send(g.end())
	full <- piece
}

// Rehearsal counts the scratch slots in a program's frame, because the first piece has to
// give that frame's size. It generates the code outside all inner scopes, and drops it.
type Rehearsal struct {
	generator *CodeGeneration // its frame has scratch slots and no others
}

// NewRehearsal returns a rehearsal of the program in source.
func NewRehearsal(source *diag.Source) *Rehearsal {
	g := New(source)
	g.frame = &frame{scratch: -1}
	return &Rehearsal{g}
}

// Add rehearses a checked program, or the next section of one.
func (r *Rehearsal) Add(program *astnodes.Program) {
	g := r.generator
	g.frame.scope = program.Scope
	for _, symbol := range program.Scope.Symbols {
		g.setSymbol(symbol, nil) // Code that is dropped needs no marks.
	}
	astnodes.Inspect(program, func(node astnodes.Node) bool {
		g.moveTo(node.Where().Start) // The next line is found quickest from the one before.
		switch node := node.(type) {
		case *astnodes.Program, *astnodes.If, *astnodes.While:
			return true
		case *astnodes.Block, *astnodes.For, *astnodes.Function:
		case astnodes.Stmt:
			g.pool.takeBack(g.stmt(node))
		case astnodes.Expr:
			g.pool.takeBack(g.expr(node))
		}
		return false
	})
}
