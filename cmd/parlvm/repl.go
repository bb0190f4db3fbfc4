package main

import (
	"github.com/spf13/cobra"

	"parl/classroom/repl"
	"parl/compiler"
	"parl/internal/cli"
	"parl/internal/load"
	"parl/internal/prompt"
)

func newReplCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "repl [FILE]",
		Short: "Run PArL line by line, and see each stage of the compiler",
		Long: "Run PArL line by line. Declarations, functions and the display persist, and a bare\n" +
			"expression shows its value. Type :help for the commands.\n\n" +
			"A FILE that ends in .parl is loaded first. The lines of any other are typed in.",
		Example: "  parlvm repl\n  parlvm repl prog.parl\n  parlvm repl lecture.txt",
		Args:    cobra.MaximumNArgs(1),
	}
	compile, machine := &compiler.Options{}, machineFlags(command)
	cli.DialectFlag(command, compile)
	command.RunE = func(_ *cobra.Command, args []string) error {
		return prompt.Converse(func(p *prompt.Prompt) error {
			options := repl.Options{Dialect: compile.Dialect, Machine: *machine}
			for _, path := range args {
				if load.KindOfName(path) == load.Source {
					options.Load = path
				} else if err := p.Queue(path); err != nil {
					return err
				}
			}
			return repl.Run(p, options)
		})
	}
	return command
}
