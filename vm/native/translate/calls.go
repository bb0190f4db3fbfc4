package translate

import (
	"slices"

	"parl/vm"
	"parl/vm/flow"
	"parl/vm/native/wasm"
)

func (e *emitter) prologue(parameters []*storage) {
	if e.f.frameSize() > 0 {
		e.With(wasm.GlobalGet, framesGlobal).Set(e.frame)
	}
	for _, s := range parameters {
		if e.follows(s) {
			e.assigned(s, s.value())
		}
	}
	e.openCallFrame(parameters)
}

// openCallFrame gives a call its own copy of the array arguments that it may change.
func (e *emitter) openCallFrame(parameters []*storage) {
	for _, s := range parameters {
		if s.home == inMemory {
			count := min(s.end, e.f.Arguments) - s.first
			argument := operand{kind: s.kind, count: count, place: place{base: e.variable(s)}}
			e.copyArray(e.placeOf(s, s.first), s.kind, argument)
		}
	}
	e.openFrame(e.f.Scope, e.f.Arguments, e.f.Arguments)
}

func (e *emitter) call() {
	callee := e.functions[e.CalleeAt(e.address)]
	e.discard(1)
	e.discardOrWarn()
	if e.owner.mayBeDeep {
		e.Get(depthLocal).I32((vm.MaxCalls - e.level) * SiteSize).Do(wasm.I32GeU)
		e.exitIf(operand{}, operand{})
	}
	e.shareRanges()
	if e.inlines(callee) {
		e.inline(callee)
		return
	}
	e.makeRoomFor(callee)
	e.settleForCall(callee)
	e.Get(depthLocal).I32(int(e.pointAt(e.address))).Memory(wasm.I32Store, SitesOffset+e.level*SiteSize)
	e.Get(depthLocal).I32((e.level + 1) * SiteSize).Do(wasm.I32Add)
	e.popSlots(callee.Scope, 0, callee.Arguments, func(s *storage, _, n int) {
		if s.isArray() {
			e.pointer(e.popArray(n, s.holder).place)
		} else {
			e.getFor(s.holder, e.pop())
		}
	})
	e.markEndOfFrame()
	if callee.usesFuel {
		e.saveFuel()
	}
	e.With(wasm.Call, e.indexOf(callee))
	if callee.usesFuel && e.owner.keepsFuel {
		e.With(wasm.GlobalGet, fuelGlobal).Set(e.fuel)
	}
	if e.stopSites[e.address] {
		e.stopIfAsked(e.address)
	}
	e.pushResults(callee, callee.result)
}

// settleForCall copies the arrays on the stack that a call could overwrite where they lie.
// It comes before the arguments are popped, because the callee may read them in place.
func (e *emitter) settleForCall(callee *function) {
	e.settleViews(func(s *storage) bool { return s.bit&callee.changes != 0 || e.liesPast(s, e.arraysInUse()) })
	if slices.ContainsFunc(e.stack, operand.liesOnStack) {
		e.stackUsedAt = e.address
	}
}

// makeRoomFor grows the memory if the callee's frame may not fit.
func (e *emitter) makeRoomFor(callee *function) {
	if callee.frameSize() == 0 {
		return
	}
	end := func() *wasm.Code {
		if e.owner.frameSize() > 0 {
			return e.Get(e.frame).I32(e.owner.frameSize() + callee.frameSize()).Do(wasm.I32Add)
		}
		return e.With(wasm.GlobalGet, framesGlobal).I32(callee.frameSize()).Do(wasm.I32Add)
	}
	end().With(wasm.GlobalGet, roomGlobal).Do(wasm.I32GtU)
	e.open(wasm.If, wasm.Void)
	end().With(wasm.Call, int(growRoutine)).Do(wasm.I32Eqz)
	e.exitIf(operand{}, operand{})
	e.close()
}

// arraysInUse returns the size of the arrays of the scopes that are open.
func (e *emitter) arraysInUse() int {
	if frame := e.Facts[e.address].Frame; frame != nil && frame.Scope.Function == e.f.Function {
		return e.scopes[frame.Scope].end
	}
	return 0
}

// markEndOfFrame puts the callee's frame just after what is in use, so that
// a large array in one branch of a recursion takes no room in the others.
func (e *emitter) markEndOfFrame() {
	if e.owner.frameSize() > 0 {
		e.Get(e.frame).I32(e.memoryInUse()).Do(wasm.I32Add).With(wasm.GlobalSet, framesGlobal)
	}
}

// memoryInUse returns the offset, in the owner's memory, from which a callee may have its own.
func (e *emitter) memoryInUse() int {
	fact, used := &e.Facts[e.address], e.arraysInUse()
	if e.stackUsedAt == e.address {
		used = e.f.ownMemorySize()
	}
	if footprint(e.f.Function) > smallCall && fact.Frame != nil && !e.f.IsMain() {
		slots, frames := fact.Frame.Own()
		used = max(used, max(slots+e.f.varyingSlots, frames, fact.Stack.Height())*cellSize)
	}
	return e.memoryStart + used
}

// pushResults takes what a call has left on the wasm stack.
func (e *emitter) pushResults(callee *function, result *holder) {
	switch n := callee.Results; {
	case n == flow.None:
		e.Do(wasm.Unreachable)
	case n == 1:
		e.pushResult(result.value())
	case n > 1:
		// The results lie in the frame that has just closed.
		e.Set(e.scratch[truth])
		e.push(result.array(n, place{base: e.scratch[truth]}))
		e.settle(&e.stack[len(e.stack)-1])
	}
}

// getResults pops the results into the form in which they are returned.
func (e *emitter) getResults(result *holder) {
	if n := e.f.Results; n == 1 {
		e.getFor(result, e.pop())
	} else if n > 1 {
		e.pointer(e.popArray(n, result).place)
	}
}

func (e *emitter) leave() {
	if e.f.IsMain() {
		e.halt(true)
		return
	}
	if e.hasHabit(flow.UnbalancedReturn) {
		e.warnOfReturn()
	}
	if e.caller != nil {
		e.leaveInlined()
		return
	}
	e.getResults(e.f.result)
	e.saveFuel()
	if e.f.isDivided() {
		e.I32(noEntryPoint)
	}
	if e.f.frameSize() > 0 {
		e.Get(e.frame).With(wasm.GlobalSet, framesGlobal)
	}
	e.Do(wasm.Return)
}

// returnNothing returns with any results, which will not be used. A part also gives the next entry point.
func (e *emitter) returnNothing(entryPoint int) {
	for _, t := range e.owner.resultTypes() {
		e.Const(t, 0)
	}
	if e.owner.isDivided() {
		e.I32(entryPoint)
	}
	e.Do(wasm.Return)
}
