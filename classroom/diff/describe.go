package diff

import (
	"fmt"
	"image"
	"strings"
	"unicode"

	"parl/diag"
	"parl/parir"
	"parl/vm"
)

// Unbalanced is the Subject of a return that goes wrong on the course's simulator alone.
const Unbalanced = "a return leaves the frames unbalanced"

const (
	stuck             = "one program seems stuck in a loop"
	returnsUnbalanced = "returns with the wrong frames"
)

// Side is where one program stood when the comparison ended.
type Side struct {
	Tally
	// Did says what it did there, as in "prints 5".
	Did string
	// Place holds its line, the calls that led there and, for a fault, the cause.
	Place   diag.Diagnostic
	Faulted bool
}

func (c *comparison) conclude(verdict Verdict) *Result {
	result, traces := &Result{Verdict: verdict}, c.traces
	if c.canvas.unmatched > 0 {
		if first := c.canvas.firstUnmatched(); verdict == Different || c.isLeftBehind(first) {
			result.Verdict = Different
			traces, result.Pixel = c.goBackTo(first)
		}
	}
	for i, t := range traces {
		result.Sides[i] = t.side()
	}
	if c.isRunaway() && traces == c.traces {
		result.Subject = stuck
	} else if result.Verdict == Different {
		result.Subject = subject(traces[0], traces[1])
	}
	return result
}

// isLeftBehind tells a wrong pixel from one that a limit has caught half way
// through a box: both programs have since drawn more than a whole display.
func (c *comparison) isLeftBehind(first [2]int) bool {
	reached := min(c.traces[0].position.cells, c.traces[1].position.cells)
	for _, index := range first {
		if index >= 0 && c.canvas.changes[index].cells+int64(len(c.canvas.changes)) < reached {
			return true
		}
	}
	return false
}

// goBackTo replays the programs to the earliest drawing that has no match, and to what the other did in its place.
func (c *comparison) goBackTo(first [2]int) (traces [2]*trace, pixel *Pixel) {
	at := func(side int) position {
		return position{c.traces[side].position.stretch, c.canvas.changes[first[side]].cells}
	}
	side := 0
	if first[0] < 0 || first[1] >= 0 && at(1).before(at(0)) {
		side = 1
	}
	other, index := 1-side, first[side]
	traces[side] = c.traces[side].replay(at(side))

	// Where a box stands for many writes, the wrong one is seldom the first.
	counterpart, end := at(side), traces[side].end()
	if first[other] >= 0 && at(other).before(end) {
		counterpart = at(other)
	} else if stopped := c.traces[other].position; stopped.before(end) && c.traces[other].kind == draws {
		counterpart = stopped
	}
	traces[other] = c.traces[other].replay(counterpart)

	pixel = &Pixel{X: index % c.canvas.agreed.Width, Y: index / c.canvas.agreed.Width}
	pixel.Colours[side], pixel.Colours[other] = c.canvas.changes[index].colour, c.canvas.agreed.Pixels[index]
	if t := traces[other]; image.Pt(pixel.X, pixel.Y).In(t.cells) {
		pixel.Colours[other] = t.colour
	}
	// Only a box leaves the reader wondering which pixel is meant.
	hasBox := max(traces[0].area(), traces[1].area()) > 1
	if !hasBox || pixel.Colours[0] == pixel.Colours[1] {
		return traces, nil
	}
	return traces, pixel
}

func subject(a, b *trace) string {
	var text string
	switch {
	case a.kind == faults && a.fault.Sloppy != 0, b.kind == faults && b.fault.Sloppy != 0:
		text = Unbalanced
	case a.kind == faults && b.kind == faults:
		text = "the run-time errors differ"
	case a.kind == faults || b.kind == faults:
		text = "only one program has a run-time error"
	case a.kind == outOfSteps || b.kind == outOfSteps:
		text = stuck
	case a.kind == ends || b.kind == ends:
		text = "one program ends before the other"
	case a.kind != b.kind:
		text = "the programs do different things"
	case a.kind == prints:
		text = fmt.Sprintf("print %d differs", a.Prints)
	case a.kind == draws:
		text = fmt.Sprintf("drawing %d differs", a.Drawings)
	default:
		return fmt.Sprintf("delay %d differs", a.Delays)
	}
	if finished := min(a.Delays, b.Delays); finished > 0 {
		text += fmt.Sprintf(", in frame %d", finished+1)
	}
	return text
}

func (t *trace) side() Side {
	side := Side{Tally: t.Tally, Did: t.describe(), Faulted: t.kind == faults && t.fault.Sloppy == 0}
	if t.kind == faults {
		side.Place = *t.fault.Diagnostic
		return side
	}
	program, at := t.machine.Program(), t.machine.Location()
	if t.kind < ends {
		at.Address--
	}
	side.Place = diag.Diagnostic{Source: program.Origin(), Span: program.Span(at.Address)}
	if span, marked := program.SourceSpan(at.Address); !marked && program.Text == nil && t.kind == ends {
		end := diag.Pos(len(strings.TrimRightFunc(program.Source.Text, unicode.IsSpace)))
		side.Place.Span = diag.Span{Start: end, End: end}
	} else if marked && program.Text != nil {
		side.Place.Notes = []diag.Note{{Message: "compiled from here", Source: program.Source, Span: span}}
	}
	for _, call := range at.Backtrace(program) {
		side.Place.Notes = append(side.Place.Notes, diag.Note{Message: call})
	}
	return side
}

func (t *trace) describe() string {
	switch corner := t.cells.Min; {
	case t.kind == prints:
		return "prints " + vm.FormatNumber(t.value)
	case t.kind == delays:
		return fmt.Sprintf("delays for %s ms", vm.FormatNumber(t.value))
	case t.kind == ends:
		return "ends"
	case t.kind == faults && t.fault.Sloppy != 0:
		return returnsUnbalanced
	case t.kind == faults:
		return "stops with a run-time error"
	case t.kind != draws:
		return fmt.Sprintf("is here after %s with no output", diag.Count(int(t.quiet), "step"))
	case t.cells.Empty():
		return t.describeMiss()
	case t.area() == 1:
		return fmt.Sprintf("draws #%06x at (%d, %d)", t.colour, corner.X, corner.Y)
	default:
		return fmt.Sprintf("draws a box of #%06x at (%d, %d), %d wide and %d high",
			t.colour, corner.X, corner.Y, t.cells.Dx(), t.cells.Dy())
	}
}

// describeMiss gives the operands of a drawing that coloured no cell. They have
// left the stack, so it runs the program again and stops one step sooner.
func (t *trace) describeMiss() string {
	program := t.machine.Program()
	again := vm.New(program, t.options.machine())
	for again.Steps() < t.Steps-1 {
		again.Run(t.Steps - 1 - again.Steps())
	}
	operand := func(n int) string { return vm.FormatNumber(again.Stack()[len(again.Stack())-1-n]) }
	switch program.Code[again.PC()].Op {
	case parir.Write:
		return fmt.Sprintf("draws at (%s, %s), which colours no pixel", operand(0), operand(1))
	case parir.WriteBox:
		return fmt.Sprintf("draws a box at (%s, %s), %s wide and %s high, which colours no pixel",
			operand(0), operand(1), operand(2), operand(3))
	}
	return "draws nothing"
}

// Render shows what each program did and where, under the given names.
func (r *Result) Render(style diag.Style, names [2]string) string {
	var text string
	for i, side := range r.Sides {
		d := side.Place
		d.Severity = diag.Severity(names[i])
		if cause := d.Message; cause == "" {
			d.Message = side.Did
		} else {
			d.Message = side.Did + ": " + cause
		}
		if p := r.Pixel; p != nil && i == 1 {
			_ = d.Notef("pixel (%d, %d) is #%06x here, but #%06x above", p.X, p.Y, p.Colours[1], p.Colours[0])
		}
		text += d.Render(style)
	}
	if r.Cause != nil {
		text += r.Cause.Render(style)
	}
	return text
}

// Summary says in one line how the comparison ended.
func (r *Result) Summary() string {
	a, b := r.Sides[0], r.Sides[1]
	seen := fmt.Sprintf("%s, %s and %s",
		diag.Count(int(a.Prints), "print"), diag.Count(int(a.Drawings), "drawing"), diag.Count(int(a.Delays), "delay"))
	switch r.Verdict {
	case Different:
		if r.Cause != nil && r.Cause.IsRuling {
			return r.Subject + ", but only by a choice that the course leaves open"
		}
		return r.Subject
	case BothEnded:
		return "no difference in " + seen
	case BothFaulted:
		return "no difference in " + seen + ", and both stop with the same run-time error"
	case FrameLimit:
		return "no difference in the first " + diag.Count(int(a.Delays), "frame")
	case EffectLimit:
		effects := max(a.Prints+a.Drawings, b.Prints+b.Drawings) - 1
		return fmt.Sprintf("no difference in the first %s prints and drawings", diag.Thousands(effects))
	case StepLimit:
		return "undecided: no difference in " + diag.Count(int(max(a.Steps, b.Steps)), "step")
	}
	return "undecided: no difference so far"
}
