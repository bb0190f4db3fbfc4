package diff

import (
	"context"
	"image"
	"math"
	"time"

	"parl/parir"
	"parl/vm"
)

// The machine takes at most this many steps between two looks at the context.
const stepsPerRun = 1 << 20

type kind uint8

const (
	prints kind = iota
	draws
	delays
	ends
	faults
	outOfSteps
	cancelled
)

// event is one thing that a program does.
type event struct {
	kind     kind
	position position
	value    float64         // printed, or the milliseconds of a delay
	cells    image.Rectangle // drawn
	colour   uint32          // of those cells
	painted  int             // how many of them the canvas has taken
	fault    *vm.Fault
}

// position places an event in its run, in a way that does not depend on how
// drawings are split into instructions.
type position struct {
	stretch int64 // prints and delays before it
	cells   int64 // drawn since the last of those
}

func (p position) before(q position) bool {
	return p.stretch < q.stretch || p.stretch == q.stretch && p.cells < q.cells
}

// end returns the position of whatever follows the event.
func (e *event) end() position {
	if e.kind != draws {
		return position{stretch: e.position.stretch + 1}
	}
	return position{e.position.stretch, e.position.cells + max(1, int64(e.area()))}
}

func (e *event) area() int { return e.cells.Dx() * e.cells.Dy() }

// trace is a running program, and the event at which it stands.
type trace struct {
	event
	Tally

	ctx       context.Context
	options   Options
	machine   *vm.Machine
	following position
	quiet     int64     // the steps that led from the last event to this one
	printed   []float64 // by the last instruction
	taken     int       // how many of those have become events
}

func newTrace(ctx context.Context, program *parir.Program, options Options) *trace {
	t := &trace{ctx: ctx, options: options}
	if options.Steps == 0 {
		t.options.Steps = math.MaxInt64
	}
	machine := options.machine()
	machine.Output = t
	if !options.RepairReturns {
		machine.Strict = vm.UnbalancedReturn
	}
	t.machine = vm.New(program, machine)
	return t
}

// Print implements vm.Output.
func (t *trace) Print(value float64) { t.printed = append(t.printed, value) }

// Warn implements vm.Output.
func (t *trace) Warn(warning *vm.Fault) {
	if t.options.Warn != nil {
		t.options.Warn(warning)
	}
}

// next runs the program to its next event.
func (t *trace) next() {
	start := t.Steps
	t.event = event{position: t.following}
	for !t.runToEvent() || t.options.PrintsOnly && t.passOver() {
	}
	t.quiet, t.following = t.Steps-start, t.end()
}

// passOver reports whether the event is a drawing or a delay. The one that
// reaches a limit ends the program instead, for nothing else would end an animation.
func (t *trace) passOver() bool {
	if t.kind == delays && t.Delays == t.options.Frames || t.kind == draws && t.Drawings == t.options.Effects {
		t.kind = ends
	}
	return t.kind == draws || t.kind == delays
}

// runToEvent runs the program for a while, and reports whether it has filled in the event.
func (t *trace) runToEvent() bool {
	switch {
	case t.taken < len(t.printed):
		t.kind, t.value = prints, t.printed[t.taken]
		t.taken++
		t.Prints++
		return true
	case t.ctx.Err() != nil:
		t.kind = cancelled
		return true
	case t.Steps >= t.options.Steps:
		t.kind = outOfSteps
		return true
	}
	t.printed, t.taken = t.printed[:0], 0
	pause := t.Steps + min(stepsPerRun, t.options.Steps-t.Steps)
	result := t.machine.RunToEffect(pause - t.Steps)
	t.Steps = t.machine.Steps()
	switch {
	case result.State == vm.Halted:
		t.kind = ends
	case result.State == vm.Faulted:
		t.kind, t.fault = faults, result.Fault
	case result.State == vm.Delayed:
		t.Delays++
		t.kind, t.value = delays, float64(result.Delay)/float64(time.Millisecond)
	case t.hasJustDrawn(t.Steps == pause):
		t.Drawings++
		t.kind, t.cells = draws, t.machine.Drawn()
		if !t.cells.Empty() {
			t.colour = t.machine.Screen().At(t.cells.Min.X, t.cells.Min.Y)
		}
	default:
		return false
	}
	return true
}

// hasJustDrawn is also true of a drawing that misses the display. That shows
// only in where the machine stopped, which means nothing if it was due to pause.
func (t *trace) hasJustDrawn(paused bool) bool {
	last := t.machine.PC() - 1
	return !t.machine.Drawn().Empty() || !paused && last >= 0 && t.machine.Program().Code[last].Op.Draws()
}

func (t *trace) isPastEffects() bool {
	return t.options.Effects > 0 && !t.options.PrintsOnly && t.Prints+t.Drawings > t.options.Effects
}

// isStuckBeside tells a silent loop from a program that merely used up its steps first.
func (t *trace) isStuckBeside(other *trace) bool {
	return t.kind == outOfSteps && other.kind != outOfSteps && t.quiet/silenceOfALoop > other.Steps
}

// replay returns a run of the same program at the event that covers a position,
// or at the last event so far.
func (t *trace) replay(at position) *trace {
	if !at.before(t.position) {
		return t
	}
	options := t.options
	options.Warn = nil
	// It goes no further than this run has gone, so it needs no deadline.
	again := newTrace(context.WithoutCancel(t.ctx), t.machine.Program(), options)
	for again.next(); again.kind < ends && !at.before(again.end()); {
		again.next()
	}
	return again
}
