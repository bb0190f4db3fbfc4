package vm

import (
	"fmt"

	"parl/diag"
	"parl/parir"
)

// Sloppiness is a set of the mistakes that the course's simulator lets pass.
// The machine runs them with a warning, unless Options.Strict makes them faults.
type Sloppiness uint8

// The kinds of sloppy code.
const (
	MissingOperand Sloppiness = 1 << iota
	StorePastFrame
	UnbalancedReturn
	NoFrameToClose
	NoHalt

	AnySloppiness = ^Sloppiness(0)
)

// Slip is one such mistake, as an instruction makes it.
type Slip struct {
	Kind    Sloppiness
	Address int
	// Found is the number of operands that a st finds, of slots in the frame that
	// a store grows, or of frames too many at a return, which may be negative.
	Found int
	Slot  int // the last one of a store that grows its frame
}

// Warning returns the warning about a slip, which is the same on both engines.
func (s Slip) Warning(program *parir.Program) *Fault {
	warning := diag.Errorf(program.Origin(), program.Span(s.Address), "%s", s.message(program))
	warning.Severity = diag.Warning
	return &Fault{Diagnostic: warning, Address: s.Address, Sloppy: s.Kind}
}

func (s Slip) message(program *parir.Program) string {
	const simulator = "this machine repairs that, but the course's simulator closes exactly one frame"
	if s.Address == len(program.Code) {
		return "the program runs off its end without a `halt`"
	}
	switch op := program.Code[s.Address].Op; {
	case s.Kind == NoHalt:
		return fmt.Sprintf("`%s` is outside any call, so the program ends", op)
	case s.Kind == NoFrameToClose:
		return "`cframe` finds no frame to close"
	case s.Kind == UnbalancedReturn && s.Found > 0:
		return fmt.Sprintf("`%s` leaves %s open; %s", op, diag.Count(s.Found, "inner frame"), simulator)
	case s.Kind == UnbalancedReturn:
		return fmt.Sprintf("`%s` finds the frame of its call already closed; %s", op, simulator)
	case s.Kind == StorePastFrame:
		return fmt.Sprintf("`%s` writes slot %d of a frame that has %s, so the frame grows",
			op, s.Slot, diag.Count(s.Found, "slot"))
	case op == parir.Store:
		return fmt.Sprintf("`st` needs a value, a slot and a level but finds %s, so nothing is stored",
			diag.Count(s.Found, "value"))
	case op == parir.Drop:
		return "`drop` finds the operand stack empty"
	default:
		return fmt.Sprintf("`%s` finds no count on the operand stack, and takes it to be 0", op)
	}
}

// warn reports a slip of the current instruction, the first time that it makes one.
func (m *Machine) warn(slip Slip) {
	slip.Address = m.pc
	if m.options.Strict&slip.Kind != 0 {
		fault := m.fault(false, "%s", slip.message(m.program))
		fault.Sloppy = slip.Kind
		m.throw(fault)
	}
	if !m.warned[m.pc] {
		m.warned[m.pc] = true
		m.options.Output.Warn(slip.Warning(m.program))
	}
}
