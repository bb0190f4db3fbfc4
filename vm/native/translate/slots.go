package translate

import (
	"parl/parir"
	"parl/vm"
	"parl/vm/flow"
	"parl/vm/native/wasm"
)

// variable returns the local that holds a variable, or the address of an array parameter.
func (e *emitter) variable(s *storage) int {
	if _, made := e.variables[s]; !made {
		t := s.kind.wasmType()
		if s.isArray() {
			t = wasm.I32
		}
		e.variables[s] = e.newLocal(t)
	}
	return e.variables[s]
}

func (e *emitter) placeOf(s *storage, slot int) place {
	switch {
	case s.home == borrowed:
		return place{base: e.variable(s)}.plus(slot - s.first)
	case s.scope.Function.IsMain():
		return e.fixedPlace(e.mainOffset + s.index).plus(slot - s.first)
	}
	return e.ownPlace(s.index).plus(slot - s.first)
}

// pushSlots pushes slots with the last one on top.
func (e *emitter) pushSlots(access flow.Access) {
	if access.Count == 0 {
		return
	}
	s, first := e.accessed(access)[0], int(access.First)
	if access.Count == 1 {
		e.pushVariable(s, first)
		return
	}
	view := s.array(int(access.Count), e.placeOf(s, first))
	view.reversed, view.view = true, s
	e.push(view)
}

// pushVariable pushes one slot of a storage.
func (e *emitter) pushVariable(s *storage, slot int) {
	if s.isArray() {
		e.load(e.placeOf(s, slot), s.kind)
	} else {
		e.getVariable(s)
	}
	e.pushResult(e.valueOf(s))
}

func (e *emitter) getVariable(s *storage) {
	if s.home == inGlobal {
		e.With(wasm.GlobalGet, s.index)
	} else {
		e.Get(e.variable(s))
	}
}

// popSlots pops the values for the slots from first up to end. It gives those
// of each storage to pop, and discards the ones that nothing will read.
func (e *emitter) popSlots(scope *flow.Scope, first, end int, pop func(s *storage, slot, n int)) {
	for _, s := range e.storages(scope, first, end) {
		from, to := max(first, s.first), min(end, s.end)
		e.discard(from - first)
		pop(s, from, to-from)
		first = to
	}
	e.discard(end - first)
}

// store does a st or a sta, which has a count beneath its slot.
func (e *emitter) store(op parir.Op, access flow.Access) {
	if e.hasHabit(flow.LacksOperand) {
		e.warnHere(vm.MissingOperand, e.height())
		e.discard(e.height())
		return
	}
	if e.hasHabit(flow.GrowsFrame) {
		if access.Indexed { // how far the frame grows depends on the index
			e.I32(1)
			e.exitIf(operand{}, operand{})
		}
		e.growForStore(access)
	}
	e.discard(1)
	var array *storage
	var offset int
	if access.Indexed {
		e.aboutToChange(e.accessed(access)[0])
		array, offset = e.element(access, 0)
	} else {
		e.discard(1)
	}
	if op == parir.StoreArray {
		e.discard(1)
	}
	if access.Indexed {
		e.getFor(array.holder, e.pop())
		e.Memory(storeOp(array.kind), offset)
	} else {
		e.storeSlots(access)
	}
}

func (e *emitter) storeSlots(access flow.Access) {
	e.popSlots(access.Scope, int(access.First), int(access.First+access.Count), e.popInto)
}

// popInto pops n values into a storage, from a slot upwards.
func (e *emitter) popInto(s *storage, slot, n int) {
	if s.isArray() {
		e.aboutToChange(s)
		e.put(s.holder, e.describeTop(n))
		e.popTo(e.placeOf(s, slot), n, s.kind)
	} else {
		e.setVariable(s, e.pop())
	}
}

func (e *emitter) aboutToChange(s *storage) {
	e.settleViews(func(viewed *storage) bool { return viewed == s })
}

func (e *emitter) setVariable(s *storage, v operand) {
	e.assigned(s, v)
	e.get(v, s.kind)
	if s.home == inGlobal {
		e.With(wasm.GlobalSet, s.index)
	} else {
		e.Set(e.variable(s))
	}
}

// liesPast reports whether a storage lies in this call's memory, at an offset or beyond.
func (e *emitter) liesPast(s *storage, offset int) bool {
	return s.home == inMemory && s.scope.Function == e.f.Function && s.index >= offset
}

// openFrame starts a frame that has some slots, of which those before first are arguments.
func (e *emitter) openFrame(key *flow.Scope, first, size int) {
	sc := e.scopes[key]
	if sc.sizeVariable == nil {
		e.zeroSlots(key, first, size)
		return
	}
	e.zeroSlots(key, first, sc.size)
	e.push(constant(float64(size)))
	e.popInto(sc.sizeVariable, 0, 1)
}

func (e *emitter) alloc(frame *flow.Frame, n int) {
	if sc := e.scopes[frame.Scope]; sc.sizeVariable != nil {
		e.growForAlloc(sc, n)
	} else {
		e.zeroSlots(frame.Scope, frame.Size, frame.Size+n)
	}
}

func (e *emitter) zeroSlots(key *flow.Scope, first, end int) {
	if sc := e.scopes[key]; sc.end > sc.start {
		e.settleViews(func(s *storage) bool { return e.liesPast(s, sc.start) })
	}
	// Neighbours in a scope are neighbours in memory, so they are cleared together.
	var start place
	cells := 0
	for _, s := range e.storages(key, first, end) {
		if !s.isArray() {
			e.setVariable(s, constant(0))
			continue
		}
		from := max(first, s.first)
		if cells == 0 {
			start = e.placeOf(s, from)
		}
		cells += min(end, s.end) - from
		e.put(s.holder, constant(0))
	}
	e.zeroArray(start, cells)
}
