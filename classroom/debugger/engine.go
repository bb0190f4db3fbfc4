package debugger

import "parl/vm"

// Engine lets a player drive the run in time, between one move and the next.
// It heeds delays, ignores breakpoints, and keeps the history that Back needs.
func (d *Debugger) Engine() Engine { return Engine{d} }

// Engine is a debugger's run as a vm.Engine that counts its steps.
type Engine struct{ d *Debugger }

// Run implements vm.Engine.
func (e Engine) Run(steps int64) (result vm.Result) {
	d, now := e.d, e.d.now
	now.SetOutput(d.output) // nothing will stop at a warning, so none is held back
	defer now.SetOutput(listener{d})
	now.spend(func() { result = now.Run(steps) })
	d.history.note(now)
	return result
}

// Screen implements vm.Engine.
func (e Engine) Screen() *vm.Screen { return e.d.now.Screen() }

// Location implements vm.Engine.
func (e Engine) Location() vm.Location { return e.d.now.Location() }

// Close implements vm.Engine.
func (e Engine) Close() {}

// Steps returns the number of instructions done so far.
func (e Engine) Steps() int64 { return e.d.now.Steps() }
