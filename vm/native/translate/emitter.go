package translate

import (
	"slices"

	"parl/vm/native/wasm"
)

// depthLocal is every function's first parameter: the offset at which its calls note their site.
const depthLocal = 0

// output is the wasm function that is being written.
type output struct {
	*translator
	*wasm.Code
	owner *function
	depth int // the number of open wasm blocks

	locals     []wasm.Type
	parameters int // how many of the locals are
	scratch    [floating + 1]int
	fuel       int
	needsFuel  bool // a loop uses that local
	frame      int  // the local that holds the address of the owner's memory
	origin     int  // a local that holds 0, from which fixed addresses are offsets

	// The exits are the ways out for instructions that cannot go on.
	exits    int
	exitCode wasm.Code
}

// emitter writes the code of one call: the owner's, or one that is inlined.
type emitter struct {
	*output
	inlining
	f       *function
	address int // of the instruction being translated

	cells       map[cell]int     // the local of each
	variables   map[*storage]int // the same
	stack       []operand
	stackUsedAt int   // the last instruction that needed the stack in memory
	stop        *stop // if the current instruction is where options.Stop is

	known        ranges
	assignments  int                // how many have been translated
	derived      map[derivation]int // the local of each
	checkedBases []int              // in this block: see checkAhead
	watch        *loopWatch         // of the innermost loop

	// What each block starts with.
	arrivals  map[*block][]operand
	knownAt   map[*block]ranges
	derivedAt map[*block]map[derivation]int

	labels     map[*block]int
	loopLabels map[*block]int
}

// translateFunction puts a function into the module, and its parts if it has several.
func (t *translator) translateFunction(f *function) {
	e := t.newOutput(f).newEmitter(f)
	parameters := t.storages(f.Scope, 0, f.Arguments)
	for _, s := range parameters {
		e.variable(s)
	}
	e.endParameters()
	e.frame = e.newLocal(wasm.I32)
	e.prologue(parameters)
	if f.isDivided() {
		e.dispatch()
		for number, p := range f.parts {
			t.define(t.indexOf(f)+1+number, t.translatePart(f, p))
		}
	} else {
		e.payOnEntry(f.blocks, Tick)
		e.body(f.blocks, nil)
	}
	t.define(t.indexOf(f), e.finish(f.resultTypes()))
}

func (t *translator) newOutput(owner *function) *output {
	return &output{translator: t, Code: &wasm.Code{}, owner: owner, locals: []wasm.Type{depthLocal: wasm.I32}}
}

func (o *output) newEmitter(f *function) *emitter {
	return &emitter{
		output: o, f: f, address: f.Entry,
		cells: map[cell]int{}, variables: map[*storage]int{}, arrivals: map[*block][]operand{},
		derived: map[derivation]int{}, derivedAt: map[*block]map[derivation]int{},
		known: ranges{}, knownAt: map[*block]ranges{}, labels: map[*block]int{}, loopLabels: map[*block]int{},
	}
}

// endParameters makes the locals so far the parameters, and adds those that all code needs.
func (o *output) endParameters() {
	o.parameters = len(o.locals)
	for k := range o.scratch {
		o.scratch[k] = o.newLocal(kind(k).wasmType())
	}
	o.fuel, o.origin = o.newLocal(wasm.I32), o.newLocal(wasm.I32)
}

func (o *output) finish(results []wasm.Type) wasm.Function {
	// The exits come last, off the hot path, each at the end of a block around all the rest.
	inner := o.Bytes
	o.Bytes = nil
	for range o.exits {
		o.Open(wasm.Block, wasm.Void)
	}
	o.Bytes = slices.Concat(o.Bytes, inner, o.exitCode.Bytes)
	if o.needsFuel != o.owner.keepsFuel && !o.owner.isDivided() {
		o.owner.keepsFuel, o.revised = o.needsFuel, true
	}
	signature := wasm.Signature{Params: o.locals[:o.parameters], Results: results}
	return wasm.Function{Signature: signature, Locals: o.locals[o.parameters:], Code: *o.Code}
}

func (o *output) newLocal(t wasm.Type) int {
	o.locals = append(o.locals, t)
	return len(o.locals) - 1
}

func (o *output) open(op wasm.Op, result wasm.Type) (label int) {
	o.Open(op, result)
	o.depth++
	return o.depth
}

func (o *output) close() {
	o.Do(wasm.End)
	o.depth--
}

// exitIf leaves if the condition on the wasm stack holds. It is given the instruction's operands.
func (e *emitter) exitIf(top, under operand) {
	hotCode := e.With(wasm.BrIf, e.depth+e.exits)
	e.exits, e.Code = e.exits+1, &e.exitCode
	e.Do(wasm.End)
	if max(top.kind, under.kind) == floating {
		e.callRoutine(floatFailRoutine, floating, top, under)
	} else {
		e.callRoutine(failRoutine, whole, top, under)
	}
	if e.stop != nil {
		e.describeMachine(e.stop)
	}
	e.Do(wasm.Unreachable)
	e.Code = hotCode
}

// pointAt returns the point of an instruction in this call.
func (e *emitter) pointAt(address int) Point {
	if e.caller == nil {
		return Point(address)
	}
	key := inlinedPoint{address, e.callPoint}
	if _, has := e.pointOf[key]; !has {
		e.inlinedPoints = append(e.inlinedPoints, key)
		e.pointOf[key] = Point(len(e.Facts) + len(e.inlinedPoints))
	}
	return e.pointOf[key]
}

// startCall pushes the first arguments of a routine that may pause.
func (e *emitter) startCall() *wasm.Code { return e.I32(int(e.pointAt(e.address))).Get(depthLocal) }

// callRoutine calls one that may pause, with arguments of one kind.
func (e *emitter) callRoutine(r routine, as kind, arguments ...operand) {
	e.startCall()
	for _, argument := range arguments {
		e.get(argument, as)
	}
	e.With(wasm.Call, int(r))
}

func (e *emitter) pause(request Request) {
	e.callRoutine(pauseRoutine, truth, constant(float64(request)))
}
