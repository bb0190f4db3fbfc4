package codegen

import (
	"parl/diag"
	"parl/parir"
)

// Code is the list of instructions that a visit returns. It is a linked list,
// because joining slices would copy each instruction once for every node above it.
type Code struct {
	first, last *link
	length      int
}

type link struct {
	parir.Instruction
	next *link
}

// Links are allocated this many at a time.
const linkBatch = 512

// join puts lists end to end. A list can be joined only once.
func join(parts ...Code) (whole Code) {
	for _, part := range parts {
		switch {
		case part.length == 0:
		case whole.length == 0:
			whole = part
		default:
			whole.last.next = part.first
			whole.last, whole.length = part.last, whole.length+part.length
		}
	}
	return whole
}

// flatten appends a finished list to a slice, and keeps its links for use again.
func (g *CodeGeneration) flatten(instructions []parir.Instruction, code Code) []parir.Instruction {
	for l := code.first; l != nil; l = l.next {
		instructions = append(instructions, l.Instruction)
	}
	if code.length > 0 {
		code.last.next, g.spare = g.spare, code.first
	}
	return instructions
}

// makeRoom grows a slice that n more instructions would not fit. Once enough of the
// source is done to judge by, it grows to the expected size and saves all further copying.
func makeRoom(instructions []parir.Instruction, n int, done float64) []parir.Instruction {
	const enough, margin = 0.02, 1.125
	needed, growth := len(instructions)+n, 2.0
	if needed <= cap(instructions) {
		return instructions
	}
	if done >= enough {
		growth = margin / min(done, 1)
	}
	return append(make([]parir.Instruction, 0, int(float64(needed)*growth)), instructions...)
}

// naming marks the last instruction with the symbol that it concerns.
func (c Code) naming(symbol *parir.Symbol) Code {
	c.last.Symbol = symbol
	return c
}

// op makes a list of one instruction.
func (g *CodeGeneration) op(op parir.Op) Code {
	if g.spare == nil {
		g.makeLinks()
	}
	l := g.spare
	g.spare, *l = l.next, link{}
	l.Op, l.Place.Line = op, g.line
	return Code{l, l, 1}
}

func (g *CodeGeneration) makeLinks() {
	links := make([]link, linkBatch)
	for i := range linkBatch - 1 {
		links[i].next = &links[i+1]
	}
	g.spare = &links[0]
}

func (g *CodeGeneration) opWith(op parir.Op, value float64, level parir.Level) Code {
	code := g.op(op)
	code.last.Value, code.last.Level = value, level
	return code
}

func (g *CodeGeneration) push(n int) Code { return g.opWith(parir.Push, float64(n), 0) }

func (g *CodeGeneration) label(label *parir.Symbol) Code { return g.op(parir.Label).naming(label) }

func (g *CodeGeneration) sequence(instructions []parir.Instruction) (code Code) {
	for _, in := range instructions {
		code = join(code, g.opWith(in.Op, in.Value, in.Level))
	}
	return code
}

// at marks the last instruction with a check, and with the place to blame if it fails.
func (g *CodeGeneration) at(pos diag.Pos, check parir.Check, code Code) Code {
	code.last.Check, code.last.Place = check, g.source.PlaceNear(pos, g.line)
	return code
}

// jump goes to an offset from its own first instruction, by jmp or by cjmp.
func (g *CodeGeneration) jump(op parir.Op, offset int) Code {
	return join(g.opWith(parir.PushPC, float64(offset), 0), g.op(op))
}

const jumpLength = 2

// skip jumps over the n instructions that follow.
func (g *CodeGeneration) skip(n int) Code { return g.jump(parir.Jump, jumpLength+n) }

// skipUnless pops a bool, and jumps over the n instructions that follow if it is false.
func (g *CodeGeneration) skipUnless(n int) Code {
	return join(g.jump(parir.JumpIf, 2*jumpLength), g.skip(n))
}
