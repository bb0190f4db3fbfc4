package translate

import (
	"maps"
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
		e.startBlock(b)
		if b.loopEnd > 0 {
			e.openLoop(b)
			openMembers(b)
			innermost = b
		}
		e.block(b)
		for loop := innermost; loop != nil && loop.loopEnd == b.position+1; loop = loop.loop {
			e.closeLoop(loop)
		}
	}
	e.Do(wasm.Unreachable)
}

func (e *emitter) startBlock(b *block) {
	e.address, e.stack, e.known = b.start, e.stackAt(b), e.rangesAt(b)
	e.checkedBases, e.derived = nil, map[derivation]int{}
	maps.Copy(e.derived, e.derivedAt[b])
	if e.watch != nil {
		clear(e.watch.stepped)
	}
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
	if b.taken.to != nil {
		e.jump(b, condition)
	}
}

// jump takes the edges that leave a block. The condition counts only if there are two.
func (e *emitter) jump(b *block, condition operand) {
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
		// The unconditional jump is the one to the next block, which is free, or else the one
		// that turns a loop, which wazero would reach by two jumps if it had a condition.
		if first.to.position <= b.position || first.to.position == b.position+1 && last.to.position > b.position {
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

// prepare puts the stack in the form that the block at the end of an edge expects.
func (e *emitter) prepare(edge edge) {
	var dropped []operand
	for range edge.drops {
		dropped = append(dropped, e.pop())
	}
	shape, known := e.arrivals[edge.to]
	if edge.to.entryNumber > 0 {
		shape = e.stackAtEntryPoint(edge.to)
	} else if !known {
		shape = slices.Clone(e.stack)
	}
	if edge.to.entrances > 1 || edge.to.entryNumber > 0 {
		e.conform(shape, edge.to)
	}
	e.arrivals[edge.to] = shape
	e.stack = append(e.stack, dropped...)
}

// conform moves every value to its own local and every array to its own place,
// grouped as in shape. That is the only form on which all paths can agree.
func (e *emitter) conform(shape []operand, to *block) {
	for i, want := range slices.Backward(shape) {
		h := e.joinAt(join{e.pointAt(to.start), want.height}, want.kind)
		if want.count > 0 {
			shape[i] = e.gather(want.count, h)
			continue
		}
		e.getFor(h, e.pop())
		shape[i] = h.value()
		shape[i].height = want.height
		e.keep(shape[i])
	}
	e.stack = append(e.stack, shape...)
}

// joinAt returns the holder of a join, which starts as some kind.
func (t *translator) joinAt(key join, k kind) *holder {
	if t.joins[key] == nil {
		t.joins[key] = t.newHolder(k)
	}
	return t.joins[key]
}
