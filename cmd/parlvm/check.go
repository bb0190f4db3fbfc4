package main

import (
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"parl/diag"
	"parl/internal/cli"
	"parl/internal/files"
	"parl/vm/flow"
)

func newCheckCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "check FILE",
		Short: "Find a listing's bugs without running it",
		Long: "Follow every path through a listing, and report the first cause of each bug:\n" +
			"a #PC offset that is off, a stack or frames that differ between paths, a slot\n" +
			"outside its frame or never stored, a ret with scopes open, a missing ret.\n" +
			"Habits that work on the course's simulator are warnings, and leave the exit code 0.",
		Example:           "  parlvm check out.parir\n  parlvm check --format pixir old.txt",
		Args:              cli.OneFile,
		ValidArgsFunction: completePrograms,
	}
	loader := loaderFlags(command)
	command.RunE = func(_ *cobra.Command, args []string) error {
		program, err := loader.File(args[0])
		if err != nil {
			return err
		}
		verdict := flow.Check(program)
		if len(verdict.Bugs) > 0 {
			return verdict.All()
		}
		fmt.Fprint(os.Stderr, verdict.All().Render(cli.StyleOf(os.Stderr)))
		return files.Write("-", func(w io.Writer) error {
			_, err := fmt.Fprintf(w, "%s: %s\n", diag.Printable(program.Origin().Name), verdict.Summary())
			return err
		})
	}
	return command
}
