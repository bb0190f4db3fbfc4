package flow

import (
	"container/heap"

	"parl/diag"
	"parl/parir"
)

// Function is code that is called, or the main program.
type Function struct {
	Entry     int
	Arguments int
	Callers   []int  // the addresses of its calls
	Results   int    // None until a ret is found
	Scope     *Scope // of the frame that a call opens
	// The most values, slots or frames that one call holds at a time.
	MaxStack, MaxSlots, MaxFrames int

	isMain      bool
	neverRuns   bool // no chain of calls leads to it from the main program
	firstReturn int
	end         int // where a jump over its body lands, or None
	outer       *Frame
}

// IsMain reports whether this is the main program.
func (f *Function) IsMain() bool { return f.isMain }

// CalleeAt returns the function that the call at an address enters.
func (a *Analysis) CalleeAt(address int) *Function { return a.Facts[a.Facts[address].Target].Function }

func (a *Analysis) name(f *Function) string {
	if f.IsMain() {
		return "the main program"
	}
	return a.Program.FunctionName(f.Entry)
}

// enter starts on a function, on top of the frames of its first caller.
func (a *analyser) enter(f *Function) {
	f.Results, f.Scope = None, &Scope{Function: f}
	a.Functions = append(a.Functions, f)
	a.arrive(f.Entry, State{Function: f, Frame: a.state.Frame.open(f.Scope, f.Arguments), via: None})
}

// call enters a function, or else checks this call against the first.
func (a *analyser) call(entry, arguments int) *Function {
	f := a.functions[entry]
	if f == nil {
		f = &Function{Entry: entry, Arguments: arguments, Callers: []int{a.address}, end: a.jumpOver(entry)}
		a.functions[entry], f.neverRuns = f, a.state.Function.neverRuns
		a.enter(f)
		return f
	}
	if arguments != f.Arguments && f.Arguments != unknownSize {
		problem := a.bugf("this call passes %s to %s, but another passes %d",
			diag.Count(arguments, "value"), a.name(f), f.Arguments).
			helpf("the count before the address is a number of slots: an array takes one for each element")
		panic(a.notef(problem, f.Callers[0], "the other call"))
	}
	if a.Facts[a.address].Target == None {
		f.Callers = append(f.Callers, a.address)
	}
	return f
}

// popArguments pops the count of a call, and that many values.
func (a *analyser) popArguments() int {
	if stack := a.state.Stack; stack != nil && (stack.knowledge != exactly || stack.number >= float64(stack.height) ||
		stack.number != float64(uint32(stack.number))) {
		panic(a.wrongCount(stack))
	}
	n := a.popCountOrZero()
	a.drop(n)
	return n
}

// leave notes what a function returns, and lets its callers go on.
func (a *analyser) leave() {
	f, results := a.state.Function, a.state.Stack.Height()
	a.noteSloppyReturn()
	switch {
	case f.IsMain():
	case f.Results == None:
		f.Results, f.firstReturn = results, a.address
		for _, caller := range f.Callers {
			heap.Push(&a.pending, caller)
		}
	case results != f.Results:
		problem := a.bugf("%s returns with %s on the operand stack here, but with %d elsewhere",
			a.name(f), diag.Count(results, "value"), f.Results)
		panic(a.notef(problem, f.firstReturn, "the other return").suspecting(a.Facts[f.firstReturn].via))
	}
}

// jumpOver finds the end of a function that, as the course teaches, has a jump just before its label.
func (a *analyser) jumpOver(entry int) int {
	code := a.Program.Code
	if entry < 3 || code[entry-1].Op != parir.Label {
		return None
	}
	if push := code[entry-3]; push.Op == parir.PushPC && code[entry-2].Op == parir.Jump && int(push.Arg) > entry {
		return int(push.Arg)
	}
	return None
}

// calledLabels returns the addresses that a plain push and call would enter.
func calledLabels(program *parir.Program) map[int]bool {
	entries := map[int]bool{}
	for address, word := range program.Code {
		if word.Op == parir.Call && address > 0 && program.Code[address-1].Op == parir.PushLabel {
			entries[int(program.Code[address-1].Arg)] = true
		}
	}
	return entries
}

// A frame whose size only a call would tell is given this many slots, so that any slot is in it.
const unknownSize = pastEveryLimit / 2

// followUncalled follows the functions that no run can reach. Those that nothing
// mentions come first, because their calls tell the arguments of the others.
func (a *analyser) followUncalled() {
	code, pushed := a.Program.Code, map[int]bool{}
	for _, word := range code {
		if word.Op == parir.PushLabel {
			pushed[int(word.Arg)] = true
		}
	}
	for label, word := range code {
		if word.Op == parir.Label && !pushed[label] && !pushed[label+1] && (label == 0 || ends(code[label-1].Op)) {
			a.followWithoutCall(label + 1)
		}
	}
	for entry := range code {
		if a.entries[entry] {
			a.followWithoutCall(entry)
		}
	}
}

// followWithoutCall supposes that a function is called from where it is declared.
func (a *analyser) followWithoutCall(entry int) {
	if entry == len(a.Facts) || a.functions[entry] != nil || a.Facts[entry].Function != nil {
		return
	}
	f := &Function{Entry: entry, Arguments: unknownSize, end: a.jumpOver(entry), neverRuns: true}
	a.functions[entry], a.address, a.state = f, entry, State{via: None}
	if f.end != None {
		a.state.Frame = a.Facts[entry-2].Frame
	}
	for main := a.Functions[0]; a.state.Frame.Count() < 2; {
		a.state.Frame = a.state.Frame.open(&Scope{Function: main}, unknownSize)
	}
	a.enter(f)
	a.followPending()
}

// ends reports whether an operation never goes on to the next address.
func ends(op parir.Op) bool { return op == parir.Jump || op == parir.Halt || returns(op) }

func returns(op parir.Op) bool {
	return op == parir.Return || op == parir.ReturnArray || op == parir.ReturnArrayInOrder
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
		panic(problem.helpf("the main program must jump over each function, or end with `halt` before it"))
	}
	panic(problem.helpf("every path through a function must end with `ret`"))
}
