package diff

import (
	"context"
	"slices"

	"parl/diag"
	"parl/parir"
	"parl/vm/flow"
)

// Cause is the place where a difference starts.
type Cause struct {
	*diag.Diagnostic
	// Name is the kind of bug. It is empty if the values show no more than the place.
	Name string
	// IsRuling says that the listing is right if the source is read in another way that the course allows.
	IsRuling bool
}

const causeSeverity diag.Severity = "cause"

// The names of causes.
const (
	WrongOffset      = "a wrong offset"
	WrongInstruction = "a wrong instruction"
	SwappedOperands  = "swapped operands"
	WrongGrouping    = "operators grouped wrongly"
	SwappedSize      = "width and height swapped"
	ReversedArray    = "a reversed array"
	SwappedArguments = "arguments in the wrong order"
	WrongCount       = "a wrong count"
	WrongLevel       = "a wrong level"
	WrongSlot        = "a wrong slot"
)

// findCause takes one program to be right: the one that has source, or else the first.
func findCause(ctx context.Context, programs [2]*parir.Program, result *Result, options Options) *Cause {
	sides := result.Sides
	if programs[0].Text != nil && programs[1].Text == nil {
		slices.Reverse(programs[:])
		slices.Reverse(sides[:])
	}
	reference, listing := programs[0], programs[1]
	if listing.Text == nil {
		return nil // two sources have no reason to take the same steps
	}
	if sides[1].Did == returnsUnbalanced {
		return nil // the difference is its own cause
	}
	options.Warn = nil
	if reference.Text != nil {
		return causeBetween(reference, listing, sides, options)
	}
	plain, closest := closestReading(ctx, reference.Source, listing, options)
	switch {
	case closest == nil:
		return nil
	case closest.result.Agreed():
		return closest.cause(sides[0].Place)
	}
	// A reading may have put the difference off by chance, so it counts only if it leads to a bug with a name.
	if closest != plain && closest.result.Verdict == Different {
		if cause := causeBetween(closest.program, listing, closest.result.Sides, options); cause.hasName() {
			return cause
		}
	}
	return causeBetween(plain.program, listing, plain.result.Sides, options)
}

func (c *Cause) hasName() bool { return c != nil && c.Name != "" }

func causeBetween(reference, listing *parir.Program, sides [2]Side, options Options) *Cause {
	right, wrong := newRecorder(reference, options, sides[0].Steps), newRecorder(listing, options, sides[1].Steps)
	cause := (&alignment{right: right, wrong: wrong}).firstParting()
	if cause.hasName() {
		return cause
	}
	if jump := wrongJump(wrong); jump != nil {
		return jump
	}
	if cause == nil && sides[0].Faulted && !sides[1].Faulted && reference.Text == nil {
		return uncheckedError(sides[0])
	}
	return cause
}

// wrongJump returns check's advice on a jump that the run has taken.
func wrongJump(run *recorder) *Cause {
	program := run.program
	for _, bug := range flow.Check(program).Bugs {
		address, _ := slices.BinarySearch(program.Lines, program.Text.Place(bug.Span.Start).Line)
		if len(bug.Fixes) > 0 && run.ran[address] {
			bug.Severity = causeSeverity
			return &Cause{Diagnostic: bug, Name: WrongOffset}
		}
	}
	return nil
}
