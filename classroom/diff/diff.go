// Package diff runs two programs side by side and finds the first thing that
// they do differently. It serves both parlvm diff and parlvm grade.
//
// Each run is read as a trace of events. Prints, delays and the ending must
// match one for one. Between two of those, drawings are matched pixel by pixel
// on a canvas, so that it does not matter which instructions made them.
//
// To find the cause of a difference, both programs run again under a recorder,
// which also shows their stores, calls and decisions. The first of those to
// differ is followed back to the operation or the read that made its value.
package diff

import (
	"context"
	"fmt"
	"math"
	"slices"

	"parl/compiler"
	"parl/parir"
	"parl/vm"
)

// Options sets up a comparison. A limit of 0 is no limit.
type Options struct {
	// Without a size, the programs' own counts. If that is square, they are also compared on a display that is not.
	Width, Height int
	Seed          uint64

	Frames  int64 // delays
	Effects int64 // prints and drawings by either program
	Steps   int64 // instructions by either program

	PrintsOnly    bool            // pass over drawings and delays
	AnyFault      bool            // two run-time errors agree whatever they say
	RepairReturns bool            // a return that leaves the frames unbalanced is mended, as parlvm mends it
	Warn          func(*vm.Fault) // hears of sloppy code, unless it is nil

	Explain bool              // look for the cause of a difference
	Dialect *compiler.Dialect // of a program that was compiled from source, which Explain compiles again
}

// DefaultLimits returns options with the limits that parlvm diff has.
func DefaultLimits() Options { return Options{Frames: 1000, Effects: 5_000_000, Steps: 1_000_000_000} }

func (o Options) machine() vm.Options {
	return vm.Options{Width: o.Width, Height: o.Height, Seed: o.Seed}
}

// Verdict is the way in which a comparison ended.
type Verdict uint8

// The verdicts. In all but Different, the programs agreed for as long as they ran.
const (
	Different Verdict = iota
	BothEnded
	BothFaulted
	FrameLimit
	EffectLimit
	StepLimit
	Cancelled // by the context
)

// Tally counts what a program has done.
type Tally struct{ Prints, Drawings, Delays, Steps int64 }

// Result is what a comparison found.
type Result struct {
	Verdict Verdict
	// Subject says what differs, as in "print 3 differs".
	Subject string
	// Pixel is a place where the pictures differ, if a box makes them differ.
	Pixel *Pixel
	// Sides holds what each program was doing when the comparison ended.
	Sides [2]Side
	// Cause is where the difference starts, if that was asked for and has been found.
	Cause *Cause
}

// Agreed reports whether the programs did the same, to their end or through all the output that was asked for.
func (r *Result) Agreed() bool { return BothEnded <= r.Verdict && r.Verdict <= EffectLimit }

// A program that is out of steps counts as stuck if it has been silent for
// this many times the steps that the other has taken in all.
const silenceOfALoop = 10

// While one program waits, the other may draw every pixel, and this many times more.
const spareDrawings = 100_000

type comparison struct {
	options  Options
	traces   [2]*trace
	canvas   *canvas
	drewLast int // the side that drew last
	streak   int // how often it has done so in a row; no limit on output cuts that short
}

// Compare runs two programs until they differ, end or reach a limit.
// A return that leaves the frames unbalanced is a difference, unless the options say otherwise.
func Compare(ctx context.Context, a, b *parir.Program, options Options) *Result {
	programs, isSized := [2]*parir.Program{a, b}, options.Width != 0
	size := options.machine().SizedFor(a, b)
	options.Width, options.Height = size.Width, size.Height
	result := compareOnce(ctx, programs, options)

	// A square display hides a listing that has width and height swapped.
	if result.Agreed() && !isSized && size.Width == size.Height && asksSize(a) && asksSize(b) {
		oblong := options
		oblong.Height, oblong.Warn = size.Height-size.Height/4, nil
		// A program that was written for one size may well fault on another.
		again := compareOnce(ctx, programs, oblong)
		if again.Verdict == Different && !again.Sides[0].Faulted && !again.Sides[1].Faulted {
			again.Subject += fmt.Sprintf(", on a display of %dx%d", oblong.Width, oblong.Height)
			result, options = again, oblong
		}
	}
	if options.Explain && result.Verdict == Different {
		result.Cause = findCause(ctx, programs, result, options)
	}
	return result
}

func asksSize(program *parir.Program) bool {
	return slices.ContainsFunc(program.Code, func(word parir.Word) bool {
		return word.Op == parir.Width || word.Op == parir.Height
	})
}

func compareOnce(ctx context.Context, programs [2]*parir.Program, options Options) *Result {
	c := comparison{options: options, canvas: newCanvas(options.Width, options.Height)}
	for i, program := range programs {
		c.traces[i] = newTrace(ctx, program, options)
	}
	return c.conclude(c.run())
}

func (c *comparison) run() Verdict {
	a, b := c.traces[0], c.traces[1]
	a.next()
	b.next()
	for {
		switch {
		case a.kind == cancelled || b.kind == cancelled:
			return Cancelled
		case a.kind == outOfSteps || b.kind == outOfSteps:
			if a.isStuckBeside(b) || b.isStuckBeside(a) {
				return Different
			}
			return StepLimit
		case c.isRunaway():
			return Different
		case c.streak <= 1 && (a.isPastEffects() || b.isPastEffects()):
			return EffectLimit
		case c.canvas.unmatched > 0 || !c.alike(&a.event, &b.event):
			if !c.paintEither() {
				return Different
			}
			continue
		case a.kind == ends:
			return BothEnded
		case a.kind == faults:
			return BothFaulted
		case a.kind == delays && a.Delays == c.options.Frames:
			return FrameLimit
		case a.kind == draws:
			c.canvas.paintBoth(&a.event)
		}
		c.streak = 0
		a.next()
		b.next()
	}
}

// isRunaway reports whether one program draws on and on, to no effect, while the other waits for it.
func (c *comparison) isRunaway() bool { return c.streak > spareDrawings+len(c.canvas.agreed.Pixels) }

func (c *comparison) alike(a, b *event) bool {
	switch {
	case a.kind != b.kind:
		return false
	case a.kind == draws:
		return a.cells == b.cells && a.colour == b.colour && a.painted == b.painted
	case a.kind == ends:
		return true
	case a.kind == faults:
		return a.fault.Sloppy == 0 && b.fault.Sloppy == 0 && (c.options.AnyFault || a.fault.Message == b.fault.Message)
	}
	return same(a.value, b.value)
}

func same(a, b float64) bool { return a == b || math.IsNaN(a) && math.IsNaN(b) }

// paintEither lets one program go on with its drawing, by preference the one
// that is behind, and reports whether either could.
func (c *comparison) paintEither() bool {
	behind := 0
	if c.traces[1].position.before(c.traces[0].position) {
		behind = 1
	}
	for _, side := range [2]int{behind, 1 - behind} {
		t := c.traces[side]
		if t.kind != draws {
			continue
		}
		painted := t.painted
		if c.canvas.paint(side, &t.event) {
			t.next()
		} else if t.painted == painted {
			continue
		}
		if side != c.drewLast {
			c.drewLast, c.streak = side, 0
		}
		c.streak++
		return true
	}
	return false
}
