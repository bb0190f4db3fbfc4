// Package slides draws a stretch of a run for a lecture, with a page for each step.
//
// The debugger moves the machine. Each page shows it as it stands, and marks what differs from the page before.
package slides

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"
	"time"

	"parl/classroom/debugger"
	"parl/diag"
	"parl/parir"
	"parl/views/drawing"
	"parl/vm"
)

// The size of a page, in points. It is the usual one for slides.
const Width, Height = 960, 540

// Document is what the pages are drawn on.
type Document interface {
	drawing.Canvas
	AddPage()
	Image(area drawing.Rect, picture image.Image)
}

// Stretch says which steps of a run to draw.
type Stretch struct {
	Unit debugger.Unit
	// From and To are places, as the debugger's `break` takes them. Without them, the
	// stretch reaches to the start or the end of the run. To may also be ToReturn.
	From, To string
	Visit    int           // the arrival at From that counts; the first if 0
	Pages    int           // the most to draw
	Timeout  time.Duration // the longest that the machine may run on the way to a page
}

// ToReturn ends a stretch when the call in which it began returns.
const ToReturn = "return"

// Result says how a stretch ended.
type Result struct {
	Pages    int
	CutShort bool      // by the limit on pages
	Fault    *vm.Fault // which the last page shows
}

// Draw runs a program, and adds a page for each step of a stretch.
func Draw(document Document, program *parir.Program, options vm.Options, stretch Stretch) (Result, error) {
	if stretch.Unit == debugger.Line && program.Source == nil {
		return Result{}, errors.New("this listing has no source lines, so it can only be shown by instruction")
	}
	r := &run{Stretch: stretch, program: program}
	options.Output = &r.output
	r.debugger = debugger.New(program, options)
	r.debugger.Interrupted = func() bool { return time.Now().After(r.deadline) }
	if err := r.goToStart(); err != nil {
		return Result{}, err
	}
	return r.drawPages(document)
}

type run struct {
	Stretch
	program  *parir.Program
	debugger *debugger.Debugger
	output   output
	deadline time.Time
}

// goToStart leaves the machine at the start of the stretch, with a breakpoint at its end.
func (r *run) goToStart() error {
	var end []int
	var err error
	if r.To != "" && r.To != ToReturn {
		if end, err = debugger.AddressesOfPlace(r.program, r.To); err != nil {
			return err
		}
	}
	r.deadline = time.Now().Add(r.Timeout)
	if r.From != "" {
		err = r.runToVisit()
	} else if r.Unit == debugger.Line && debugger.SourceLine(r.program, r.debugger.Machine().PC()) == 0 {
		r.debugger.Step(debugger.Line, 1)
	}
	r.debugger.Break(r.To, end...)
	return err
}

func (r *run) runToVisit() error {
	start, err := debugger.AddressesOfPlace(r.program, r.From)
	if err != nil {
		return err
	}
	defer r.debugger.Delete(r.debugger.Break(r.From, start...).Number)
	arrivals := 0
	for stop := r.debugger.Run(); ; stop = r.debugger.Continue() {
		switch stop.Reason {
		case debugger.AtBreakpoint:
			if arrivals++; arrivals >= r.Visit {
				return nil
			}
		case debugger.Halted:
			return fmt.Errorf("the run ends after %s at `%s`", diag.Count(arrivals, "arrival"), r.From)
		case debugger.Faulted:
			return fmt.Errorf("the run fails after %s at `%s`: %s",
				diag.Count(arrivals, "arrival"), r.From, stop.Fault.Message)
		}
		if r.debugger.Interrupted() {
			return fmt.Errorf("in %v, the run made %s at `%s`", r.Timeout, diag.Count(arrivals, "arrival"), r.From)
		}
	}
}

func (r *run) drawPages(document Document) (result Result, err error) {
	p := &page{Document: document, program: r.program, unit: r.Unit}
	p.firstLine, p.firstAddress = math.MaxInt, math.MaxInt // so that the first page scrolls to where the run is
	depth := r.debugger.Machine().CallDepth()
	var stop debugger.Stop
	r.output.warning = nil
	for {
		now := r.snapshot(stop)
		p.before, p.now = cmp.Or(p.now, now), now
		p.draw()
		result.Pages++

		returned := r.To == ToReturn && now.CallCount < depth
		if stop.Reason != debugger.Arrived || returned {
			result.Fault = stop.Fault
			return result, nil
		}
		if result.CutShort = result.Pages == r.Pages; result.CutShort {
			return result, nil
		}
		r.deadline, r.output.warning = time.Now().Add(r.Timeout), nil
		if stop = r.debugger.Step(r.Unit, 1); stop.Reason == debugger.Interrupted {
			return result, fmt.Errorf("the step after page %d did not end in %v: stop before it with --pages %[1]d",
				result.Pages, r.Timeout)
		}
	}
}

// snapshot is all that a page shows of a run.
type snapshot struct {
	debugger.View
	output
	machine *vm.Machine
	stop    debugger.Stop
}

// longestList is more than a page has room for, of operands, frames, variables or calls.
const longestList = 64

func (r *run) snapshot(stop debugger.Stop) *snapshot {
	return &snapshot{r.debugger.View(longestList), r.output, r.debugger.Machine().Clone(), stop}
}

// output is what the program has said.
type output struct {
	printed []string // the latest values
	prints  int
	warning *vm.Fault // of the last step
}

func (o *output) Print(value float64) {
	o.printed = append(o.printed[max(0, len(o.printed)-longestList):], vm.FormatNumber(value))
	o.prints++
}

func (o *output) Warn(warning *vm.Fault) { o.warning = warning }
