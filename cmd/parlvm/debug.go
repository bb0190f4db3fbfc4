package main

import (
	"errors"

	"github.com/spf13/cobra"

	"parl/classroom/debugger/shell"
	"parl/internal/cli"
	"parl/internal/prompt"
)

func newDebugCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "debug FILE",
		Short: "Step through a listing or a program, forwards and backwards",
		Long: "Step through a listing or a program, forwards and backwards, with gdb's commands.\n" +
			"Type `help` to see them. They may also come from a file or a pipe.",
		Example:           "  parlvm debug out.parir\n  parlvm debug --seed 1 prog.parl --commands steps.txt",
		Args:              cli.OneFile,
		ValidArgsFunction: completePrograms,
	}
	loader, options := loaderFlags(command), machineFlags(command)
	commands := command.Flags().StringP("commands", "x", "", "first carry out the commands in `FILE`")
	command.RunE = func(_ *cobra.Command, args []string) error {
		if args[0] == "-" {
			return errors.New("commands come from standard input, so the program has to be in a file")
		}
		program, err := loader.File(args[0])
		if err != nil {
			return err
		}
		return prompt.Converse(func(p *prompt.Prompt) error {
			if err := p.Queue(*commands); err != nil {
				return err
			}
			return shell.Run(p, program, *options)
		})
	}
	return command
}
