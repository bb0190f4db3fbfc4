package translate

import "parl/vm/native/wasm"

// routine is a function that every module has. Calling the host instead would cost more than
// these take, above all in a browser. Those that may pause first take a point and a call depth.
type routine int

const (
	pauseImport routine = iota

	startRoutine
	pauseRoutine     // request
	failRoutine      // top, under
	floatFailRoutine // the same as floats
	eventRoutine     // kind, value
	eventsRoutine    // kind, array, count, step in bytes, whether it holds floats
	delayRoutine     // milliseconds
	workRoutine      // pixels or cells
	boxRoutine       // x, y, width, height, colour
	floatBoxRoutine  // the same as floats
	remainderRoutine // of two floats that are not negative
	reverseRoutine   // array, count
	convertRoutine   // array, count: from integers to floats
	repeatRoutine    // array, count: copies the first element to the others
	growRoutine      // the offset up to which frames need room; gives whether they have it
	routineCount

	firstRoutine = startRoutine
)

// routineWriter writes one routine.
type routineWriter struct {
	*translator
	*wasm.Code
	function wasm.Function
}

func (t *translator) defineRoutines(framesOffset, framesLimit int) {
	writers := [routineCount]func(*routineWriter){
		startRoutine:     (*routineWriter).start,
		pauseRoutine:     (*routineWriter).pause,
		failRoutine:      (*routineWriter).fail,
		floatFailRoutine: (*routineWriter).floatFail,
		eventRoutine:     (*routineWriter).event,
		eventsRoutine:    (*routineWriter).events,
		delayRoutine:     (*routineWriter).delay,
		workRoutine:      (*routineWriter).work,
		boxRoutine:       (*routineWriter).box,
		floatBoxRoutine:  (*routineWriter).floatBox,
		remainderRoutine: (*routineWriter).remainder,
		reverseRoutine:   (*routineWriter).reverse,
		convertRoutine:   (*routineWriter).convert,
		repeatRoutine:    (*routineWriter).repeat,
		growRoutine:      func(w *routineWriter) { w.grow(framesOffset, framesLimit) },
	}
	for r := firstRoutine; r < routineCount; r++ {
		w := &routineWriter{translator: t}
		w.Code = &w.function.Code
		writers[r](w)
		t.define(int(r), w.function)
	}
}

func (w *routineWriter) parameter(t wasm.Type) int {
	w.function.Params = append(w.function.Params, t)
	return len(w.function.Params) - 1
}

func (w *routineWriter) local(t wasm.Type) int {
	w.function.Locals = append(w.function.Locals, t)
	return len(w.function.Params) + len(w.function.Locals) - 1
}

// The first parameters of a routine that may pause.
const pointParameter, depthParameter = 0, 1

func (w *routineWriter) mayPause() { w.function.Params = []wasm.Type{wasm.I32, wasm.I32} }

// startCall pushes the first arguments for another routine that may pause.
func (w *routineWriter) startCall() *wasm.Code { return w.Get(pointParameter).Get(depthParameter) }

func (w *routineWriter) call(r routine) *wasm.Code { return w.With(wasm.Call, int(r)) }

func (w *routineWriter) pauseFor(request Request) {
	w.startCall().I32(int(request))
	w.call(pauseRoutine)
}

// start runs the main program, which returns only if it has been stopped.
func (w *routineWriter) start() {
	w.I32(0).With(wasm.Call, w.indexOf(w.main()))
	w.I32(0).I32(0).I32(int(Halt))
	w.call(pauseRoutine)
}

func (w *routineWriter) pause() {
	w.mayPause()
	request := w.parameter(wasm.I32)
	w.I32(HeaderOffset).Get(request).Memory(wasm.I32Store, requestField)
	w.I32(HeaderOffset).Get(pointParameter).Memory(wasm.I32Store, pointField)
	w.I32(HeaderOffset).Get(depthParameter).Memory(wasm.I32Store, depthField)
	w.I32(HeaderOffset).With(wasm.GlobalGet, eventGlobal).Memory(wasm.I32Store, eventsEndField)
	w.I32(HeaderOffset).With(wasm.GlobalGet, fractionGlobal).Memory(wasm.I32Store, fractionField)
	w.call(pauseImport).I32(w.eventsOffset).With(wasm.GlobalSet, eventGlobal)
}

func (w *routineWriter) fail() {
	w.mayPause()
	w.startCall().Get(w.parameter(wasm.I64)).Do(wasm.F64ConvertI64S).Get(w.parameter(wasm.I64)).Do(wasm.F64ConvertI64S)
	w.call(floatFailRoutine)
}

func (w *routineWriter) floatFail() {
	w.mayPause()
	w.I32(HeaderOffset).Get(w.parameter(wasm.F64)).Memory(wasm.F64Store, topField)
	w.I32(HeaderOffset).Get(w.parameter(wasm.F64)).Memory(wasm.F64Store, underField)
	w.pauseFor(Fail)
}

// queueEvent adds an event to the queue. Each function pushes one of its fields.
func queueEvent(c *wasm.Code, kind, point, value func()) {
	c.With(wasm.GlobalGet, eventGlobal)
	value()
	c.Memory(wasm.F64Store, valueField).With(wasm.GlobalGet, eventGlobal)
	point()
	c.Memory(wasm.I32Store, pointField).With(wasm.GlobalGet, eventGlobal)
	kind()
	c.Memory(wasm.I32Store, kindField)
	c.With(wasm.GlobalGet, eventGlobal).I32(EventSize).Do(wasm.I32Add).With(wasm.GlobalSet, eventGlobal)
}

func (w *routineWriter) event() {
	w.mayPause()
	kind, value := w.parameter(wasm.I32), w.parameter(wasm.F64)
	queueEvent(w.Code, func() { w.Get(kind) }, func() { w.Get(pointParameter) }, func() { w.Get(value) })
	w.With(wasm.GlobalGet, eventGlobal).I32(w.eventsOffset + queueLength*EventSize).Do(wasm.I32GeU)
	w.When(func() { w.pauseFor(Busy) })
}

// forEach repeats body as often as a local says, which it counts down.
func (w *routineWriter) forEach(count int, body func()) {
	w.While(func() { w.Get(count) }, func() {
		body()
		w.Advance(count, -1)
	})
}

func (w *routineWriter) events() {
	w.mayPause()
	kind, array, count := w.parameter(wasm.I32), w.parameter(wasm.I32), w.parameter(wasm.I32)
	step, holdsFloats := w.parameter(wasm.I32), w.parameter(wasm.I32)
	w.forEach(count, func() {
		w.startCall().Get(kind)
		w.Get(array).Memory(wasm.F64Load, 0).Get(array).Memory(wasm.I64Load, 0).Do(wasm.F64ConvertI64S)
		w.Get(holdsFloats).Do(wasm.Select)
		w.call(eventRoutine).Get(array).Get(step).Do(wasm.I32Add).Set(array)
	})
}

func (w *routineWriter) delay() {
	w.mayPause()
	w.startCall().I32(int(Delayed)).Get(w.parameter(wasm.F64))
	w.call(eventRoutine).With(wasm.GlobalGet, unwatchedGlobal).Do(wasm.I64Eqz).When(func() {
		w.pauseFor(Tick)
		w.Do(wasm.Return)
	})
	w.With(wasm.GlobalGet, unwatchedGlobal).I64(1).Do(wasm.I64Sub).With(wasm.GlobalSet, unwatchedGlobal)
}

func (w *routineWriter) work() {
	w.mayPause()
	w.Get(w.parameter(wasm.I32)).With(wasm.GlobalGet, workGlobal).Do(wasm.I32Add).With(wasm.GlobalSet, workGlobal)
	w.With(wasm.GlobalGet, workGlobal).I32(workPerPause).Do(wasm.I32GeU).When(func() {
		w.I32(0).With(wasm.GlobalSet, workGlobal)
		w.pauseFor(Busy)
	})
}

// remainder finds a - q·b exactly, which WebAssembly has no instruction for. With b
// split into its high and low bits, neither product with a small q has to be rounded.
func (w *routineWriter) remainder() {
	const smallBits = 26
	a, b := w.parameter(wasm.F64), w.parameter(wasm.F64)
	q, high := w.local(wasm.F64), w.local(wasm.F64)
	w.function.Results = []wasm.Type{wasm.F64}
	w.Get(a).Get(b).Do(wasm.F64Lt).When(func() { w.Get(a).Do(wasm.Return) })
	w.Get(a).Get(b).Do(wasm.F64Div, wasm.F64Trunc).With(wasm.LocalTee, q).F64(1 << smallBits).Do(wasm.F64Ge)
	w.When(func() { // taking out a multiple of b first makes q small
		w.Get(a).Get(b).F64(1 << (smallBits - 1)).Do(wasm.F64Mul)
		w.call(remainderRoutine).With(wasm.LocalTee, a).Get(b).Do(wasm.F64Div, wasm.F64Trunc).Set(q)
	})
	w.Get(b).Do(wasm.I64ReinterpretF64).I64(-1<<(smallBits+1)).Do(wasm.I64And, wasm.F64ReinterpretI64).Set(high)
	w.Get(a).Get(q).Get(high).Do(wasm.F64Mul, wasm.F64Sub)
	w.Get(q).Get(b).Get(high).Do(wasm.F64Sub, wasm.F64Mul, wasm.F64Sub).With(wasm.LocalTee, a)
	// The rest is negative if the division rounded q up.
	w.F64(0).Do(wasm.F64Lt).When(func() { w.Get(a).Get(b).Do(wasm.F64Add, wasm.Return) }).Get(a)
}

func (w *routineWriter) reverse() {
	first, count := w.parameter(wasm.I32), w.parameter(wasm.I32)
	last := w.local(wasm.I32)
	w.Get(count).I32(cellSize).Do(wasm.I32Mul).Get(first).Do(wasm.I32Add).Set(last).Advance(last, -cellSize)
	w.While(func() { w.Get(first).Get(last).Do(wasm.I32LtU) }, func() {
		w.Get(first).Get(last).Memory(wasm.I64Load, 0).Get(last).Get(first).Memory(wasm.I64Load, 0)
		w.Memory(wasm.I64Store, 0).Memory(wasm.I64Store, 0).Advance(first, cellSize).Advance(last, -cellSize)
	})
}

func (w *routineWriter) convert() {
	array, count := w.parameter(wasm.I32), w.parameter(wasm.I32)
	w.forEach(count, func() {
		w.Get(array).Get(array).Memory(wasm.I64Load, 0).Do(wasm.F64ConvertI64S).Memory(wasm.F64Store, 0)
		w.Advance(array, cellSize)
	})
}

func (w *routineWriter) repeat() {
	array, count := w.parameter(wasm.I32), w.parameter(wasm.I32)
	value := w.local(wasm.I64)
	w.Get(array).Memory(wasm.I64Load, 0).Set(value)
	w.forEach(count, func() { w.Get(array).Get(value).Memory(wasm.I64Store, 0).Advance(array, cellSize) })
}

// grow doubles the room for frames. Past framesLimit, one of the machine's limits might be passed.
func (w *routineWriter) grow(framesOffset, framesLimit int) {
	const pageBits = 16
	end := w.parameter(wasm.I32)
	w.function.Results = []wasm.Type{wasm.I32}
	w.Get(end).I32(framesLimit).Do(wasm.I32GtU).When(func() { w.I32(0).Do(wasm.Return) })
	w.Get(end).Get(end).I32(framesOffset).Do(wasm.I32Sub, wasm.I32Add).With(wasm.LocalTee, end)
	w.I32(framesLimit).Get(end).I32(framesLimit).Do(wasm.I32LtU, wasm.Select).With(wasm.GlobalSet, roomGlobal)
	w.With(wasm.GlobalGet, roomGlobal).I32(pageBits).Do(wasm.I32ShrU).I32(sparePages).Do(wasm.I32Add)
	w.MemorySize().Do(wasm.I32Sub).With(wasm.LocalTee, end).I32(0).Do(wasm.I32LtS)
	w.When(func() { w.I32(1).Do(wasm.Return) })
	w.Get(end).MemoryGrow().I32(-1).Do(wasm.I32Ne)
}
