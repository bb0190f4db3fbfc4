package native

import (
	"cmp"
	"slices"

	"parl/parir"
	"parl/vm/flow"
)

// Each global costs a little at every call, so further outer variables live in memory.
const maxSharedGlobals = 32

// storage holds a run of slots that the program uses as one variable or array.
// Slots that nothing reads have none.
type storage struct {
	scope      *flow.Scope
	first, end int
	kind       kind
	home       home
	index      int // of its global, or its offset in memory

	written bool
	// bit stands for it in function.changes, if any call writes it. Several may share a bit.
	bit uint64
}

type home uint8

const (
	inLocal home = iota
	inGlobal
	inMemory
	borrowed // an array parameter that is only read, so the caller's copy will do
)

func (s *storage) isArray() bool { return s.home >= inMemory }

func (t *translator) layOut() {
	t.layout = map[*flow.Scope][]*storage{}
	var scopes []*flow.Scope
	t.graph.forEachInstruction(func(address int) {
		access, op := t.Facts[address].Access, t.Program.Code[address].Op
		if access.Scope == nil || isStore(op) && !access.Indexed {
			return
		}
		s := storage{scope: access.Scope, first: int(access.First), end: int(access.First + access.Count), kind: whole}
		if access.Indexed || access.Count > 1 {
			s.home = inMemory
		}
		if t.layout[s.scope] == nil {
			scopes = append(scopes, s.scope)
		}
		t.layout[s.scope] = append(t.layout[s.scope], &s)
	})
	for _, scope := range scopes {
		t.layout[scope] = mergeOverlapping(t.layout[scope])
	}
	t.graph.forEachInstruction(t.noteUse)
	t.spreadChanges()

	t.functions[t.Functions[0]].arraysEnd = pixelsOffset + (t.options.Width*t.options.Height+1)/2*cellSize
	reachedFromOutside := t.outerVariables()
	for _, scope := range scopes {
		for _, s := range t.layout[scope] {
			t.findHome(s, reachedFromOutside[s])
		}
	}
}

func isStore(op parir.Op) bool { return op == parir.Store || op == parir.StoreArray }

func mergeOverlapping(storages []*storage) (merged []*storage) {
	slices.SortFunc(storages, func(a, b *storage) int { return cmp.Compare(a.first, b.first) })
	for _, s := range storages {
		if len(merged) == 0 || merged[len(merged)-1].end <= s.first {
			merged = append(merged, s)
			continue
		}
		last := merged[len(merged)-1]
		last.end, last.home = max(last.end, s.end), max(last.home, s.home)
	}
	return merged
}

// noteUse records who writes each storage, and takes the hints that the marks of a frame give.
func (t *translator) noteUse(address int) {
	fact, op := &t.Facts[address], t.Program.Code[address].Op
	if isStore(op) {
		for _, s := range t.accessed(fact.Access) {
			s.written = true
			if s.isArray() && fact.Function != s.scope.Function {
				if s.bit == 0 {
					s.bit = 1 << (address % 64)
				}
				t.functions[fact.Function].changes |= s.bit
			}
		}
	}
	if frame := t.Program.Marks[address].Symbol; frame != nil && (op == parir.OpenFrame || op == parir.Alloc) {
		for _, variable := range frame.Variables {
			for _, s := range t.storages(t.Facts[address+1].Frame.Scope, int(variable.Slot), int(variable.Slot)+1) {
				s.kind = max(s.kind, declaredKind(variable))
			}
		}
	}
}

// spreadChanges adds what each function changes to the functions that call it.
func (t *translator) spreadChanges() {
	for queue := slices.Clone(t.Functions); len(queue) > 0; queue = queue[1:] {
		changes := t.functions[queue[0]].changes
		for _, site := range queue[0].Callers {
			if caller := t.functions[t.Facts[site].Function]; caller.changes|changes != caller.changes {
				caller.changes |= changes
				queue = append(queue, caller.Function)
			}
		}
	}
}

func (t *translator) outerVariables() map[*storage]bool {
	outer := map[*storage]bool{}
	t.graph.forEachInstruction(func(address int) {
		if fact := &t.Facts[address]; fact.Access.Scope != nil && fact.Access.Scope.Function != fact.Function {
			for _, s := range t.accessed(fact.Access) {
				outer[s] = true
			}
		}
	})
	return outer
}

func (t *translator) findHome(s *storage, isOuter bool) {
	owner := t.functions[s.scope.Function]
	switch {
	case s.home == inLocal && !isOuter && !t.spanning[s.scope]:
	case s.home == inLocal && owner.IsMain() && len(t.shared) < maxSharedGlobals:
		s.home, s.index = inGlobal, fixedGlobals+len(t.shared)
		t.shared = append(t.shared, s)
	case s.scope == owner.Scope && s.end <= owner.Arguments && !s.written && !owner.isDivided():
		s.home = borrowed
	default:
		s.home, s.index = inMemory, owner.arraysEnd
		owner.arraysEnd += (s.end - s.first) * cellSize
		if owner.arraysEnd > maxArrayBytes {
			t.refusef(owner.Entry, "the arrays of this code are too large")
		}
	}
}

// Scopes that are never open together still have their own memory, so this can be passed legally.
const maxArrayBytes = 1 << 28

// storages returns those that hold any slot from first up to end.
func (t *translator) storages(scope *flow.Scope, first, end int) []*storage {
	all := t.layout[scope]
	from, _ := slices.BinarySearchFunc(all, first+1, func(s *storage, slot int) int { return cmp.Compare(s.end, slot) })
	to, _ := slices.BinarySearchFunc(all, end, func(s *storage, slot int) int { return cmp.Compare(s.first, slot) })
	if first >= end {
		return nil
	}
	return all[from:to]
}

func (t *translator) accessed(access flow.Access) []*storage {
	return t.storages(access.Scope, int(access.First), int(access.First+access.Count))
}
