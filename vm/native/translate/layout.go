package translate

import (
	"cmp"
	"slices"

	"parl/parir"
	"parl/vm/flow"
)

// Each global costs a little at every call, so further outer variables live in memory.
const maxSharedGlobals = 32

// Each parameter costs code at every call, so more than this are passed as one array.
const mostParameters = 64

// scope is the layout of the frames that one flow.Scope stands for.
type scope struct {
	outer        *scope // in the same function
	size         int    // the most slots that it has
	runs         []slotRun
	storages     []*storage
	sizeVariable *storage // if its size varies
	// Its arrays follow those of the outer scope, in the function's memory.
	start, end int
	isPlaced   bool
}

// slotRun is slots that have to be in one storage.
type slotRun struct {
	first, end int
	isArray    bool
}

// storage holds a run of slots that the program uses as one variable or array.
// Slots that nothing reads have none, unless the module may have to describe them.
type storage struct {
	*holder
	scope      *flow.Scope
	first, end int
	home       home
	index      int // of its global, or its offset in its function's memory

	written        bool
	usedByCalls    bool
	writtenByCalls bool
	isUnread       bool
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

// findScopes learns how the scopes nest, and how large each can be.
func (t *translator) findScopes() {
	for address := range t.Facts {
		frame := t.Facts[address].Frame
		if frame == nil {
			continue
		}
		if t.scopes[frame.Scope] == nil {
			t.scopes[frame.Scope], t.scopeOrder = &scope{}, append(t.scopeOrder, frame.Scope)
		}
		t.scopes[frame.Scope].size = max(t.scopes[frame.Scope].size, frame.Size)
	}
	for address := range t.Facts {
		frame, access := t.Facts[address].Frame, t.Facts[address].Access
		if access.Scope != nil {
			t.scopes[access.Scope].size = max(t.scopes[access.Scope].size, int(access.First+access.Count))
		}
		if t.Program.Code[address].Op == parir.Alloc && frame != nil {
			t.scopes[frame.Scope].size = max(t.scopes[frame.Scope].size, frame.Size+int(t.Facts[address].Count))
		}
		if frame != nil && frame.Below() != nil && frame.Below().Scope.Function == frame.Scope.Function {
			t.scopes[frame.Scope].outer = t.scopes[frame.Below().Scope]
		}
	}
	for key, sc := range t.scopes {
		if key.Varies {
			sc.sizeVariable = &storage{holder: t.newHolder(whole), scope: key, end: 1, written: true}
			t.functions[key.Function].varyingSlots += sc.size
			key.Function.MaxSlots += sc.size
		}
	}
}

func (t *translator) layOut() {
	t.graph.forEachInstruction(t.noteRead)
	for _, key := range t.scopeOrder {
		t.makeStorages(key)
	}
	for address := range t.unguessed { // an array may have grown by merging
		s := t.accessed(t.Facts[address].Access)[0]
		t.limitAccess(address, s.first, s.end)
	}
	t.graph.forEachInstruction(t.noteUse)
	t.spreadChanges()
	for _, key := range t.scopeOrder {
		t.place(t.scopes[key], t.functions[key.Function])
	}
}

// noteRead asks for storage for the slots that an instruction reads, reaches by an index, or moves in bulk.
func (t *translator) noteRead(address int) {
	access, op := t.Facts[address].Access, t.Program.Code[address].Op
	if access.Scope == nil || isStore(op) && !access.Indexed && access.Count <= longestUnrolled {
		return
	}
	run := slotRun{int(access.First), int(access.First + access.Count), access.Indexed || access.Count > 1}
	t.scopes[access.Scope].runs = append(t.scopes[access.Scope].runs, run)
}

// makeStorages makes one storage of the runs that overlap.
func (t *translator) makeStorages(key *flow.Scope) {
	var merged []*storage
	sc, end := t.scopes[key], 0
	fillUpTo := func(slot int) {
		if t.options.Stop != nil && end < slot {
			merged = append(merged, &storage{scope: key, first: end, end: slot, home: inMemory, isUnread: true})
		}
	}
	if f := key.Function; key == f.Scope && countBefore(sc.runs, f.Arguments) > mostParameters {
		sc.runs = append(sc.runs, slotRun{0, f.Arguments, true})
	}
	slices.SortFunc(sc.runs, func(a, b slotRun) int { return cmp.Compare(a.first, b.first) })
	for _, run := range sc.runs {
		if run.first >= end {
			fillUpTo(run.first)
			merged = append(merged, &storage{scope: key, first: run.first})
		}
		last := merged[len(merged)-1]
		end = max(end, run.end)
		if last.end = end; run.isArray {
			last.home = inMemory
		}
	}
	fillUpTo(sc.size)
	for _, s := range merged {
		s.holder = t.newHolder(whole)
	}
	sc.runs, sc.storages = nil, merged
}

// countBefore counts the different slots, below one, at which runs start.
func countBefore(runs []slotRun, slot int) int {
	firsts := map[int]bool{}
	for _, run := range runs {
		if run.first < slot {
			firsts[run.first] = true
		}
	}
	return len(firsts)
}

func isStore(op parir.Op) bool { return op == parir.Store || op == parir.StoreArray }

// noteUse records who uses each storage, and takes the hints that the marks of a frame give.
func (t *translator) noteUse(address int) {
	fact, op := &t.Facts[address], t.Program.Code[address].Op
	for _, s := range t.accessed(fact.Access) {
		byCall := fact.Function != s.scope.Function
		s.usedByCalls, s.written = s.usedByCalls || byCall, s.written || isStore(op)
		if byCall && isStore(op) {
			s.writtenByCalls = true
			if s.isArray() {
				s.bit = cmp.Or(s.bit, 1<<(address%64))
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

// place finds a home for each storage of a scope. Scopes that are never open together share memory.
func (t *translator) place(sc *scope, owner *function) {
	if sc.isPlaced {
		return
	}
	sc.isPlaced = true
	if sc.outer != nil {
		t.place(sc.outer, owner)
		sc.start = sc.outer.end
	}
	sc.end = sc.start
	all := sc.storages
	if sc.sizeVariable != nil {
		all = append(slices.Clip(all), sc.sizeVariable)
	}
	for _, s := range all {
		switch {
		case s.home == inLocal && !s.usedByCalls && !t.spanning[s.scope]:
		case s.home == inLocal && owner.IsMain() && len(t.shared) < maxSharedGlobals:
			s.home, s.index = inGlobal, fixedGlobals+len(t.shared)
			t.shared = append(t.shared, s)
		case s.scope == owner.Scope && s.end <= owner.Arguments && !s.written && !owner.isDivided():
			s.home = borrowed
		default:
			s.home, s.index = inMemory, sc.end
			sc.end += (s.end - s.first) * cellSize
		}
	}
	owner.arraysSize = max(owner.arraysSize, sc.end)
}

// storages returns those that hold any slot from first up to end.
func (t *translator) storages(key *flow.Scope, first, end int) []*storage {
	if first >= end {
		return nil
	}
	all := t.scopes[key].storages
	from, _ := slices.BinarySearchFunc(all, first+1, func(s *storage, slot int) int { return cmp.Compare(s.end, slot) })
	to, _ := slices.BinarySearchFunc(all, end, func(s *storage, slot int) int { return cmp.Compare(s.first, slot) })
	return all[from:to]
}

func (t *translator) accessed(access flow.Access) []*storage {
	return t.storages(access.Scope, int(access.First), int(access.First+access.Count))
}
