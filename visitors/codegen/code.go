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

// appendTo adds the instructions of a list to a slice.
func (c Code) appendTo(instructions []parir.Instruction) []parir.Instruction {
	for l := c.first; l != nil; l = l.next {
		instructions = append(instructions, l.Instruction)
	}
	return instructions
}

// naming marks the last instruction with the symbol that it concerns.
func (c Code) naming(symbol *parir.Symbol) Code {
	c.last.Symbol = symbol
	return c
}

// op makes a list of one instruction.
func (g *CodeGeneration) op(op parir.Op) Code {
	l := g.pool.newLink()
	l.Op, l.Place.Line = op, g.line
	return Code{l, l, 1}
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

// A jump is two instructions: one pushes the address, and one goes there.
const jumpLength = 2

// skip jumps over the n instructions that follow.
func (g *CodeGeneration) skip(n int) Code { return g.jump(parir.Jump, jumpLength+n) }

// skipUnless pops a bool, and jumps over the n instructions that follow if it is false.
// The machine can only jump on true, so that takes two jumps.
//
//	      push #PC+4
//	      cjmp             to next
//	      push #PC+2+n
//	      jmp              to end
//	next: N INSTRUCTIONS
//	end:
func (g *CodeGeneration) skipUnless(n int) Code {
	return join(g.jump(parir.JumpIf, 2*jumpLength), g.skip(n))
}
