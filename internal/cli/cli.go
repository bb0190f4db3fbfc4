// Package cli holds what parlc and parlvm share as commands: exit codes, the
// way errors reach the user, and reading and writing files.
package cli

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"parl/diag"
)

// Version is the release that --version reports.
var Version = "0.1.0"

// Exit is an exit code. As an error, it ends a command that has already said
// all that it has to say.
type Exit int

// The exit codes, on which scripts rely.
const (
	Success     Exit = 0
	Rejected    Exit = 1
	Usage       Exit = 2
	Fault       Exit = 3
	OutOfTime   Exit = 4
	Interrupted Exit = 130
)

func (e Exit) Error() string { return fmt.Sprintf("exit code %d", int(e)) }

// Execute runs a command, shows its error if it has one, and returns the exit code.
func Execute(root *cobra.Command) int {
	root.Version = Version
	root.SilenceErrors, root.SilenceUsage = true, true
	root.SetFlagErrorFunc(func(command *cobra.Command, err error) error {
		return fmt.Errorf("%w (see '%s --help')", err, command.CommandPath())
	})
	return int(Report(root.Name(), root.Execute()))
}

// Report shows an error on standard error and returns the exit code that it
// calls for. Diagnostics reject the program; any other error is about usage or files.
func Report(command string, err error) Exit {
	if err == nil {
		return Success
	}
	if exit, ok := errors.AsType[Exit](err); ok {
		return exit
	}
	if list, ok := errors.AsType[diag.List](err); ok {
		fmt.Fprint(os.Stderr, list.Render(StyleOf(os.Stderr)))
		return Rejected
	}
	fmt.Fprintf(os.Stderr, "%s: error: %s\n", command, diag.Printable(err.Error()))
	return Usage
}

// IsTerminal reports whether a person is at the other end of file.
func IsTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

// StyleOf allows colour on a terminal, unless the user has asked for none.
func StyleOf(file *os.File) diag.Style {
	return diag.Style(IsTerminal(file) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb")
}

// OneFile checks that a command was given exactly one file.
func OneFile(command *cobra.Command, args []string) error {
	if len(args) != 1 {
		return fmt.Errorf("expected one file, got %d (see '%s --help')", len(args), command.CommandPath())
	}
	return nil
}
