package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"time"

	"github.com/spf13/cobra"

	"parl/classroom/cases"
	"parl/classroom/diff"
	"parl/internal/cli"
	"parl/internal/files"
	"parl/parir"
	"parl/vm"
)

func newDiffCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "diff A B",
		Short: "Run two programs or listings, and show where they first differ, and why",
		Long: `Run two programs or listings with one seed (1 unless given), and show the first
print, drawing or delay that differs, and the instruction that causes it. Drawings
are compared by their pixels, and a return that leaves the frames unbalanced
counts as a difference.

The exit code is 0 if they agree, 1 if they differ, and 4 if --max-steps or
--timeout ran out first.`,
		Example: `  parlvm diff prog.parl mine.parir
  python3 main.py prog.parl | parlvm diff prog.parl -
  parlvm diff --frames 50 --size 64x48 old.parir new.parir`,
		Args: func(command *cobra.Command, args []string) error {
			if len(args) != 2 {
				return fmt.Errorf("expected two files, got %d (see `%s --help`)", len(args), command.CommandPath())
			}
			if args[0] == "-" && args[1] == "-" {
				return errors.New("only one of the two files can be standard input")
			}
			return nil
		},
		ValidArgsFunction: completePrograms,
	}
	loader, machine := loaderFlags(command), machineFlags(command)
	machine.Seed = cases.Seed
	options := diff.DefaultLimits()
	limitFlag := func(limit *int64, name, usage string) {
		countFlag(command, limit, name, fmt.Sprintf("%s (default %d)", usage, *limit))
	}
	limitFlag(&options.Frames, "frames", "compare an animation up to its `N`th delay")
	limitFlag(&options.Effects, "max-output", "compare up to `N` prints and drawings")
	limitFlag(&options.Steps, "max-steps", "give up after `N` instructions of either program")
	timeout := timeLimitFlag(command, time.Minute, "give up after this `TIME`")

	command.RunE = func(command *cobra.Command, args []string) (err error) {
		var programs [2]*parir.Program
		for i, path := range args {
			if programs[i], err = loader.File(path); err != nil {
				return err
			}
		}
		options.Width, options.Height, options.Seed = machine.Width, machine.Height, machine.Seed
		options.Explain, options.Dialect = true, loader.compile.Dialect
		options.Warn = func(warning *vm.Fault) { fmt.Fprint(os.Stderr, warning.Render(cli.StyleOf(os.Stderr))) }

		interruptible, stop := signal.NotifyContext(command.Context(), cli.Interrupts()...)
		defer stop()
		ctx, cancel := context.WithTimeout(interruptible, *timeout)
		defer cancel()
		result := diff.Compare(ctx, programs[0], programs[1], options)

		summary, exit := summariseDiff(result, options.Steps, *timeout, interruptible.Err() != nil)
		summary += "\n"
		if result.Verdict == diff.BothFaulted || !result.Agreed() {
			summary += result.Render(cli.StyleOf(os.Stdout), [2]string{"A", "B"})
		}
		return finishWith(summary, exit)
	}
	return command
}

// summariseDiff adds to the result's own summary the flag that would take the comparison further.
func summariseDiff(result *diff.Result, steps int64, timeout time.Duration, interrupted bool) (string, cli.Exit) {
	summary := result.Summary()
	switch result.Verdict {
	case diff.Different:
		if max(result.Sides[0].Steps, result.Sides[1].Steps) == steps {
			summary += " (if it is only slow, --max-steps allows more)"
		}
		return summary, cli.Rejected
	case diff.BothEnded, diff.BothFaulted:
		return summary, cli.Success
	case diff.FrameLimit:
		return summary + " (--frames compares more)", cli.Success
	case diff.EffectLimit:
		return summary + " (--max-output compares more)", cli.Success
	case diff.StepLimit:
		return summary + " (--max-steps allows more)", cli.OutOfTime
	}
	if interrupted {
		return "interrupted: no difference so far", cli.Interrupted
	}
	return fmt.Sprintf("undecided: no difference in %s (--timeout allows more)", timeout), cli.OutOfTime
}

// finishWith writes a command's result, and ends it with an exit code.
func finishWith(result string, exit cli.Exit) error { return cmp.Or[error](writeResult(result), exit) }

func writeResult(text string) error {
	return files.Write("-", func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	})
}
