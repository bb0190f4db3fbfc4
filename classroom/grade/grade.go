// Package grade marks a PArL compiler by what its listings do.
//
// The compiler is any command. For each case of a suite it gets a program in a
// temporary file, and its listing is compared with a reference by package diff,
// so neither its choice of instructions nor the words of its messages count.
// The built-in suite is the folder suite, with a folder for each topic.
package grade

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"parl/classroom/cases"
	"parl/classroom/diff"
	"parl/diag"
	"parl/parir"
	"parl/vm"
)

// Reason is the kind of a failure. Scripts rely on these words.
type Reason string

// The reasons.
const (
	Rejected     Reason = "rejected"
	Accepted     Reason = "accepted"
	TwinRejected Reason = "twin-rejected"
	BadListing   Reason = "bad-listing"
	Differs      Reason = "differs"
	Unfinished   Reason = "unfinished"
	Crashed      Reason = "crashed"
	TimedOut     Reason = "timed-out"
	Flooded      Reason = "flooded"
)

// Failure says why a case did not score.
type Failure struct {
	Reason    Reason `json:"reason"`
	Message   string `json:"message"`
	Expected  string `json:"expected,omitempty"`
	Got       string `json:"got,omitempty"`
	Detail    string `json:"detail,omitempty"` // lines for a person to read
	Reproduce string `json:"reproduce"`
}

// A runaway listing can fill some hundreds of megabytes before the machine stops
// it, so only this many run at once, however many compilers do.
const mostListingsAtOnce = 2

// Grader runs a compiler over cases.
type Grader struct {
	Suite   *Suite
	Command Command
	Jobs    int
	Keep    string     // a folder for the programs and listings, or empty
	Style   diag.Style // of a failure's detail
	// Rerun is the command that started the grader, up to the choice of cases.
	Rerun []string
	// Progress hears of each case as it finishes, one at a time.
	Progress func(Outcome)

	machines chan struct{}
}

// Check finds what would make every case fail through no fault of the compiler.
func (g *Grader) Check() error { return cmp.Or(g.Command.check(), g.checkKeep()) }

// Run grades the cases. An error means that the grading itself could not go on.
func (g *Grader) Run(ctx context.Context, selected []*Case) (*Report, error) {
	g.machines = make(chan struct{}, mostListingsAtOnce)
	outcomes := make([]Outcome, len(selected))
	var progress sync.Mutex
	jobs, ctx := errgroup.WithContext(ctx)
	jobs.SetLimit(g.Jobs)
	for i, c := range selected {
		jobs.Go(func() (err error) {
			if outcomes[i], err = g.grade(ctx, c); err == nil && g.Progress != nil {
				progress.Lock()
				defer progress.Unlock()
				g.Progress(outcomes[i])
			}
			return err
		})
	}
	if err := jobs.Wait(); err != nil {
		return nil, err
	}
	return newReport(outcomes), nil
}

func (g *Grader) grade(ctx context.Context, c *Case) (Outcome, error) {
	outcome := Outcome{Name: c.Name(), Group: c.Group, About: c.About}
	a, err := g.compile(ctx, c.Case)
	switch {
	case err != nil:
	case a.broke != nil:
		outcome.Failure = a.explain(*a.broke)
	case c.Error != 0:
		outcome.Failure, err = g.judgeRejection(ctx, c, a)
	case !a.accepted():
		outcome.Failure = a.explain(Failure{Reason: Rejected, Message: "the compiler rejects a valid program: " + g.refusal(a)})
	default:
		err = g.judgeListing(ctx, c, a, &outcome)
	}
	outcome.Passed = outcome.Failure == nil
	if !outcome.Passed {
		outcome.Failure.Reproduce = g.reproduction(c)
	}
	if err == nil {
		err = ctx.Err()
	}
	return outcome, err
}

// compile hides the marks from the compiler: they hold the answers, and a case
// about arrays should not fail for want of comments.
func (g *Grader) compile(ctx context.Context, c *cases.Case) (*attempt, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	a, err := g.Command.compile(ctx, c.Program, g.source(c).Name, g.keptPath(c)+".parir")
	if err != nil {
		return nil, err
	}
	return a, g.keep(c, a.listing)
}

// source returns the program, under the name of the file in which the user can find it.
func (g *Grader) source(c *cases.Case) *diag.Source {
	if g.Suite.Folder != "" {
		return diag.NewSource(g.Suite.path(c), c.Source.Text)
	}
	return diag.NewSource(g.keptPath(c)+".parl", c.Program)
}

func (g *Grader) keptPath(c *cases.Case) string {
	return filepath.Join(g.Keep, filepath.FromSlash(c.Name()))
}

func (g *Grader) refusal(a *attempt) string {
	switch {
	case a.code != 0:
		return fmt.Sprintf("it exits with code %d", a.code)
	case strings.TrimSpace(a.listing.Text) != "":
		return "its output has no .main line"
	case g.Command.mentions(outWord):
		return "it writes nothing to " + outWord
	}
	return "it writes nothing to standard output"
}

func (a *attempt) explain(failure Failure) *Failure {
	if a.said != "" {
		failure.Detail += "the compiler says:\n" + indent(a.said+"\n")
	}
	return &failure
}

func (g *Grader) judgeRejection(ctx context.Context, c *Case, a *attempt) (*Failure, error) {
	if a.accepted() {
		source := g.source(c.Case)
		line := diag.Diagnostic{Severity: "expected", Source: source, Span: parir.CodeSpan(source, c.Error), Message: "an error"}
		return &Failure{Reason: Accepted, Message: "the compiler accepts an invalid program", Detail: line.Render(g.Style)}, nil
	}
	var err error
	twin := "its valid twin"
	if c.Twin != nil {
		a, err = g.compile(ctx, c.Twin)
	} else {
		twin = "'" + strings.Join(strings.Fields(standInTwin), " ") + "'"
		a, err = g.Command.compile(ctx, standInTwin, "twin.parl", "twin.parir")
	}
	switch {
	case err != nil:
		return nil, err
	case a.broke != nil:
		return a.explain(Failure{Reason: a.broke.Reason, Message: "on " + twin + ", " + a.broke.Message}), nil
	case !a.accepted():
		return a.explain(Failure{Reason: TwinRejected, Message: "the compiler rejects this, but also " + twin + ": " + g.refusal(a)}), nil
	}
	return nil, nil
}

func (g *Grader) judgeListing(ctx context.Context, c *Case, a *attempt, outcome *Outcome) error {
	g.machines <- struct{}{}
	defer func() { <-g.machines }()

	program, err := parir.PArIR.Load(a.listing)
	if list, isList := errors.AsType[diag.List](err); isList {
		if list[0].Help == "" && list[0].Span.Start == 0 && !g.Command.mentions(outWord) {
			list[0].Help = "without " + outWord + ", all of the compiler's standard output is taken for the listing"
		}
		outcome.Failure = &Failure{Reason: BadListing, Message: "the listing does not load", Detail: list[0].Render(g.Style)}
		return nil
	} else if err != nil {
		return err
	}
	// The reference has no deadline, so that a busy machine cannot change what is expected.
	expected, err := referenceFor(ctx, c.Case, g.source(c.Case))
	if err != nil {
		return err
	}
	if expected.doubt != "" {
		outcome.Warning = "only its prints are judged, because " + expected.doubt
	}
	var sloppy *vm.Fault
	expected.options.Warn = func(warning *vm.Fault) { sloppy = cmp.Or(sloppy, warning) }

	ctx, cancel := context.WithTimeout(ctx, g.Command.Timeout)
	defer cancel()
	if result := diff.Compare(ctx, expected.program, program, expected.options); !result.Agreed() {
		outcome.Failure = g.difference(result)
		if sloppy != nil {
			outcome.Failure.Detail += sloppy.Render(g.Style)
		}
	}
	return nil
}

func (g *Grader) difference(result *diff.Result) *Failure {
	expected, got := &result.Sides[0], &result.Sides[1]
	if expected.Faulted { // any run-time error would do, so which one is beside the point
		expected.Place = diag.Diagnostic{Source: expected.Place.Source, Span: expected.Place.Span}
	}
	failure := &Failure{
		Reason: Differs, Message: result.Subject, Expected: expected.Did, Got: got.Did,
		Detail: result.Render(g.Style, [2]string{"expected", "got"}),
	}
	switch result.Verdict {
	case diff.StepLimit:
		failure.Reason, failure.Message = Unfinished, "the listing is still running after "+diag.Count(int(got.Steps), "step")
	case diff.Cancelled:
		failure.Reason, failure.Message = Unfinished, fmt.Sprintf("the listing is still running after %s", g.Command.Timeout)
	}
	return failure
}
