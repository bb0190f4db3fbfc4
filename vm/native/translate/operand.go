package translate

import (
	"math"

	"parl/parir"
	"parl/vm/native/wasm"
)

// operand is an entry of the operand stack as the translator sees it: one value or an array.
type operand struct {
	kind   kind
	height int // of the stack beneath it

	// Its values lie in the interval. One value is a constant if
	// that leaves no choice, and else is in the local for its height and kind.
	interval
	reading
	test *test // if it is not nil, the value is its truth, and has no local
	side int   // 1 or 2 for an operand of a test, and else 0

	// An array lies in memory, top value first unless it is reversed. If it is a
	// view it still lies in a variable, and is copied only if that is about to change.
	count    int
	place    place
	reversed bool
	view     *storage
}

// cell names the local for a height of the stack.
type cell struct {
	height, side int
	kind         kind
}

// join names a height of the stack at the start of a block where paths meet.
type join struct {
	start  Point
	height int
}

// Past this many operands, the stack moves to memory. That bounds the locals and the work at each jump.
const mostOperands = 128

func constant(v float64) operand {
	if parir.FitsInt(v) && v == math.Trunc(v) {
		return between(interval{v, v})
	}
	return operand{kind: floating, interval: interval{v, v}}
}

func between(i interval) operand { return operand{kind: whole, interval: i} }

func anyOf(k kind) operand {
	return operand{kind: k, interval: [...]interval{truth: {0, 1}, whole: anyInt, floating: anyNumber}[k]}
}

func (v operand) isConstant() bool { return v.low == v.high && v.count == 0 }

func (v operand) liesOnStack() bool { return v.count > 0 && v.view == nil }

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
	key := cell{v.height, v.side, v.kind}
	if _, made := e.cells[key]; !made {
		e.cells[key] = e.newLocal(v.kind.wasmType())
	}
	return e.cells[key]
}

func (e *emitter) push(v operand) {
	v.height = e.height()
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
	v := operand{kind: taken.kind, height: taken.height, interval: taken.interval}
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
	if v.test != nil {
		e.getTest(v.test)
	} else {
		e.Get(e.local(v))
	}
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

// getFor is get for a value that goes into a holder.
func (e *emitter) getFor(h *holder, v operand) {
	e.put(h, v)
	e.get(v, h.kind)
}

func (e *emitter) limitStack() {
	if len(e.stack) > mostOperands {
		e.push(e.gather(e.height(), nil))
	}
}
