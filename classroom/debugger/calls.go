package debugger

import (
	"fmt"
	"slices"

	"parl/diag"
)

// Calls are numbered as gdb numbers its frames: 0 is the innermost, and the main program is the last.

// Activation describes a call that has not returned, or the main program.
type Activation struct {
	Function  string // empty for the main program
	Arguments []Variable
	Place     Place // of its next instruction, or of the call that it waits for
}

// Select chooses the call whose variables and slots are meant, until the program next moves.
func (d *Debugger) Select(number int) error {
	if depth := d.now.CallDepth(); number < 0 || number > depth {
		return fmt.Errorf("there is no frame %d: the program is within %s", number, diag.Count(depth, "call"))
	}
	d.selected = number
	return nil
}

// Selected returns the number of the selected call.
func (d *Debugger) Selected() int { return d.selected }

func (d *Debugger) selectedIndex() int { return d.now.CallDepth() - d.selected }

// Activation describes the call with a number.
func (d *Debugger) Activation(number int) Activation {
	m := d.now.Machine
	a := activationAt(m, m.CallDepth()-number)
	described := Activation{Place: d.PlaceOf(a.address)}
	if number == m.CallDepth() {
		return described
	}
	described.Function = d.program.FunctionName(a.entry)
	for _, t := range slices.Backward(d.variablesOf(a)) {
		if values := t.values(m); t.variable.isParameter() && values != nil {
			value := Format(t.Type, values, elementsShown)
			described.Arguments = append(described.Arguments, Variable{t.Name, t.Type.String(), t.slot, value})
		}
	}
	return described
}
