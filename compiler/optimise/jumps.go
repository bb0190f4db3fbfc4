package optimise

import (
	"slices"

	"parl/parir"
)

// threadJumps sends each jump straight to where control would end up. In a
// condition, `and`, `or` and `not` then become jumps alone, with no bool between them.
func threadJumps(g graph) graph {
	// Going backwards, what lies ahead of a block has been threaded already.
	for _, b := range slices.Backward(g) {
		for _, exit := range b.exits() {
			if to := *exit; len(to.code) == 0 && to.taken == nil {
				*exit = to.next
			}
		}
		if to := b.next; b.taken == nil && to != nil && to.onlyTests() {
			b.taken, b.next, b.line = to.taken, to.next, to.line
		}
		if b.taken != nil {
			b.threadShortCircuit()
			b.dropNots()
			b.decide()
		}
	}
	return g.reachable()
}

func (b *block) onlyTests() bool { return len(b.code) == 0 && b.taken != nil }

// threadShortCircuit finds a bool that is tested, and then dropped on one path
// and tested again on the other, where the answer is already known.
func (b *block) threadShortCircuit() {
	drops := func(b *block) bool { return len(b.code) > 0 && b.code[0].Op == parir.Drop }
	switch {
	case !b.endsWith(parir.Dup):
	case drops(b.taken) && b.next.onlyTests():
		b.taken.code, b.next = b.taken.code[1:], b.next.next
		b.dropLast()
	case drops(b.next) && b.taken.onlyTests():
		b.next.code, b.taken = b.next.code[1:], b.taken.taken
		b.dropLast()
	}
}

// dropNots swaps the exits of a branch in place of negating its condition.
func (b *block) dropNots() {
	for b.endsWith(parir.Not) {
		b.dropLast()
		b.swapExits()
	}
}

// decide turns a branch on a constant into a jump.
func (b *block) decide() {
	if b.taken != nil && b.endsWith(parir.Push) {
		if b.last().Value != 0 {
			b.next = b.taken
		}
		b.taken = nil
		b.dropLast()
	}
}
