package translate

import (
	"slices"

	"parl/vm/native/wasm"
)

// place is an address in memory: an offset from the value of a local.
type place struct{ base, offset int }

func (p place) plus(cells int) place { return place{p.base, p.offset + cells*cellSize} }

func (o *output) fixedPlace(offset int) place { return place{o.origin, offset} }

// ownPlace returns where the current call has memory at an offset.
func (e *emitter) ownPlace(offset int) place {
	if e.owner.IsMain() {
		return e.fixedPlace(e.mainOffset + e.memoryStart + offset)
	}
	return place{e.frame, e.memoryStart + offset}
}

// stackPlace returns where an array lies whose top is at a height.
// The stack grows downwards, so that its top value comes first.
func (e *emitter) stackPlace(top int) place {
	if !e.f.stackInMemory {
		e.f.stackInMemory, e.revised = true, true
	}
	e.stackUsedAt = e.address
	return e.ownPlace(e.f.arraysSize).plus(e.f.MaxStack - top)
}

// base pushes the local that a place is an offset from.
func (e *emitter) base(p place) *wasm.Code {
	if !slices.Contains(e.checkedBases, p.base) {
		e.checkedBases = append(e.checkedBases, p.base)
		switch p.base {
		case e.origin:
			e.checkAhead(e.origin, e.module.DataOffset)
		case e.frame:
			e.checkAhead(e.frame, e.owner.frameSize())
		}
	}
	return e.Get(p.base)
}

// checkAhead loads from far past a local, for nothing. wazero checks that each access lies within
// the memory, which costs more than the access, unless one from the same local has reached further.
func (e *emitter) checkAhead(local, offset int) {
	e.Get(local).Memory(wasm.I32Load, offset).Do(wasm.Drop)
}

func (e *emitter) pointer(p place) *wasm.Code {
	if p.base == e.origin {
		return e.I32(p.offset)
	}
	return e.Get(p.base).I32(p.offset).Do(wasm.I32Add)
}

func loadOp(k kind) wasm.Op {
	if k == floating {
		return wasm.F64Load
	}
	return wasm.I64Load
}

func storeOp(k kind) wasm.Op {
	if k == floating {
		return wasm.F64Store
	}
	return wasm.I64Store
}

func (e *emitter) load(p place, k kind) { e.base(p).Memory(loadOp(k), p.offset) }
