package debugger

import "parl/vm"

// Viewer returns what gives the View of a machine that someone else drives.
func Viewer(machine *vm.Machine) func(limit int) View {
	program := machine.Program()
	d := &Debugger{program: program, scopes: findScopes(program), now: &moment{Machine: machine}}
	return d.View
}
