// Package debugger moves a program forwards and backwards, and describes where
// it stands as plain data. It does no I/O: package shell gives it gdb's
// commands, and the web page gives it buttons.
//
// Going forwards, the machine runs at full speed between traps, which lie only
// where a breakpoint or a watchpoint needs a look. Going backwards rests on a
// run depending on nothing but its seed: an earlier state is reached by running
// a copy of a still earlier one, in silence. Delays take no time.
package debugger

import (
	"slices"

	"parl/parir"
	"parl/vm"
)

// Debugger is one run of a program.
type Debugger struct {
	// Interrupted, if set, is asked about once a millisecond whether to give up a move.
	Interrupted func() bool

	program *parir.Program
	output  vm.Output
	scopes  *scopes
	history *history
	now     *moment
	traps   *vm.Traps

	selected int // the number of the call whose variables are meant

	points     []*Point
	lastNumber int
	warning    *vm.Fault // raised by the last instruction
	pausedFor  int64     // the step whose warning has been reported ahead of it, or -1
}

// Reason says why a move ended.
type Reason uint8

// The reasons. Any but Arrived cuts a move short.
const (
	Arrived Reason = iota
	AtBreakpoint
	AtWatchpoint
	AtWarning // before a sloppy instruction, which the next move carries out
	AtStart
	Halted
	Faulted
	Interrupted
)

// Stop is how a move ended.
type Stop struct {
	Reason Reason
	Point  *Point    // if AtBreakpoint or AtWatchpoint
	Change Change    // if AtWatchpoint
	Fault  *vm.Fault // if AtWarning or Faulted
	Err    error     // if the point's condition could not be evaluated
}

// Unit is the size of a step.
type Unit uint8

// The units. In a program with no source marks, a line is an instruction.
const (
	Instruction Unit = iota
	Line
)

// stride is the most steps taken between two looks at Interrupted.
const stride = 1 << 18

// New returns a debugger that stands before the first instruction.
func New(program *parir.Program, options vm.Options) *Debugger {
	options = options.WithDefaults(program)
	d := &Debugger{
		program: program,
		output:  options.Output,
		scopes:  findScopes(program),
		history: &history{program: program, options: options, budget: historyBudget},
		traps:   vm.NewTraps(program),
	}
	for _, address := range AddressesOf(program, func(op parir.Op) bool { return op == parir.Delay }) {
		d.traps.Add(address + 1) // or RunToTrap would pass the delay unnoticed
	}
	d.Restart()
	return d
}

// From returns a debugger whose run starts where a machine stands, as when
// another engine has handed a run over to it. It goes back no further than that.
func From(start *vm.Machine, options vm.Options) *Debugger {
	d := New(start.Program(), options)
	d.history.start = &moment{Machine: start}
	d.Restart()
	return d
}

// Start returns a silent machine that stands at the start of the run.
func (d *Debugger) Start() *vm.Machine { return d.history.restore(0).Machine }

// Machine returns the machine as it stands, to look at. It is valid until the next move.
func (d *Debugger) Machine() *vm.Machine { return d.now.Machine }

// HasSource reports whether the program's marks lead back to PArL.
func (d *Debugger) HasSource() bool { return d.program.Source != nil }

// Restart goes back to the start, and keeps the breakpoints and watchpoints.
func (d *Debugger) Restart() {
	d.history.forgetAfter(0)
	d.adopt(d.history.restore(0))
}

// Run restarts the program and continues. Unlike Continue, it heeds a breakpoint on the first instruction.
func (d *Debugger) Run() Stop {
	d.Restart()
	if stop := d.breakpointAt(d.now.Machine); stop.Point != nil {
		return stop
	}
	return d.Continue()
}

// Continue runs until something stops the program.
func (d *Debugger) Continue() Stop { return d.runUntil(func() bool { return false }) }

// Step goes forward by count units, into any call.
func (d *Debugger) Step(unit Unit, count int) Stop { return d.step(unit, count, false) }

// Next goes forward by count units, and takes a call as part of one.
func (d *Debugger) Next(unit Unit, count int) Stop { return d.step(unit, count, true) }

// Finish runs until the selected call returns. Outside any call it is Continue.
func (d *Debugger) Finish() Stop { return d.RunTo() }

// RunTo runs until the selected call comes to one of some addresses, or returns. The calls that it makes do not count.
func (d *Debugger) RunTo(addresses ...int) Stop {
	depth, traps := d.selectedIndex(), slices.Clone(addresses)
	if depth > 0 {
		traps = append(traps, d.now.Call(depth-1).Site+1)
	}
	for _, address := range traps {
		d.traps.Add(address)
		defer d.traps.Remove(address)
	}
	return d.runUntil(func() bool {
		return d.now.CallDepth() < depth || d.now.CallDepth() == depth && slices.Contains(addresses, d.now.PC())
	})
}

// Until is Next, except that it does not stop on going back to the start of a loop.
func (d *Debugger) Until() Stop {
	depth, from := d.now.CallDepth(), d.now.PC()
	for {
		if stop := d.Next(Line, 1); stop.Reason != Arrived || d.now.CallDepth() < depth || d.now.PC() > from {
			return stop
		}
	}
}

func (d *Debugger) step(unit Unit, count int, overCalls bool) Stop {
	for visit := visitOf(d.now.Machine); count > 0; {
		depth := d.now.CallDepth()
		stop := d.move(1, true)
		if stop.Reason == Arrived && overCalls && d.now.CallDepth() > depth {
			stop = d.Finish()
		}
		if stop.Reason != Arrived {
			return stop
		}
		if unit == Instruction || !d.HasSource() || visit.moveOn(d.now.Machine) {
			count--
		}
	}
	return Stop{}
}

func (d *Debugger) runUntil(arrived func() bool) Stop {
	for {
		if stop := d.move(stride, false); stop.Reason != Arrived || arrived() {
			return stop
		}
	}
}

// move takes at least one step and at most limit, and never passes a trap.
// A warning stops it too, except in a step, which stops soon anyway.
func (d *Debugger) move(limit int64, stepping bool) Stop {
	d.selected = 0
	watched := d.advance(d.now, limit)
	d.history.note(d.now)
	result := d.now.Result()
	if warning := d.warning; warning != nil {
		d.warning = nil
		switch step := d.now.Steps() - 1; {
		case step == d.pausedFor:
		case stepping || result.Ended() || !d.seek(step):
			d.output.Warn(warning)
		default:
			d.pausedFor = step
			return Stop{Reason: AtWarning, Fault: warning}
		}
	}
	switch {
	case result.State == vm.Faulted:
		return Stop{Reason: Faulted, Fault: result.Fault}
	case result.State == vm.Halted:
		return Stop{Reason: Halted}
	case watched.Point != nil:
		return watched
	}
	if stop := d.breakpointAt(d.now.Machine); stop.Point != nil {
		return stop
	}
	if d.interrupted() {
		return Stop{Reason: Interrupted}
	}
	return Stop{}
}

// advance runs a machine to its next trap, or over one instruction that changes something watched.
func (d *Debugger) advance(m *moment, limit int64) Stop {
	writes := d.pendingWrites(m.Machine)
	if len(writes) > 0 {
		limit = 1
	}
	m.spend(func() { m.RunToTrap(limit, d.traps) })
	for _, write := range writes {
		change, changed := write.change(m.Machine)
		if !changed {
			continue
		}
		if stops, err := d.test(write.point, m.Machine); stops {
			return Stop{Reason: AtWatchpoint, Point: write.point, Change: change, Err: err}
		}
	}
	return Stop{}
}

func (d *Debugger) interrupted() bool { return d.Interrupted != nil && d.Interrupted() }

// adopt makes a silent copy the current run, whose output the user gets.
func (d *Debugger) adopt(m *moment) {
	d.now, d.pausedFor, d.selected = m, -1, 0
	m.SetOutput(listener{d})
}

// listener passes prints on, and holds a warning back for move to deal with.
type listener struct{ d *Debugger }

func (l listener) Print(value float64)    { l.d.output.Print(value) }
func (l listener) Warn(warning *vm.Fault) { l.d.warning = warning }
