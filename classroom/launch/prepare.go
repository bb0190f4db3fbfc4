package launch

import (
	"cmp"
	"context"
	"math"
	"regexp"
	"slices"
	"strings"
	"time"

	"parl/diag"
	"parl/parir"
)

const (
	// tinyProgram is the first that a compiler gets. It has a line end at each end, and one within.
	tinyProgram = "\n__print 7;\n__print 8;\n"
	// silentProgram is for a compiler that cannot print.
	silentProgram = "\nlet x: int = 7;\nlet y: int = 8;\n"
	// nonsense is a program that no compiler should accept.
	nonsense = "let let ) = ; $"
)

var lineBreak = regexp.MustCompile(`\s*\n\s*`)

// layouts are the ways to hand a program over, for compilers that stumble on line ends.
var layouts = []func(string) string{asWritten, strings.TrimSpace, onOneLine}

func asWritten(program string) string { return program }
func onOneLine(program string) string {
	return lineBreak.ReplaceAllString(strings.TrimSpace(program), " ")
}

// Trial says what Prepare should expect of a compiler.
type Trial struct {
	// FrontEnd allows it to accept a program without writing a listing.
	FrontEnd bool
	// Program is tried if it takes none of the usual ones, as with a variant of the language.
	Program string
}

// Prepare tries a compiler on a tiny program, and returns it adapted to its habits.
// The error is an *Unusable if the compiler runs, but there is no point in giving it more.
func Prepare(ctx context.Context, compiler Compiler, trial Trial) (Compiler, error) {
	started := time.Now()
	var refusal *Result
	for _, program := range []string{tinyProgram, silentProgram, trial.Program} {
		if program == "" || refusal != nil && refusal.Ending == TimedOut {
			break
		}
		best, result, err := bestLayout(ctx, compiler, program, trial.FrontEnd)
		if err != nil {
			return nil, err
		}
		if best != nil {
			return best, best.checkThatItReads(ctx, result)
		}
		refusal = cmp.Or(refusal, result)
	}
	return nil, explainFailure(compiler, refusal, started)
}

// bestLayout adapts to the first layout that gives the fewest signs of trouble, and returns the result of that one.
// If the compiler takes the program in no layout, there is only a result.
func bestLayout(ctx context.Context, compiler Compiler, program string, frontEnd bool) (*adapted, *Result, error) {
	var best *adapted
	var chosen *Result
	fewest := math.MaxInt
	for _, layout := range layouts {
		source := diag.NewSource("tiny.parl", layout(program))
		result, err := compiler.Compile(ctx, source)
		if err != nil {
			return nil, nil, err
		}
		a := &adapted{compiler: compiler, layout: layout, usualComplaints: complaintsIn(result.Output, source)}
		troubles := 0
		switch {
		case frontEnd && result.noListing:
			a.frontEnd, troubles = true, len(a.usualComplaints)
		case result.Ending != Accepted:
			if best == nil && (chosen == nil || result.noListing) {
				chosen = result
			}
			continue
		case program == tinyProgram && !printsTwice(result.Listing):
			troubles = 1
		}
		if troubles < fewest {
			best, chosen, fewest = a, result, troubles
		}
		if troubles == 0 {
			break
		}
	}
	return best, chosen, nil
}

// printsTwice shows whether a compiler has read all of the tiny program, or stopped in silence at a line end.
func printsTwice(text *diag.Source) bool {
	listing, err := parir.PArIR.Read(text)
	if err != nil {
		return false
	}
	return len(slices.DeleteFunc(listing.Code, func(in parir.Instruction) bool { return in.Op != parir.Print })) >= 2
}

// adapted is a compiler whose habits are known.
type adapted struct {
	compiler        Compiler
	layout          func(string) string
	frontEnd        bool     // it writes no listings
	usualComplaints []string // what it prints about a valid program, such as "No errors"
}

func (a *adapted) Compile(ctx context.Context, program *diag.Source) (*Result, error) {
	program = diag.NewSource(program.Name, a.layout(program.Text))
	result, err := a.compiler.Compile(ctx, program)
	if err != nil {
		return nil, err
	}
	result.program, result.usualComplaints = program, a.usualComplaints
	switch {
	case !a.frontEnd || !result.noListing:
		return result, nil
	case len(result.Complaints()) > 0:
		return &Result{Ending: Rejected, Why: "reports an error", Output: result.Output}, nil
	}
	return &Result{Ending: Accepted, Output: result.Output}, nil
}

// checkThatItReads finds out a compiler that gives one answer to everything, and so would earn marks for nothing.
func (a *adapted) checkThatItReads(ctx context.Context, tiny *Result) error {
	result, err := a.Compile(ctx, diag.NewSource("nonsense.parl", nonsense))
	switch {
	case err != nil || result.Ending != Accepted:
		return err
	case a.frontEnd:
		return &Unusable{
			Problem: "the compiler answers `" + nonsense + "` as it does a valid program",
			Result:  result,
			Advice:  []string{"a front end rejects a program by an exit code other than 0, or by a line with `error`"},
		}
	case result.Listing.Text == tiny.Listing.Text:
		return &Unusable{
			Problem: "the compiler writes the same listing whatever the program",
			Result:  result,
			Advice:  inputAdvice(a.compiler),
		}
	}
	return nil
}
