package vm

import (
	"math"
	"slices"

	"parl/parir"
)

// stackHeadroom is more than any fused sequence pushes.
const stackHeadroom = 4

// runFast takes short cuts for at most limit steps, and returns how many it took.
// It handles only what goes well: at anything unusual it stops before the
// instruction, and leaves that to step.
func (m *Machine) runFast(limit int64) (taken int64) {
	if missing := len(m.program.Code) + 1 - len(m.fusions); missing > 0 {
		m.fusions = append(m.fusions, make([]*fused, missing)...)
	}
	m.stack = slices.Grow(m.stack, stackHeadroom)
	for {
		taken += int64(m.runFused(int(min(limit-taken, workPerRun))))
		if m.fusions[m.pc] != nil {
			m.steps += taken
			return taken
		}
		m.fusions[m.pc] = fuse(m.program, m.pc)
	}
}

// runFused is the hot loop. It calls nothing, not even append, so that the compiler
// can keep its variables in registers.
func (m *Machine) runFused(limit int) (taken int) {
	code, pc := m.fusions, m.pc
	stack, sp := m.stack[:min(cap(m.stack), MaxStack)], len(m.stack)
	// Going straight on, the steps would run out at lastPC. Each jump moves it by as far as it
	// jumps, so no other instruction has to count steps.
	lastPC := pc + limit - longestFusion

run:
	for pc <= lastPC && sp+stackHeadroom <= len(stack) {
		f := code[pc]
		if f == nil {
			break
		}
		next := pc + int(f.width)
		if f.kind < fastMove {
			target := next
			switch f.kind {
			case noShortCut:
				break run
			case fastJump:
				target = int(f.target)
			case fastDup:
				if sp < 1 {
					break run
				}
				stack[sp] = stack[sp-1]
				sp++
			case fastOpen, fastAlloc:
				if !m.hasRoomFor(f.count) || m.FrameCount() == 0 {
					break run
				}
				if f.kind == fastOpen {
					m.bounds = m.bounds[:len(m.bounds)+1]
				}
				for i, slots := 0, m.growTopFrame(f.count); i < len(slots); i++ {
					slots[i] = 0
				}
			case fastClose:
				if m.FrameCount() == 0 {
					break run
				}
				m.closeTopFrame()
			case fastCall:
				depth := len(m.calls)
				if sp < int(f.count) || depth == min(cap(m.calls), MaxCalls) || !m.hasRoomFor(f.count) {
					break run
				}
				m.calls = m.calls[:depth+1]
				m.calls[depth] = activation{site: int32(next - 1), entry: f.target, frames: int32(m.FrameCount())}
				m.bounds = m.bounds[:len(m.bounds)+1]
				for i, slots := 0, m.growTopFrame(f.count); i < len(slots); i++ {
					sp--
					slots[i] = stack[sp]
				}
				target = int(f.target)
			case fastReturn:
				last := len(m.calls) - 1
				if last < 0 || int(m.calls[last].frames) != m.FrameCount()-1 {
					break run
				}
				m.closeTopFrame()
				target, m.calls = int(m.calls[last].site)+1, m.calls[:last]
			}
			pc, lastPC = target, lastPC+target-next
			continue
		}

		a, b, top := f.a.constant, f.b.constant, sp
		if f.from[0] == fromSlot {
			slot := m.slot(&f.a.slot, 0)
			if uint(slot) >= uint(len(m.slots)) {
				break
			}
			a = m.slots[slot]
		} else if f.from[0] == fromStack {
			if top--; top < 0 {
				break
			}
			a = stack[top]
		}
		if f.from[1] == fromSlot {
			slot := m.slot(&f.b.slot, 0)
			if uint(slot) >= uint(len(m.slots)) {
				break
			}
			b = m.slots[slot]
		} else if f.from[1] == fromStack {
			if top--; top < 0 {
				break
			}
			b = stack[top]
		}

		switch f.kind {
		case fastAdd:
			a += b
		case fastSub:
			a -= b
		case fastMul:
			a *= b
		case fastDiv:
			if b == 0 {
				break run
			}
			a /= b
		case fastMod:
			if !parir.HasQuickRemainder(a, b) {
				break run
			}
			a = parir.QuickRemainder(a, b)
		case fastLess:
			a = f.truth(a < b)
		case fastLessEqual:
			a = f.truth(a <= b)
		case fastGreater:
			a = f.truth(a > b)
		case fastGreaterEqual:
			a = f.truth(a >= b)
		case fastEqual:
			a = f.truth(a == b)
		case fastNotEqual:
			a = f.truth(a != b)
		case fastNot:
			a = parir.Truth(a != 1)
		case fastTruncate:
			scratch := m.slot(&f.array, 0)
			if scratch < 0 || !parir.FitsInt(a) || f.to == toSlot && m.slot(&f.result, 0) < 0 {
				break run
			}
			m.slots[scratch], a = a, float64(int64(a))
		case fastLoadIndexed, fastStoreIndexed:
			index := int32(a)
			if uint32(index) >= uint32(f.count) || float64(index) != a {
				break run
			}
			slot := m.slot(&f.array, index)
			if uint(slot) >= uint(len(m.slots)) {
				break run
			}
			if f.kind == fastStoreIndexed {
				m.slots[slot], sp, pc = b, top, next
				continue
			}
			a = m.slots[slot]
		}
		if !(math.Abs(a) <= f.largestResult) {
			break
		}

		switch {
		case f.to == toStack:
			stack[top] = a
			top++
		case f.to == toSlot:
			slot := m.slot(&f.result, 0)
			if uint(slot) >= uint(len(m.slots)) {
				break run
			}
			m.slots[slot] = a
		case a != 0:
			if f.to == toTest {
				next -= 2
			}
			next, lastPC = int(f.target), lastPC+int(f.target)-next
		case f.to == toTest:
			next, lastPC = int(f.otherwise), lastPC+int(f.otherwise)-next
		}
		pc, sp = next, top
	}
	m.pc, m.stack = pc, stack[:sp]
	return limit - (lastPC + longestFusion - pc)
}

func (f *fused) truth(holds bool) float64 {
	if holds {
		return 1 - f.ifFalse
	}
	return f.ifFalse
}

// slot returns the index in m.slots of a slot, or -1 if there is no such slot.
func (m *Machine) slot(ref *slotRef, plus int32) int {
	frame := int(int32(len(m.bounds)-2)&ref.mask + ref.offset)
	if frame < 0 || frame >= len(m.bounds)-1 {
		return -1
	}
	if slot := m.bounds[frame] + ref.index + plus; slot < m.bounds[frame+1] {
		return int(slot)
	}
	return -1
}

// hasRoomFor reports whether another frame fits the limits, and the memory already allocated.
func (m *Machine) hasRoomFor(slots int32) bool {
	return len(m.slots)+int(slots) <= min(cap(m.slots), MaxSlots) && len(m.bounds) < min(cap(m.bounds), MaxFrames)
}

func (m *Machine) growTopFrame(slots int32) (added []float64) {
	start := len(m.slots)
	m.slots = m.slots[:start+int(slots)]
	m.bounds[len(m.bounds)-1] = int32(len(m.slots))
	return m.slots[start:]
}

func (m *Machine) closeTopFrame() {
	m.bounds = m.bounds[:len(m.bounds)-1]
	m.slots = m.slots[:m.bounds[len(m.bounds)-1]]
}
