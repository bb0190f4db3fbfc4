package translate

import (
	"parl/vm/flow"
	"parl/vm/native/wasm"
)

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
