package optimise

import "slices"

// invertLoops repeats each loop's test at its end, so that a turn takes one jump and not two.
func invertLoops(g graph) graph {
	ends, copies := g.loopEnds(), make([]*block, len(g))
	for i, head := range g {
		if ends[i] > i && head.canInvert(ends[i]) {
			copies[i] = &block{}
		}
	}
	for _, b := range g {
		for _, exit := range b.exits() {
			if head := *exit; head.index < b.index && copies[head.index] != nil {
				*exit = copies[head.index]
			}
		}
	}
	after := make([]graph, len(g))
	for i, test := range slices.Backward(copies) {
		if test != nil {
			test.code, test.line = slices.Clone(g[i].code), g[i].line
			test.taken, test.next = g[i].taken, g[i].next
			after[ends[i]] = append(after[ends[i]], test)
		}
	}
	var inverted graph
	for i, b := range g {
		inverted = append(append(inverted, b), after[i]...)
	}
	return inverted
}

// canInvert wants a test that leaves the loop, or the loop would get a second way in.
func (b *block) canInvert(end int) bool {
	inside := func(to *block) bool { return b.index <= to.index && to.index <= end }
	return b.taken != nil && inside(b.taken) != inside(b.next) && b.taken != b && b.next != b
}

// loopEnds gives, for the first block of each loop, the index of the last; and 0 for other blocks.
func (g graph) loopEnds() []int {
	ends := make([]int, len(g))
	var later []int // the heads of the outermost loops that have been passed, nearest last
	for i, b := range slices.Backward(g) {
		for _, exit := range b.exits() {
			if head := (*exit).index; head <= i {
				ends[head] = max(ends[head], i)
			}
		}
		if ends[i] == 0 {
			continue
		}
		// An inner loop may go on past the last jump back to this one.
		for ; len(later) > 0 && later[len(later)-1] <= ends[i]; later = later[:len(later)-1] {
			ends[i] = max(ends[i], ends[later[len(later)-1]])
		}
		later = append(later, i)
	}
	return ends
}
