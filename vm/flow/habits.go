package flow

import (
	"parl/diag"
	"parl/parir"
)

// Habit is a set of the ways in which an instruction is sloppy. The machine runs them all.
type Habit uint16

// The habits.
const (
	// ReturnsFromMain is a ret outside any call, which ends the program.
	ReturnsFromMain Habit = 1 << iota
	// RunsOffEnd is an instruction that can lead to the address after the last.
	RunsOffEnd
	// UnbalancedReturn is a ret that finds scopes open, or its own frame closed.
	UnbalancedReturn
	// ClosesNothing is a cframe that finds no frame.
	ClosesNothing
	// LacksOperand is an oframe, alloc or call with no count, a drop with no value,
	// or a st with fewer than three, which drops them and stores nothing.
	LacksOperand
	// LandsOnStore is a jump onto a st that finds too little, or onto the pushes just
	// before one. They do nothing but warn, so its Target is the address after the st.
	LandsOnStore
	// GrowsFrame is a store that, on some path, is past the end of its frame.
	GrowsFrame
	// UnevenFrame leads to a place where paths meet that have done different allocs.
	UnevenFrame
	// LeavesValues leads to a place where paths meet, and one of them has values left
	// over. The analysis forgets those values, although the machine keeps them.
	LeavesValues
	// TakesWaitingOperand is added to a habit that is harmless only on an empty stack,
	// in a function that is called while operands wait. The analysis does not hold for that call.
	TakesWaitingOperand
)

// habitf notes a habit of the current instruction, once however often it is visited.
func (a *analyser) habitf(habit Habit, format string, args ...any) *Problem {
	problem := a.bugf(format, args...)
	problem.Severity, problem.Habit = diag.Warning, habit
	if fact := &a.Facts[a.address]; fact.Habits&habit == 0 {
		fact.Habits |= habit
		a.Habits = append(a.Habits, problem)
	}
	return problem
}

func (a *analyser) noteSloppyReturn() {
	f, top := a.state.Function, a.state.Frame
	switch {
	case f.IsMain():
		a.habitf(ReturnsFromMain, "this `%s` is outside any call, so the program ends", a.op()).
			helpf("end the main program with `halt`")
	case top == nil || top.Scope.Function != f:
		a.habitf(UnbalancedReturn, "this `%s` finds the frame of its call already closed", a.op()).
			helpf("`%s` closes that frame itself, so there is a `cframe` too many before it", a.op()).
			Severity = diag.Error
	case top.ownFrames > 1:
		open := diag.Count(top.ownFrames-1, "scope")
		a.habitf(UnbalancedReturn, "this `%s` leaves %s of %s open", a.op(), open, a.name(f)).
			helpf("the course's simulator closes exactly one frame, so put a `cframe` before it for each open scope").
			Severity = diag.Error
	}
}

// popCountOrZero pops the count that some listings forget to push.
func (a *analyser) popCountOrZero() int {
	if a.state.Stack != nil {
		return a.popCount()
	}
	problem := a.habitf(LacksOperand, "this `%s` has no count, so it is taken to be 0", a.op())
	if a.op() == parir.Call {
		problem.helpf("push the number of arguments before the address, even if it is 0")
	} else {
		problem.helpf("push the number of slots before it, even if it is 0")
	}
	return 0
}

// storesNothing does a st that finds too few values, and reports whether this is one.
func (a *analyser) storesNothing() bool {
	held := a.state.Stack.Height()
	// A function may take its arguments from the operand stack, with a slot and a level of its own.
	if held >= 3 || held == 2 && a.callerHolds(1) {
		return false
	}
	a.habitf(LacksOperand, "this `st` needs a value, a slot and a level but finds %s, so nothing is stored",
		diag.Count(held, "value"))
	a.drop(held)
	return true
}

// pastEmptyStore returns the address at which a jump really goes on.
func (a *analyser) pastEmptyStore(target int, push int32) int {
	code := a.Program.Code
	for address := target; a.state.Stack == nil && address < min(target+3, len(code)); address++ {
		if code[address].Op == parir.Store {
			problem := a.habitf(LandsOnStore, "this jump leads to a `st` that finds too few values, and stores nothing")
			a.notef(problem, address, "the `st` is here").suspecting(push)
			a.Facts[a.address].Count = int32(address - target)
			return address + 1
		}
		if code[address].Op != parir.Push || code[address].Check != parir.NoCheck {
			break
		}
	}
	return target
}

// checkWaitingOperands finds the habits that stop being harmless because a
// caller has operands on the stack, such as the 100 in `f(3) + 100`.
func (a *analyser) checkWaitingOperands() {
	if len(a.Habits) == 0 {
		return
	}
	waitsAt := map[*Function]int{} // a call, of it or of one of its callers, during which operands wait
	var queue []*Function
	mark := func(f *Function, site int) {
		if _, known := waitsAt[f]; !known {
			waitsAt[f], queue = site, append(queue, f)
		}
	}
	for _, f := range a.Functions {
		for _, site := range f.Callers {
			if a.waitingAt(site) > 0 {
				mark(f, site)
			}
		}
	}
	for calls := a.callsByCaller(); len(queue) > 0; queue = queue[1:] {
		for _, site := range calls[queue[0]] {
			mark(a.CalleeAt(site), waitsAt[queue[0]])
		}
	}
	for _, problem := range a.Habits {
		fact := &a.Facts[problem.Address]
		if site, waits := waitsAt[fact.Function]; waits && problem.Habit&(LacksOperand|LandsOnStore|LeavesValues) != 0 {
			problem.Severity = diag.Error
			problem.Habit |= TakesWaitingOperand
			fact.Habits |= TakesWaitingOperand
			a.notef(problem, site, "that spoils the operands that wait on the stack during this call")
		}
	}
}

// waitingAt returns the number of values that stay on the caller's stack during a call.
func (a *analyser) waitingAt(site int) int {
	return max(0, a.Facts[site].Stack.Height()-int(a.Facts[site].Count)-2)
}

// callerHolds reports whether the first call of the current function leaves it this many values.
func (a *analyser) callerHolds(n int) bool {
	callers := a.state.Function.Callers
	return len(callers) > 0 && a.waitingAt(callers[0]) >= n
}

func (a *analyser) callsByCaller() map[*Function][]int {
	calls := map[*Function][]int{}
	for _, f := range a.Functions {
		for _, site := range f.Callers {
			caller := a.Facts[site].Function
			calls[caller] = append(calls[caller], site)
		}
	}
	return calls
}
