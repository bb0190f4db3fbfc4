package translate

import (
	"parl/parir"
	"parl/vm"
	"parl/vm/flow"
	"parl/vm/native/wasm"
)

// quotientMod is where in a quotient the mod stands.
const quotientMod = 3

// instruction translates the instruction or idiom at an address, within a block
// that stops at end, and returns its length. Counts, levels and addresses are
// discarded, because flow analysis has already read them.
func (e *emitter) instruction(address, end int) (length int) {
	e.address = address
	length = e.graph.idiomAt(address)
	e.prepareToStop(max(length, 1))
	switch length {
	case parir.TruncationLength:
		e.truncation()
		return length
	case parir.ReversalLength:
		e.reverse(int(e.Facts[address+1].Count))
		return length
	}
	word, fact := e.Program.Code[address], &e.Facts[address]
	if word.Check == parir.IndexCheck {
		if e.height() == 0 {
			e.refusef(address, "this mark checks an index that is not there")
		}
		e.push(e.require(e.pop(), 0, float64(e.Program.Marks[address].Symbol.Length-1)))
		if sequence := e.Program.Decode(address); sequence.Kind == parir.StoreElement &&
			address+sequence.Length <= end && e.graph.isStraight(address, sequence.Length) {
			e.storeElement(e.Facts[address+sequence.Length-1].Access)
			return sequence.Length
		}
	}
	switch op, count := word.Op, int(fact.Count); op {
	case parir.Nop, parir.Label:
	case parir.Push, parir.PushColour, parir.PushLabel, parir.PushPC:
		value, _ := e.Program.Constant(address)
		e.push(constant(value))
	case parir.PushLevel:
		e.pushLevel(word.Level)
	case parir.PushSlot:
		e.pushSlots(fact.Access)
	case parir.PushIndexed:
		e.pushElement(fact.Access, int(word.Arg))
	case parir.PushArray, parir.PushArrayInOrder:
		e.discard(1)
		e.pushSlots(fact.Access)
		if op == parir.PushArrayInOrder {
			e.reverse(count)
		}
	case parir.Store, parir.StoreArray:
		e.store(op, fact.Access)

	case parir.Drop:
		e.discardOrWarn()
	case parir.Dup:
		e.pushCopies(e.pop(), 2)
	case parir.DupArray:
		v := e.pop()
		e.discard(1)
		e.pushCopies(v, count)
	case parir.DupMore:
		e.discard(1)
		e.pushCopies(e.pop(), count+1)

	case parir.Call:
		e.call()
	case parir.ReturnArray, parir.ReturnArrayInOrder:
		e.discard(1)
		if op == parir.ReturnArray {
			e.reverse(count)
		}
		e.leave()
	case parir.Return:
		e.leave()
	case parir.Halt:
		e.halt(address == e.end)
	case parir.OpenFrame:
		e.discardOrWarn()
		e.openFrame(e.Facts[address+1].Frame.Scope, 0, count)
	case parir.Alloc:
		e.discardOrWarn()
		e.alloc(fact.Frame, count)
	case parir.CloseFrame:
		if e.hasHabit(flow.ClosesNothing) {
			e.warnHere(vm.NoFrameToClose, 0)
		}

	case parir.Random:
		e.random(e.pop())
	case parir.Write:
		e.write(e.pop(), e.pop(), e.pop())
	case parir.WriteBox:
		e.writeBox(e.pop(), e.pop(), e.pop(), e.pop(), e.pop())
	case parir.Clear:
		e.writeBox(constant(0), constant(0), constant(vm.MaxSize), constant(vm.MaxSize), e.pop())
	case parir.Read:
		e.read(e.pop(), e.pop())
	case parir.Width:
		e.push(constant(float64(e.options.Width)))
	case parir.Height:
		e.push(constant(float64(e.options.Height)))
	case parir.Delay:
		e.callRoutine(delayRoutine, floating, e.pop())
		if e.stopsAt(address) {
			e.stopIfAsked(address + 1)
		}
	case parir.Print:
		e.send(Printed, e.pop())
	case parir.PrintArray:
		e.discard(1)
		for count > 0 {
			v := e.take(count)
			e.send(Printed, v)
			count -= v.size()
		}

	case parir.Not:
		e.push(e.negate(e.isOne(e.pop())))
	case parir.Inc:
		e.arithmetic(parir.Add, e.pop(), constant(1))
	case parir.Dec:
		e.arithmetic(parir.Sub, e.pop(), constant(1))
	default:
		return e.binaryOrDivision(op, end)
	}
	return 1
}

// binaryOrDivision translates a binary operation, and returns its length. That
// is more than 1 if it belongs to one of the two spellings of an int division.
func (e *emitter) binaryOrDivision(op parir.Op, end int) (length int) {
	address, a, b := e.address, e.pop(), e.pop()
	areWhole := max(a.kind, b.kind) < floating
	switch start := address - quotientMod; {
	case areWhole && op == parir.Mod && start >= 0 && start+parir.QuotientLength <= end &&
		e.Program.Decode(start).Kind == parir.DivideWhole && e.graph.isStraight(start, parir.QuotientLength):
		e.discard(1)
		e.binary(parir.DivWhole, a, b)
		return parir.QuotientLength - quotientMod
	case areWhole && op == parir.Div && address+1 < end && e.truncatesUnseen(address+1):
		e.truncatedDivision(a, b)
		return 1 + parir.TruncationLength
	}
	e.binary(op, a, b)
	return 1
}

// truncatesUnseen reports whether a truncation starts at an address, and nothing else reads its scratch slot.
func (e *emitter) truncatesUnseen(address int) bool {
	if e.graph.idiomAt(address) != parir.TruncationLength {
		return false
	}
	scratch := e.accessed(e.Facts[address+truncationStore].Access)
	return len(scratch) == 0 || scratch[0].isUnread
}

func (e *emitter) halt(isSloppy bool) {
	if isSloppy {
		e.warnHere(vm.NoHalt, 0)
	}
	e.pause(Halt)
	e.Do(wasm.Unreachable)
}

// pushLevel serves only as the level of a store, unless the code is the main program's.
func (e *emitter) pushLevel(level parir.Level) {
	if next := e.Program.Code[e.address+1].Op; !e.f.IsMain() && !isStore(next) {
		e.refusef(e.address, "this level is used as a number, which is known only at run time")
	}
	open := e.Facts[e.address].Frame.Count()
	e.push(constant(float64(open - 1 - level.Frame(open))))
}

// pushValue pushes a value that may have been popped from another height.
func (e *emitter) pushValue(v operand) {
	// A test can move up, because what waits beneath keeps its operands safe.
	if v.isConstant() || v.height == e.height() || v.test != nil && v.height < e.height() {
		e.push(v)
		return
	}
	e.get(v, v.kind)
	v.test = nil
	e.pushResult(v)
}
