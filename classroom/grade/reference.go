package grade

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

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

// findReference takes parlc's listing, which knows the drawings and delays that
// no comment states. The comments come first, though: where a marker expects
// something other than parlc does, only they are judged.
// It has no deadline, so that a busy machine cannot change what is expected.
func (c *Case) findReference() (reference, error) {
	options := diff.Options{
		Width: c.Size.Width, Height: c.Size.Height, Seed: cases.Seed,
		Frames: mostFrames, Effects: mostEffects, Steps: mostSteps,
		AnyFault: true, RepairReturns: slices.Contains(c.LeansOn, balancedReturns),
	}
	stated := reference{options: options}
	stated.options.PrintsOnly = true
	var err error
	if stated.program, err = statedBy(c.Case, c.shown); err != nil {
		return stated, err
	}
	compiled, dialect, err := build(c.shown)
	if err != nil {
		stated.doubt = "parlc rejects it"
		return stated, nil
	}

	trial := stated
	if len(c.Prints) == 0 && c.Fault == 0 {
		trial = reference{program: compiled, options: options}
	}
	result := diff.Compare(context.Background(), trial.program, compiled, trial.options)
	if !result.Agreed() {
		stated.doubt = "under parlc it does not do what its comments expect"
		return stated, nil
	}
	options.Steps = min(mostSteps, spareSteps+stepsFactor*result.Sides[1].Steps)
	options.Explain, options.Dialect = true, dialect
	return reference{program: compiled, options: options}, nil
}

// build compiles a case with parlc. The default dialect, which is nil, refuses a few course programs as ambiguous.
func build(source *diag.Source) (*parir.Program, *compiler.Dialect, error) {
	program, err := compiler.Build(source, compiler.Options{NoWarnings: true})
	if err != nil {
		options := compiler.Options{Dialect: compiler.Course, NoWarnings: true}
		if program, courseErr := compiler.Build(source, options); courseErr == nil {
			return program, compiler.Course, nil
		}
	}
	return program, nil, err
}

// Verify checks cases against parlc before anyone is graded on them, and returns a warning for each disagreement.
// A program that parlc rejects and that states no result is an error, for it has probably lost its mark.
func Verify(selected []*Case) (warnings []string, err error) {
	var unmarked []string
	for _, c := range selected {
		doubt, err := c.doubt()
		if err != nil {
			return nil, err
		}
		if doubt == "" {
			continue
		}
		warnings = append(warnings, c.Name()+": "+doubt)
		if list, rejected := errors.AsType[diag.List](errorIn(c)); rejected && !c.StatesResult {
			unmarked = append(unmarked, "\n  "+c.shown.Locate(list[0].Span.Start)+": "+list[0].Message)
		}
	}
	if len(unmarked) > 0 {
		return nil, fmt.Errorf("parlc rejects %s of the suite with no mark:%s\n"+
			"  help: mark a mistake with `// error`, or state the result with `// expect:`",
			diag.Count(len(unmarked), "case"), strings.Join(unmarked, ""))
	}
	return warnings, nil
}

func errorIn(c *Case) error {
	_, _, err := build(c.shown)
	return err
}

// findDoubt says how parlc disagrees with the comments of a case, if it does.
func (c *Case) findDoubt() (string, error) {
	switch {
	case c.Error == 0:
		expected, err := c.reference()
		if err != nil || expected.doubt == "" {
			return "", err
		}
		return "only its prints are judged, because " + expected.doubt, nil
	case errorIn(c) == nil:
		return "it is marked as an error, but parlc accepts it", nil
	case errorIn(c.twin) != nil:
		return "its twin should be valid, but parlc rejects it", nil
	}
	return "", nil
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
		add(c.Fault, parir.Instruction{Op: parir.Print}) // It faults, for the stack is empty.
	}
	add(last, parir.Instruction{Op: parir.Halt})
	return parir.Assemble(listing)
}
