package native

import (
	"parl/vm/flow"
	"parl/vm/native/wasm"
)

// Past these, wazero would take longer to compile a function than it could ever repay.
const (
	maxLocals     = 50_000
	maxBranches   = 5_000
	maxStackMoves = 5_000_000
)

// depthLocal is every function's first parameter: the offset at which its calls note their address.
const depthLocal = 0

// function is what is known about a function from one round to the next.
type function struct {
	*flow.Function
	index        int
	blocks       []*block
	parts        []*part
	doors        []*block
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
	part    *part
	address int // of the instruction being translated

	locals      []wasm.Type
	parameters  int // how many of the locals are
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
	branches   int
}

// exit is a way out of the function, for an instruction that cannot go on.
type exit struct {
	address int
	a, b    operand
}

// translateFunction puts a function into the module, and its parts if it has several.
func (t *translator) translateFunction(f *function, module *wasm.Module) {
	e := t.newEmitter(f, f.parts[0])
	parameters := t.storages(f.Scope, 0, f.Arguments)
	for _, s := range parameters {
		e.variable(s)
	}
	e.endParameters()
	e.frame = e.newLocal(wasm.I32)
	e.prologue(parameters)
	if f.isDivided() {
		e.dispatch()
		for _, p := range f.parts {
			module.Functions[p.index-int(hostCount)] = t.translatePart(f, p)
		}
	} else {
		e.body(nil)
	}
	module.Functions[f.index-int(hostCount)] = e.finish(f.resultTypes())
}

func (f *function) resultTypes() []wasm.Type {
	switch {
	case f.Results == 1:
		return []wasm.Type{f.result.wasmType()}
	case f.Results > 1:
		return []wasm.Type{wasm.I32} // where they lie
	}
	return nil
}

func (t *translator) newEmitter(f *function, p *part) *emitter {
	return &emitter{
		translator: t, Code: &wasm.Code{}, f: f, part: p, address: p.blocks[0].start, locals: []wasm.Type{depthLocal: wasm.I32},
		cells: map[cell]int{}, variables: map[*storage]int{},
		arrivals: map[*block][]operand{}, labels: map[*block]int{}, loopLabels: map[*block]int{},
	}
}

// endParameters makes the locals so far the parameters, and adds those that all code needs.
func (e *emitter) endParameters() {
	e.parameters = len(e.locals)
	for k := range e.scratch {
		e.scratch[k] = e.newLocal(kind(k).wasmType())
	}
	e.fuel = e.newLocal(wasm.I32)
}

func (e *emitter) finish(results []wasm.Type) wasm.Function {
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
	signature := wasm.Signature{Params: e.locals[:e.parameters], Results: results}
	return wasm.Function{Signature: signature, Locals: e.locals[e.parameters:], Code: *e.Code}
}

func (e *emitter) newLocal(t wasm.Type) int {
	if len(e.locals) == maxLocals {
		e.refusef(e.f.Entry, "this code has too many variables")
	}
	e.locals = append(e.locals, t)
	return len(e.locals) - 1
}

func (e *emitter) open(op wasm.Op, result wasm.Type) (label int) {
	e.countBranch()
	e.Open(op, result)
	e.depth++
	return e.depth
}

func (e *emitter) countBranch() {
	e.branches++
	if e.branches > maxBranches {
		e.refusef(e.address, "this statement is too long")
	}
}

func (e *emitter) close() {
	e.Do(wasm.End)
	e.depth--
}

// exitIf leaves if the condition on the wasm stack holds. a and b are the instruction's operands.
func (e *emitter) exitIf(a, b operand) {
	e.countBranch()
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
