package main

import (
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
	"parl/diag"
	"parl/internal/cli"
	"parl/internal/files"
	"parl/parir"
	"parl/vm"
)

func newDiffCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "diff A B",
		Short: "Run two programs or listings, and show the first print, drawing or delay that differs",
		Long: `Run two programs or listings with one seed (1 unless given), and show the first
print, drawing or delay that differs. Drawings are compared by their pixels, and
a return that leaves the frames unbalanced counts as a difference.

The exit code is 0 if they agree, 1 if they differ, and 4 if --max-steps or
--timeout ran out first.`,
		Example: "  parlvm diff prog.parl mine.parir\n  python3 main.py prog.parl | parlvm diff prog.parl -\n  parlvm diff --frames 50 --size 64x48 old.parir new.parir",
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
	options := diff.Options{Frames: 1000, Effects: 5_000_000, Steps: 1_000_000_000}
	countFlag(command, &options.Frames, "frames", fmt.Sprintf("compare an animation up to its `N`th delay (default %d)", options.Frames))
	countFlag(command, &options.Effects, "max-output", fmt.Sprintf("compare up to `N` prints and drawings (default %d)", options.Effects))
	countFlag(command, &options.Steps, "max-steps", fmt.Sprintf("give up after `N` instructions of either program (default %d)", options.Steps))
	timeout := timeLimitFlag(command, time.Minute, "give up after this `TIME`")

	command.RunE = func(command *cobra.Command, args []string) (err error) {
		var programs [2]*parir.Program
		for i, path := range args {
			if programs[i], err = loader.File(path); err != nil {
				return err
			}
		}
		sized := machine.SizedFor(programs[:]...)
		options.Width, options.Height, options.Seed = sized.Width, sized.Height, sized.Seed
		options.Warn = func(warning *vm.Fault) { fmt.Fprint(os.Stderr, warning.Render(cli.StyleOf(os.Stderr))) }

		interruptible, stop := signal.NotifyContext(command.Context(), cli.Interrupts()...)
		defer stop()
		ctx, cancel := context.WithTimeout(interruptible, *timeout)
		defer cancel()
		result := diff.Compare(ctx, programs[0], programs[1], options)

		summary, exit := summariseDiff(result, options, *timeout, interruptible.Err() != nil)
		if result.Verdict == diff.BothFaulted || !result.Agreed() {
			summary += result.Render(cli.StyleOf(os.Stdout), [2]string{"A", "B"})
		}
		return finishWith(summary, exit)
	}
	return command
}

func summariseDiff(result *diff.Result, options diff.Options, timeout time.Duration, interrupted bool) (string, cli.Exit) {
	a := result.Sides[0]
	seen := fmt.Sprintf("%s, %s and %s", diag.Count(int(a.Prints), "print"), diag.Count(int(a.Drawings), "drawing"), diag.Count(int(a.Delays), "delay"))
	switch result.Verdict {
	case diff.Different:
		if max(a.Steps, result.Sides[1].Steps) == options.Steps {
			return result.Subject + " (if it is only slow, --max-steps allows more)\n", cli.Rejected
		}
		return result.Subject + "\n", cli.Rejected
	case diff.BothEnded:
		return fmt.Sprintf("no difference in %s\n", seen), cli.Success
	case diff.BothFaulted:
		return fmt.Sprintf("no difference in %s, and both stop with the same run-time error\n", seen), cli.Success
	case diff.FrameLimit:
		return fmt.Sprintf("no difference in the first %s (--frames compares more)\n", diag.Count(int(options.Frames), "frame")), cli.Success
	case diff.EffectLimit:
		return fmt.Sprintf("no difference in the first %d prints and drawings (--max-output compares more)\n", options.Effects), cli.Success
	case diff.StepLimit:
		return fmt.Sprintf("undecided: no difference in %s (--max-steps allows more)\n", diag.Count(int(options.Steps), "step")), cli.OutOfTime
	}
	if interrupted {
		return "interrupted: no difference so far\n", cli.Interrupted
	}
	return fmt.Sprintf("undecided: no difference in %s (--timeout allows more)\n", timeout), cli.OutOfTime
}

// finishWith writes a command's result, and ends it with an exit code.
func finishWith(result string, exit cli.Exit) error {
	err := files.Write("-", func(w io.Writer) error {
		_, err := io.WriteString(w, result)
		return err
	})
	if err != nil {
		return err
	}
	return exit
}
