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
	// A function that calls itself is inlined in itself once, and twice if that leaves it smaller than this.
	smallRecursion = 200
)

// chooseInlining picks the calls whose callee is written out in their place, and finds where the
// limit on calls has to be checked. It takes each function after all that it calls, recursion aside.
func (g *graph) chooseInlining() {
	order, done := g.calleesFirst(), map[*function]bool{}
	g.inliningBudget = inliningBudget
	for _, f := range order {
		for _, callee := range g.callees(f) {
			callee.isRecursive = callee.isRecursive || !done[callee]
		}
		done[f] = true
		g.inlineCalls(f, func(callee *function) bool { return !callee.isRecursive })
		// With a loop, the copies would only compete for registers.
		g.inlineCalls(f, func(callee *function) bool { return callee == f && !f.hasLoop })
		f.keepsFuel = f.hasLoop
		f.addUpWeights()
	}
	for _, f := range slices.Backward(order) {
		f.mayBeDeep = f.mayBeDeep || f.isRecursive || len(order) >= vm.MaxCalls
		for _, callee := range g.callees(f) {
			callee.mayBeDeep = callee.mayBeDeep || f.mayBeDeep
		}
	}
}

// inlineCalls inlines the calls in f that may run often, and whose callee is small and suits.
func (g *graph) inlineCalls(f *function, suits func(callee *function) bool) {
	added := 0
	for _, b := range f.blocks {
		for _, site := range b.calls {
			callee := g.functions[g.CalleeAt(site)]
			isSmall := callee.size <= min(largestInlined, g.inliningBudget) && footprint(callee.Function) <= smallCall
			if !isSmall || !suits(callee) || callee.Results == flow.None || f.IsMain() && !b.isInLoop {
				continue
			}
			g.inlined[site], g.inliningBudget = true, g.inliningBudget-callee.size
			b.size, b.weight, added = b.size+callee.size, b.weight+callee.weight(), added+callee.size
			f.hasLoop = f.hasLoop || callee.hasLoop
		}
	}
	f.size += added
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

// inlining is what an emitter knows of the call that it writes out. It is zero for a function's own code.
type inlining struct {
	caller      *emitter
	callAddress int
	callPoint   Point
	waiting     []operand // on the caller's stack
	level       int       // the number of inlined calls, up to this one
	memoryStart int       // of the callee's memory, within the owner's
	returnLabel int       // of the wasm block that a return leaves
	result      *holder
}

// inlines reports whether the current call is inlined.
func (e *emitter) inlines(callee *function) bool {
	copies := 0
	for outer := e; outer.caller != nil; outer = outer.caller {
		if outer.f == callee {
			copies++
		}
	}
	return e.graph.inlined[e.address] && (copies == 0 || copies == 1 && callee.size < smallRecursion)
}

// inline translates a call as a block that holds the callee's code.
func (e *emitter) inline(callee *function) {
	inner := e.newEmitter(callee)
	inner.caller, inner.callAddress, inner.callPoint = e, e.address, e.pointAt(e.address)
	inner.level = e.level + 1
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
	inner.waiting, inner.memoryStart = slices.Clone(e.stack), e.memoryInUse()
	if end := inner.memoryStart + callee.ownMemorySize(); end > e.owner.inlinedEnd {
		e.owner.inlinedEnd, e.revised = end, true
	}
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
