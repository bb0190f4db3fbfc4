package optimise

import (
	"slices"

	"parl/parir"
)

// layOutBlocks orders the blocks, and turns tests round, so that most blocks
// run on into the next with no jump. Functions go after the main program.
func layOutBlocks(g graph) graph {
	seen, takenFirst := make([]bool, len(g)), g.takenFirst()
	laidOut := make(graph, 0, len(g))
	for _, b := range g {
		if b.index == 0 || b.function != nil {
			laidOut = append(laidOut, b.reversePostorder(seen, takenFirst)...)
		}
	}
	for i, b := range laidOut[:len(laidOut)-1] {
		if b.taken == laidOut[i+1] {
			b.turnRound()
		}
	}
	return laidOut
}

// takenFirst chooses the branches whose taken block comes first, as in the source.
// That needs the opposite test, so it is chosen only where the test is free, or
// where a loop would otherwise be torn apart.
func (g graph) takenFirst() []bool {
	chosen := make([]bool, len(g))
	around := []int{len(g)} // where the loops around a block end, innermost last
	for i, end := range g.loopEnds() {
		for around[len(around)-1] < i {
			around = around[:len(around)-1]
		}
		if end > 0 {
			around = append(around, end)
		}
		if b := g[i]; b.taken != nil && b.taken.index < b.next.index {
			chosen[i] = b.next.index > around[len(around)-1] || b.opposite() != parir.Nop
		}
	}
	return chosen
}

// reversePostorder puts each block after all that lead to it, loops aside.
func (b *block) reversePostorder(seen, takenFirst []bool) (order graph) {
	type visit struct {
		block *block
		ahead [2]*block
	}
	// The successor that is visited last ends up first.
	start := func(b *block) visit {
		seen[b.index] = true
		if takenFirst[b.index] {
			return visit{b, [2]*block{b.next, b.taken}}
		}
		return visit{b, [2]*block{b.taken, b.next}}
	}
	for path := []visit{start(b)}; len(path) > 0; {
		v := path[len(path)-1]
		if i := slices.IndexFunc(v.ahead[:], func(to *block) bool { return to != nil && !seen[to.index] }); i >= 0 {
			path = append(path, start(v.ahead[i]))
		} else {
			order, path = append(order, v.block), path[:len(path)-1]
		}
	}
	slices.Reverse(order)
	return order
}

// turnRound makes a branch test the opposite. It cannot if the condition is a
// number other than 0 and 1, for which `not` is no opposite.
func (b *block) turnRound() {
	if opposite := b.opposite(); opposite != parir.Nop {
		b.last().Op = opposite
	} else if len(b.code) > 0 && isBool(*b.last()) {
		b.code = append(b.code, onLine(b.line, parir.Not, 0))
	} else {
		return
	}
	b.swapExits()
}

var opposites = map[parir.Op]parir.Op{
	parir.Less: parir.GreaterEqual, parir.GreaterEqual: parir.Less,
	parir.Greater: parir.LessEqual, parir.LessEqual: parir.Greater,
	parir.Equal: parir.Sub, // cjmp takes any difference for true, and neq is not portable
}

// opposite returns the instruction that is true whenever the block's last comparison is
// false, or nop if there is none. Floats have none, because of NaN.
func (b *block) opposite() parir.Op {
	if len(b.code) == 0 || opposites[b.last().Op] == parir.Nop {
		return parir.Nop
	}
	sources := trace(b.code)
	var finite func(i int) bool
	finite = func(i int) bool {
		if i != elsewhere && b.code[i].Op == parir.Mod {
			return finite(sources[i].top) && finite(sources[i].under)
		}
		return i != elsewhere && isFinite(b.code[i])
	}
	if compared := sources[len(b.code)-1]; finite(compared.top) && finite(compared.under) {
		return opposites[b.last().Op]
	}
	return parir.Nop
}

func isFinite(in instruction) bool {
	switch in.Op {
	case parir.PushSlot, parir.PushIndexed, call:
		return in.Symbol != nil && in.Symbol.Type != "float"
	case parir.Push, parir.PushColour:
		return parir.FitsInt(in.Value)
	case truncate, parir.Width, parir.Height, parir.Random, parir.Read:
		return true
	}
	return in.Check == parir.IntCheck
}

func isBool(in instruction) bool {
	if in.Op == call || loads(in) {
		return in.Symbol != nil && in.Symbol.Type == "bool"
	}
	return parir.Less <= in.Op && in.Op <= parir.Not
}
