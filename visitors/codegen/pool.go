package codegen

import (
	"slices"

	"parl/astnodes"
	"parl/diag"
	"parl/parir"
)

// This file is only about memory, and changes nothing in the code that is generated.
// Together its ideas halve the time for a large program:
//
//   - Links come from a pool, in batches.
//   - No jump leaves a top-level statement, so the list of each is copied to a slice as
//     soon as it is done, and its links go back to the pool.
//   - If the listing is only to be written, that slice is passed on whenever it is full,
//     and so the whole listing is never held.

const (
	linkBatch   = 512
	pieceLength = 1 << 13
)

// pool holds a chain of links that are free for use.
type pool struct{ free *link }

func (p *pool) newLink() *link {
	if p.free == nil {
		batch := make([]link, linkBatch)
		for i := range linkBatch - 1 {
			batch[i].next = &batch[i+1]
		}
		p.free = &batch[0]
	}
	l := p.free
	p.free, *l = l.next, link{}
	return l
}

func (p *pool) takeBack(code Code) {
	if code.length > 0 {
		code.last.next, p.free = p.free, code.first
	}
}

// Stream is Generate for a caller that takes the code in pieces, on another goroutine.
// The channel must have no buffer: a piece is used again once the next has been received.
func Stream(source *diag.Source, program *astnodes.Program, pieces chan<- []parir.Instruction) {
	pieces <- New(source).rehearseStart(program).appendTo(nil)
	g := New(source)
	g.pieces = pieces
	g.VisitProgram(program)
}

// rehearseStart finds the start of a program before the rest. That holds the size of the
// program's frame, which only the code outside all inner scopes can add scratch slots to.
func (g *CodeGeneration) rehearseStart(program *astnodes.Program) Code {
	g.enter(program.Scope)
	astnodes.Inspect(program, func(node astnodes.Node) bool {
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
	return g.start()
}

// collected is the code of a program's statements, after some empty places for its start.
type collected struct {
	code   []parir.Instruction
	pieces chan<- []parir.Instruction // or nil, if all the code is kept
	sent   []parir.Instruction
}

const roomForStart = 16

// collect is stmts for the top level of a program.
func (g *CodeGeneration) collect(stmts []astnodes.Stmt) *collected {
	body := &collected{code: make([]parir.Instruction, roomForStart), pieces: g.pieces}
	for _, stmt := range stmts {
		g.moveTo(stmt.Where().Start)
		code := astnodes.AcceptStmt(stmt, g)
		if body.pieces == nil {
			body.grow(code.length, float64(stmt.Where().End)/float64(len(g.source.Text)))
		} else if len(body.code) > pieceLength {
			body.send()
		}
		body.code = code.appendTo(body.code)
		g.pool.takeBack(code)
	}
	g.line = 0
	return body
}

// grow makes room for n more instructions. Once enough of the source is done to judge
// by, it grows to the size that the whole is likely to have, and saves further copying.
func (c *collected) grow(n int, done float64) {
	const enough, margin = 0.02, 1.125
	needed, growth := len(c.code)+n, 2.0
	if done >= enough {
		growth = margin / min(done, 1)
	}
	if needed > cap(c.code) {
		c.code = append(make([]parir.Instruction, 0, int(float64(needed)*growth)), c.code...)
	}
}

func (c *collected) send() {
	c.pieces <- c.code[roomForStart:]
	c.code, c.sent = slices.Grow(c.sent[:0], roomForStart)[:roomForStart], c.code
}

// between returns start, the statements and end, without moving the statements.
func (c *collected) between(start, end Code) []parir.Instruction {
	c.code = end.appendTo(c.code)
	if c.pieces != nil {
		c.send()
		return nil // the start has gone ahead
	}
	whole := c.code[roomForStart-start.length:]
	start.appendTo(whole[:0])
	return whole
}
