package optimise

import (
	"slices"

	"parl/parir"
)

const longestTail = 12

// copyTails replaces a jump to a short block by a copy of it, if that block goes
// on to return or to start a loop's next turn. The blocks must be laid out already.
func copyTails(g graph) graph {
	ends := g.loopEnds()
	for i, b := range g {
		tail := b.next
		// A copy of a loop's head would be a second way into the loop.
		if b.taken != nil || tail == nil || tail.index <= i+1 || ends[tail.index] > 0 || len(tail.code) > longestTail {
			continue
		}
		turns := slices.ContainsFunc(tail.exits(), func(exit **block) bool { return (*exit).index < tail.index })
		if turns || tail.endsWith(parir.Return) {
			b.code, b.taken, b.next, b.line = slices.Concat(b.code, tail.code), tail.taken, tail.next, tail.line
		}
	}
	return g.reachable()
}
