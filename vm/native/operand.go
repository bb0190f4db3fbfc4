package native

import (
	"math"
	"slices"

	"parl/parir"
	"parl/vm/native/wasm"
)

// operand is an entry of the operand stack as the translator sees it: one value or an array.
type operand struct {
	kind   kind
	height int // of the stack beneath it

	// One value lies between low and high. If they are equal it is a constant,
	// and otherwise it is in the local for its height and kind.
	low, high float64
	// comparison is the position after the opcode that made it, while nothing else has seen it.
	comparison int

	// An array lies in memory, top value first unless it is reversed. If it is a
	// view it still lies in a variable, and is copied only if that is about to change.
	count    int
	place    place
	reversed bool
	view     *storage
}

// cell names the local for a height of the stack.
type cell struct {
	height int
	kind   kind
}

// join names a height of the stack at the start of a block where paths meet.
type join struct{ start, height int }

func constant(v float64) operand {
	if parir.FitsInt(v) && v == math.Trunc(v) {
		return operand{kind: whole, low: v, high: v}
	}
	return operand{kind: floating, low: v, high: v}
}

func between(low, high float64) operand { return operand{kind: whole, low: low, high: high} }

func anyOf(k kind) operand {
	switch k {
	case truth:
		return operand{kind: truth, high: 1}
	case whole:
		return between(-parir.MaxInt, parir.MaxInt)
	}
	return operand{kind: floating, low: math.Inf(-1), high: math.Inf(1)}
}

func (v operand) isConstant() bool { return v.low == v.high }

func (v operand) is(value float64) bool { return v.isConstant() && v.low == value }

func (v operand) size() int { return max(1, v.count) }

func (e *emitter) height() int {
	if len(e.stack) == 0 {
		return 0
	}
	top := e.stack[len(e.stack)-1]
	return top.height + top.size()
}

func (e *emitter) local(v operand) int {
	key := cell{v.height, v.kind}
	if _, made := e.cells[key]; !made {
		e.cells[key] = e.newLocal(v.kind.wasmType())
	}
	return e.cells[key]
}

func (e *emitter) push(v operand) {
	v.height = e.height()
	if v.view != nil {
		e.lowestView = min(e.lowestView, len(e.stack))
	}
	e.stack = append(e.stack, v)
}

// keep moves the value on the wasm stack into the local for v.
func (e *emitter) keep(v operand) operand {
	e.Set(e.local(v))
	return v
}

// pushResult moves the value on the wasm stack to the operand stack.
func (e *emitter) pushResult(v operand) {
	v.height = e.height()
	e.push(e.keep(v))
}

// take pops one operand, but no more of an array than n values.
func (e *emitter) take(n int) operand {
	top := &e.stack[len(e.stack)-1]
	taken := *top
	if top.size() <= n {
		e.stack = e.stack[:len(e.stack)-1]
		return taken
	}
	top.count -= n
	taken.count, taken.height = n, top.height+top.count
	if top.reversed {
		taken.place = top.place.plus(top.count)
	} else {
		top.place = top.place.plus(n)
	}
	return taken
}

// pop pops one value, which is valid until something is pushed at its height.
func (e *emitter) pop() operand {
	taken := e.take(1)
	if taken.count == 0 {
		return taken
	}
	v := anyOf(taken.kind)
	v.height = taken.height
	e.load(taken.place, taken.kind)
	return e.keep(v)
}

func (e *emitter) discard(n int) {
	for n > 0 {
		n -= e.take(n).size()
	}
}

// get puts a value on the wasm stack, as a kind that is at least as wide as its own.
func (e *emitter) get(v operand, as kind) *wasm.Code {
	if v.isConstant() {
		return e.Const(as.wasmType(), v.low)
	}
	e.Get(e.local(v))
	return e.convert(v.kind, as)
}

func (e *emitter) convert(from, to kind) *wasm.Code {
	switch {
	case from == truth && to == whole:
		e.Do(wasm.I64ExtendI32U)
	case from == truth && to == floating:
		e.Do(wasm.F64ConvertI32S)
	case from == whole && to == floating:
		e.Do(wasm.F64ConvertI64S)
	}
	return e.Code
}

// getWidening is get for a value that is to be kept somewhere, which widens to hold it.
func (e *emitter) getWidening(v operand, k *kind) {
	if !v.is(0) && !v.is(1) {
		e.widen(k, v.kind)
	}
	e.get(v, *k)
}

// prepare puts the stack in the form that the block at the end of an edge expects.
func (e *emitter) prepare(edge edge) {
	var dropped []operand
	for range edge.drops {
		dropped = append(dropped, e.pop())
	}
	e.stackMoves += len(e.stack)
	if e.stackMoves > maxStackMoves {
		e.refusef(e.address, "too many values wait on the operand stack across jumps")
	}
	for i := range e.stack {
		e.stack[i].comparison = 0
	}
	shape, known := e.arrivals[edge.to]
	if !known {
		shape = slices.Clone(e.stack)
	}
	if edge.to.entrances > 1 {
		e.conform(shape, edge.to)
	}
	e.arrivals[edge.to] = shape
	e.stack = append(e.stack, dropped...)
}

// conform moves every value to its own local and every array to its own place,
// grouped as in shape. That is the only form on which all paths can agree.
func (e *emitter) conform(shape []operand, to *block) {
	for i, want := range slices.Backward(shape) {
		key := join{to.start, want.height}
		if e.joins[key] == nil {
			e.joins[key] = new(want.kind)
		}
		k := e.joins[key]
		if want.count > 0 {
			shape[i] = e.gather(want.count, k)
			continue
		}
		e.getWidening(e.pop(), k)
		shape[i] = anyOf(*k)
		shape[i].height = want.height
		e.keep(shape[i])
	}
	e.stack = append(e.stack, shape...)
}
