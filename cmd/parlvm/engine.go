package main

import (
	"github.com/spf13/cobra"

	"parl/parir"
	"parl/vm"
)

// engineChoice decides which engine runs a program.
type engineChoice struct{}

// engineFlags gives a command the flags that choose the engine.
func engineFlags(*cobra.Command) *engineChoice { return &engineChoice{} }

// start returns an engine that stands at the start of a program. If the user
// gave a flag that counts steps, stepFlag names it and the engine is a *vm.Machine.
func (c *engineChoice) start(program *parir.Program, options vm.Options, stepFlag string) (vm.Engine, error) {
	return vm.New(program, options), nil
}

// engineName returns the name that --stats reports.
func engineName(engine vm.Engine) string {
	if named, ok := engine.(interface{ Name() string }); ok {
		return named.Name()
	}
	return "interp"
}
