// Package flow works out, without running a program, where each jump goes, which
// functions there are, and the operand stack and the frames at every instruction.
//
// It follows every path with a stack of abstract values, each either a known
// number or unknown. That is enough, because compilers push addresses, levels and
// counts as constants. Wherever paths meet they must agree on the depth of the
// stack and on the frames. A listing on which they always do is static: Check
// has no quarrel with its shape, and the native engine can translate it.
//
// Sloppy code is followed as the interpreter runs it, and noted as a Habit.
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
	Habits    []*Problem  // the sloppy code, in the order in which it was met
}

// None stands for no address.
const None = -1

// Fact is what is known about one instruction.
type Fact struct {
	State // before the instruction
	// Next and Target are where it may go: onwards, and by a jump. A call goes
	// to Target, and comes back to Next if the function ever returns. In the
	// main program either may be the address after the last, which ends the run.
	Next, Target int32
	Access       Access
	Count        int32 // the count that it pops, or the values that the st finds on which it lands
	Habits       Habit
	visited      bool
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
	// Unchecked says that no mark limits the index, so that it may reach the rest of the frame.
	// Base is then a slot that seems to be in the array that is meant.
	Unchecked bool
	Base      int32
}

type analyser struct {
	*Analysis
	address   int // of the instruction being looked at
	state     State
	pending   addresses
	functions map[int]*Function
	entries   map[int]bool // addresses that a plain push and call would enter
	scopes    map[int]*Scope
	doubt     *Problem // a reason not to judge, which need not stop the search for bugs
	reached   int
	isSurvey  bool // it also follows code that no run can reach
}

// Analyse follows every path that a run could take, up to the first problem.
func Analyse(program *parir.Program) *Analysis {
	a := analyse(program, false)
	if a.Problem == nil {
		a.Problem = a.doubt
	}
	return a.Analysis
}

// Survey is Analyse for a reader of the listing: it also follows the
// functions that nothing calls, and both arms of an if whose condition is constant.
func Survey(program *parir.Program) *Analysis { return analyse(program, true).Analysis }

func analyse(program *parir.Program, isSurvey bool) (a *analyser) {
	a = &analyser{
		Analysis:  &Analysis{Program: program, Facts: make([]Fact, len(program.Code))},
		functions: map[int]*Function{}, entries: calledLabels(program), scopes: map[int]*Scope{}, isSurvey: isSurvey,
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
	a.enter(&Function{Entry: program.Entry, end: None, isMain: true})
	a.followPending()
	a.checkOuterFrames()
	a.checkWaitingOperands()
	if isSurvey {
		a.followUncalled()
	}
	return a
}

// followPending takes the lowest address first, which lets both arms of an if
// reach their end before anything after it is judged.
func (a *analyser) followPending() {
	for len(a.pending) > 0 {
		address := heap.Pop(&a.pending).(int)
		for len(a.pending) > 0 && a.pending[0] == address {
			heap.Pop(&a.pending)
		}
		a.visit(address)
	}
}

// arrive brings a state to an address, and looks at it again if that is news.
func (a *analyser) arrive(address int, state State) {
	f := state.Function
	f.MaxStack = max(f.MaxStack, state.Stack.Height())
	if state.Frame != nil {
		f.MaxSlots, f.MaxFrames = max(f.MaxSlots, state.Frame.ownSlots), max(f.MaxFrames, state.Frame.ownFrames)
	}
	if address == len(a.Facts) && f.IsMain() {
		a.habitf(RunsOffEnd, "the main program runs off the end of the listing").
			suspecting(state.via).helpf("end it with `halt`")
		return
	}
	a.checkStaysInFunction(address, state)
	state.from = int32(a.address)
	if a.Facts[address].Function == nil {
		a.Facts[address] = Fact{State: state, Next: None, Target: None}
		a.reached++
	} else if !a.join(address, state) {
		return
	}
	heap.Push(&a.pending, address)
}

// MayEnd is false only if it is certain that no path leads to the program's end.
func (a *Analysis) MayEnd() bool {
	for address, fact := range a.Facts {
		halts := fact.Function != nil && a.Program.Code[address].Op == parir.Halt
		if halts || fact.Habits&(ReturnsFromMain|RunsOffEnd) != 0 {
			return true
		}
	}
	return a.Problem != nil
}

// Shape is the machine before an instruction, as far as the function that holds it can tell.
type Shape struct {
	Function string
	Stack    int   // the number of values that the function has on the operand stack
	Frames   []int // the slots in each of its frames, by level, or None if only a call would tell
}

// ShapeAt returns the shape at an address, if a path has come there.
func (a *Analysis) ShapeAt(address int) (shape Shape, reached bool) {
	fact := &a.Facts[address]
	if fact.Function == nil {
		return shape, false
	}
	shape = Shape{Function: a.name(fact.Function), Stack: fact.Stack.Height()}
	for frame := fact.Frame; frame != nil && frame.Scope.Function == fact.Function; frame = frame.below {
		if frame.Size < unknownSize {
			shape.Frames = append(shape.Frames, frame.Size)
		} else {
			shape.Frames = append(shape.Frames, None)
		}
	}
	return shape, true
}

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
