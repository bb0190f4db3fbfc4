// Package driver runs a program as machine code, on any WebAssembly runtime, and
// moves the run between that and the interpreter.
//
// A run depends only on its seed, so either engine can take over from the other by
// starting again in silence. That lets Auto put off compiling until a run proves long.
//
// Machine code keeps only what the program will read, so it cannot show the whole
// machine in a fault. When it cannot go on, the run is repeated by code that keeps
// everything, and that hands its state to the interpreter at the same place.
package driver

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"

	"parl/parir"
	"parl/vm"
	"parl/vm/native/translate"
)

// Auto compiles once the interpreter has done a fair part of what compiling will cost.
const (
	stepsBeforeCompiling = 200_000
	stepsPerInstruction  = 200
	stepsOnOneCore       = 5000    // for each instruction, where the program has to wait for the compiler
	stepsPerDelay        = 300     // which machine code loses by pausing for one that is watched
	stepsBetweenLooks    = 100_000 // at whether the compiler has finished
)

var (
	errTooShort       = errors.New("the run did too little to gain from it")
	errStillCompiling = errors.New("the run ended before it was ready")
)

// Engine is a run that may move between the interpreter and machine code.
type Engine struct {
	compile Compiler
	program *parir.Program
	options translate.Options
	current vm.Engine // a *vm.Machine or a *runner
	gate    *gate
	frozen  *vm.Screen // what to show until a replay has caught up

	threshold int64         // the gain at which compiling starts, or 0 once it has
	gain      int64         // about how many steps machine code would have saved
	compiled  chan compiled // not nil while the compiler works
	reason    error         // why the interpreter has the run
	coming    *vm.Fault     // which a replay is on its way to
}

type compiled struct {
	runner *runner
	err    error
}

// New returns an engine that runs machine code from the start, or the reason why it cannot.
func New(compile Compiler, program *parir.Program, options vm.Options) (*Engine, error) {
	e := newEngine(compile, program, options)
	native, err := newRunner(compile, program, e.options)
	if err != nil {
		return nil, err
	}
	e.current = native
	return e, nil
}

// Auto returns an engine that starts in the interpreter, and moves to machine
// code if the run is long and the listing allows it.
func Auto(compile Compiler, program *parir.Program, options vm.Options) *Engine {
	e := newEngine(compile, program, options)
	e.current, e.reason = vm.New(program, e.options.Options), errTooShort
	perInstruction := int64(stepsPerInstruction)
	if runtime.GOMAXPROCS(0) == 1 {
		perInstruction = stepsOnOneCore
	}
	e.threshold = stepsBeforeCompiling + perInstruction*int64(len(program.Code))
	return e
}

func newEngine(compile Compiler, program *parir.Program, options vm.Options) *Engine {
	options = options.WithDefaults(program)
	gate := &gate{output: options.Output}
	options.Output = gate
	return &Engine{compile: compile, program: program, options: translate.Options{Options: options}, gate: gate}
}

// Name returns the name of the engine that has the run now.
func (e *Engine) Name() string {
	if e.Reason() == nil {
		return "native"
	}
	return "interp"
}

// Reason says why the interpreter has the run. It is nil if machine code has it.
func (e *Engine) Reason() error {
	if _, isNative := e.current.(*runner); isNative {
		return nil
	}
	return e.reason
}

// ComingFault returns the fault that the program has reached, while the run is being repeated
// to find the state of the machine there. It lacks that state. At other times it is nil.
func (e *Engine) ComingFault() *vm.Fault { return e.coming }

// Run implements vm.Engine.
func (e *Engine) Run(steps int64) (result vm.Result) {
	if e.compiled != nil {
		e.takeCompiled()
	}
	switch current := e.current.(type) {
	case *runner:
		result = e.runNative(current)
	case *vm.Machine:
		result = e.interpret(current, steps)
	}
	if result.State == vm.Delayed && !e.gate.pass() {
		result = vm.Result{}
	}
	if result.Ended() || !e.gate.replaying() && e.options.Stop == nil {
		e.frozen = nil
	}
	return result
}

func (e *Engine) interpret(machine *vm.Machine, steps int64) vm.Result {
	if e.threshold == 0 && e.compiled == nil {
		return machine.Run(steps)
	}
	before := machine.Steps()
	result := machine.Run(min(steps, stepsBetweenLooks))
	e.gain += machine.Steps() - before + int64(machine.Work())
	if result.State == vm.Delayed && e.options.Unwatched == 0 {
		e.gain = max(0, e.gain-stepsPerDelay)
	}
	if result.Ended() {
		e.stopCompiling()
	} else if e.threshold > 0 && e.gain >= e.threshold {
		e.startCompiling(0)
	}
	return result
}

func (e *Engine) runNative(native *runner) vm.Result {
	result := native.Run(0)
	switch {
	case result.State != vm.Running:
	case native.isDescribed():
		machine := vm.Restore(e.program, e.options.Options, native.snapshot())
		native.Close()
		e.current, e.options.Stop = machine, nil
	case native.hasFailed():
		return e.afterFailure(native)
	}
	return result
}

// afterFailure deals with machine code that cannot go on.
func (e *Engine) afterFailure(native *runner) vm.Result {
	failure, at := native.header, native.Location()
	if native.trap != nil || e.options.Stop != nil {
		e.options.Stop, e.reason = nil, fmt.Errorf("machine code could not go on: %w", cmp.Or(native.trap, errLost))
		e.replayOn(vm.New(e.program, e.options.Options))
		return vm.Result{}
	}
	fault := vm.Diagnose(e.program, at, []float64{failure.Under, failure.Top})
	if fault != nil && fault.InSource {
		return vm.Result{State: vm.Faulted, Fault: fault}
	}
	place := e.program.Origin().Locate(e.program.Span(at.Address).Start)
	e.reason, e.coming = fmt.Errorf("%s: machine code could not do this instruction", place), fault
	if better, wasGuess := native.module.Correct(failure); wasGuess {
		e.options.Guesses = better
	} else {
		e.options.Stop = &at
	}
	// The interpreter starts too, because after a short run it is there before the compiler.
	e.replayOn(vm.New(e.program, e.options.Options))
	e.startCompiling(native.ticks)
	return vm.Result{}
}

// Interpret moves the run to the interpreter for good, and returns that. The program may first
// go on for a few milliseconds, and the rest takes about as long as machine code has run so far.
// If the program ends meanwhile, or the context does, the result is nil.
func (e *Engine) Interpret(ctx context.Context) *vm.Machine {
	e.threshold = 0
	for ctx.Err() == nil {
		switch current := e.current.(type) {
		case *vm.Machine:
			if e.options.Stop == nil {
				e.stopCompiling()
			}
			if e.options.Stop == nil && !e.gate.replaying() {
				return current
			}
		case *runner:
			if e.options.Stop == nil && current.header.Request == translate.Tick && len(current.events) == 0 {
				e.stopAt(current)
				continue
			}
		}
		if e.Run(stepsBetweenLooks).Ended() {
			break
		}
	}
	return nil
}

// stopAt repeats the run with code that stops at the current pause.
func (e *Engine) stopAt(native *runner) {
	e.options.Stop, e.reason = new(native.Location()), errors.New("the run was handed to the interpreter")
	again, err := newRunner(e.compile, e.program, e.options)
	if err != nil || native.ticks == 0 {
		e.options.Stop = nil
		e.replayOn(vm.New(e.program, e.options.Options))
		return
	}
	again.stopAtTick = native.ticks
	e.replayOn(again)
}

// startCompiling uses another core, so that the program does not wait.
func (e *Engine) startCompiling(stopAtTick int) {
	done, options := make(chan compiled, 1), e.options
	e.threshold, e.compiled = 0, done
	if errors.Is(e.reason, errTooShort) {
		e.reason = errStillCompiling
	}
	go func() {
		native, err := newRunner(e.compile, e.program, options)
		if err == nil && options.Stop != nil {
			native.stopAtTick = stopAtTick
		}
		done <- compiled{native, err}
	}()
}

func (e *Engine) takeCompiled() {
	select {
	case done := <-e.compiled:
		if e.compiled = nil; done.err != nil {
			e.options.Stop, e.reason = nil, done.err
		} else {
			e.replayOn(done.runner)
		}
	default:
	}
}

func (e *Engine) stopCompiling() {
	if pending := e.compiled; pending != nil {
		e.compiled = nil
		go func() {
			if done := <-pending; done.err == nil {
				done.runner.Close()
			}
		}()
	}
}

// replayOn starts the run again on another engine.
func (e *Engine) replayOn(next vm.Engine) {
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
