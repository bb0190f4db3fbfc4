package native

import (
	"parl/vm"
	"parl/vm/native/wasm"
)

// random is vm.Dice.Below, on fractions that the host has drawn ahead.
func (e *emitter) random(n operand) {
	e.With(wasm.GlobalGet, fractionGlobal).I32(pixelsOffset).Do(wasm.I32Eq)
	e.open(wasm.If, wasm.Void)
	e.callHost(hostRollDice)
	e.I32(fractionsOffset).With(wasm.GlobalSet, fractionGlobal)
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
		e.pushResult(between(0, max(0, n.high-1)))
	}
}

// write and read reach the pixels directly where all is whole. A host call would take ten times as long.
func (e *emitter) write(x, y, colour operand) {
	if max(x.kind, y.kind, colour.kind) == floating {
		e.callHost(hostWrite, x, y, colour)
		return
	}
	e.openIfOnScreen(x, y)
	e.get(colour, whole).I64(vm.ColourMask).Do(wasm.I64And).Memory(wasm.I64Store32, pixelsOffset)
	e.close()
}

// writeBox does a tiny box of known size as its writes.
func (e *emitter) writeBox(x, y, width, height, colour operand) {
	isTiny := func(side operand) bool { return side.is(1) || side.is(2) }
	if !isTiny(width) || !isTiny(height) || max(x.kind, y.kind, colour.kind) == floating {
		e.callHost(hostWriteBox, x, y, width, height, colour)
		return
	}
	moved := func(v operand, by, height int) operand {
		e.get(v, whole).I64(int64(by)).Do(wasm.I64Add)
		return e.keep(operand{kind: whole, height: height, low: v.low, high: v.high + 1})
	}
	for up := range int(height.low) {
		for across := range int(width.low) {
			e.write(moved(x, across, width.height), moved(y, up, height.height), colour)
		}
	}
}

func (e *emitter) read(x, y operand) {
	colour := e.scratch[whole]
	if max(x.kind, y.kind) == floating {
		e.callHost(hostRead, x, y)
		e.Do(wasm.I64TruncF64S).Set(colour)
	} else {
		e.I64(0).Set(colour)
		e.openIfOnScreen(x, y)
		e.Memory(wasm.I64Load32U, pixelsOffset).Set(colour)
		e.close()
	}
	e.Get(colour)
	e.pushResult(between(0, vm.ColourMask))
}

// openIfOnScreen opens a block that is skipped off the display, and pushes the pixel's address.
func (e *emitter) openIfOnScreen(x, y operand) {
	e.open(wasm.Block, wasm.Void)
	skipUnlessBelow := func(v operand, side int) {
		if v.low < 0 || v.high >= float64(side) {
			e.get(v, whole).I64(int64(side-1)).Do(wasm.I64GtU).With(wasm.BrIf, 0)
		}
	}
	skipUnlessBelow(x, e.options.Width)
	skipUnlessBelow(y, e.options.Height)
	e.get(y, whole).I64(int64(e.options.Width)).Do(wasm.I64Mul)
	e.get(x, whole).Do(wasm.I64Add, wasm.I32WrapI64).I32(2).Do(wasm.I32Shl)
}
