package translate

import (
	"slices"

	"parl/parir"
	"parl/vm"
	"parl/vm/flow"
	"parl/vm/native/wasm"
)

// analyse returns the analysis of a program, and a reason if it cannot be translated.
func analyse(program *parir.Program, strict vm.Sloppiness) (*flow.Analysis, *flow.Problem) {
	analysis := flow.Analyse(program)
	if analysis.Problem != nil {
		return nil, analysis.Problem
	}
	runsOffEnd := false
	for _, problem := range analysis.Habits {
		// The analysis loses track of the operands that these two leave or take.
		if problem.Habit&(flow.LeavesValues|flow.TakesWaitingOperand) != 0 || strict != 0 {
			return nil, problem
		}
		runsOffEnd = runsOffEnd || problem.Habit == flow.RunsOffEnd
	}
	if !runsOffEnd {
		return analysis, nil
	}
	// With a halt after the last instruction, every address that a run comes to has its facts.
	ended := *program
	ended.Code = append(slices.Clip(program.Code), parir.Word{Op: parir.Halt})
	ended.Marks = append(slices.Clip(program.Marks), parir.Mark{})
	if program.Lines != nil {
		ended.Lines = append(slices.Clip(program.Lines), program.Lines[len(program.Lines)-1])
	}
	return analyse(&ended, strict)
}

// Slip returns what a Slipped event tells of.
func (m *Module) Slip(event Event) vm.Slip {
	slip := m.slips[event.Point]
	slip.Found = int(event.Value)
	return slip
}

// mostSlips allows one for each habit, and one for running off the end.
func (t *translator) mostSlips() int { return len(t.Habits) + 1 }

// warn queues a slip the first time that it is made. The queue has room for them
// all, so this needs no call, which would slow every turn of a sloppy loop.
func (e *emitter) warn(slip vm.Slip, found operand) {
	number, has := e.slipNumbers[slip]
	if !has {
		number, e.slips = len(e.slips), append(e.slips, slip)
		e.slipNumbers[slip] = number
	}
	flag := e.flagsOffset + number*cellSize
	e.Get(e.origin).Memory(wasm.I32Load, flag).Do(wasm.I32Eqz).When(func() {
		e.Get(e.origin).I32(1).Memory(wasm.I32Store, flag)
		queueEvent(e.Code, func() { e.I32(int(Slipped)) }, func() { e.I32(number) }, func() { e.get(found, floating) })
	})
}

func (e *emitter) warnHere(kind vm.Sloppiness, found int) {
	e.warn(vm.Slip{Kind: kind, Address: e.address}, constant(float64(found)))
}

func (e *emitter) hasHabit(habit flow.Habit) bool { return e.Facts[e.address].Habits&habit != 0 }

// discardOrWarn discards an operand that the listing may have forgotten to push.
func (e *emitter) discardOrWarn() {
	if e.hasHabit(flow.LacksOperand) {
		e.warnHere(vm.MissingOperand, 0)
	} else {
		e.discard(1)
	}
}

// warnOfEmptyStore is for a jump that is taken, and that skips a st which would find too little.
func (e *emitter) warnOfEmptyStore() {
	fact := &e.Facts[e.address]
	e.warn(vm.Slip{Kind: vm.MissingOperand, Address: int(fact.Target) - 1}, constant(float64(fact.Count)))
}

func (e *emitter) warnOfReturn() {
	tooMany := -1
	if frame := e.Facts[e.address].Frame; frame != nil && frame.Scope.Function == e.f.Function {
		_, frames := frame.Own()
		tooMany = frames - 1
	}
	e.warnHere(vm.UnbalancedReturn, tooMany)
}

// A frame whose size varies has storage for the most slots that it can have. All are zeroed when it
// opens, and a variable of its own keeps its size.

// growForStore makes a frame reach the last slot of a store.
func (e *emitter) growForStore(access flow.Access) {
	sizeVariable, end := e.scopes[access.Scope].sizeVariable, constant(float64(access.First+access.Count))
	e.pushVariable(sizeVariable, 0)
	size := e.stack[len(e.stack)-1]
	e.get(size, size.kind)
	e.get(end, size.kind).Do(comparisons[parir.Less][size.kind-whole]).When(func() {
		e.warn(vm.Slip{Kind: vm.StorePastFrame, Address: e.address, Slot: int(end.low) - 1}, size)
	})
	e.extreme(parir.Max, e.pop(), end)
	e.popInto(sizeVariable, 0, 1)
}

// growForAlloc leaves a frame that outgrows its storage to the interpreter.
func (e *emitter) growForAlloc(sc *scope, n int) {
	e.pushVariable(sc.sizeVariable, 0)
	size := e.require(e.pop(), 0, float64(sc.size-n))
	e.get(size, whole).I64(int64(n)).Do(wasm.I64Add)
	e.pushResult(between(interval{size.low + float64(n), size.high + float64(n)}))
	e.popInto(sc.sizeVariable, 0, 1)
}
