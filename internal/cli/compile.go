package cli

import (
	"github.com/spf13/cobra"

	"parl/compiler"
)

// CompileFlags gives a command the flags that say how to compile.
func CompileFlags(*cobra.Command) *compiler.Options { return &compiler.Options{} }
