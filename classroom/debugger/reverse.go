package debugger

import "parl/vm"

// Back undoes count units: it goes to where Step would have stopped on the way here.
func (d *Debugger) Back(unit Unit, count int) Stop {
	if unit == Instruction || !d.HasSource() {
		return d.goBack(d.now.Steps()-int64(count), Stop{})
	}
	// The lines are found by stepping through the recent past, and then through more of it.
	for reach := int64(256); ; reach *= 8 {
		from := max(0, d.now.Steps()-reach)
		starts, finished := d.lineStarts(from, count)
		switch {
		case !finished:
			return Stop{Reason: Interrupted}
		case len(starts) == count:
			return d.goBack(starts[0], Stop{})
		case from == 0:
			return d.goBack(0, Stop{Reason: AtStart})
		}
	}
}

// lineStarts returns the last few steps, after from and before now, at which a line began.
func (d *Debugger) lineStarts(from int64, few int) (starts []int64, finished bool) {
	m := d.history.replay(from, d.interrupted)
	if m == nil {
		return nil, false
	}
	// Unless this is the start, the first line seen may have begun earlier.
	for line, whole := (visit{}), from == 0; m.Steps() < d.now.Steps(); m.Run(1) {
		if d.interrupted() {
			return nil, false
		}
		if !line.moveOn(m.Machine) {
			continue
		}
		if whole {
			starts = append(starts, m.Steps())
			starts = starts[max(0, len(starts)-few):]
		}
		whole = true
	}
	return starts, true
}

// ReverseContinue goes back to the last breakpoint passed, or to just before
// the last change to something watched, or else to the start.
func (d *Debugger) ReverseContinue() Stop {
	for end := d.now.Steps(); end > 0 && len(d.points) > 0; {
		m := d.history.restore(end - 1)
		start := m.Steps()
		step, stop := d.lastStop(m, end)
		if stop.Reason == Interrupted {
			return stop
		}
		if stop.Point != nil {
			return d.goBack(step, stop)
		}
		end = start
	}
	return d.goBack(0, Stop{Reason: AtStart})
}

// lastStop runs a silent machine up to a step, and returns the last stop on the way.
func (d *Debugger) lastStop(m *moment, end int64) (step int64, stop Stop) {
	for m.Steps() < end {
		if d.interrupted() {
			return 0, Stop{Reason: Interrupted}
		}
		here := m.Steps()
		if found := d.breakpointAt(m.Machine); found.Point != nil {
			step, stop = here, found
		}
		if found := d.advance(m, min(end-here, stride)); found.Point != nil {
			step, stop = here, found
		}
	}
	return step, stop
}

func (d *Debugger) goBack(step int64, stop Stop) Stop {
	switch {
	case !d.seek(max(step, 0)):
		return Stop{Reason: Interrupted}
	case step < 0:
		return Stop{Reason: AtStart}
	}
	return stop
}

// seek goes to an earlier step. If it is interrupted, the run stays where it was.
func (d *Debugger) seek(step int64) bool {
	m := d.history.replay(step, d.interrupted)
	if m != nil {
		d.adopt(m)
	}
	return m != nil
}

// visit is one stay of the machine on a source line.
type visit struct {
	line           int32
	depth, address int
}

func visitOf(m *vm.Machine) visit {
	return visit{SourceLine(m.Program(), m.PC()), m.CallDepth(), m.PC()}
}

// moveOn follows the machine, and reports whether a new visit has begun: to
// another line, in another call, or on another turn of a loop within the line.
func (v *visit) moveOn(m *vm.Machine) bool {
	last, next := *v, visitOf(m)
	if next.line == 0 || isBetweenStatements(m.Program(), next.address) {
		return false
	}
	*v = next
	return next.line != last.line || next.depth != last.depth ||
		loopsWithinLine(m.Program(), last.address, next.address)
}
