package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"parl/classroom/repl"
	"parl/compiler"
	"parl/internal/cli"
	"parl/internal/prompt"
)

func newReplCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "repl",
		Short: "Run PArL line by line, and see each stage of the compiler",
		Long: "Run PArL line by line. Declarations, functions and the display persist, and a bare\n" +
			"expression shows its value. Type :help for the commands. Lines may also come from a pipe.",
		Example: "  parlvm repl\n  echo ':trace (3.0 + 2.0) - 7.0 * 2.0' | parlvm repl",
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) > 0 {
				return fmt.Errorf("the REPL takes no file; to type in its lines, use: parlvm repl < %s", args[0])
			}
			return nil
		},
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	compile, machine := &compiler.Options{}, machineFlags(command)
	cli.DialectFlag(command, compile)
	command.RunE = func(*cobra.Command, []string) error {
		return prompt.Converse(func(p *prompt.Prompt) error { return repl.Run(p, compile.Dialect, *machine) })
	}
	return command
}
