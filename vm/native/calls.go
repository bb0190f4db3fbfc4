package native

import (
	"parl/vm/flow"
	"parl/vm/native/wasm"
)

func (e *emitter) prologue(parameters []*storage) {
	if size := e.f.frameSize(); size > 0 {
		e.With(wasm.GlobalGet, framesGlobal).With(wasm.LocalTee, e.frame).I32(size).Do(wasm.I32Add).With(wasm.GlobalSet, framesGlobal)
		e.With(wasm.GlobalGet, framesGlobal).With(wasm.GlobalGet, roomGlobal).Do(wasm.I32GtU)
		e.open(wasm.If, wasm.Void)
		e.startHostCall().With(wasm.GlobalGet, framesGlobal).With(wasm.Call, int(hostGrow)).With(wasm.GlobalSet, roomGlobal)
		e.close()
	}
	for _, s := range parameters {
		if s.home == inMemory {
			argument := operand{kind: s.kind, count: min(s.end, e.f.Arguments) - s.first, place: place{base: e.variable(s)}}
			e.copyArray(e.placeOf(s, s.first), s.kind, argument)
		}
	}
}

func (e *emitter) call() {
	callee, arguments := e.functions[e.CalleeAt(e.address)], int(e.Facts[e.address].Count)
	e.discard(2)
	if !e.f.IsMain() {
		e.Get(depthLocal).I32(fractionsOffset).Do(wasm.I32Eq)
		e.exitIf(operand{}, operand{})
	}
	e.Get(depthLocal).I32(e.address).Memory(wasm.I32Store, sitesOffset)
	e.settleViews(func(s *storage) bool { return s.bit&callee.changes != 0 })

	e.Get(depthLocal).I32(siteSize).Do(wasm.I32Add)
	e.popSlots(callee.Scope, 0, arguments, func(s *storage, _, n int) {
		if s.isArray() {
			e.pointer(e.popArray(n, &s.kind).place)
		} else {
			e.getWidening(e.pop(), &s.kind)
		}
	})
	if callee.usesFuel {
		e.saveFuel()
	}
	e.With(wasm.Call, callee.index)
	if callee.usesFuel && e.f.hasLoop {
		e.With(wasm.GlobalGet, fuelGlobal).Set(e.fuel)
	}

	switch n := callee.Results; {
	case n == flow.None:
		e.Do(wasm.Unreachable)
	case n == 1:
		e.pushResult(anyOf(callee.result))
	case n > 1:
		// The results lie in the frame that has just closed.
		e.Set(e.scratch[truth])
		e.push(operand{kind: max(callee.result, whole), count: n, place: place{base: e.scratch[truth]}})
		e.settle(&e.stack[len(e.stack)-1])
	}
}

func (e *emitter) leave() {
	if n := e.f.Results; n == 1 {
		e.getWidening(e.pop(), &e.f.result)
	} else if n > 1 {
		e.pointer(e.popArray(n, &e.f.result).place)
	}
	e.saveFuel()
	if e.f.isDivided() {
		e.I32(noDoor)
	}
	if e.f.frameSize() > 0 {
		e.Get(e.frame).With(wasm.GlobalSet, framesGlobal)
	}
	e.Do(wasm.Return)
}
