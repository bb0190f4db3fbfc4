package grade

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"parl/classroom/diff"
	"parl/classroom/features"
	"parl/classroom/launch"
	"parl/diag"
	"parl/parir"
	"parl/vm"
	"parl/vm/flow"
)

// A runaway listing can fill some hundreds of megabytes before the machine stops
// it, so only two run at once, however many compilers do.
var machines = make(chan struct{}, 2)

// A longer listing is not searched for bugs, since that search has no deadline.
const longestChecked = 5000

// verdict is what came of one spelling of a case.
type verdict struct {
	tried    *Case // the case, or its twin if that is what failed
	result   *launch.Result
	program  *parir.Program // nil unless a listing was run
	failure  *Failure
	symptom  string // of a listing that went wrong, if it says more than that the results differ
	findings flow.Verdict
	avoided  []features.Feature
}

func (g Grader) judge(ctx context.Context, c *Case) (*verdict, error) {
	v, err := g.compile(ctx, c)
	switch {
	case err != nil:
		return nil, err
	case c.Error != 0 && v.result.Ending == launch.Rejected:
		return g.judgeTwin(ctx, c.twin)
	case v.result.Ending == launch.Rejected:
		v.refuse(Rejected, "the compiler rejects a valid program: it "+v.result.Why)
	case v.result.Ending != launch.Accepted:
		v.refuse(reasonFor(v.result), "the compiler "+v.result.Why)
	case c.Error != 0:
		return g.judgeAcceptance(ctx, v)
	case !g.FrontEnd:
		err = g.judgeListing(ctx, v)
	}
	return v, err
}

// judgeAcceptance fails a compiler that gives a listing for an invalid program. But one that
// reports the mistake and carries on has found it, unless it says the same of the twin.
func (g Grader) judgeAcceptance(ctx context.Context, v *verdict) (*verdict, error) {
	c := v.tried
	if complaints := v.result.Complaints(); len(complaints) > 0 {
		twin, err := g.judgeTwin(ctx, c.twin)
		if err != nil || twin.failure != nil {
			return twin, err
		}
		ofTwin := twin.result.Complaints()
		if slices.ContainsFunc(complaints, func(line string) bool { return !slices.Contains(ofTwin, line) }) {
			return twin, nil
		}
	}
	line := diag.Errorf(c.shown, parir.CodeSpan(c.shown, c.Error), "an error")
	line.Severity = "expected"
	v.failure = &Failure{
		Reason: Accepted, Message: "the compiler accepts an invalid program", Detail: line.Render(g.Style),
	}
	return v, nil
}

func (g Grader) judgeTwin(ctx context.Context, twin *Case) (*verdict, error) {
	v, err := g.compile(ctx, twin)
	switch {
	case err != nil:
		return nil, err
	case v.result.Ending == launch.Rejected:
		v.refuse(TwinRejected, "the compiler rejects this, but also its valid twin: it "+v.result.Why)
	case v.result.Ending != launch.Accepted:
		v.refuse(reasonFor(v.result), "on its valid twin, the compiler "+v.result.Why)
	}
	return v, nil
}

func reasonFor(result *launch.Result) Reason {
	return map[launch.Ending]Reason{
		launch.Accepted: Accepted, launch.Rejected: Rejected,
		launch.Crashed: Crashed, launch.TimedOut: TimedOut, launch.Flooded: Flooded,
	}[result.Ending]
}

// refuse records the failure of a compiler that gave no listing, with whatever it said.
func (v *verdict) refuse(reason Reason, message string) {
	v.failure = &Failure{Reason: reason, Message: message}
	if said := v.result.Said(); said != "" {
		v.failure.Detail = "the compiler says:\n" + indent(said+"\n")
	}
}

// compile hides the marks from the compiler: they hold the answers, and a case
// about arrays should not fail for want of comments.
func (g Grader) compile(ctx context.Context, c *Case) (*verdict, error) {
	result, err := g.Compiler.Compile(ctx, diag.NewSource(c.shown.Name, c.Program))
	if err != nil {
		return nil, err
	}
	if result.Listing != nil {
		result.Listing.Name = c.Name() + ".parir"
	}
	if g.Keep != nil {
		err = g.keep(c, result.Listing)
	}
	return &verdict{tried: c, result: result}, err
}

// keep saves the listing and, unless it is a file already, the program. The listing takes the name of its file.
func (g Grader) keep(c *Case, listing *diag.Source) (err error) {
	if !c.isFile {
		if _, err := g.Keep.Save(c.Source.Name, c.Program); err != nil {
			return err
		}
	}
	if listing == nil {
		return g.Keep.Discard(c.Name() + ".parir")
	}
	listing.Name, err = g.Keep.Save(listing.Name, listing.Text)
	return err
}

// judgeListing passes a listing that is right on any reading of the instructions that are in doubt.
func (g Grader) judgeListing(ctx context.Context, v *verdict) error {
	machines <- struct{}{}
	defer func() { <-machines }()

	readings, err := launch.Readings(v.result.Listing)
	if list, isList := errors.AsType[diag.List](err); isList {
		v.failure = &Failure{Reason: BadListing, Message: "the listing does not load", Detail: list[0].Render(g.Style)}
		v.symptom = "the listing does not load: " + list[0].Message
		return nil
	} else if err != nil {
		return err
	}
	expected, err := v.tried.reference()
	if err != nil {
		return err
	}
	for i, program := range readings {
		failure, symptom := g.compare(ctx, expected, program)
		if i == 0 || failure == nil {
			v.program, v.failure, v.symptom = program, failure, symptom
		}
		if failure == nil {
			break
		}
	}
	if len(v.program.Code) <= longestChecked {
		v.findings = flow.Check(v.program)
	}
	return nil
}

func (g Grader) compare(ctx context.Context, want reference, program *parir.Program) (_ *Failure, symptom string) {
	var sloppy *vm.Fault
	want.options.Warn = func(warning *vm.Fault) { sloppy = cmp.Or(sloppy, warning) }
	ctx, cancel := context.WithTimeout(ctx, g.Timeout)
	defer cancel()
	result := diff.Compare(ctx, want.program, program, want.options)
	if result.Agreed() {
		return nil, ""
	}

	expected, got := &result.Sides[0], &result.Sides[1]
	if expected.Faulted { // Any run-time error would do, so which one is beside the point.
		expected.Place = diag.Diagnostic{Source: expected.Place.Source, Span: expected.Place.Span}
	}
	failure := &Failure{
		Reason: Differs, Message: result.Subject, Expected: expected.Did, Got: got.Did,
		Detail: result.Render(g.Style, [2]string{"expected", "got"}),
	}
	if sloppy != nil {
		failure.Detail += sloppy.Render(g.Style)
	}
	const running = "the listing is still running after "
	switch {
	case result.Verdict == diff.StepLimit:
		failure.Reason, failure.Message = Unfinished, running+diag.Count(int(got.Steps), "step")
	case result.Verdict == diff.Cancelled:
		failure.Reason, failure.Message = Unfinished, fmt.Sprint(running, g.Timeout)
	case result.Cause != nil:
		symptom = result.Cause.Name
	case got.Faulted:
		symptom = "the listing stops: " + got.Place.Message
	}
	return failure, symptom
}
