// Command parlvm runs PArIR listings and PArL programs, and shows what they draw.
// Its subcommands inspect, debug, compare and grade them.
package main

import (
	"os"

	"github.com/spf13/cobra"

	"parl/internal/cli"
)

// subcommands holds a constructor for each subcommand. Each has a file of its
// own, which adds it here in init.
var subcommands []func() *cobra.Command

func main() {
	root := newRunCommand()
	for _, newCommand := range subcommands {
		root.AddCommand(newCommand())
	}
	os.Exit(cli.Execute(root))
}
