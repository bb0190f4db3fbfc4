package flow

import (
	"fmt"

	"parl/diag"
)

// meeting is a path that comes to an address where another has been.
type meeting struct {
	*analyser
	at            int
	first, second State
}

// join merges a state into the one that an address has, and reports whether that changed it.
func (a *analyser) join(address int, state State) (changed bool) {
	known := &a.Facts[address].State
	m := meeting{a, address, *known, state}
	stack, frame := m.stack(), m.frame()
	changed = stack != known.Stack || frame != known.Frame
	known.Stack, known.Frame = stack, frame
	return changed
}

func (m meeting) isLoop() bool { return m.at <= m.address }

func (m meeting) stack() *Cell {
	one, other := m.first.Stack.Height(), m.second.Stack.Height()
	if one == other {
		return merge(m.first.Stack, m.second.Stack)
	}
	const help = "a statement must pop all that it pushes, the unused result of a call included"
	message := m.difference("value", "on the operand stack", one, other)
	// Values that are left over between two statements do no harm, for nothing pops them.
	switch {
	case other > one && (one == 0 || m.isLoop()):
		m.explain(m.habitf(LeavesValues, "%s", message)).helpf(help)
		return merge(m.first.Stack, m.second.Stack.cut(one))
	case other == 0 && !m.Facts[m.at].visited:
		m.explain(m.habitf(LeavesValues, "%s", message)).helpf(help)
		return nil
	}
	panic(m.explain(m.bugf("%s", message)).helpf(help))
}

func (m meeting) frame() *Frame {
	one, other := m.first.Frame, m.second.Frame
	switch {
	case one == other:
		return one
	case one.Count() != other.Count():
		panic(m.explain(m.bugf("%s", m.difference("frame", "open", one.Count(), other.Count()))).
			helpf("each `oframe` needs one `cframe` on every path"))
	case one.Scope != other.Scope:
		panic(m.explain(m.doubtf("this path meets one whose top frame comes from a different `oframe`")))
	case one.Size != other.Size && !one.Scope.Varies:
		one.Scope.Varies = true
		m.explain(m.habitf(UnevenFrame, "%s", m.difference("slot", "in the top frame", one.Size, other.Size))).
			helpf("an `alloc` should run exactly once for its frame: give the block a frame of its own")
	}
	return smaller(one, other)
}

func (m meeting) difference(thing, where string, one, other int) string {
	switch {
	case m.isLoop() && other > one:
		return fmt.Sprintf("each turn of this loop leaves %s %s", diag.Count(other-one, "more "+thing), where)
	case m.isLoop():
		return fmt.Sprintf("each turn of this loop ends with %s %s", diag.Count(one-other, "fewer "+thing), where)
	}
	return fmt.Sprintf("this path has %s %s, but meets one that has %d", diag.Count(other, thing), where, one)
}

func (m meeting) explain(problem *Problem) *Problem {
	if m.isLoop() {
		m.notef(problem, m.at, "the loop starts here")
	} else {
		m.notef(problem, int(m.first.from), "the other path comes from here")
		m.notef(problem, m.at, "they meet here")
	}
	return problem.suspecting(m.second.via, m.first.via)
}
