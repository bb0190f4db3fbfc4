package flow

import (
	"parl/diag"
	"parl/parir"
)

// Problem is a bug in a listing, or a doubt: a reason why it is too dynamic to judge.
type Problem struct {
	*diag.Diagnostic
	Address int
	IsDoubt bool

	suspects    []int32 // pushes of addresses that may be the real cause
	stackFault  bool    // landing in the middle of a sequence would explain it
	isUnderflow bool
	isLeak      bool // a loop leaves values behind
	openReturn  bool // the machine repairs it, so the search can go on past it
}

func (a *analyser) bugf(format string, args ...any) *Problem {
	d := diag.Errorf(a.Program.Origin(), a.Program.Span(a.address), format, args...)
	return &Problem{Diagnostic: d, Address: a.address, suspects: []int32{a.state.via}}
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

func (p *Problem) aboutStack() *Problem {
	p.stackFault = true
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

func (a *analyser) name(f *Function) string {
	if f.IsMain() {
		return "the main program"
	}
	return a.Program.FunctionName(f.Entry)
}

func (a *analyser) underflow(missing int) {
	op, f, held := a.Program.Code[a.address].Op, a.state.Function, a.Facts[a.address].Stack.Height()
	needs := max(held+missing, op.Info().Pops)
	if !f.IsMain() && a.Facts[f.Callers[0]].Stack.Height()-f.Arguments-2 >= needs-held {
		panic(a.doubtf("this `%s` takes values that the caller of %s left on the operand stack", op, a.name(f)).aboutStack())
	}
	problem := a.bugf("this `%s` needs %s on the operand stack, which holds %d", op, diag.Count(needs, "value"), held).aboutStack()
	problem.isUnderflow = true
	if from := int(a.state.from); a.Program.Code[from].Op == parir.Call && a.CalleeAt(from) != f && a.CalleeAt(from).Results == 0 {
		callee := a.CalleeAt(from)
		a.notef(problem, callee.firstReturn, "%s returns here without pushing a result", a.name(callee))
	}
	panic(problem)
}

func (a *analyser) slotOutsideFrame(level parir.Level, slot int, frame *Frame) {
	panic(a.bugf("[%d:%s] is outside its frame, which has %s", slot, level, diag.Count(frame.Size, "slot")).
		helpf("either the level names the wrong frame, or that frame's `oframe` or `alloc` makes too few slots"))
}

// ownFrame returns the top frame, which must belong to the current function.
func (a *analyser) ownFrame() *Frame {
	top, op := a.state.Frame, a.Program.Code[a.address].Op
	if top == nil {
		panic(a.bugf("this `%s` finds no frame open", op))
	}
	if top.Scope.Function != a.state.Function {
		panic(a.bugf("this `%s` finds the frames of %s all closed, and works on its caller's", op, a.name(a.state.Function)))
	}
	return top
}

func (a *analyser) checkReturn() {
	f, top, op := a.state.Function, a.state.Frame, a.Program.Code[a.address].Op
	var problem *Problem
	switch {
	case f.IsMain():
		panic(a.bugf("this `%s` is reached outside any call", op).
			helpf("the main program must jump over each function, and end with `halt`"))
	case a.forgiven[a.address]:
		return
	case top == nil || top.Scope.Function != f:
		problem = a.bugf("this `%s` finds the frame of its call already closed", op).
			helpf("`%s` closes that frame itself, so there is a `cframe` too many before it", op)
	case top.ownFrames > 1:
		problem = a.bugf("this `%s` leaves %s of %s open", op, diag.Count(top.ownFrames-1, "scope"), a.name(f)).
			helpf("the course's simulator closes exactly one frame, so put a `cframe` before it for each open scope")
	default:
		return
	}
	problem.openReturn = true
	panic(problem)
}

func (a *analyser) argumentsDisagree(f *Function, arguments int) {
	problem := a.bugf("this call passes %s to %s, but another passes %d", diag.Count(arguments, "value"), a.name(f), f.Arguments).
		helpf("the count before the address is a number of slots: an array takes one for each element")
	panic(a.notef(problem, f.Callers[0], "the other call"))
}

func (a *analyser) resultsDisagree(f *Function, results int) {
	problem := a.bugf("%s returns with %s on the operand stack here, but with %d elsewhere", a.name(f), diag.Count(results, "value"), f.Results)
	panic(a.notef(problem.aboutStack(), f.firstReturn, "the other return"))
}

// checkStaysInFunction finds a path that has no ret or halt.
func (a *analyser) checkStaysInFunction(address int, state State) {
	f, isCall := state.Function, state.Function != a.state.Function
	var where string
	switch {
	case address == len(a.Facts):
		where = "off the end of the listing"
	case a.Facts[address].Function != nil && a.Facts[address].Function != f:
		where = "into the code of " + a.name(a.Facts[address].Function)
	case isCall:
		return
	case address == a.address+1 && a.entries[address]:
		where = "into " + a.Program.FunctionName(address) + " without calling it"
	case !f.IsMain() && (address == f.end || address == a.Program.Entry):
		where = "past its end"
	default:
		return
	}
	problem := a.bugf("%s can run on from here %s", a.name(f), where).suspecting(state.via)
	if f.end != None {
		problem.suspecting(int32(f.Entry - 3))
	}
	if address < len(a.Facts) && a.Facts[address].Function != nil {
		problem.suspecting(a.Facts[address].via)
	}
	if f.IsMain() {
		panic(problem.helpf("the main program must jump over each function, and every path through it must end with `halt`"))
	}
	panic(problem.helpf("every path through a function must end with `ret`"))
}

// checkPathsAgree compares two paths that meet.
func (a *analyser) checkPathsAgree(address int, first, second State) {
	var problem *Problem
	isLoop := address <= a.address
	differ := func(thing, where string, one, other int) *Problem {
		switch {
		case isLoop && other > one:
			return a.bugf("each turn of this loop leaves %s %s", diag.Count(other-one, "more "+thing), where)
		case isLoop:
			return a.bugf("each turn of this loop ends with %s %s", diag.Count(one-other, "fewer "+thing), where)
		}
		return a.bugf("this path has %s %s, but meets one that has %d", diag.Count(other, thing), where, one)
	}
	if one, other := first.Stack.Height(), second.Stack.Height(); one != other {
		problem = differ("value", "on the operand stack", one, other).aboutStack().
			helpf("a statement must pop all that it pushes, the unused result of a call included")
		problem.isLeak = isLoop && other > one
	} else if one, other := first.Frame.Count(), second.Frame.Count(); one != other {
		problem = differ("frame", "open", one, other).helpf("each `oframe` needs one `cframe` on every path")
	} else if first.Frame == nil {
		return
	} else if first.Frame.Scope != second.Frame.Scope {
		problem = a.doubtf("this path meets one whose top frame comes from a different `oframe`")
	} else if one, other := first.Frame.Size, second.Frame.Size; one != other {
		problem = differ("slot", "in the top frame", one, other).helpf("an `alloc` must run exactly once for its frame: give the block a frame of its own")
	} else {
		return
	}
	if isLoop {
		a.notef(problem, address, "the loop starts here")
	} else {
		a.notef(a.notef(problem, int(first.from), "the other path comes from here"), address, "they meet here")
	}
	panic(problem.suspecting(second.via, first.via))
}
