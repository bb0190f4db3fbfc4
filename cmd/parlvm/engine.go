package main

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"parl/parir"
	"parl/vm"
	"parl/vm/native"
)

var engineNames = []string{"auto", "interp", "native"}

// engineChoice decides which engine runs a program.
type engineChoice struct{ name string }

// engineFlags gives a command the flags that choose the engine.
func engineFlags(command *cobra.Command) *engineChoice {
	choice, names := &engineChoice{}, strings.Join(engineNames, ", ")
	command.Flags().Func("engine", "run on engine `NAME`: "+names+" (default auto)", func(name string) error {
		if !slices.Contains(engineNames, name) {
			return fmt.Errorf("choose from %s", names)
		}
		choice.name = name
		return nil
	})
	_ = command.RegisterFlagCompletionFunc("engine", cobra.FixedCompletions(engineNames, cobra.ShellCompDirectiveNoFileComp))
	return choice
}

// start returns an engine that stands at the start of a program. If the user
// gave a flag that counts steps, stepFlag names it and the engine is a *vm.Machine.
func (c *engineChoice) start(ctx context.Context, program *parir.Program, options vm.Options, stepFlag string) (vm.Engine, error) {
	switch {
	case c.name == "native" && stepFlag != "":
		return nil, fmt.Errorf("the native engine does not count steps, so it cannot take %s", stepFlag)
	case c.name == "native":
		return startNative(ctx, program, options)
	case c.name == "interp", stepFlag != "":
		return vm.New(program, options), nil
	}
	return native.Auto(program, options), nil
}

// startNative waits for the compiler, which takes seconds on a huge program and
// cannot be interrupted. If the run is called off first, any engine can say so.
func startNative(ctx context.Context, program *parir.Program, options vm.Options) (vm.Engine, error) {
	var engine *native.Engine
	done := make(chan error, 1)
	go func() {
		var err error
		engine, err = native.New(program, options)
		done <- err
	}()
	select {
	case err := <-done:
		if err != nil {
			return nil, fmt.Errorf("the native engine cannot take this program: %w", err)
		}
		return engine, nil
	case <-ctx.Done():
		go func() {
			if <-done == nil {
				engine.Close()
			}
		}()
		return vm.New(program, options), nil
	}
}

// engineName returns the name that --stats reports.
func engineName(engine vm.Engine) string {
	if changing, ok := engine.(*native.Engine); ok {
		return changing.Name()
	}
	return "interp"
}
