package translate

import (
	"parl/parir"
	"parl/vm"
	"parl/vm/native/wasm"
)

// random is vm.Random.Below, on fractions that the host has drawn ahead.
func (e *emitter) random(n operand) {
	e.With(wasm.GlobalGet, fractionGlobal).I32(PixelsOffset).Do(wasm.I32Eq)
	e.open(wasm.If, wasm.Void)
	e.pause(Fractions)
	e.I32(FractionsOffset).With(wasm.GlobalSet, fractionGlobal)
	e.close()
	e.With(wasm.GlobalGet, fractionGlobal).With(wasm.LocalTee, e.scratch[truth]).Memory(wasm.F64Load, 0)
	e.Get(e.scratch[truth]).I32(cellSize).Do(wasm.I32Add).With(wasm.GlobalSet, fractionGlobal)
	e.get(n, floating)
	if n.low < 1 {
		e.F64(0)
		e.get(n, floating).F64(1).Do(wasm.F64Lt, wasm.I32Eqz, wasm.Select)
	}
	e.Do(wasm.F64Mul)
	if n.kind == floating {
		e.Do(wasm.F64Floor)
		e.pushResult(anyOf(floating))
	} else {
		e.Do(wasm.I64TruncF64S)
		e.pushResult(between(interval{0, max(0, n.high-1)}))
	}
}

// send queues an event for a value, or for each of an array, top first.
func (e *emitter) send(event EventKind, v operand) {
	e.startCall().I32(int(event))
	if v.count == 0 {
		e.get(v, floating).With(wasm.Call, int(eventRoutine))
		return
	}
	first, step := v.place, cellSize
	if v.reversed {
		first, step = v.place.plus(v.count-1), -cellSize
	}
	e.pointer(first).I32(v.count).I32(step).I32(int(parir.Truth(v.kind == floating)))
	e.With(wasm.Call, int(eventsRoutine))
}

func (e *emitter) write(x, y, colour operand) {
	if colour.kind == floating {
		e.callRoutine(floatBoxRoutine, floating, x, y, constant(1), constant(1), colour)
		return
	}
	e.openIfOnScreen(x, y)
	e.get(colour, whole).I64(vm.ColourMask).Do(wasm.I64And).Memory(wasm.I64Store32, PixelsOffset)
	e.close()
}

// writeBox does a tiny box of known size as its writes.
func (e *emitter) writeBox(x, y, width, height, colour operand) {
	isTiny := func(side operand) bool { return side.is(1) || side.is(2) }
	switch {
	case max(x.kind, y.kind, width.kind, height.kind, colour.kind) == floating:
		e.callRoutine(floatBoxRoutine, floating, x, y, width, height, colour)
		return
	case !isTiny(width) || !isTiny(height):
		e.callRoutine(boxRoutine, whole, x, y, width, height, colour)
		return
	}
	moved := func(v operand, by, height int) operand {
		e.get(v, whole).I64(int64(by)).Do(wasm.I64Add)
		return e.keep(operand{kind: whole, height: height, interval: interval{v.low, v.high + 1}})
	}
	for up := range int(height.low) {
		for across := range int(width.low) {
			e.write(moved(x, across, width.height), moved(y, up, height.height), colour)
		}
	}
}

func (e *emitter) read(x, y operand) {
	colour := e.scratch[whole]
	e.I64(0).Set(colour)
	e.openIfOnScreen(x, y)
	e.Memory(wasm.I64Load32U, PixelsOffset).Set(colour)
	e.close()
	e.Get(colour)
	e.pushResult(between(interval{0, vm.ColourMask}))
}

// openIfOnScreen opens a block that is skipped off the display, and pushes the pixel's address.
func (e *emitter) openIfOnScreen(x, y operand) {
	e.open(wasm.Block, wasm.Void)
	x, y = e.skipUnlessBelow(x, e.options.Width), e.skipUnlessBelow(y, e.options.Height)
	e.get(y, whole).I64(int64(e.options.Width)).Do(wasm.I64Mul)
	e.get(x, whole).Do(wasm.I64Add, wasm.I32WrapI64).I32(2).Do(wasm.I32Shl)
}

// skipUnlessBelow leaves the innermost block if a coordinate is off the display, and returns it as a whole number.
func (e *emitter) skipUnlessBelow(v operand, side int) operand {
	if v.kind == floating {
		e.get(v, floating).F64(0).Do(wasm.F64Ge, wasm.I32Eqz).With(wasm.BrIf, 0)
		e.get(v, floating).TruncateSaturating()
		v = e.keep(operand{kind: whole, height: v.height, interval: anyInt})
	}
	if v.low < 0 || v.high >= float64(side) {
		e.get(v, whole).I64(int64(side-1)).Do(wasm.I64GtU).With(wasm.BrIf, 0)
	}
	return v
}
