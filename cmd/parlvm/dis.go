package main

import (
	"github.com/spf13/cobra"

	"parl/internal/cli"
	"parl/internal/files"
)

func newDisCommand() *cobra.Command {
	command := &cobra.Command{
		Use:               "dis FILE",
		Short:             "Show the bytecode: addresses, constants, jump targets and source lines",
		Example:           "  parlvm dis out.parir\n  parlvm dis prog.parl",
		Args:              cli.OneFile,
		ValidArgsFunction: completePrograms,
	}
	loader := loaderFlags(command)
	command.RunE = func(_ *cobra.Command, args []string) error {
		program, err := loader.File(args[0])
		if err != nil {
			return err
		}
		return files.Write("-", program.Disassemble)
	}
	return command
}
