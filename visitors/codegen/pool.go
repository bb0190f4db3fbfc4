package codegen

import (
	"parl/astnodes"
	"parl/parir"
)

// This file is only about memory, and changes nothing in the code that is generated.
// It has two ideas, which save much of the time for a large program:
//
//   - Links come from a pool, in batches, and frames are used again.
//   - No jump leaves a top-level statement, so the list of each is copied to a slice as
//     soon as it is done, and its links go back to the pool.

const linkBatch = 512

// pool holds a chain of links and a chain of frames that are free for use.
type pool struct {
	links  *link
	frames *frame
}

func (p *pool) newLink() *link {
	if p.links == nil {
		batch := make([]link, linkBatch)
		for i := range linkBatch - 1 {
			batch[i].next = &batch[i+1]
		}
		p.links = &batch[0]
	}
	l := p.links
	p.links = l.next
	*l = link{}
	return l
}

func (p *pool) takeBack(code Code) {
	if code.length > 0 {
		code.last.next, p.links = p.links, code.first
	}
}

func (p *pool) newFrame(value frame) *frame {
	if p.frames == nil {
		p.frames = &frame{}
	}
	f := p.frames
	p.frames, *f = f.outer, value
	return f
}

func (p *pool) takeBackFrame(f *frame) { f.outer, p.frames = p.frames, f }

// collected is the code of a program's statements, after some empty places for its start.
type collected []parir.Instruction

const roomForStart = 16

// collect is stmts for the top level of a program.
func (g *CodeGeneration) collect(stmts []astnodes.Stmt) collected {
	body := make(collected, roomForStart)
	for _, stmt := range stmts {
		code := g.nextStmt(stmt)
		body.grow(code.length, float64(stmt.Where().End)/float64(len(g.source.Text)))
		body = code.appendTo(body)
		g.pool.takeBack(code)
	}
	return body
}

// grow makes room for n more instructions. Once enough of the source is done to judge
// by, it grows to the size that the whole is likely to have, and saves further copying.
func (c *collected) grow(n int, done float64) {
	const enough, margin = 0.02, 1.125
	needed, growth := len(*c)+n, 2.0
	if done >= enough {
		growth = margin / min(done, 1)
	}
	if needed > cap(*c) {
		*c = append(make(collected, 0, int(float64(needed)*growth)), *c...)
	}
}

// between returns start, the statements and end, without moving the statements.
func (c collected) between(start, end Code) []parir.Instruction {
	whole := end.appendTo(c)[roomForStart-start.length:]
	start.appendTo(whole[:0])
	return whole
}
