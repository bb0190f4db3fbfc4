// Package flow works out, without running a program, where each jump goes, which
// functions there are, and the operand stack and the frames at every instruction.
//
// It follows every path with a stack of abstract values, each either a known
// number or unknown. That is enough, because compilers push addresses, levels and
// counts as constants. Wherever paths meet they must agree on the depth of the
// stack and on the frames. A listing on which they always do is static: Check
// has no quarrel with its shape, and the native engine can translate it.
package flow

import (
	"container/heap"

	"parl/parir"
)

// Analysis is what is known about a program. It is complete only if Problem is nil.
type Analysis struct {
	Program   *parir.Program
	Facts     []Fact      // by address
	Functions []*Function // the main program first
	Problem   *Problem    // the first bug or doubt that was met
}

// None stands for no address.
const None = -1

// Fact is what is known about one instruction.
type Fact struct {
	State // before the instruction
	// Next and Target are where it may go: onwards, and by a jump. A call goes
	// to Target, and comes back to Next if the function ever returns.
	Next, Target int32
	Access       Access
	Count        int32 // the count that it pops, if it takes one
	outerDepth   int32 // d+1, if it names the frame ^d
}

// State is the shape of the machine at one point.
type State struct {
	Function *Function // nil if no path comes here
	Stack    *Cell     // only what the function itself has pushed
	Frame    *Frame
	from     int32 // the instruction that first led here
	via      int32 // the push behind the last jump on the way
}

// Access is the slots that an instruction reads or writes.
type Access struct {
	Scope        *Scope
	First, Count int32
	Indexed      bool // it touches only one of them, chosen at run time
}

// Function is code that is called, or the main program.
type Function struct {
	Entry     int
	Arguments int
	Callers   []int  // the addresses of its calls
	Results   int    // None until a ret is found
	Scope     *Scope // of the frame that a call opens
	// The most values, slots or frames that one call holds at a time.
	MaxStack, MaxSlots, MaxFrames int

	firstReturn int
	end         int // where a jump over its body lands, or None
	outer       *Frame
}

// IsMain reports whether this is the main program.
func (f *Function) IsMain() bool { return len(f.Callers) == 0 }

type analyser struct {
	*Analysis
	address   int // of the instruction being looked at
	state     State
	pending   addresses
	functions map[int]*Function
	entries   map[int]bool // addresses that a plain push and call would enter
	scopes    map[int]*Scope
	forgiven  map[int]bool // returns whose open scopes have been reported
	doubt     *Problem     // a reason not to judge, which need not stop the search for bugs
	reached   int
}

// Analyse follows every path through a program, up to the first problem.
func Analyse(program *parir.Program) *Analysis { return analyse(program, nil).Analysis }

func analyse(program *parir.Program, forgiven map[int]bool) (a *analyser) {
	a = &analyser{
		Analysis:  &Analysis{Program: program, Facts: make([]Fact, len(program.Code))},
		functions: map[int]*Function{}, entries: map[int]bool{}, scopes: map[int]*Scope{}, forgiven: forgiven,
	}
	for address := 1; address < len(program.Code); address++ {
		if push := program.Code[address-1]; program.Code[address].Op == parir.Call && push.Op == parir.PushLabel {
			a.entries[int(push.Arg)] = true
		}
	}
	defer func() {
		if thrown := recover(); thrown != nil {
			problem, isProblem := thrown.(*Problem)
			if !isProblem {
				panic(thrown)
			}
			a.Problem = problem
		}
	}()
	a.address, a.state = program.Entry-1, State{via: None}
	a.enter(&Function{Entry: program.Entry, end: None})
	// Lowest address first lets both arms of an if reach their end before anything after it is judged.
	for len(a.pending) > 0 {
		address := heap.Pop(&a.pending).(int)
		for len(a.pending) > 0 && a.pending[0] == address {
			heap.Pop(&a.pending)
		}
		a.visit(address)
	}
	a.checkOuterFrames()
	a.Problem = a.doubt
	return a
}

// enter starts on a function, on top of the frames of its first caller.
func (a *analyser) enter(f *Function) {
	f.Results, f.Scope = None, &Scope{Function: f}
	a.Functions = append(a.Functions, f)
	a.arrive(f.Entry, State{Function: f, Frame: a.state.Frame.open(f.Scope, f.Arguments), via: None})
}

// arrive brings a state to an address, and looks at it again if that is news.
func (a *analyser) arrive(address int, state State) {
	a.checkStaysInFunction(address, state)
	state.from = int32(a.address)
	if known := &a.Facts[address].State; known.Function == nil {
		a.Facts[address] = Fact{State: state, Next: None, Target: None}
		a.reached++
	} else {
		a.checkPathsAgree(address, *known, state)
		merged, changed := merge(known.Stack, state.Stack)
		if !changed {
			return
		}
		known.Stack = merged
	}
	f := state.Function
	f.MaxStack = max(f.MaxStack, state.Stack.Height())
	if state.Frame != nil {
		f.MaxSlots, f.MaxFrames = max(f.MaxSlots, state.Frame.ownSlots), max(f.MaxFrames, state.Frame.ownFrames)
	}
	heap.Push(&a.pending, address)
}

// call enters a function, or else checks this call against the first.
func (a *analyser) call(entry, arguments int) *Function {
	f := a.functions[entry]
	if f == nil {
		f = &Function{Entry: entry, Arguments: arguments, Callers: []int{a.address}, end: a.jumpOver(entry)}
		a.functions[entry] = f
		a.enter(f)
		return f
	}
	if arguments != f.Arguments {
		a.argumentsDisagree(f, arguments)
	}
	if a.Facts[a.address].Target == None {
		f.Callers = append(f.Callers, a.address)
	}
	return f
}

// leave notes what a function returns, and lets its callers go on.
func (a *analyser) leave() {
	f, results := a.state.Function, a.state.Stack.Height()
	a.checkReturn()
	if f.Results == None {
		f.Results, f.firstReturn = results, a.address
		for _, caller := range f.Callers {
			heap.Push(&a.pending, caller)
		}
	} else if results != f.Results {
		a.resultsDisagree(f, results)
	}
}

// jumpOver finds the end of a function that, as the course teaches, has a jump just before its label.
func (a *analyser) jumpOver(entry int) int {
	code := a.Program.Code
	if entry < 3 || code[entry-3].Op != parir.PushPC || code[entry-2].Op != parir.Jump || code[entry-1].Op != parir.Label {
		return None
	}
	if end := int(code[entry-3].Arg); end > entry {
		return end
	}
	return None
}

// CalleeAt returns the function that the call at an address enters.
func (a *Analysis) CalleeAt(address int) *Function { return a.Facts[a.Facts[address].Target].Function }

// addresses is a heap with the lowest on top.
type addresses []int

func (h addresses) Len() int           { return len(h) }
func (h addresses) Less(i, j int) bool { return h[i] < h[j] }
func (h addresses) Swap(i, j int)      { h[i], h[j] = h[j], h[i] }
func (h *addresses) Push(address any)  { *h = append(*h, address.(int)) }
func (h *addresses) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}
