package flow

import (
	"slices"
	"sort"

	"parl/diag"
	"parl/parir"
)

// readsBeforeStores finds slots that are read although no store can have come first.
// Such a read gives 0 here, and usually means that a name was resolved to the wrong frame.
//
// It goes through the code once in the order of its addresses, and once in the
// order of its paths. A read is a bug only if it comes first in both.
func (a *analyser) readsBeforeStores() (bugs diag.List) {
	byAddress := make([]int32, len(a.Facts))
	for address := range byAddress {
		byAddress[address] = int32(address)
	}
	var byPath []int32
	seen := make([]bool, len(a.Facts)+1)
	seen[len(a.Facts)] = true // there is no instruction at the end of the listing
	for _, f := range a.Functions {
		if !seen[f.Entry] {
			byPath = append(byPath, a.pathOrder(f.Entry, seen)...)
		}
	}
	early := a.earlyReads(byPath)
	slices.Sort(early)
	type slot struct {
		scope *Scope
		index int32
	}
	reported := map[slot]bool{}
	for _, address := range a.earlyReads(byAddress) {
		access := a.Facts[address].Access
		read := slot{access.Scope, access.First}
		if _, inBoth := slices.BinarySearch(early, address); inBoth && !reported[read] && !bugs.Full() {
			reported[read], a.address = true, int(address)
			bugs.Add(a.bugf("slot %d of this frame is read before anything is stored in it", access.First).Diagnostic).
				Helpf("check the slot and the level: a name may have been resolved to the wrong frame")
		}
	}
	return bugs
}

// earlyReads returns the reads of slots that no earlier instruction in the order stores.
func (a *analyser) earlyReads(order []int32) (reads []int32) {
	stored := map[*Scope]*slotSet{}
	slotsOf := func(scope *Scope) *slotSet {
		if stored[scope] == nil {
			stored[scope] = &slotSet{}
			if scope == scope.Function.Scope {
				stored[scope].add(0, int32(scope.Function.Arguments))
			}
		}
		return stored[scope]
	}
	// A function may run at any time, so its stores to outer frames come before everything.
	for _, fromOutside := range []bool{true, false} {
		for _, address := range order {
			fact, op := &a.Facts[address], a.Program.Code[address].Op
			access := fact.Access
			if access.Scope == nil || (access.Scope.Function != fact.Function) != fromOutside {
				continue
			}
			if stores(op) {
				slotsOf(access.Scope).add(access.First, access.Count)
			} else if !fromOutside && !slotsOf(access.Scope).hasAny(access.First, access.Count) {
				reads = append(reads, address)
			}
		}
	}
	return reads
}

// pathOrder lists a function's instructions so that, loops aside, each comes after all that lead to it.
func (a *analyser) pathOrder(entry int, seen []bool) []int32 {
	return ReversePostorder(int32(entry), seen, func(address int32) [2]int32 {
		if fact := &a.Facts[address]; a.Program.Code[address].Op != parir.Call {
			return [2]int32{fact.Next, fact.Target}
		}
		return [2]int32{a.Facts[address].Next, None}
	})
}

// slotSet is a set of slots. It keeps single slots apart from ranges, which are few but may be huge.
type slotSet struct {
	singles map[int32]bool
	ranges  [][2]int32 // in order, and apart
}

func (s *slotSet) add(first, count int32) {
	if count == 1 {
		if s.singles == nil {
			s.singles = map[int32]bool{}
		}
		s.singles[first] = true
	} else if count > 1 {
		from, to := s.overlapping(first, count)
		merged := [2]int32{first, first + count}
		if from < to {
			merged = [2]int32{min(merged[0], s.ranges[from][0]), max(merged[1], s.ranges[to-1][1])}
		}
		s.ranges = slices.Replace(s.ranges, from, to, merged)
	}
}

func (s *slotSet) hasAny(first, count int32) bool {
	if from, to := s.overlapping(first, count); from < to || s.singles[first] {
		return true
	}
	if count > 1 {
		for slot := range s.singles {
			if first <= slot && slot < first+count {
				return true
			}
		}
	}
	return false
}

func (s *slotSet) overlapping(first, count int32) (from, to int) {
	from = sort.Search(len(s.ranges), func(i int) bool { return s.ranges[i][1] > first })
	to = sort.Search(len(s.ranges), func(i int) bool { return s.ranges[i][0] >= first+count })
	return from, to
}
