package translate

import (
	"slices"

	"parl/vm"
	"parl/vm/flow"
	"parl/vm/native/wasm"
)

// wazero inlines nothing, and its calls save every register. The sizes are in instructions.
const (
	largestInlined = 250
	inliningBudget = 10_000 // for the whole program
)

// chooseInlining picks the calls whose callee is written out in their place, and finds where the
// limit on calls has to be checked. It takes each function after all that it calls, recursion aside.
func (g *graph) chooseInlining() {
	budget, done := inliningBudget, map[*function]bool{}
	order := g.calleesFirst()
	for _, f := range order {
		for _, b := range f.blocks {
			runsOnce := f.IsMain() && !b.isInLoop
			for _, site := range b.calls {
				callee := g.functions[g.CalleeAt(site)]
				if !done[callee] {
					callee.isRecursive = true
				}
				isSmall := callee.size <= min(largestInlined, budget) && footprint(callee.Function) <= smallCall
				if isSmall && !runsOnce && !callee.isRecursive && callee.Results != flow.None {
					g.inlined[site], budget = true, budget-callee.size
					b.size, f.size = b.size+callee.size, f.size+callee.size
					b.weight += callee.weightBefore[len(callee.blocks)]
					f.hasLoop = f.hasLoop || callee.hasLoop
				} else {
					f.usesFuel = true
				}
			}
		}
		done[f] = true
		f.addUpWeights()
	}
	for _, f := range slices.Backward(order) {
		f.mayBeDeep = f.mayBeDeep || f.isRecursive || len(order) >= vm.MaxCalls
		for _, callee := range g.callees(f) {
			callee.mayBeDeep = callee.mayBeDeep || f.mayBeDeep
		}
	}
}

func (g *graph) callees(f *function) (callees []*function) {
	for _, b := range f.blocks {
		for _, site := range b.calls {
			callees = append(callees, g.functions[g.CalleeAt(site)])
		}
	}
	return callees
}

func (g *graph) calleesFirst() (order []*function) {
	seen := map[*function]bool{}
	var visit func(f *function)
	visit = func(f *function) {
		if !seen[f] {
			seen[f] = true
			for _, callee := range g.callees(f) {
				visit(callee)
			}
			order = append(order, f)
		}
	}
	visit(g.main())
	return order
}

// inline translates a call as a block that holds the callee's code.
func (e *emitter) inline(callee *function) {
	inner := e.newEmitter(callee)
	inner.caller, inner.callAddress, inner.callPoint = e, e.address, e.pointAt(e.address)
	inner.level, inner.memoryStart = e.level+1, e.memoryStart+e.f.ownMemorySize()
	if size := callee.memorySize(); size > e.f.inlinedSize {
		e.f.inlinedSize, e.revised = size, true
	}
	e.settleForCall(callee)
	e.popSlots(callee.Scope, 0, callee.Arguments, func(s *storage, _, n int) {
		if s.isArray() {
			e.pointer(e.popArray(n, s.holder).place)
		} else {
			argument := e.pop()
			inner.assigned(s, argument)
			e.get(argument, s.kind)
		}
		e.Set(inner.variable(s))
	})
	e.fixComparisons()
	inner.waiting = slices.Clone(e.stack)
	inner.openCallFrame(e.storages(callee.Scope, 0, callee.Arguments))

	// Each copy has a result of its own, because its arguments may tell more about it.
	inner.result = e.joinAt(join{inner.callPoint, resultHeight}, truth)
	resultType := wasm.Void
	if callee.Results == 1 {
		resultType = inner.result.kind.wasmType()
	} else if callee.Results > 1 {
		resultType = wasm.I32
	}
	inner.returnLabel = e.open(wasm.Block, resultType)
	inner.body(callee.blocks, nil)
	e.close()
	e.pushResults(callee, inner.result)
}

// resultHeight sets the join of an inlined call's returns apart from those of the stack.
const resultHeight = -1

func (e *emitter) leaveInlined() {
	e.getResults(e.result)
	e.With(wasm.Br, e.depth-e.returnLabel)
}
