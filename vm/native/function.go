package native

import (
	"slices"

	"parl/parir"
	"parl/vm/flow"
	"parl/vm/native/wasm"
)

// Past these, wazero would take longer to compile a function than it could ever repay.
const (
	maxLocals     = 50_000
	maxStackMoves = 5_000_000
)

// depthLocal is every function's first parameter: the offset at which its calls note their address.
const depthLocal = 0

// function is what is known about a function from one round to the next.
type function struct {
	*flow.Function
	index        int
	blocks       []*block
	weightBefore []int // the total of the blocks before each position
	hasLoop      bool
	usesFuel     bool
	result       kind
	changes      uint64 // the outer arrays that a call may write

	// Its memory holds its arrays and then, if arrays ever lie on it, its operand stack.
	arraysEnd     int
	stackInMemory bool
}

func (f *function) memoryEnd() int {
	if f.stackInMemory {
		return f.arraysEnd + f.MaxStack*cellSize
	}
	return f.arraysEnd
}

// frameSize returns the memory that a call takes, or that is counted against it.
func (f *function) frameSize() int {
	if f.IsMain() || f.memoryEnd() == 0 && footprint(f.Function) <= smallCall {
		return 0
	}
	return max(f.memoryEnd(), footprint(f.Function)*cellSize)
}

// emitter writes the code of one function.
type emitter struct {
	*translator
	*wasm.Code
	f       *function
	address int // of the instruction being translated

	locals      []wasm.Type
	cells       map[cell]int
	variables   map[*storage]int
	scratch     [floating + 1]int
	fuel, frame int

	stack      []operand
	lowestView int // no operand beneath this one is a view
	stackMoves int
	arrivals   map[*block][]operand

	depth      int // the number of open wasm blocks
	labels     map[*block]int
	loopLabels map[*block]int
	exits      []exit
}

// exit is a way out of the function, for an instruction that cannot go on.
type exit struct {
	address int
	a, b    operand
}

func (t *translator) translateFunction(f *function) wasm.Function {
	e := &emitter{
		translator: t, Code: &wasm.Code{}, f: f, address: f.Entry, locals: []wasm.Type{depthLocal: wasm.I32},
		cells: map[cell]int{}, variables: map[*storage]int{},
		arrivals: map[*block][]operand{}, labels: map[*block]int{}, loopLabels: map[*block]int{},
	}
	parameters := t.storages(f.Scope, 0, f.Arguments)
	for _, s := range parameters {
		e.variable(s)
	}
	signature := wasm.Signature{Params: slices.Clone(e.locals)}
	for k := range e.scratch {
		e.scratch[k] = e.newLocal(kind(k).wasmType())
	}
	e.fuel, e.frame = e.newLocal(wasm.I32), e.newLocal(wasm.I32)
	e.prologue(parameters)
	e.body()
	if f.Results == 1 {
		signature.Results = []wasm.Type{f.result.wasmType()}
	} else if f.Results > 1 {
		signature.Results = []wasm.Type{wasm.I32}
	}

	// The exits come last, off the hot path, each at the end of a block around all the rest.
	inner := e.Bytes
	e.Bytes = nil
	for range e.exits {
		e.Open(wasm.Block, wasm.Void)
	}
	e.Bytes = append(e.Bytes, inner...)
	for _, exit := range e.exits {
		e.Do(wasm.End)
		e.address = exit.address
		e.callHost(hostFail, exit.a, exit.b)
		e.Do(wasm.Unreachable)
	}
	return wasm.Function{Signature: signature, Locals: e.locals[len(signature.Params):], Code: *e.Code}
}

func (e *emitter) newLocal(t wasm.Type) int {
	if len(e.locals) == maxLocals {
		e.refusef(e.f.Entry, "this code has too many variables")
	}
	e.locals = append(e.locals, t)
	return len(e.locals) - 1
}

func (e *emitter) open(op wasm.Op, result wasm.Type) (label int) {
	e.Open(op, result)
	e.depth++
	return e.depth
}

func (e *emitter) close() {
	e.Do(wasm.End)
	e.depth--
}

// exitIf leaves if the condition on the wasm stack holds. a and b are the instruction's operands.
func (e *emitter) exitIf(a, b operand) {
	e.With(wasm.BrIf, e.depth+len(e.exits))
	e.exits = append(e.exits, exit{e.address, a, b})
}

// startHostCall pushes the arguments that every host function takes.
func (e *emitter) startHostCall() *wasm.Code { return e.I32(e.address).Get(depthLocal) }

func (e *emitter) callHost(host hostFunction, args ...operand) {
	e.startHostCall()
	for _, arg := range args {
		e.get(arg, floating)
	}
	e.With(wasm.Call, int(host))
}

func (e *emitter) prologue(parameters []*storage) {
	if e.f.usesFuel {
		e.With(wasm.GlobalGet, fuelGlobal).Set(e.fuel)
		e.burnFuel(0, len(e.f.blocks))
		e.open(wasm.If, wasm.Void)
		e.refuel()
		e.close()
		e.Get(e.fuel).With(wasm.GlobalSet, fuelGlobal)
	}
	if size := e.f.frameSize(); size > 0 {
		e.With(wasm.GlobalGet, framesGlobal).With(wasm.LocalTee, e.frame).I32(size).Do(wasm.I32Add).With(wasm.GlobalSet, framesGlobal)
		e.With(wasm.GlobalGet, framesGlobal).With(wasm.GlobalGet, roomGlobal).Do(wasm.I32GtU)
		e.open(wasm.If, wasm.Void)
		e.startHostCall().With(wasm.GlobalGet, framesGlobal).With(wasm.Call, int(hostGrow)).With(wasm.GlobalSet, roomGlobal)
		e.close()
	}
	for _, s := range parameters {
		if s.home == inMemory {
			argument := operand{kind: s.kind, count: min(s.end, e.f.Arguments) - s.first, place: place{base: e.variable(s)}}
			e.copyArray(e.placeOf(s, s.first), s.kind, argument)
		}
	}
}

// burnFuel pays for the blocks between two positions, and pushes whether the fuel has run out.
func (e *emitter) burnFuel(from, to int) {
	weight := min(e.f.weightBefore[to]-e.f.weightBefore[from], fuelPerTick)
	e.Get(e.fuel).I32(weight).Do(wasm.I32Sub).With(wasm.LocalTee, e.fuel).I32(0).Do(wasm.I32LtS)
}

func (e *emitter) refuel() {
	e.callHost(hostTick)
	e.I32(fuelPerTick).Set(e.fuel)
}

// saveFuel writes back what the loops have kept in a register.
func (e *emitter) saveFuel() {
	if e.f.hasLoop {
		e.Get(e.fuel).With(wasm.GlobalSet, fuelGlobal)
	}
}

// body lays the blocks out in order. Each starts where a wasm block ends, which
// opens with the loop around it, so that any jump forwards is a branch out.
func (e *emitter) body() {
	members := map[*block][]*block{}
	for _, b := range e.f.blocks[1:] {
		members[b.loop] = append(members[b.loop], b)
	}
	openMembers := func(loop *block) {
		for _, b := range slices.Backward(members[loop]) {
			e.labels[b] = e.open(wasm.Block, wasm.Void)
		}
	}
	openMembers(nil)
	for _, b := range e.f.blocks {
		if b.position > 0 {
			e.close()
		}
		innermost := b.loop
		if e.address = b.start; b.loopEnd > 0 {
			e.openLoop(b)
			openMembers(b)
			innermost = b
		}
		e.stack, e.lowestView = slices.Clone(e.arrivals[b]), 0
		e.block(b)
		for loop := innermost; loop != nil && loop.loopEnd == b.position+1; loop = loop.loop {
			e.closeLoop(loop)
		}
	}
	e.Do(wasm.Unreachable)
}

// openLoop wraps the loop in a second one, which turns only to refuel.
// A host call inside the real loop would slow every turn, taken or not.
func (e *emitter) openLoop(head *block) {
	e.open(wasm.Loop, wasm.Void)
	e.open(wasm.Block, wasm.Void)
	e.loopLabels[head] = e.open(wasm.Loop, wasm.Void)
	e.burnFuel(head.position, head.loopEnd)
	e.With(wasm.BrIf, 1)
}

func (e *emitter) closeLoop(head *block) {
	e.close()
	e.Do(wasm.Unreachable)
	e.close()
	e.address = head.start
	e.refuel()
	e.With(wasm.Br, 0)
	e.close()
	e.Do(wasm.Unreachable)
}

func (e *emitter) block(b *block) {
	var condition operand
	for address := b.start; address < b.end; {
		if op := e.Program.Code[address].Op; isJump(op) {
			condition = e.popJump(op)
			break
		}
		address += e.instruction(address, b.end)
	}
	if b.taken.to == nil {
		return
	}
	first, last := b.taken, b.otherwise
	if last.to == nil {
		last = first
	} else {
		if condition = e.isTrue(condition); first.to.position == b.position+1 {
			condition, first, last = e.negate(condition), last, first
		}
		e.prepare(first)
		e.get(condition, truth)
		e.With(wasm.BrIf, e.distance(b, first.to))
	}
	e.prepare(last)
	if last.to.position != b.position+1 || e.leavesLoop(b) {
		e.With(wasm.Br, e.distance(b, last.to))
	}
}

func (e *emitter) leavesLoop(b *block) bool {
	return b.loopEnd == b.position+1 || b.loop != nil && b.loop.loopEnd == b.position+1
}

// popJump pops the operands of a jump, and returns its condition if it has one.
func (e *emitter) popJump(op parir.Op) (condition operand) {
	if op == parir.JumpIfSwapped {
		condition = e.pop()
	}
	if e.discard(1); op == parir.JumpIf {
		condition = e.pop()
	}
	return condition
}

func (e *emitter) distance(from, to *block) int {
	if to.position <= from.position {
		return e.depth - e.loopLabels[to]
	}
	return e.depth - e.labels[to]
}

func (e *emitter) call() {
	callee, arguments := e.functions[e.CalleeAt(e.address)], int(e.Facts[e.address].Count)
	e.discard(2)
	if !e.f.IsMain() {
		e.Get(depthLocal).I32(fractionsOffset).Do(wasm.I32Eq)
		e.exitIf(operand{}, operand{})
	}
	e.Get(depthLocal).I32(e.address).Memory(wasm.I32Store, sitesOffset)
	e.settleViews(func(s *storage) bool { return s.bit&callee.changes != 0 })

	e.Get(depthLocal).I32(siteSize).Do(wasm.I32Add)
	e.popSlots(callee.Scope, 0, arguments, func(s *storage, _, n int) {
		if s.isArray() {
			e.pointer(e.popArray(n, &s.kind).place)
		} else {
			e.getWidening(e.pop(), &s.kind)
		}
	})
	if callee.usesFuel {
		e.saveFuel()
	}
	e.With(wasm.Call, callee.index)
	if callee.usesFuel && e.f.hasLoop {
		e.With(wasm.GlobalGet, fuelGlobal).Set(e.fuel)
	}

	switch n := callee.Results; {
	case n == flow.None:
		e.Do(wasm.Unreachable)
	case n == 1:
		e.pushResult(anyOf(callee.result))
	case n > 1:
		// The results lie in the frame that has just closed.
		e.Set(e.scratch[truth])
		e.push(operand{kind: max(callee.result, whole), count: n, place: place{base: e.scratch[truth]}})
		e.settle(&e.stack[len(e.stack)-1])
	}
}

func (e *emitter) leave() {
	if n := e.f.Results; n == 1 {
		e.getWidening(e.pop(), &e.f.result)
	} else if n > 1 {
		e.pointer(e.popArray(n, &e.f.result).place)
	}
	e.saveFuel()
	if e.f.frameSize() > 0 {
		e.Get(e.frame).With(wasm.GlobalSet, framesGlobal)
	}
	e.Do(wasm.Return)
}
