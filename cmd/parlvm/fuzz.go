package main

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"runtime"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"parl/classroom/fuzz"
	"parl/classroom/keep"
	"parl/classroom/launch"
	"parl/diag"
	"parl/internal/cli"
)

// fuzzing holds the flags of parlvm fuzz.
type fuzzing struct {
	*launcher
	seed           uint64
	time           time.Duration
	programs, jobs int64
	keep           string
}

func newFuzzCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "fuzz [flags] -- COMMAND...",
		Short: "Find a compiler's bugs with made-up programs, and shrink each to a few lines",
		Long: `Find out which features a compiler lacks, and then give it made-up programs that
use the rest. Each bug is shown once, with a tiny program and its cause.

` + launchHelp + `

The exit code is 1 if a bug was found, and 0 if not.`,
		Example: "  parlvm fuzz -- python3 main.py :in :out\n  parlvm fuzz --time 2m --keep bugs -- ./compiler :in",
	}
	f := &fuzzing{launcher: launchFlags(command), jobs: int64(runtime.GOMAXPROCS(0))}
	flags := command.Flags()
	flags.Uint64Var(&f.seed, "seed", 0, "make the same programs as another run with seed `N` (default: a random one)")
	flags.DurationVar(&f.time, "time", 30*time.Second, "look for bugs for this `TIME`")
	countFlag(command, &f.programs, "programs", "stop after `N` programs, however long they take")
	countFlag(command, &f.jobs, "jobs", "run `N` compilers at once (default: one for each processor)")
	flags.StringVar(&f.keep, "keep", "", "save each bug in folder `DIR`, as a case for parlvm grade --suite")
	_ = command.MarkFlagDirname("keep")
	command.RunE = f.run
	return command
}

func (f *fuzzing) run(command *cobra.Command, args []string) error {
	flags := command.Flags()
	if f.time <= 0 {
		return errors.New("--time must be more than 0")
	}
	if flags.Changed("programs") && !flags.Changed("time") {
		f.time = 0
	}
	if !flags.Changed("seed") {
		f.seed = rand.Uint64N(1_000_000)
	}
	if f.inFile != "" || f.outFile != "" {
		f.jobs = 1 // The runs would only wait for one another.
	}
	asItComes, err := f.compiler(command, args)
	if err != nil {
		return err
	}
	defer asItComes.Close()
	ctx, stop := untilInterrupted(command)
	defer stop()
	compiler, err := launch.Prepare(ctx, asItComes, launch.Trial{})
	if ctx.Err() != nil {
		return cli.Interrupted
	} else if err != nil {
		return err
	}

	fmt.Fprintf(os.Stderr, "fuzzing with --seed %d\n", f.seed)
	report := newFuzzReport(f.keep)
	tally, err := fuzz.Fuzzer{
		Compiler: compiler, Seed: f.seed, Time: f.time, Programs: int(min(f.programs, math.MaxInt32)),
		Jobs: int(min(f.jobs, math.MaxInt32)), Style: cli.StyleOf(os.Stdout),
		Probed: report.lacks, Found: report.bug, Progress: report.progress,
	}.Run(ctx)
	report.clearProgress()

	summary, exit := "no bugs found", cli.Success
	if tally.Bugs > 0 {
		summary, exit = diag.Count(tally.Bugs, "bug")+" found", cli.Rejected
	}
	summary += " in " + diag.Count(tally.Programs, "program")
	switch {
	case ctx.Err() != nil:
		summary, exit = "interrupted: "+summary, cli.Interrupted
	case errors.Is(err, fuzz.ErrTooLittle):
		summary += "; " + err.Error()
	case err != nil:
		return err
	}
	return finishWith(summary+"\n", exit)
}

// fuzzReport shows the findings as they come, with the progress beneath them.
type fuzzReport struct {
	folder       *keep.Folder // nil without --keep
	isTerminal   bool
	lastProgress time.Time
	shown        int // the width of the progress line that is on the terminal
}

func newFuzzReport(folder string) *fuzzReport {
	r := &fuzzReport{isTerminal: cli.IsTerminal(os.Stderr), lastProgress: time.Now()}
	if folder != "" {
		r.folder = keep.Open(folder)
	}
	return r
}

// progress keeps one line up to date on a terminal, and elsewhere writes a line now and then.
func (r *fuzzReport) progress(tally fuzz.Tally) {
	line := fmt.Sprintf("%s, %s of the compiler, %s",
		diag.Count(tally.Programs, "program"), diag.Count(tally.Runs, "run"), diag.Count(tally.Bugs, "bug"))
	if tally.Shrinking {
		line += "; shrinking a failure"
	}
	switch since := time.Since(r.lastProgress); {
	case r.isTerminal && since > 100*time.Millisecond:
		fmt.Fprintf(os.Stderr, "\r%-*s", r.shown, line)
		r.shown, r.lastProgress = max(r.shown, len(line)), time.Now()
	case since > 10*time.Second:
		fmt.Fprintln(os.Stderr, line)
		r.lastProgress = time.Now()
	}
}

func (r *fuzzReport) clearProgress() {
	if r.shown > 0 {
		fmt.Fprintf(os.Stderr, "\r%*s\r", r.shown, "")
		r.shown = 0
	}
}

func (r *fuzzReport) write(text string) error {
	r.clearProgress()
	return writeResult(text)
}

func (r *fuzzReport) lacks(lacks []fuzz.Lack) error {
	if len(lacks) == 0 {
		return nil
	}
	text := "the programs keep clear of what the compiler lacks:\n"
	for _, lack := range lacks {
		text += fmt.Sprintf("  %s: %s `%s`\n", lack.Feature, lack.Why, lack.Sample)
	}
	return r.write(text + "\n")
}

func (r *fuzzReport) bug(bug *fuzz.Bug) error {
	text := fmt.Sprintf("%s: %s\n\n%s\n%s", bug.Name, bug.Title, indented(bug.Program), indented(bug.Explanation))
	if r.folder != nil {
		for _, file := range bug.Files() {
			path, err := r.folder.Save(file.Name, file.Text)
			if err != nil {
				return errors.Join(r.write(text), err)
			}
			text += "    saved " + diag.Printable(path) + "\n"
		}
	}
	return r.write(text + "\n")
}

func indented(text string) (shifted string) {
	for line := range strings.Lines(text) {
		shifted += "    " + line
	}
	return shifted
}
