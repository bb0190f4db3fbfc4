// Package native runs PArIR as machine code. It translates a static listing to
// WebAssembly, and wazero compiles that.
//
// Flow analysis has fixed the shape of the stack and the frames at every
// instruction, so stack cells and plain slots become locals, and only arrays
// live in memory. Values that are always whole become 64-bit integers.
//
// The interpreter defines the behaviour, and native code covers only what goes
// well. When a check fails it asks the interpreter for the words of the fault.
// When that is not enough, it gives the whole run back. A run depends only on
// its seed, so either engine can take over from the other by starting again in
// silence. Auto uses the same trick to put off compiling until a run proves long.
package native

import (
	"parl/parir"
	"parl/vm"
)

// Auto compiles once the interpreter has taken about as long as compiling would.
const (
	stepsBeforeCompiling = 300_000
	stepsPerInstruction  = 20
	stepsBetweenLooks    = 100_000 // at whether the compiler has finished
)

// Engine is a run that may move between the interpreter and native code.
type Engine struct {
	program *parir.Program
	options vm.Options
	current vm.Engine
	gate    *gate
	frozen  *vm.Screen // what to show until a replay has caught up
	// A listing without marks does not say which sums are of ints. Until one
	// overflows, native code supposes that all sums of whole numbers are.
	supposesInts bool

	patience int64        // the steps at which compiling starts, or 0 once it has
	moved    int64        // the values and pixels moved in bulk, which count as steps
	compiled chan *runner // not nil while the compiler works
}

// New returns an engine that runs native code from the start, or the reason why it cannot.
func New(program *parir.Program, options vm.Options) (*Engine, error) {
	e := newEngine(program, options)
	native, err := newRunner(program, e.options, e.supposesInts)
	if err != nil {
		return nil, err
	}
	e.current = native
	return e, nil
}

// Auto returns an engine that starts in the interpreter, and moves to native
// code if the run is long and the listing allows it.
func Auto(program *parir.Program, options vm.Options) *Engine {
	e := newEngine(program, options)
	e.current = vm.New(program, e.options)
	e.patience = stepsBeforeCompiling + stepsPerInstruction*int64(len(program.Code))
	return e
}

func newEngine(program *parir.Program, options vm.Options) *Engine {
	options = options.WithDefaults(program)
	gate := &gate{output: options.Output}
	options.Output = gate
	return &Engine{program: program, options: options, gate: gate, supposesInts: program.Source == nil}
}

// Name returns the name of the engine that has the run now.
func (e *Engine) Name() string {
	if _, isNative := e.current.(*runner); isNative {
		return "native"
	}
	return "interp"
}

// Run implements vm.Engine.
func (e *Engine) Run(steps int64) vm.Result {
	select {
	case native := <-e.compiled:
		e.compiled = nil
		if native != nil {
			e.handTo(native)
		}
	default:
	}
	if e.patience > 0 || e.compiled != nil {
		steps = min(steps, stepsBetweenLooks)
	}
	result := e.current.Run(steps)
	switch current := e.current.(type) {
	case *runner:
		if current.gaveUp {
			e.handTo(vm.New(e.program, e.options))
			if op := e.program.Code[current.address].Op; e.supposesInts && parir.IntCheck.Suits(op) {
				e.supposesInts = false
				e.startCompiling()
			}
			return vm.Result{}
		}
	case *vm.Machine:
		if result.Ended() {
			e.stopCompiling()
		} else if e.patience > 0 {
			e.moved += int64(current.Work())
			if current.Steps()+e.moved >= e.patience {
				e.startCompiling()
			}
		}
	}
	if result.State == vm.Delayed && !e.gate.pass() {
		result = vm.Result{}
	}
	if !e.gate.replaying() {
		e.frozen = nil
	}
	return result
}

// startCompiling uses another core, so that the program does not wait.
func (e *Engine) startCompiling() {
	compiled, supposesInts := make(chan *runner, 1), e.supposesInts
	e.patience, e.compiled = 0, compiled
	go func() {
		native, _ := newRunner(e.program, e.options, supposesInts) // if it cannot, the interpreter just goes on
		compiled <- native
	}()
}

func (e *Engine) stopCompiling() {
	if compiled := e.compiled; compiled != nil {
		e.compiled = nil
		go func() {
			if native := <-compiled; native != nil {
				native.Close()
			}
		}()
	}
}

func (e *Engine) handTo(next vm.Engine) {
	if e.frozen == nil {
		e.frozen = e.current.Screen().Clone()
	}
	e.current.Close()
	e.current, e.gate.seen = next, 0
}

// Screen implements vm.Engine.
func (e *Engine) Screen() *vm.Screen {
	if e.frozen != nil {
		return e.frozen
	}
	return e.current.Screen()
}

// Location implements vm.Engine.
func (e *Engine) Location() vm.Location { return e.current.Location() }

// Close implements vm.Engine.
func (e *Engine) Close() {
	e.stopCompiling()
	e.current.Close()
}

// gate lets each print, warning and delay of a run out once, however often the run starts again.
type gate struct {
	output       vm.Output
	seen, passed int64
}

func (g *gate) replaying() bool { return g.seen < g.passed }

func (g *gate) pass() bool {
	isNew := !g.replaying()
	g.seen++
	g.passed = max(g.passed, g.seen)
	return isNew
}

func (g *gate) Print(value float64) {
	if g.pass() {
		g.output.Print(value)
	}
}

func (g *gate) Warn(warning *vm.Fault) {
	if g.pass() {
		g.output.Warn(warning)
	}
}
