// Package vm is the machine that runs PArIR, and its pixel buffer.
//
// The machine has no clock and does no I/O. Whoever drives it calls Run again
// and again, and between two calls is free to wait, show the screen, pause or
// give up. That is all that the window, the recorder, the debugger, the REPL and
// the web page need.
//
// Machine is the interpreter, and its step method defines every instruction.
// The loop in fast.go only takes short cuts through the common cases.
package vm

import (
	"cmp"
	"time"

	"parl/parir"
)

// The limits of the machine.
const (
	MaxCalls  = 100_000
	MaxStack  = 1 << 24
	MaxSlots  = 1 << 24
	MaxFrames = 1 << 24
)

// Engine is a program that is being run.
type Engine interface {
	// Run continues the program until it delays, halts or faults, or has taken
	// about this many steps. It returns sooner if the steps prove expensive.
	Run(steps int64) Result
	// Screen returns the display. It is valid until the next Run.
	Screen() *Screen
	// Location returns where the program stands.
	Location() Location
	// Close releases the engine, which must not run again.
	Close()
}

// State is the reason why Run returned.
type State uint8

// The states. A program that has halted or faulted stays so.
const (
	Running State = iota
	Delayed
	Halted
	Faulted
)

// Result is what Run returns.
type Result struct {
	State State
	Delay time.Duration // if Delayed
	Fault *Fault        // if Faulted
}

// Ended reports whether the program has halted or faulted.
func (r Result) Ended() bool { return r.State >= Halted }

// DelayOf returns the result of a delay instruction.
func DelayOf(milliseconds float64) Result {
	const longest = 100 * 365 * 24 * time.Hour // as good as for ever, and safe to add to a time
	if milliseconds > 0 {
		delay := min(milliseconds*float64(time.Millisecond), float64(longest))
		return Result{State: Delayed, Delay: time.Duration(delay)}
	}
	return Result{State: Delayed}
}

// Output receives what a program says.
type Output interface {
	Print(value float64)
	Warn(warning *Fault)
}

// Silent is an Output that keeps nothing.
type Silent struct{}

// Print does nothing.
func (Silent) Print(float64) {}

// Warn does nothing.
func (Silent) Warn(*Fault) {}

// Options sets up a run. Two runs with the same options do exactly the same.
type Options struct {
	Width, Height int // of the display; if 0, what the program asks for, or else DefaultSize
	Seed          uint64
	Strict        Sloppiness // the kinds of sloppy code that are faults
	Output        Output     // Silent if nil
	// Unwatched is how many delays pass before one at which anybody waits or looks at the screen.
	// Run reports those too, but by then the engine may have run ahead of them.
	Unwatched int64
}

// SizedFor fills in the display's size, if it was left out, from the first program that asks for one.
func (o Options) SizedFor(programs ...*parir.Program) Options {
	size := parir.Size{Width: o.Width, Height: o.Height}
	for _, program := range programs {
		size = cmp.Or(size, program.Size)
	}
	o.Width, o.Height = cmp.Or(size.Width, DefaultSize), cmp.Or(size.Height, DefaultSize)
	return o
}

// WithDefaults fills in the options that were left out.
func (o Options) WithDefaults(program *parir.Program) Options {
	o = o.SizedFor(program)
	if o.Output == nil {
		o.Output = Silent{}
	}
	return o
}
