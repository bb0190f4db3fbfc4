package optimise

import (
	"math"
	"slices"

	"parl/parir"
)

// forwardConstants follows a constant from its store to the reads later in the
// same block. That settles the first test of most loops.
func forwardConstants(g graph) graph {
	for _, b := range g {
		b.forwardConstants()
		b.decide()
	}
	return g.reachable()
}

func (b *block) forwardConstants() {
	type fact struct {
		push  instruction
		calls int // made before the store; a later one may change the variable
	}
	code, calls := b.code, 0
	var known map[*parir.Symbol]fact
	isKnown := func(i int) bool { return i != elsewhere && isConstant(code[i]) }
	for i, from := range trace(code) {
		switch in := &code[i]; {
		case in.Op == call:
			calls++
		case in.Op == store && isScalar(in.Symbol) && isKnown(from.top):
			if known == nil {
				known = map[*parir.Symbol]fact{}
			}
			known[in.Symbol] = fact{code[from.top], calls}
		case in.Op == store:
			delete(known, in.Symbol)
		case in.Op == parir.PushSlot:
			if fact, found := known[in.Symbol]; found && fact.calls == calls {
				*in = onLine(in.Place.Line, fact.push.Op, fact.push.Value)
			}
		case in.Op == truncate && isKnown(from.top) && parir.FitsInt(code[from.top].Value):
			code[from.top].Op, *in = parir.Nop, onLine(in.Place.Line, parir.Push, math.Trunc(code[from.top].Value))
		case in.Op.IsBinary() && isKnown(from.top) && isKnown(from.under):
			// What divides by zero or overflows is left to do so.
			if value := in.Op.Apply(code[from.top].Value, code[from.under].Value); parir.FitsInt(value) {
				code[from.top].Op, code[from.under].Op = parir.Nop, parir.Nop
				*in = onLine(in.Place.Line, parir.Push, value)
			}
		}
	}
	b.dropNops()
}

func (b *block) dropNops() {
	b.code = slices.DeleteFunc(b.code, func(in instruction) bool { return in.Op == parir.Nop })
}

// isScalar is false for an array, and for a scratch slot, which has no symbol.
func isScalar(variable *parir.Symbol) bool { return variable != nil && variable.Length == 0 }
