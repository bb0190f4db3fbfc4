package grade

import (
	"context"
	"strconv"

	"parl/classroom/cases"
	"parl/classroom/diff"
	"parl/compiler"
	"parl/diag"
	"parl/parir"
)

// How far a case is followed if it does not end.
const (
	mostFrames  = 100
	mostEffects = 1_000_000
	mostSteps   = 1_000_000_000
)

// A listing may take this many times the steps of parlc's, and spareSteps more.
const (
	stepsFactor = 100
	spareSteps  = 5_000_000
)

// reference is the program that a compiler's listing is compared with, and the terms of the comparison.
type reference struct {
	program *parir.Program
	options diff.Options
	doubt   string // why it is not parlc's
}

// referenceFor takes parlc's listing, which knows the drawings and delays that
// no comment states. The comments come first, though: where a marker expects
// something other than parlc does, only they are judged.
func referenceFor(ctx context.Context, c *cases.Case, source *diag.Source) (reference, error) {
	options := diff.Options{
		Width: cases.Size, Height: cases.Size, Seed: cases.Seed,
		Frames: mostFrames, Effects: mostEffects, Steps: mostSteps, AnyFault: true,
	}
	stated := reference{options: options}
	stated.options.PrintsOnly = true
	var err error
	if stated.program, err = statedBy(c, source); err != nil {
		return stated, err
	}
	listing, err := compiler.Compile(source, compiler.Options{})
	if err != nil { // the default dialect refuses a few course programs as ambiguous
		listing, err = compiler.Compile(source, compiler.Options{Dialect: compiler.Course})
	}
	if err != nil {
		stated.doubt = "parlc rejects it"
		return stated, nil
	}
	compiled, err := parir.Assemble(listing)
	if err != nil {
		return stated, err
	}

	trial := stated
	if len(c.Prints) == 0 && c.Fault == 0 {
		trial = reference{program: compiled, options: options}
	}
	result := diff.Compare(ctx, trial.program, compiled, trial.options)
	if !result.Agreed() {
		stated.doubt = "under parlc it does not do what its comments expect"
		return stated, nil
	}
	options.Steps = min(mostSteps, spareSteps+stepsFactor*result.Sides[1].Steps)
	return reference{program: compiled, options: options}, nil
}

// statedBy returns a program that does just what the comments of a case expect.
func statedBy(c *cases.Case, source *diag.Source) (*parir.Program, error) {
	listing := &parir.Listing{Source: source}
	add := func(line int32, in parir.Instruction) {
		in.Place.Line = line
		listing.Code = append(listing.Code, in)
	}
	last := int32(1)
	add(last, parir.Instruction{Op: parir.Label, Mark: parir.Mark{Symbol: &parir.Symbol{Label: parir.EntryLabel}}})
	for _, expected := range c.Prints {
		value, err := strconv.ParseFloat(expected.Text, 64)
		if err != nil {
			return nil, err
		}
		last = expected.Line
		add(last, parir.Instruction{Op: parir.Push, Value: value})
		add(last, parir.Instruction{Op: parir.Print})
	}
	if c.Fault != 0 {
		add(c.Fault, parir.Instruction{Op: parir.Print}) // faults, for the stack is empty
	}
	add(last, parir.Instruction{Op: parir.Halt})
	return parir.Assemble(listing)
}
