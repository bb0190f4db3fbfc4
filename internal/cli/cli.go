// Package cli holds what parlc and parlvm share as commands: exit codes, and the
// way errors reach the user.
package cli

import (
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"parl/diag"
)

// Version is the release that --version reports.
var Version = "0.2.0"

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
		return fmt.Errorf("%w (see `%s --help`)", err, command.CommandPath())
	})
	defer prepareConsole()()
	root.SetArgs(arguments())
	return int(Report(root.Name(), root.Execute()))
}

// Report shows an error on standard error and returns the exit code that it calls for.
func Report(command string, err error) Exit {
	if message := Explain(command, err, StyleOf(os.Stderr)); message != "" {
		fmt.Fprint(os.Stderr, message)
	}
	return ExitOf(err)
}

// Explain returns the lines that tell the user about an error. An Exit has none.
func Explain(command string, err error, style diag.Style) string {
	if _, said := errors.AsType[Exit](err); said || err == nil {
		return ""
	}
	if list, ok := errors.AsType[diag.List](err); ok {
		return list.Render(style)
	}
	return fmt.Sprintf("%s: error: %s\n", command, diag.Printable(err.Error()))
}

// ExitOf returns the exit code for an error. Diagnostics reject the program;
// any other error is about usage or files.
func ExitOf(err error) Exit {
	if exit, ok := errors.AsType[Exit](err); ok || err == nil {
		return exit
	}
	if _, ok := errors.AsType[diag.List](err); ok {
		return Rejected
	}
	return Usage
}

// Interrupts returns the signals that ask a command to stop: Ctrl-C, kill, and
// the closing of its terminal unless it runs under nohup.
func Interrupts() []os.Signal {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !hangUpIgnored {
		signals = append(signals, syscall.SIGHUP)
	}
	return signals
}

var hangUpIgnored = signal.Ignored(syscall.SIGHUP)

// OneFile checks that a command was given exactly one file.
func OneFile(command *cobra.Command, args []string) error {
	if len(args) != 1 {
		return fmt.Errorf("expected one file, got %d (see `%s --help`)", len(args), command.CommandPath())
	}
	return nil
}
