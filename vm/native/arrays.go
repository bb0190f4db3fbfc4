package native

import "parl/vm/native/wasm"

// A longer array is copied or cleared by a call to the runtime.
const longestUnrolled = 12

// place is an address in memory: an offset from the value of a local, or from 0.
type place struct{ base, offset int }

const noBase = -1

func (p place) plus(cells int) place { return place{p.base, p.offset + cells*cellSize} }

// ownPlace returns where the current function has memory at an offset.
func (e *emitter) ownPlace(offset int) place {
	if e.f.IsMain() {
		return place{noBase, offset}
	}
	return place{e.frame, offset}
}

// stackPlace returns where an array lies whose top is at a height.
// The stack grows downwards, so that its top value comes first.
func (e *emitter) stackPlace(top int) place {
	if !e.f.stackInMemory {
		e.f.stackInMemory, e.revised = true, true
	}
	return e.ownPlace(e.f.arraysEnd).plus(e.f.MaxStack - top)
}

func (e *emitter) base(p place) *wasm.Code {
	if p.base == noBase {
		return e.I32(0)
	}
	return e.Get(p.base)
}

func (e *emitter) pointer(p place) *wasm.Code {
	if p.base == noBase {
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

func (e *emitter) zeroArray(p place, n int) {
	if n > longestUnrolled {
		e.pointer(p).I32(0).I32(n * cellSize).MemoryFill()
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
		e.callHostOnArray(hostReverse, to, n)
	}
	if from.kind != k {
		e.callHostOnArray(hostConvert, to, n)
	}
}

func (e *emitter) callHostOnArray(host hostFunction, p place, n int) {
	e.startHostCall()
	e.pointer(p).I32(n).With(wasm.Call, int(host))
}

// settle copies an array to its own place on the stack.
func (e *emitter) settle(v *operand) {
	own := e.stackPlace(v.height + v.count)
	e.copyArray(own, v.kind, *v)
	v.place, v.reversed, v.view = own, false, nil
}

// settleViews copies the arrays on the stack whose variables are about to change.
func (e *emitter) settleViews(changes func(*storage) bool) {
	lowest := len(e.stack)
	for i := e.lowestView; i < len(e.stack); i++ {
		if v := &e.stack[i]; v.view != nil && changes(v.view) {
			e.settle(v)
		} else if v.view != nil {
			lowest = min(lowest, i)
		}
		e.stackMoves++
	}
	e.lowestView = lowest
	if e.stackMoves > maxStackMoves {
		e.refusef(e.address, "too many values wait on the operand stack")
	}
}

// kindOfTop returns the kind of array that can hold the top n values.
func (e *emitter) kindOfTop(n int) kind {
	k := whole
	for i := len(e.stack) - 1; n > 0; i, n = i-1, n-e.stack[i].size() {
		k = max(k, e.stack[i].kind)
	}
	return k
}

// popTo pops n values into memory, top first.
func (e *emitter) popTo(to place, n int, k *kind) {
	e.widen(k, e.kindOfTop(n))
	for n > 0 {
		v := e.take(n)
		if v.count > 0 {
			e.copyArray(to, *k, v)
		} else {
			e.base(to)
			e.get(v, *k).Memory(storeOp(*k), to.offset)
		}
		to, n = to.plus(v.size()), n-v.size()
	}
}

// gather pops n values as one array in its own place.
func (e *emitter) gather(n int, k *kind) operand {
	own := e.stackPlace(e.height())
	e.popTo(own, n, k)
	return operand{kind: *k, height: e.height(), count: n, place: own}
}

// popArray pops n values as one array, and copies them only if it must.
func (e *emitter) popArray(n int, k *kind) operand {
	e.widen(k, e.kindOfTop(n))
	if top := e.stack[len(e.stack)-1]; top.count >= n && top.kind == *k && !top.reversed {
		return e.take(n)
	}
	return e.gather(n, k)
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
	array := e.gather(n, new(e.kindOfTop(n)))
	array.reversed = true
	e.settle(&array)
	e.push(array)
}
