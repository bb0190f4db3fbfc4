package vm

import (
	"fmt"
	"slices"

	"parl/diag"
	"parl/parir"
)

// A backtrace folds cycles of up to longestCycle calls, and then keeps
// backtraceEnds lines at each end.
const (
	longestCycle  = 4
	backtraceEnds = 8
)

// Location is where a program stands, and how it got there.
type Location struct {
	Address int
	Calls   []Call // outermost first
}

// Call is a call that has not returned.
type Call struct {
	Site   int // the address of the call instruction
	Entry  int // the address that it went to
	Frames int // the index of the call's own frame; only the interpreter knows it
}

// Describe makes a run-time error about this location, in the source if that is known.
func (l Location) Describe(program *parir.Program, message string) *diag.Diagnostic {
	return l.describe(program, true, message)
}

// Backtrace lists the calls, innermost first, with long recursions folded.
func (l Location) Backtrace(program *parir.Program) []string { return l.backtrace(program, true) }

func (l Location) describe(program *parir.Program, inSource bool, message string) *diag.Diagnostic {
	source, span := locate(program, l.Address, inSource)
	d := &diag.Diagnostic{Severity: diag.RuntimeError, Source: source, Span: span, Message: message}
	for _, line := range l.backtrace(program, inSource) {
		d.Notef("%s", line)
	}
	return d
}

func locate(program *parir.Program, address int, inSource bool) (*diag.Source, diag.Span) {
	if span, marked := program.SourceSpan(address); marked && inSource {
		return program.Source, span
	}
	return program.Origin(), program.Span(address)
}

func (l Location) backtrace(program *parir.Program, inSource bool) []string {
	type entry struct {
		call             Call
		repeats, ofCalls int // if this entry stands for a fold
	}
	calls := slices.Clone(l.Calls)
	slices.Reverse(calls)
	var entries []entry
	for len(calls) > 0 {
		length, repeats := leadingCycle(program, calls)
		for _, call := range calls[:length] {
			entries = append(entries, entry{call: call})
		}
		if repeats > 0 {
			entries = append(entries, entry{repeats: repeats, ofCalls: length})
		}
		calls = calls[length*(repeats+1):]
	}

	var lines []string
	for i := 0; i < len(entries); i++ {
		switch e, hidden := entries[i], len(entries)-2*backtraceEnds; {
		case i == backtraceEnds && hidden > 1:
			count := 0
			for _, skipped := range entries[i : i+hidden] {
				count += max(1, skipped.repeats*skipped.ofCalls)
			}
			lines = append(lines, fmt.Sprintf("… %d more calls …", count))
			i += hidden - 1
		case e.ofCalls == 1:
			lines = append(lines, fmt.Sprintf("… that call repeats %d more times", e.repeats))
		case e.ofCalls > 1:
			lines = append(lines, fmt.Sprintf("… those %d calls repeat %d more times", e.ofCalls, e.repeats))
		default:
			source, span := locate(program, e.call.Site, inSource)
			name := program.FunctionName(e.call.Entry)
			lines = append(lines, fmt.Sprintf("in %s, called at %s", name, source.Locate(span.Start)))
		}
	}
	return lines
}

// leadingCycle finds a few calls at the start that come again and again.
func leadingCycle(program *parir.Program, calls []Call) (length, repeats int) {
	// The optimiser may copy a call, but the copies still have one place in the source.
	same := func(a, b Call) bool {
		place := program.Marks[a.Site].Place
		return a.Entry == b.Entry && (a.Site == b.Site || place.Column != 0 && place == program.Marks[b.Site].Place)
	}
	for length = 1; length <= longestCycle; length++ {
		end := length
		for end < len(calls) && same(calls[end], calls[end-length]) {
			end++
		}
		repeats = end/length - 1
		if repeats >= 2 {
			return length, repeats
		}
	}
	return 1, 0
}
