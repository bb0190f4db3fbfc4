package translate

import (
	"encoding/binary"
	"math"

	"parl/vm/native/wasm"
)

// A longer array is copied or cleared by a call, and a longer run of constants becomes data.
const longestUnrolled = 12

func (e *emitter) zeroArray(p place, n int) {
	if n > longestUnrolled {
		e.pointer(p).I32(0).I32(n * cellSize).MemoryFill()
		e.countWork(n)
		return
	}
	for i := range n {
		e.base(p).I64(0).Memory(wasm.I64Store, p.plus(i).offset)
	}
}

// copyArray copies an array to a place that it may overlap, top value first.
func (e *emitter) copyArray(to place, k kind, from operand) {
	n := from.count
	if to == from.place && k == from.kind && !from.reversed {
		return
	}
	if n <= longestUnrolled {
		for i := range n {
			e.base(to)
			if from.reversed {
				i = n - 1 - i
			}
			e.load(from.place.plus(i), from.kind)
			e.convert(from.kind, k)
		}
		for i := n - 1; i >= 0; i-- {
			e.Memory(storeOp(k), to.plus(i).offset)
		}
		return
	}
	e.pointer(to)
	e.pointer(from.place).I32(n * cellSize).MemoryCopy()
	if from.reversed {
		e.pointer(to).I32(n).With(wasm.Call, int(reverseRoutine))
	}
	if from.kind != k {
		e.pointer(to).I32(n).With(wasm.Call, int(convertRoutine))
	}
	e.countWork(n)
}

// settle copies an array to its own place on the stack.
func (e *emitter) settle(v *operand) {
	own := e.stackPlace(v.height + v.count)
	e.copyArray(own, v.kind, *v)
	v.place, v.reversed, v.view = own, false, nil
}

// settleViews copies the arrays on the stack whose variables are about to change.
func (e *emitter) settleViews(changes func(*storage) bool) {
	for i := range e.stack {
		if v := &e.stack[i]; v.view != nil && changes(v.view) {
			e.settle(v)
		}
	}
}

// describeTop returns the kind and the range of an array that can hold the top n values.
func (e *emitter) describeTop(n int) operand {
	all := operand{kind: whole, interval: noNumber, count: n}
	for i := len(e.stack) - 1; n > 0; i, n = i-1, n-e.stack[i].size() {
		all.kind, all.interval = max(all.kind, e.stack[i].kind), all.union(e.stack[i].interval)
	}
	if all.kind == floating {
		all.interval = anyNumber
	}
	return all
}

// popTo pops n values into an array of some kind, top first.
func (e *emitter) popTo(to place, n int, k kind) {
	for n > 0 {
		var v operand
		if run := e.constantsOnTop(n); run > longestUnrolled {
			v = e.popData(run, k)
		} else {
			v = e.take(n)
		}
		if v.count > 0 {
			e.copyArray(to, k, v)
		} else {
			e.base(to)
			e.get(v, k).Memory(storeOp(k), to.offset)
		}
		to, n = to.plus(v.size()), n-v.size()
	}
}

func (e *emitter) constantsOnTop(most int) (n int) {
	for n < most && e.stack[len(e.stack)-1-n].isConstant() {
		n++
	}
	return n
}

// popData pops n constants into the module's data.
func (e *emitter) popData(n int, k kind) operand {
	m := e.module
	array := operand{kind: k, count: n, place: e.fixedPlace(m.DataOffset + len(m.Data))}
	for range n {
		value := e.take(1).low
		bits := uint64(int64(value))
		if k == floating {
			bits = math.Float64bits(value)
		}
		m.Data = binary.LittleEndian.AppendUint64(m.Data, bits)
	}
	return array
}

// gather pops n values as one array in its own place. It goes into a holder, unless that is nil.
func (e *emitter) gather(n int, h *holder) operand {
	array := e.describeTop(n)
	if h != nil {
		e.put(h, array)
		array = h.array(n, place{})
	}
	array.place = e.stackPlace(e.height())
	e.popTo(array.place, n, array.kind)
	array.height = e.height()
	return array
}

// popArray pops n values as one array for a holder, and copies them only if it must.
func (e *emitter) popArray(n int, h *holder) operand {
	e.put(h, e.describeTop(n))
	if top := e.stack[len(e.stack)-1]; top.count >= n && top.kind == h.kind && !top.reversed {
		return e.take(n)
	}
	return e.gather(n, h)
}

// reverse turns the top n values round. For a view that takes no code at all.
func (e *emitter) reverse(n int) {
	if n < 2 {
		return
	}
	if top := &e.stack[len(e.stack)-1]; top.view != nil && top.count == n {
		top.reversed = !top.reversed
		return
	}
	array := e.gather(n, nil)
	array.reversed = true
	e.settle(&array)
	e.push(array)
}

// pushCopies pushes a value that has just been popped, n times.
func (e *emitter) pushCopies(v operand, n int) {
	if n <= longestUnrolled {
		for range n {
			e.pushValue(v)
		}
		return
	}
	array := operand{kind: max(v.kind, whole), interval: v.interval, count: n, place: e.stackPlace(e.height() + n)}
	e.base(array.place)
	e.get(v, array.kind).Memory(storeOp(array.kind), array.place.offset)
	e.pointer(array.place).I32(n).With(wasm.Call, int(repeatRoutine))
	e.countWork(n)
	e.push(array)
}
