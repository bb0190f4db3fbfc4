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

// require exits unless v is a whole number from low to high, and returns it as one.
func (e *emitter) require(v operand, low, high float64) operand {
	original := v
	if v.kind == floating {
		e.get(v, floating).F64(low).Do(wasm.F64Ge)
		e.get(v, floating).F64(high).Do(wasm.F64Le, wasm.I32And)
		e.get(v, floating).Do(wasm.F64Trunc)
		e.get(v, floating).Do(wasm.F64Eq, wasm.I32And, wasm.I32Eqz)
		e.exitIf(original, operand{})
		e.get(v, floating).Do(wasm.I64TruncF64S)
		return e.keep(operand{kind: whole, height: v.height, interval: interval{low, high}})
	}
	if v.low < low || v.high > high {
		e.get(v, whole)
		if low != 0 {
			e.I64(int64(low)).Do(wasm.I64Sub)
		}
		e.I64(int64(high - low)).Do(wasm.I64GtU)
		e.exitIf(original, operand{})
	}
	e.narrow(e.known, v, interval{low, high})
	v.interval = v.clamp(interval{low, high})
	return v
}

// element pops an index, which is a slot less bias. It puts an address on the
// wasm stack, and returns the array and the element's offset from that address.
func (e *emitter) element(access flow.Access, bias int) (s *storage, offset int) {
	low := int(access.First) - bias
	high := low + int(access.Count) - 1
	if high < 0 {
		e.refusef(e.address, "this index is always negative")
	}
	index, s := e.require(e.pop(), float64(max(low, 0)), float64(high)), e.accessed(access)[0]
	p := e.placeOf(s, bias)
	if index.isConstant() {
		e.base(p)
		return s, p.plus(int(index.low)).offset
	}
	if p.base == e.origin && e.isFresh(index) && index.low >= index.plus && p.plus(int(index.plus)).offset >= 0 {
		e.getScaled(index.variable)
		return s, p.plus(int(index.plus)).offset
	}
	e.get(index, whole).Do(wasm.I32WrapI64).I32(3).Do(wasm.I32Shl)
	if p.base != e.origin {
		e.Get(p.base).Do(wasm.I32Add)
	}
	if p.offset < 0 {
		e.I32(p.offset).Do(wasm.I32Add)
	}
	return s, max(p.offset, 0)
}

func (e *emitter) pushElement(access flow.Access, firstSlot int) {
	s, offset := e.element(access, firstSlot)
	e.Memory(loadOp(s.kind), offset)
	e.pushResult(s.value())
}

// getScaled pushes a variable times the size of a cell, for an element of an array at a fixed place.
func (e *emitter) getScaled(variable *storage) {
	e.getDerived(derivation{variable: variable}, wasm.I32, func(local int) {
		e.getVariable(variable)
		e.Do(wasm.I32WrapI64).I32(3).Do(wasm.I32Shl).Set(local)
		e.checkAhead(local, e.module.DataOffset)
	})
}

// storeElement translates the sequence of that name, whose index has a check.
func (e *emitter) storeElement(access flow.Access) {
	e.aboutToChange(e.accessed(access)[0])
	s, offset := e.element(access, int(access.First))
	e.getFor(s.holder, e.pop())
	e.Memory(storeOp(s.kind), offset)
}
