package debugger

import "parl/vm"

// Engine lets a player drive the run in time, between one move and the next.
// It heeds delays and breakpoints, and keeps the history that Back needs.
func (d *Debugger) Engine() Engine { return Engine{d} }

// Engine is a debugger's run as a vm.Engine that counts its steps.
type Engine struct{ d *Debugger }

// Run implements vm.Engine. It also returns on coming to a breakpoint.
func (e Engine) Run(steps int64) vm.Result {
	if len(e.d.points) == 0 {
		return e.run(func(m *vm.Machine) { m.Run(steps) })
	}
	return e.run(func(m *vm.Machine) { m.RunToTrap(steps, e.d.traps) })
}

// RunToEffect is that of vm.Machine. It passes breakpoints.
func (e Engine) RunToEffect(steps int64) vm.Result {
	return e.run(func(m *vm.Machine) { m.RunToEffect(steps) })
}

func (e Engine) run(move func(*vm.Machine)) vm.Result {
	d, now := e.d, e.d.now
	d.selected = 0
	now.SetOutput(d.output) // nothing will stop at a warning, so none is held back
	defer now.SetOutput(listener{d})
	now.spend(func() { move(now.Machine) })
	d.history.note(now)
	return now.Result()
}

// AtBreakpoint reports whether the next instruction has a breakpoint.
func (e Engine) AtBreakpoint() bool { return e.d.breakpointAt(e.d.now.Machine).Point != nil }

// Screen implements vm.Engine.
func (e Engine) Screen() *vm.Screen { return e.d.now.Screen() }

// Location implements vm.Engine.
func (e Engine) Location() vm.Location { return e.d.now.Location() }

// Close implements vm.Engine.
func (e Engine) Close() {}

// Result returns what the last Run returned.
func (e Engine) Result() vm.Result { return e.d.now.Result() }

// Delays returns the number of delays so far.
func (e Engine) Delays() int64 { return e.d.now.delays }

// Steps returns the number of instructions done so far.
func (e Engine) Steps() int64 { return e.d.now.Steps() }
