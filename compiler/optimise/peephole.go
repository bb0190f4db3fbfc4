package optimise

import (
	"slices"

	"parl/parir"
)

// Pushing an array and turning it round takes this many instructions, whatever its length.
const arrayPushLength = 2 + parir.ReversalLength

// peephole replaces a few instructions by fewer that do the same.
func peephole(g graph) graph {
	for _, b := range g {
		b.useConstantOperands()
		b.code = pushShortArrays(b.code)
	}
	return g
}

// useConstantOperands builds constants into the instructions that pop them. It
// never swaps operands, because the message of an overflow shows them in order.
func (b *block) useConstantOperands() {
	code := b.code
	// take removes the instruction at i if it pushes this value.
	take := func(i int, value float64) bool {
		found := i != elsewhere && isConstant(code[i]) && code[i].Value == value
		if found {
			code[i].Op = parir.Nop
		}
		return found
	}
	for i, from := range trace(code) {
		switch in := &code[i]; {
		case in.Op == parir.Add && take(from.under, 1):
			in.Op = parir.Inc
		case in.Op == parir.Sub && take(from.under, 1):
			in.Op = parir.Dec
		case in.Op == parir.Add && (take(from.under, 0) || take(from.top, 0)),
			in.Op == parir.Sub && take(from.under, 0),
			in.Op == parir.Mul && (take(from.under, 1) || take(from.top, 1)):
			in.Op = parir.Nop
		case in.Op == parir.Div && i+1 < len(code) && code[i+1].Op == truncate &&
			code[i+1].Check == parir.NoCheck && take(from.under, 1):
			in.Op, code[i+1].Op = parir.Nop, parir.Nop
		case in.Op == parir.Drop && from.top != elsewhere &&
			(isConstant(code[from.top]) || code[from.top].Op == parir.PushSlot):
			in.Op, code[from.top].Op = parir.Nop, parir.Nop
		case in.Op == parir.Equal && i == len(code)-1 && b.taken != nil && (take(from.under, 0) || take(from.top, 0)):
			in.Op = parir.Nop // cjmp compares with 0 anyway
			b.swapExits()
		case in.Check == parir.IndexCheck && from.top != elsewhere && isIndexInto(in.Symbol, code[from.top]):
			in.Value, in.Check, in.Place.Column = in.Value+code[from.top].Value, parir.NoCheck, 0
			code[from.top].Op = parir.Nop
			if in.Op == parir.PushIndexed {
				in.Op = parir.PushSlot
			} else {
				in.Op = store
			}
		case in.Op == storeElement && in.Value == 0:
			in.Op = storeFromTop
		}
	}
	b.dropNops()
}

func isIndexInto(array *parir.Symbol, in instruction) bool {
	return isConstant(in) && 0 <= in.Value && in.Value < float64(array.Length)
}

// pushShortArrays pushes the elements one by one, last first, where that is shorter.
func pushShortArrays(code []instruction) []instruction {
	if !slices.ContainsFunc(code, func(in instruction) bool { return in.Op == reverse }) {
		return code
	}
	var out []instruction
	for _, in := range code {
		if in.Op != reverse || in.Value >= arrayPushLength {
			out = append(out, in)
			continue
		}
		element := out[len(out)-1] // the pusha, which follows its count
		out = out[:len(out)-2]
		element.Op, element.Value = parir.PushSlot, element.Value+in.Value
		for range int(in.Value) {
			element.Value--
			out = append(out, element)
		}
	}
	return out
}
