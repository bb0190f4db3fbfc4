package main

import (
	"os"

	"github.com/spf13/cobra"

	"parl/editors/lsp"
	"parl/internal/cli"
	"parl/internal/load"
)

func newLSPCommand() *cobra.Command {
	var options load.Options
	command := &cobra.Command{
		Use:   "lsp",
		Short: "Serve an editor, by the Language Server Protocol on standard input and output",
		Args:  cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			return lsp.Serve(command.Context(), os.Stdin, os.Stdout, options)
		},
	}
	cli.DialectFlag(command, &options.Compile)
	cli.WarningsFlag(command, &options.Compile)
	return command
}
