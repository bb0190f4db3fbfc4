package flow

import (
	"parl/diag"
	"parl/parir"
	"parl/vm"
)

// Problem is a bug in a listing, a habit, or a doubt: a reason why it is too dynamic to judge.
type Problem struct {
	*diag.Diagnostic
	Address int
	IsDoubt bool
	Habit   Habit

	suspects []int32 // pushes of addresses that may be the real cause
}

func (a *analyser) op() parir.Op { return a.Program.Code[a.address].Op }

func (a *analyser) bugf(format string, args ...any) *Problem {
	d := diag.Errorf(a.Program.Origin(), a.Program.Span(a.address), format, args...)
	suspects := []int32{a.state.via}
	if f := a.state.Function; f != nil && len(f.Callers) > 0 {
		suspects = append(suspects, a.Facts[f.Callers[0]].via)
	}
	return &Problem{Diagnostic: d, Address: a.address, suspects: suspects}
}

func (a *analyser) doubtf(format string, args ...any) *Problem {
	doubt := a.bugf(format, args...)
	doubt.Severity, doubt.IsDoubt = diag.Warning, true
	return doubt
}

// doubtLaterf keeps a doubt for the end, in case no bug turns up.
func (a *analyser) doubtLaterf(format string, args ...any) {
	if a.doubt == nil {
		a.doubt = a.doubtf(format, args...)
	}
}

func (p *Problem) helpf(format string, args ...any) *Problem {
	p.Helpf(format, args...)
	return p
}

func (p *Problem) suspecting(pushes ...int32) *Problem {
	p.suspects = append(pushes, p.suspects...)
	return p
}

func (a *analyser) notef(p *Problem, address int, format string, args ...any) *Problem {
	p.NoteAtf(a.Program.Span(address), format, args...)
	return p
}

func (a *analyser) underflow(missing int) *Problem {
	f, held := a.state.Function, a.Facts[a.address].Stack.Height()
	needs := max(held+missing, a.op().Info().Pops)
	if a.callerHolds(needs - held) {
		return a.doubtf("this `%s` takes values that the caller of %s left on the operand stack", a.op(), a.name(f))
	}
	problem := a.bugf("this `%s` needs %s on the operand stack, which holds %d",
		a.op(), diag.Count(needs, "value"), held)
	if from := int(a.state.from); a.Program.Code[from].Op == parir.Call && a.Facts[from].Next != None {
		if callee := a.CalleeAt(from); callee != f && callee.Results == 0 {
			a.notef(problem, callee.firstReturn, "%s returns here without pushing a result", a.name(callee))
		}
	}
	// Values that were taken for leftovers may be the ones that are missing.
	if n := len(a.Habits); n > 0 && a.Habits[n-1].Habit == LeavesValues {
		problem.suspecting(a.Habits[n-1].suspects...)
	}
	return problem
}

// wrongCount explains a call whose count, on top of the stack, cannot be right.
func (a *analyser) wrongCount(stack *Cell) *Problem {
	const help = "push the arguments, then their number, and then the address"
	if stack.knowledge != exactly {
		return a.bugf("this `call` has no count, so it takes an operand for the number of arguments").helpf(help)
	}
	return a.bugf("this `call` has no count, or a wrong one: it takes %s for the number of arguments, with %s beneath",
		vm.FormatNumber(stack.number), diag.Count(stack.height-1, "value")).helpf(help)
}

// swappedCondition explains a cjmp whose operands are the wrong way round.
func (a *analyser) swappedCondition(address value) *Problem {
	problem := a.bugf("this `cjmp` takes its condition for the address, and its address for the condition")
	if address.isTruth {
		problem = a.bugf("the address of this `cjmp` is the result of a comparison, so it goes to address 0 or 1")
	}
	if a.op() == parir.JumpIfSwapped {
		return problem.helpf("this listing pushes the address last, as PArIR does: leave out `--format pixir`")
	}
	return problem.helpf("push the condition first and the address last; " +
		"a listing for the older machine, which has them the other way round, needs `--format pixir`")
}

func (a *analyser) slotOutsideFrame(level parir.Level, slot int, frame *Frame) *Problem {
	problem := a.bugf("[%d:%s] is outside its frame, which has %s", slot, level, diag.Count(frame.Size, "slot")).
		helpf("either the level names the wrong frame, or that frame's `oframe` or `alloc` makes too few slots")
	if f := frame.Scope.Function; frame.Scope == f.Scope && len(f.Callers) > 0 {
		a.notef(problem, f.Callers[0], "this call makes the frame, with a count of %d: is that right?", f.Arguments)
	}
	return problem
}
