package translate

import (
	"slices"

	"parl/parir"
	"parl/vm/flow"
	"parl/vm/native/wasm"
)

// body lays the blocks out in order. Each starts where a wasm block ends, which
// opens with the loop around it, so that any jump forwards is a branch out.
func (e *emitter) body(blocks []*block, enter func()) {
	if enter == nil {
		e.knownAt[blocks[0]] = e.known
	}
	members := map[*block][]*block{}
	for _, b := range blocks {
		members[b.loop] = append(members[b.loop], b)
	}
	openMembers := func(loop *block) {
		for _, b := range slices.Backward(members[loop]) {
			e.labels[b] = e.open(wasm.Block, wasm.Void)
		}
	}
	openMembers(nil)
	if enter != nil {
		enter()
	}
	for _, b := range blocks {
		e.close()
		innermost := b.loop
		e.address = b.start
		e.checkedBases, e.derived = nil, e.derivedAt[b]
		if e.derived == nil {
			e.derived = map[derivation]int{}
		}
		e.stack, e.known = e.stackAt(b), e.rangesAt(b)
		if b.loopEnd > 0 {
			e.openLoop(b)
			openMembers(b)
			innermost = b
		}
		if e.watch != nil {
			clear(e.watch.stepped)
		}
		e.block(b)
		for loop := innermost; loop != nil && loop.loopEnd == b.position+1; loop = loop.loop {
			e.closeLoop(loop)
		}
	}
	e.Do(wasm.Unreachable)
}

// stackAt returns the operands as a block starts.
func (e *emitter) stackAt(b *block) []operand {
	if b.entryNumber > 0 {
		return e.stackAtEntryPoint(b)
	}
	return slices.Clone(e.arrivals[b])
}

func (e *emitter) block(b *block) {
	var condition operand
	e.effort += b.end - b.start
	for address := b.start; address < b.end; {
		if op := e.Program.Code[address].Op; isJump(op) {
			e.address = address
			condition = e.popJump(op)
			break
		}
		address += e.instruction(address, b.end)
		e.limitStack()
	}
	if b.taken.to == nil {
		return
	}
	first, last := b.taken, b.otherwise
	if e.hasHabit(flow.LandsOnStore) && last.to == nil {
		e.warnOfEmptyStore()
	} else if e.hasHabit(flow.LandsOnStore) {
		condition = e.isTrue(condition)
		e.get(condition, truth).When(e.warnOfEmptyStore)
	}
	if last.to == nil {
		last, condition = first, operand{}
	} else {
		condition = e.isTrue(condition)
		if first.to.position == b.position+1 {
			condition, first, last = e.negate(condition), last, first
		}
		e.prepare(first)
		e.bringRanges(b, first.to, e.knownIf(condition.test))
		if isFar(b, first.to) {
			e.get(condition, truth)
			e.open(wasm.If, wasm.Void)
			e.leaveFor(first.to)
			e.close()
		} else {
			e.branchIf(condition, e.distance(b, first.to))
		}
	}
	e.prepare(last)
	e.bringRanges(b, last.to, e.knownIf(condition.test.negated()))
	if isFar(b, last.to) {
		e.leaveFor(last.to)
	} else if last.to.position != b.position+1 || e.leavesLoop(b) {
		e.With(wasm.Br, e.distance(b, last.to))
	}
}

func (e *emitter) leavesLoop(b *block) bool {
	return b.loopEnd == b.position+1 || b.loop != nil && b.loop.loopEnd == b.position+1
}

// popJump pops the operands of a jump, and returns its condition if it has one.
func (e *emitter) popJump(op parir.Op) (condition operand) {
	if op == parir.JumpIfSwapped {
		condition = e.pop()
	}
	e.discard(1)
	if op == parir.JumpIf {
		condition = e.pop()
	}
	return condition
}

func (e *emitter) distance(from, to *block) int {
	if to.position <= from.position {
		return e.depth - e.loopLabels[to]
	}
	return e.depth - e.labels[to]
}
