package diff

import (
	"cmp"
	"slices"

	"parl/parir"
)

// alignment walks through the milestones of two runs together.
type alignment struct {
	right, wrong *recorder
	shuffles     int
}

// One run may pass this many milestones that the other lacks, such as stores to its own scratch slots.
const mostExtras = 24

// firstParting explains the first milestone at which the values differ. It returns nil if it loses the way.
func (a *alignment) firstParting() *Cause {
	for a.right.peek(0) != nil && a.wrong.peek(0) != nil {
		want, got, agrees := a.match(0, 0)
		if agrees {
			a.pairStores(want, got)
			a.right.skip(want.parts)
			a.wrong.skip(got.parts)
			continue
		}
		if got.kind == storing && len(got.values) == 1 && isStepTowards(got.values[0], want.values[0]) {
			a.wrong.skip(1) // The listing keeps a part of the value in a scratch slot.
			continue
		}
		var cause *Cause
		if want.kind == got.kind {
			cause = a.explain(want.milestone, got.milestone)
		}
		if cause.hasName() || !a.skipExtras() {
			return cause
		}
	}
	return nil
}

// isStepTowards reports whether one run's operation is among those that another's value was worked out from.
func isStepTowards(step, whole *value) bool {
	return step.op.IsBinary() && slices.ContainsFunc(whole.operands, func(operand *value) bool {
		return operand.op == step.op && sameNumber(operand, step) || isStepTowards(step, operand)
	})
}

// group is one milestone, or several that do what the other run does at once.
type group struct {
	milestone
	parts int
}

// match lays two milestones side by side, and reports whether they do the same.
func (a *alignment) match(i, j int) (want, got group, agrees bool) {
	want, got = group{*a.right.peek(i), 1}, group{*a.wrong.peek(j), 1}
	if want.kind != got.kind {
		return want, got, false
	}
	if want.kind == storing || want.kind == printing {
		if n := a.arrayLength(i); n > 0 {
			want = gather(a.right, i, n)
		}
		want, got = gather(a.right, i, max(len(want.values), len(got.values))), gather(a.wrong, j, len(want.values))
	}
	switch {
	case want.kind == deciding:
		return want, got, a.decideAlike(want.milestone, got.milestone)
	case want.kind == drawing && len(want.values) != len(got.values):
		return want, got, true // the pixels of different instructions have been compared already
	case want.stores != nil:
		return want, got, slices.EqualFunc(sorted(want.values), sorted(got.values), sameNumber)
	}
	return want, got, slices.EqualFunc(want.values, got.values, sameNumber)
}

// arrayLength returns the length of the array that the right run is about to fill by a loop, or else 0.
func (a *alignment) arrayLength(i int) int {
	m := a.right.peek(i)
	if variable := a.right.program.Marks[m.address].Symbol; variable != nil && m.kind == storing {
		if next := a.right.peek(i + 1); next != nil && next.address == m.address {
			return int(variable.Length)
		}
	}
	return 0
}

// gather joins milestones of one kind until they have n values. Stores are put in the order of their slots.
func gather(r *recorder, from, n int) group {
	g := group{*r.peek(from), 1}
	// Appending must make copies, and leave the milestone as it is.
	g.values, g.stores = slices.Clip(g.values), slices.Clip(g.stores)
	for len(g.values) < n {
		next := r.peek(from + g.parts)
		if next == nil || next.kind != g.kind {
			break
		}
		g.parts++
		g.values, g.stores = append(g.values, next.values...), append(g.stores, next.stores...)
	}
	if g.parts > 1 && g.kind == storing && g.stores[0].cell.slot > g.stores[len(g.stores)-1].cell.slot {
		slices.Reverse(g.values)
		slices.Reverse(g.stores)
	}
	return g
}

func sameNumber(a, b *value) bool { return same(a.number, b.number) }

func sorted(values []*value) []*value {
	if len(values) == 1 {
		return values
	}
	return slices.SortedFunc(slices.Values(values), func(a, b *value) int { return cmp.Compare(a.number, b.number) })
}

// decideAlike allows for a compiler that negates the condition, and jumps if it is false.
func (a *alignment) decideAlike(want, got milestone) bool {
	return (a.right.condition(want).number != 0) == (a.wrong.condition(got).number != 0)
}

// condition returns the value of a condition as the source has it.
func (r *recorder) condition(m milestone) *value {
	jumpsBothWays := m.address+1 < len(r.program.Code) && r.program.Decode(m.address+1).Kind == parir.JumpTo
	if v := m.values[0]; v.op == parir.Not && !jumpsBothWays {
		return v.operands[0]
	}
	return m.values[0]
}

// pairStores gives each store its twin: the one in the other run that has the same number.
func (a *alignment) pairStores(want, got group) {
	wants, gots := slices.Clone(want.stores), slices.Clone(got.stores)
	inOrder := func() bool {
		return slices.EqualFunc(wants, gots, func(a, b *store) bool { return same(a.number, b.number) })
	}
	shuffle := 0
	if !inOrder() {
		a.shuffles++
		shuffle = a.shuffles
		slices.Reverse(gots)
		if !inOrder() {
			byNumber := func(a, b *store) int { return cmp.Compare(a.number, b.number) }
			slices.SortStableFunc(wants, byNumber)
			slices.SortStableFunc(gots, byNumber)
		}
	}
	for i, s := range wants {
		s.twin, gots[i].twin, gots[i].shuffle = gots[i], s, shuffle
	}
}

// skipExtras passes the fewest milestones of one run after which the two agree again.
func (a *alignment) skipExtras() bool {
	for n := 1; n <= mostExtras; n++ {
		for _, skips := range [2][2]int{{0, n}, {n, 0}} {
			if canSkip(a.right, skips[0]) && canSkip(a.wrong, skips[1]) && a.agreeTwice(skips[0], skips[1]) {
				a.right.skip(skips[0])
				a.wrong.skip(skips[1])
				return true
			}
		}
	}
	return false
}

// canSkip reports whether there is a milestone after the next n, and none of those can be seen from outside.
func canSkip(r *recorder, n int) bool {
	return r.peek(n) != nil && !slices.ContainsFunc(r.ahead[:n], func(m milestone) bool { return m.kind >= printing })
}

// agreeTwice asks for a second milestone of the same kind, because one may agree by chance.
func (a *alignment) agreeTwice(i, j int) bool {
	want, got, agrees := a.match(i, j)
	next, other := a.right.peek(i+want.parts), a.wrong.peek(j+got.parts)
	return agrees && (next == nil || other == nil || next.kind == other.kind)
}
