package translate

import (
	"parl/vm"
	"parl/vm/native/wasm"
)

// box is vm.Screen.WriteBox for whole numbers.
func (w *routineWriter) box() {
	const shortestCopiedRow = 16
	w.mayPause()
	x, y, width, height := w.parameter(wasm.I64), w.parameter(wasm.I64), w.parameter(wasm.I64), w.parameter(wasm.I64)
	colour := w.parameter(wasm.I64)
	rows, row, rowSize, pixel := w.local(wasm.I32), w.local(wasm.I32), w.local(wasm.I32), w.local(wasm.I32)
	clip := func(start, length, side int) {
		w.Get(start).Get(length).Do(wasm.I64Add).With(wasm.LocalTee, length)
		w.I64(int64(side)).Get(length).I64(int64(side)).Do(wasm.I64LtS, wasm.Select)
		w.Get(start).I64(0).Get(start).I64(0).Do(wasm.I64GtS, wasm.Select).With(wasm.LocalTee, start)
		w.Do(wasm.I64Sub).With(wasm.LocalTee, length).I64(0).Do(wasm.I64LeS).With(wasm.BrIf, 0)
	}
	clip(x, width, w.options.Width)
	clip(y, height, w.options.Height)
	w.Get(colour).I64(vm.ColourMask).Do(wasm.I64And).Set(colour)
	w.Get(y).I64(int64(w.options.Width)).Do(wasm.I64Mul).Get(x).Do(wasm.I64Add, wasm.I32WrapI64)
	w.I32(pixelSize).Do(wasm.I32Mul).I32(PixelsOffset).Do(wasm.I32Add).Set(row)
	w.Get(width).Do(wasm.I32WrapI64).I32(pixelSize).Do(wasm.I32Mul).Set(rowSize)
	w.Get(height).Do(wasm.I32WrapI64).Set(rows)

	stride := w.options.Width * pixelSize
	w.forEach(rows, func() {
		w.Get(rows).Get(height).Do(wasm.I32WrapI64, wasm.I32Ne).Get(width).I64(shortestCopiedRow)
		w.Do(wasm.I64GeS, wasm.I32And).When(func() {
			w.Get(row).Get(row).I32(stride).Do(wasm.I32Sub).Get(rowSize).MemoryCopy().Do(wasm.Else)
			w.Get(row).Set(pixel)
			w.While(func() { w.Get(pixel).Get(row).Get(rowSize).Do(wasm.I32Add, wasm.I32LtU) }, func() {
				w.Get(pixel).Get(colour).Memory(wasm.I64Store32, 0).Advance(pixel, pixelSize)
			})
		})
		w.Advance(row, stride)
	})

	w.startCall().Get(width).Get(height).Do(wasm.I64Mul, wasm.I32WrapI64)
	w.call(workRoutine)
}

// floatBox is vm.Screen.WriteBox for any numbers.
func (w *routineWriter) floatBox() {
	w.mayPause()
	x, y, width, height := w.parameter(wasm.F64), w.parameter(wasm.F64), w.parameter(wasm.F64), w.parameter(wasm.F64)
	colour := w.parameter(wasm.F64)
	for _, v := range []int{x, y, width, height, colour} {
		// v - v is 0 only if v is finite.
		w.Get(v).Do(wasm.F64Floor).Set(v)
		w.Get(v).Get(v).Do(wasm.F64Sub).F64(0).Do(wasm.F64Ne).With(wasm.BrIf, 0)
	}
	clamp := func() { w.F64(0).Do(wasm.F64Max).F64(vm.MaxSize).Do(wasm.F64Min) }
	clip := func(start, length int) {
		w.Get(start).Get(length).Do(wasm.F64Add)
		clamp()
		w.Get(start)
		clamp()
		w.With(wasm.LocalTee, start).Do(wasm.F64Sub).Set(length)
	}
	clip(x, width)
	clip(y, height)
	const colours = vm.ColourMask + 1
	w.Get(colour).Get(colour).F64(1.0/colours).Do(wasm.F64Mul, wasm.F64Floor).F64(colours)
	w.Do(wasm.F64Mul, wasm.F64Sub).Set(colour)
	w.startCall()
	for _, v := range []int{x, y, width, height, colour} {
		w.Get(v).TruncateSaturating()
	}
	w.call(boxRoutine)
}
