// Command parlvm runs PArIR listings and PArL programs, and shows what they draw.
// Its subcommands inspect, debug, compare and grade them.
package main

import (
	"os"

	"parl/internal/cli"
)

func main() {
	root := newRunCommand()
	root.AddCommand(newCheckCommand(), newDisCommand(), newDebugCommand(), newSlidesCommand())
	root.AddCommand(newDiffCommand(), newFuzzCommand(), newGradeCommand(), newReplCommand())
	os.Exit(cli.Execute(root))
}
