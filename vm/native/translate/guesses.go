package translate

import (
	"maps"
	"math"
	"slices"

	"parl/parir"
	"parl/vm/flow"
)

// Guesses stand in for the marks that a listing lacks. The module guesses that a sum of
// whole numbers is an int, and that an array ends where the next variable seems to start.
// It checks both as it runs. Guesses holds the corrections so far, by address.
type Guesses struct {
	floats  map[int]bool // results that have proved too large for an int
	reached map[int]int  // the slots that indexes have proved to reach
	misses  int          // of arrays
}

// Each wrong guess starts the run again, so after this many of a kind there is no more guessing.
const mostWrongGuesses = 4

func (g Guesses) isInt(address int) bool {
	return len(g.floats) < mostWrongGuesses && !g.floats[address]
}

// Correct returns better guesses, if it was only a wrong one that made an instruction fail.
func (m *Module) Correct(failure Header) (better Guesses, wasGuess bool) {
	address := m.Address(failure.Point)
	word := m.program.Code[address]
	better = Guesses{floats: map[int]bool{}, reached: map[int]int{}, misses: m.guesses.misses}
	maps.Copy(better.floats, m.guesses.floats)
	maps.Copy(better.reached, m.guesses.reached)
	if parir.IntCheck.Suits(word.Op) && word.Check == parir.NoCheck {
		better.floats[address] = true
		return better, true
	}
	slot := failure.Top
	if word.Op == parir.PushIndexed {
		slot += float64(word.Arg)
	}
	frame, isGuessed := m.unguessed[address]
	isInFrame := float64(frame.First) <= slot && slot < float64(frame.First+frame.Count)
	if !isGuessed || !isInFrame || slot != math.Trunc(slot) {
		return m.guesses, false
	}
	better.reached[address], better.misses = int(slot), better.misses+1
	return better, true
}

// guessArrays narrows each index that has no check, which could reach the rest of its frame, to one array.
// Otherwise all those slots would lie in memory, and one float among them would make floats of the rest.
func (t *translator) guessArrays() {
	if t.options.Guesses.misses >= mostWrongGuesses {
		return
	}
	evidence := t.gatherEvidence()
	t.graph.forEachInstruction(func(address int) {
		access := &t.Facts[address].Access
		if !access.Unchecked {
			return
		}
		first, end := evidence[access.Scope].around(int(access.Base))
		if slot, has := t.options.Guesses.reached[address]; has {
			otherFirst, otherEnd := evidence[access.Scope].around(slot)
			first, end = min(first, otherFirst), max(end, otherEnd)
		}
		t.unguessed[address] = *access
		t.limitAccess(address, first, end)
	})
}

// limitAccess lets a guessed index reach the slots from first up to end, as far as they are in its frame.
func (t *translator) limitAccess(address, first, end int) {
	frame, access := t.unguessed[address], &t.Facts[address].Access
	first, end = max(first, int(frame.First)), min(end, int(frame.First+frame.Count))
	if first < end {
		access.First, access.Count = int32(first), int32(end-first)
	}
}

// starts holds, in order, the slots of a scope at which a variable seems to start.
type starts []int

// around returns the slots of the variable that one slot belongs to.
func (s starts) around(slot int) (first, end int) {
	next, _ := slices.BinarySearch(s, slot+1)
	first, end = 0, math.MaxInt32
	if next > 0 {
		first = s[next-1]
	}
	if next < len(s) {
		end = s[next]
	}
	return first, end
}

// gatherEvidence takes a variable to start at each slot that is read, and after the parameters.
// But slots that an instruction moves together are one array, whatever else reads them.
func (t *translator) gatherEvidence() map[*flow.Scope]starts {
	found, arrays := map[*flow.Scope]starts{}, map[*flow.Scope][]flow.Access{}
	t.graph.forEachInstruction(func(address int) {
		switch access := t.Facts[address].Access; {
		case access.Scope == nil:
		case !access.Indexed && access.Count > 1:
			arrays[access.Scope] = append(arrays[access.Scope], access)
			found[access.Scope] = append(found[access.Scope], int(access.First), int(access.First+access.Count))
		case !isStore(t.Program.Code[address].Op),
			address >= truncationStore && t.graph.idiomAt(address-truncationStore) == parir.TruncationLength:
			found[access.Scope] = append(found[access.Scope], int(access.First))
		}
	})
	for key, slots := range found {
		if key == key.Function.Scope {
			slots = append(slots, key.Function.Arguments)
		}
		slices.Sort(slots)
		found[key] = dropInside(slices.Compact(slots), arrays[key])
	}
	return found
}

// dropInside drops the slots that lie in one of the arrays, after its first.
func dropInside(slots starts, arrays []flow.Access) (kept starts) {
	slices.SortFunc(arrays, func(a, b flow.Access) int { return int(a.First - b.First) })
	end := 0
	for _, slot := range slots {
		for ; len(arrays) > 0 && int(arrays[0].First) < slot; arrays = arrays[1:] {
			end = max(end, int(arrays[0].First+arrays[0].Count))
		}
		if slot >= end {
			kept = append(kept, slot)
		}
	}
	return kept
}
