package optimise

import (
	"slices"

	"parl/parir"
)

// liveness knows whether the value in a variable may yet be read. To stay linear
// it does not follow paths: it asks only if any block reads what another stored.
type liveness struct {
	passedOn map[*parir.Symbol]bool // from block to block
	shared   map[*parir.Symbol]bool // with functions, so that any call may read it
}

func (g graph) liveness() liveness {
	l := liveness{map[*parir.Symbol]bool{}, map[*parir.Symbol]bool{}}
	storedIn := map[*parir.Symbol]*block{}
	for _, b := range g {
		for _, in := range b.code {
			switch {
			case in.Level < 0:
				l.shared[in.Symbol] = true
			case in.Op == store:
				storedIn[in.Symbol] = b
			case in.Op == parir.PushSlot && storedIn[in.Symbol] != b:
				l.passedOn[in.Symbol] = true
			}
		}
	}
	return l
}

// finalUses marks each read or write of a scalar after which nothing reads that value.
func (l liveness) finalUses(b *block) []bool {
	final := make([]bool, len(b.code))
	readLater := map[*parir.Symbol]bool{}
	for i, in := range slices.Backward(b.code) {
		if v := in.Symbol; (in.Op == store || in.Op == parir.PushSlot) && isScalar(v) && !l.shared[v] {
			live, settled := readLater[v]
			if !settled {
				live = b.next != nil && l.passedOn[v]
			}
			final[i], readLater[v] = !live, in.Op == parir.PushSlot
		}
	}
	return final
}

func (l liveness) mayWrite(in instruction, variable *parir.Symbol) bool {
	return stores(in) && in.Symbol == variable || in.Op == call && l.shared[variable]
}
