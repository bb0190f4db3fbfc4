package native

import (
	"slices"

	"parl/parir"
	"parl/vm/native/wasm"
)

// burnFuel pays for the blocks between two positions, and pushes whether the fuel has run out.
func (e *emitter) burnFuel(from, to int) {
	weight := min(e.f.weightBefore[to]-e.f.weightBefore[from], fuelPerTick)
	e.Get(e.fuel).I32(weight).Do(wasm.I32Sub).With(wasm.LocalTee, e.fuel).I32(0).Do(wasm.I32LtS)
}

func (e *emitter) refuel() {
	e.callHost(hostTick)
	e.I32(fuelPerTick).Set(e.fuel)
}

// saveFuel writes back what the loops have kept in a register.
func (e *emitter) saveFuel() {
	if e.f.hasLoop {
		e.Get(e.fuel).With(wasm.GlobalSet, fuelGlobal)
	}
}

// body lays the blocks out in order. Each starts where a wasm block ends, which
// opens with the loop around it, so that any jump forwards is a branch out.
func (e *emitter) body(enter func()) {
	blocks := e.part.blocks
	if e.f.usesFuel {
		e.With(wasm.GlobalGet, fuelGlobal).Set(e.fuel)
		e.burnFuel(blocks[0].position, blocks[0].position+len(blocks))
		e.open(wasm.If, wasm.Void)
		e.refuel()
		e.close()
		e.Get(e.fuel).With(wasm.GlobalSet, fuelGlobal)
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
		if b.loopEnd > 0 {
			e.openLoop(b)
			openMembers(b)
			innermost = b
		}
		e.stack, e.lowestView = slices.Clone(e.arrivals[b]), 0
		e.block(b)
		for loop := innermost; loop != nil && loop.loopEnd == b.position+1; loop = loop.loop {
			e.closeLoop(loop)
		}
	}
	e.Do(wasm.Unreachable)
}

// openLoop wraps the loop in a second one, which turns only to refuel.
// A host call inside the real loop would slow every turn, taken or not.
func (e *emitter) openLoop(head *block) {
	e.open(wasm.Loop, wasm.Void)
	e.open(wasm.Block, wasm.Void)
	e.loopLabels[head] = e.open(wasm.Loop, wasm.Void)
	e.burnFuel(head.position, head.loopEnd)
	e.With(wasm.BrIf, 1)
}

func (e *emitter) closeLoop(head *block) {
	e.close()
	e.Do(wasm.Unreachable)
	e.close()
	e.address = head.start
	e.refuel()
	e.With(wasm.Br, 0)
	e.close()
	e.Do(wasm.Unreachable)
}

func (e *emitter) block(b *block) {
	var condition operand
	for address := b.start; address < b.end; {
		if op := e.Program.Code[address].Op; isJump(op) {
			condition = e.popJump(op)
			break
		}
		address += e.instruction(address, b.end)
	}
	if b.taken.to == nil {
		return
	}
	first, last := b.taken, b.otherwise
	if last.to == nil {
		last = first
	} else {
		condition = e.isTrue(condition)
		if first.to.position == b.position+1 {
			condition, first, last = e.negate(condition), last, first
		}
		e.prepare(first)
		e.get(condition, truth)
		if isFar(b, first.to) {
			e.open(wasm.If, wasm.Void)
			e.leaveFor(first.to)
			e.close()
		} else {
			e.With(wasm.BrIf, e.distance(b, first.to))
		}
	}
	e.prepare(last)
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
