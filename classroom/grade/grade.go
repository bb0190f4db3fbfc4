// Package grade marks a PArL compiler by what its listings do.
//
// For each case of a suite the compiler gets a program, and its listing is compared with a
// reference by package diff, so neither its choice of instructions nor the words of its messages count.
// The built-in suite is the folder suite, with a folder for each topic.
package grade

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"parl/classroom/keep"
	"parl/classroom/launch"
	"parl/diag"
)

// Grader runs a compiler over cases.
type Grader struct {
	Compiler launch.Compiler
	FrontEnd bool          // judge only accepting and rejecting
	Jobs     int           // cases at once
	Timeout  time.Duration // of one run of a listing
	Keep     *keep.Folder  // for the programs and listings, unless it is nil
	Evidence bool          // give each failure all that a page shows of it
	Style    diag.Style    // of a failure's detail
	// Reproduce, unless it is nil, returns the command that grades one case again.
	Reproduce func(c *Case, frontEnd bool) string
	// Progress, unless it is nil, hears of each case as it finishes, one at a time.
	Progress func(Outcome)
}

// Run grades the cases. If the compiler fails on a first, tiny program, they all fail and the report says why.
// An error means that the grading itself could not go on.
func (g Grader) Run(ctx context.Context, selected []*Case) (*Report, error) {
	trial := launch.Trial{FrontEnd: g.FrontEnd, Program: shortestValid(selected)}
	compiler, err := launch.Prepare(ctx, g.Compiler, trial)
	if unusable, is := errors.AsType[*launch.Unusable](err); is {
		report := FailAll(selected, reasonFor(unusable.Result), unusable.Error())
		report.mayBeFrontEnd = unusable.MayBeFrontEnd()
		return report, nil
	} else if err != nil {
		return nil, err
	}
	g.Compiler = compiler

	outcomes := make([]Outcome, len(selected))
	var progress sync.Mutex
	jobs, ctx := errgroup.WithContext(ctx)
	jobs.SetLimit(max(1, g.Jobs))
	gaps := newGaps(ctx, g)
	for i, c := range selected {
		jobs.Go(func() (err error) {
			if outcomes[i], err = g.grade(ctx, c, gaps); err == nil && g.Progress != nil {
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
	report := NewReport(outcomes)
	report.FrontEnd = g.FrontEnd
	return report, nil
}

// shortestValid returns a program of the marker's own, which may be in a variant of the language.
func shortestValid(selected []*Case) string {
	var programs []string
	for _, c := range selected {
		if c.isFile {
			programs = append(programs, cmp.Or(c.twin, c).Program)
		}
	}
	if len(programs) == 0 {
		return ""
	}
	return slices.MinFunc(programs, func(a, b string) int { return len(a) - len(b) })
}

// grade judges a case in the spelling that suits the compiler, and says why it failed.
func (g Grader) grade(ctx context.Context, c *Case, gaps *gaps) (Outcome, error) {
	outcome := outcomeOf(c)
	v, err := gaps.judgeAround(g, c)
	if err != nil {
		return outcome, err
	}
	outcome.Passed, outcome.Failure, outcome.Avoided = v.failure == nil, v.failure, v.avoided
	if found := slices.Concat(v.findings.Bugs, v.findings.Warnings); len(found) > 0 {
		outcome.Check = &Finding{Message: found[0].Message, Detail: found[0].Render(g.Style)}
	}
	if v.failure != nil {
		v.failure.Cause = gaps.causeOf(c, v)
		if g.Reproduce != nil {
			v.failure.Reproduce = g.Reproduce(c, g.FrontEnd)
		}
	}
	if g.Evidence && (v.failure != nil || outcome.Check != nil) {
		outcome.Evidence = v.evidence()
	}
	// Whatever was judged after an interruption may have been cut short.
	return outcome, ctx.Err()
}
