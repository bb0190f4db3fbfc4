package main

import (
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"

	"github.com/spf13/cobra"

	"parl/internal/run"
	"parl/vm"
)

// A traced run comes up for air after this much text.
const traceTextPerRun = 1 << 14

// traceFlag gives a run --trace.
func traceFlag(command *cobra.Command, settings *run.Settings) {
	const usage = "show each instruction and the operand stack after it, in a `STYLE`: text or json"
	command.Flags().Func("trace", usage, func(style string) error {
		if style != "text" && style != "json" {
			return errors.New("expected text or json")
		}
		settings.Trace = func(machine *vm.Machine, out io.Writer) vm.Engine {
			return &tracer{Machine: machine, out: out, json: style == "json"}
		}
		return nil
	})
	command.Flags().Lookup("trace").NoOptDefVal = "text"
}

// tracer is an engine that writes a line after each instruction.
type tracer struct {
	*vm.Machine
	out  io.Writer
	json bool
	text []byte
}

// Run implements vm.Engine.
func (t *tracer) Run(steps int64) (result vm.Result) {
	for written := 0; steps > 0 && written < traceTextPerRun && result.State == vm.Running; steps-- {
		address := t.PC()
		result = t.Machine.Run(1)
		if result.Fault != nil || address >= len(t.Program().Code) {
			break
		}
		if t.json {
			t.text = t.appendJSON(t.text[:0], address)
		} else {
			t.text = fmt.Appendf(t.text[:0], "%6d  line %-5d %-18s %s\n", address, t.line(address), t.Program().Instruction(address), vm.FormatValues(t.Stack()))
		}
		_, _ = t.out.Write(t.text) // the run ends by itself if this fails
		written += len(t.text)
		if !t.Drawn().Empty() {
			break // one instruction can fill millions of cells
		}
	}
	return result
}

// line returns the line, in the file that was loaded, of the instruction at an address.
func (t *tracer) line(address int) int32 {
	if program := t.Program(); program.Text != nil {
		return program.Lines[address]
	}
	return t.Program().Marks[address].Place.Line
}

func (t *tracer) appendJSON(text []byte, address int) []byte {
	// An instruction is printable ASCII, which Go and JSON quote alike.
	text = fmt.Appendf(text, `{"step":%d,"address":%d,"line":%d,"instruction":%q,"stack":[`,
		t.Steps(), address, t.line(address), t.Program().Instruction(address))
	for i, value := range t.Stack() {
		if i > 0 {
			text = append(text, ',')
		}
		if math.IsNaN(value) || math.IsInf(value, 0) {
			text = strconv.AppendQuote(text, vm.FormatNumber(value)) // JSON has no such numbers
		} else {
			text = vm.AppendNumber(text, value)
		}
	}
	return append(text, "]}\n"...)
}
