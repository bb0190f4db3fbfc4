package vm

import (
	"fmt"
	"strings"

	"parl/diag"
	"parl/parir"
)

// Fault is a run-time error or a warning.
type Fault struct {
	*diag.Diagnostic
	Address  int
	Sloppy   Sloppiness // its kind, if it is about sloppy code
	InSource bool       // it speaks of the source alone, and not of the machine's state

	blamesProgram bool // a PArL program can do this wrong
}

// How much of the machine's state a fault shows.
const (
	valuesShown = 12
	framesShown = 6
)

// Diagnose returns the fault with which an instruction refuses its top two operands (top last),
// if a PArL program could be to blame. It lets another engine report those in the interpreter's
// own words. The fault does not show the state of the machine, even if it is not InSource.
func Diagnose(program *parir.Program, at Location, operands []float64) *Fault {
	m := Restore(program, Options{Width: 1, Height: 1}, Snapshot{Location: at, Stack: operands})
	m.isSketch = true
	if fault := m.Run(1).Fault; fault != nil && fault.blamesProgram {
		return fault
	}
	return nil
}

// programErrorf stops the run for something that a PArL program can do wrong.
func (m *Machine) programErrorf(format string, args ...any) { m.throw(m.fault(true, format, args...)) }

// faultf stops the run for something that only a faulty listing can do.
func (m *Machine) faultf(format string, args ...any) { m.throw(m.fault(false, format, args...)) }

// throw unwinds to run, so that no instruction has to pass errors along.
func (m *Machine) throw(fault *Fault) { panic(fault) }

// fault speaks of the source if the source is to blame and is known. Otherwise
// it speaks of the listing, and shows the state of the machine.
func (m *Machine) fault(blamesProgram bool, format string, args ...any) *Fault {
	_, marked := m.program.SourceSpan(m.pc)
	inSource := marked && blamesProgram
	d := m.Location().describe(m.program, inSource, fmt.Sprintf(format, args...))
	if !inSource && !m.isSketch {
		d.Notef("operand stack, top last: %s", FormatValues(m.stack[:m.depth]))
		d.Notef("frames, by level:%s", m.describeFrames())
	}
	return &Fault{Diagnostic: d, Address: m.pc, InSource: inSource, blamesProgram: blamesProgram}
}

func (m *Machine) describeFrames() string {
	if m.FrameCount() == 0 {
		return " none"
	}
	var text strings.Builder
	for level := range min(m.FrameCount(), framesShown) {
		fmt.Fprintf(&text, "\n%d: %s", level, FormatValues(m.Frame(m.FrameCount()-1-level)))
	}
	if more := m.FrameCount() - framesShown; more > 0 {
		fmt.Fprintf(&text, "\nand %d more", more)
	}
	return text.String()
}

// FormatValues writes values in square brackets, without the middle of a long list.
func FormatValues(values []float64) string {
	var words []string
	for i := 0; i < len(values); i++ {
		if hidden := len(values) - valuesShown; i == valuesShown/2 && hidden > 1 {
			words = append(words, fmt.Sprintf("… %d more …", hidden))
			i += hidden
		}
		words = append(words, FormatNumber(values[i]))
	}
	return "[" + strings.Join(words, ", ") + "]"
}
