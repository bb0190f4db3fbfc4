package flow

import (
	"math"

	"parl/diag"
	"parl/parir"
	"parl/vm"
)

// visit does to the abstract state what the instruction at an address does to the real one.
func (a *analyser) visit(address int) {
	fact, word := &a.Facts[address], a.Program.Code[address]
	a.address, a.state, fact.visited = address, fact.State, true
	if word.Check == parir.IndexCheck && a.state.Stack != nil {
		a.pop()
		a.push(value{knowledge: index, length: a.Program.Marks[address].Symbol.Length})
	}
	switch op := word.Op; op {
	case parir.Push, parir.PushColour, parir.PushLabel, parir.PushPC:
		constant, _ := a.Program.Constant(address)
		a.push(value{knowledge: exactly, number: constant, origin: int32(address)})
	case parir.PushLevel:
		a.useLevel(word.Level)
		open := int32(a.state.Frame.Count())
		a.push(value{knowledge: level, number: float64(word.Level), length: open, origin: int32(address)})
	case parir.PushSlot:
		a.access(word.Level, int(word.Arg), 1)
		a.pushUnknown(1)
	case parir.PushIndexed:
		a.accessIndexed(word.Level, float64(word.Arg), a.pop())
		a.pushUnknown(1)
	case parir.PushArray, parir.PushArrayInOrder:
		n := a.popCount()
		a.access(word.Level, int(word.Arg), n)
		a.pushUnknown(n)
	case parir.Store:
		if !a.storesNothing() {
			a.store(a.popLevel(), a.pop(), 1)
		}
	case parir.StoreArray:
		a.store(a.popLevel(), a.pop(), a.popCount())

	case parir.Drop:
		if a.state.Stack == nil {
			a.habitf(LacksOperand, "this `drop` finds the operand stack empty")
			break
		}
		a.drop(1)
	case parir.Dup:
		top := a.pop()
		a.push(top)
		a.push(top)
	case parir.DupArray:
		a.pop()
		a.pushUnknown(a.popCount())
	case parir.DupMore:
		more := a.popCount()
		a.pop()
		a.pushUnknown(more + 1)
	case parir.PrintArray:
		a.drop(a.popCount())

	case parir.OpenFrame:
		if a.scopes[address] == nil {
			a.scopes[address] = &Scope{Function: a.state.Function}
		}
		a.state.Frame = a.state.Frame.open(a.scopes[address], a.popCountOrZero())
	case parir.Alloc:
		top := a.ownFrame()
		a.state.Frame = top.resize(top, top.Size+a.popCountOrZero())
	case parir.CloseFrame:
		if a.state.Frame == nil && a.state.Function.IsMain() {
			a.habitf(ClosesNothing, "this `cframe` finds no frame open")
			break
		}
		a.state.Frame = a.ownFrame().below

	case parir.Jump:
		a.jump(a.pop())
		return
	case parir.JumpIf, parir.JumpIfSwapped:
		if goesOn := a.jumpIf(); !goesOn {
			return
		}
	case parir.Call:
		entry := a.target(a.pop())
		f := a.call(entry, a.popArguments())
		fact.Target = int32(entry)
		if f.Results == None {
			return
		}
		a.pushUnknown(f.Results)
	case parir.ReturnArray, parir.ReturnArrayInOrder:
		n := a.popCount()
		a.drop(n)
		a.pushUnknown(n)
		fallthrough
	case parir.Return:
		a.leave()
		return
	case parir.Halt:
		return

	default:
		a.visitPlain(word)
	}
	fact.Next = int32(address + 1)
	a.arrive(address+1, a.state)
}

// visitPlain handles the instructions that the table describes fully.
func (a *analyser) visitPlain(word parir.Word) {
	switch {
	case word.Op.IsBinary():
		a.push(compute(word, a.pop(), a.pop()))
	case word.Op.IsUnary():
		a.push(compute(word, a.pop(), value{knowledge: exactly}))
	default:
		a.drop(word.Op.Info().Pops)
		a.pushUnknown(word.Op.Info().Pushes)
	}
}

// store pops n values into the slots that start at a given one.
func (a *analyser) store(level parir.Level, slot value, n int) {
	a.drop(n)
	if isLiteral := slot.knowledge == exactly && slot.origin != None; isLiteral || n != 1 {
		a.access(level, a.whole(slot, "slot"), n)
	} else {
		a.accessIndexed(level, 0, slot)
	}
}

// isAddress reports whether a value was pushed as a label or as an offset.
func (a *analyser) isAddress(v value) bool {
	return v.knowledge == exactly && v.origin != None && namesAddress(a.Program.Code[v.origin])
}

func namesAddress(word parir.Word) bool { return word.Op == parir.PushPC || word.Op == parir.PushLabel }

// Counts are capped at this, which the machine would refuse anyway.
const pastEveryLimit = 1 << 29

func (a *analyser) push(v value) { a.state.Stack = a.state.Stack.push(v) }

func (a *analyser) pushUnknown(n int) {
	if a.state.Stack.Height()+n > pastEveryLimit {
		panic(a.bugf("the operand stack passes its limit of %s", diag.Count(vm.MaxStack, "value")))
	}
	a.state.Stack = a.state.Stack.pushUnknown(n)
}

func (a *analyser) pop() value {
	top := a.state.Stack
	a.drop(1)
	return top.value
}

func (a *analyser) drop(n int) {
	rest := a.state.Stack.Height() - n
	if rest < 0 {
		panic(a.underflow(-rest))
	}
	a.state.Stack = a.state.Stack.cut(rest)
}

func (a *analyser) popCount() int {
	n := a.whole(a.pop(), "count")
	a.Facts[a.address].Count = int32(n)
	return n
}

func (a *analyser) popLevel() parir.Level {
	v := a.pop()
	if v.knowledge == level && int(v.length) == a.state.Frame.Count() {
		return parir.Level(v.number)
	}
	return parir.Level(a.whole(v, "level"))
}

func (a *analyser) whole(v value, what string) int {
	if v.knowledge != exactly {
		panic(a.doubtf("the %s of this `%s` is known only at run time", what, a.op()))
	}
	if v.number < 0 || v.number != math.Trunc(v.number) || math.IsInf(v.number, 0) {
		panic(a.bugf("the %s of this `%s` is %s, but must be a whole number that is not negative",
			what, a.op(), vm.FormatNumber(v.number)))
	}
	return int(min(v.number, pastEveryLimit))
}

func (a *analyser) target(v value) int {
	if v.knowledge == exactly && (v.number < 0 || v.number > float64(len(a.Program.Code))) {
		panic(a.bugf("this `%s` goes to address %s, outside the program, whose last address is %d",
			a.op(), vm.FormatNumber(v.number), len(a.Program.Code)-1).suspecting(v.origin))
	}
	return a.whole(v, "address")
}

func (a *analyser) jump(address value) {
	target, state := a.pastEmptyStore(a.target(address), address.origin), a.state
	state.via = address.origin
	a.Facts[a.address].Target = int32(target)
	a.arrive(target, state)
}

func (a *analyser) jumpIf() (goesOn bool) {
	target, condition := a.pop(), a.pop()
	if a.op() == parir.JumpIfSwapped {
		target, condition = condition, target
	}
	if target.isTruth || a.isAddress(condition) && !a.isAddress(target) {
		panic(a.swappedCondition(target))
	}
	// A function may end in `while (true)`, so even a survey must not leave such a loop.
	takesBothWays := a.isSurvey && a.isAddress(target) && !a.testsLoop(int(target.number))
	isKnown := condition.knowledge == exactly && !takesBothWays
	if !isKnown || condition.number != 0 {
		a.jump(target)
	}
	return !isKnown || condition.number == 0
}

// testsLoop reports whether the current cjmp goes back, or chooses a way that leads to about the end of a loop.
func (a *analyser) testsLoop(target int) bool {
	code, furthest := a.Program.Code, target
	if next := a.address + 1; next < len(code) && namesAddress(code[next]) {
		furthest = max(furthest, int(code[next].Arg))
	}
	for push := max(0, furthest-2-longestShift); push < min(furthest+longestShift, len(code)-1); push++ {
		if namesAddress(code[push]) && int(code[push].Arg) <= a.address && code[push+1].Op == parir.Jump {
			return true
		}
	}
	return target <= a.address
}

func (a *analyser) useLevel(level parir.Level) *Frame {
	frame := a.frameAt(level)
	if level < 0 {
		a.Facts[a.address].outerDepth = int32(frame.count)
	}
	return frame
}

func (a *analyser) access(level parir.Level, first, n int) {
	frame := a.useLevel(level)
	if n == 0 {
		return
	}
	if first+n > frame.Size {
		if !stores(a.op()) {
			panic(a.slotOutsideFrame(level, max(first, frame.Size), frame))
		}
		a.grow(frame, first+n)
	}
	a.Facts[a.address].Access = Access{Scope: frame.Scope, First: int32(first), Count: int32(n)}
}

func stores(op parir.Op) bool { return op == parir.Store || op == parir.StoreArray }

// accessIndexed reaches one slot from first up: of the array if the index has
// been checked, and else of the rest of the frame.
func (a *analyser) accessIndexed(level parir.Level, first float64, from value) {
	n := max(1, a.frameAt(level).Size-int(first))
	if from.knowledge == index {
		first, n = first+from.number, int(from.length)
	}
	a.access(level, a.whole(value{knowledge: exactly, number: first}, "slot"), n)
	access := &a.Facts[a.address].Access
	access.Indexed, access.Unchecked, access.Base = true, from.knowledge != index, access.First
	if stores(a.op()) && 0 <= from.number && from.number < float64(n) {
		access.Base = int32(from.number)
	}
}
