package main

import (
	"errors"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"parl/internal/run"
	"parl/views/trace"
	"parl/vm"
)

// traceFlag gives a run --trace.
func traceFlag(command *cobra.Command, settings *run.Settings) {
	const usage = "show each instruction and the stack after it; a `LIST` may add source, frames and json"
	var options trace.Options
	command.Flags().Func("trace", usage, func(list string) error {
		for word := range strings.SplitSeq(list, ",") {
			switch word {
			case "text", "json":
				options.JSON = word == "json"
			case "source":
				options.Source = true
			case "frames":
				options.Frames = true
			default:
				return errors.New("expected text, json, source or frames, with commas between them")
			}
		}
		settings.Trace = func(machine *vm.Machine, out io.Writer) vm.Engine { return trace.New(machine, out, options) }
		return nil
	})
	command.Flags().Lookup("trace").NoOptDefVal = "text"
}
