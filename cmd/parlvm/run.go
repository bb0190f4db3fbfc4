package main

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"parl/internal/cli"
	"parl/internal/load"
	"parl/vm"
)

type printer struct{}

func (printer) Print(value float64)    { fmt.Println(vm.FormatNumber(value)) }
func (printer) Warn(warning *vm.Fault) { fmt.Fprint(os.Stderr, warning.Render(cli.StyleOf(os.Stderr))) }

func newRunCommand() *cobra.Command {
	command := &cobra.Command{Use: "parlvm FILE", Short: "Run a PArIR listing or a PArL program", Args: cli.OneFile}
	loader, options, engines := load.Flags(command), machineFlags(command), engineFlags(command)
	command.Flags().Bool("headless", false, "open no window, and let delays take no time")
	strict := command.Flags().Bool("strict", false, "make warnings faults")
	command.RunE = func(_ *cobra.Command, args []string) error {
		program, err := loader.File(args[0])
		if err != nil {
			return err
		}
		if options.Output = (printer{}); *strict {
			options.Strict = vm.AnySloppiness
		}
		engine, err := engines.start(program, *options, "")
		if err != nil {
			return err
		}
		defer engine.Close()
		result := vm.Result{}
		for !result.Ended() {
			result = engine.Run(1 << 20)
		}
		if result.Fault != nil {
			printer{}.Warn(result.Fault)
			return cli.Fault
		}
		return nil
	}
	return command
}
