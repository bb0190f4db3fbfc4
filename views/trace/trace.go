// Package trace writes what the machine does, an instruction at a time.
package trace

import (
	"io"

	"parl/classroom/debugger"
	"parl/vm"
)

// Options says what a trace shows beside each instruction and the operand stack after it.
type Options struct {
	JSON   bool // an object to a line, in place of text
	Source bool // the line of PArL
	Frames bool
}

const (
	textPerRun  = 1 << 14 // Run returns after this many bytes, so that its caller can pause or stop
	longestList = 16      // of frames, and of the slots or variables in one
)

// tracer is a machine that writes after each instruction.
type tracer struct {
	*vm.Machine
	Options
	out  io.Writer
	view func(limit int) debugger.View
	text []byte

	// The text shows these only when they change.
	lastSourceLine int32
	lastFrames     string
}

// New returns an engine that runs a machine and traces it.
func New(machine *vm.Machine, out io.Writer, options Options) vm.Engine {
	t := &tracer{Machine: machine, Options: options, out: out}
	if options.Frames {
		t.view = debugger.Viewer(machine)
		t.lastFrames = describeFrames(t.view(longestList))
	}
	return t
}

// Run implements vm.Engine.
func (t *tracer) Run(steps int64) (result vm.Result) {
	for written := 0; steps > 0 && written < textPerRun && result.State == vm.Running; steps-- {
		address := t.PC()
		if !t.JSON {
			t.write(t.appendSourceLine(t.text[:0], address)) // before anything that the instruction prints
		}
		result = t.Machine.Run(1)
		if result.Fault != nil || address >= len(t.Program().Code) {
			break
		}
		if t.JSON {
			t.text = t.appendJSON(t.text[:0], address)
		} else {
			t.text = t.appendText(t.text[:0], address)
		}
		t.write(t.text)
		written += len(t.text)
		if !t.Drawn().Empty() {
			break // one instruction can fill millions of cells
		}
	}
	return result
}

func (t *tracer) write(text []byte) {
	if len(text) > 0 {
		_, _ = t.out.Write(text) // the run ends by itself if this fails
	}
}

// line returns the line of an instruction in the file that was loaded, or 0 if the compiler added it.
func (t *tracer) line(address int) int32 {
	if t.Program().Text != nil {
		return debugger.ListingLine(t.Program(), address)
	}
	return debugger.SourceLine(t.Program(), address)
}
