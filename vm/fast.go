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
func (m *Machine) runFast(limit int64) int64 {
	if missing := len(m.program.Code) + 1 - len(m.fused); missing > 0 {
		m.fused = append(m.fused, make([]fused, missing)...)
	}
	code, pc, left := m.fused, m.pc, limit
	stack, sp := slices.Grow(m.stack, stackHeadroom), len(m.stack)
	stack = stack[:min(cap(stack), MaxStack)]

run:
	for left >= longestFusion && sp+stackHeadroom <= len(stack) {
		f := &code[pc]
		switch f.kind {
		case notYetFused:
			*f = fuse(m.program, pc)
			continue
		case noShortCut:
			break run
		case fastNop:
		case fastPush:
			stack[sp] = f.k
			sp++
		case fastLoad:
			slot := m.slot(f.level, f.a)
			if slot == nil {
				break run
			}
			stack[sp] = *slot
			sp++
		case fastAddToSlot:
			slot := m.slot(f.level, f.a)
			if slot == nil || !within(*slot+float64(f.b), f.k) {
				break run
			}
			stack[sp] = *slot + float64(f.b)
			sp++
		case fastLoadIndexed:
			if sp < 1 || !isIndex(stack[sp-1], f.b) {
				break run
			}
			slot := m.slot(f.level, f.a+int32(stack[sp-1]))
			if slot == nil {
				break run
			}
			stack[sp-1] = *slot
		case fastStore:
			slot := m.slot(f.level, f.a)
			if sp < 1 || slot == nil {
				break run
			}
			sp--
			*slot = stack[sp]
		case fastStoreIndexed:
			if sp < 2 || !isIndex(stack[sp-1], f.b) {
				break run
			}
			slot := m.slot(f.level, f.a+int32(stack[sp-1]))
			if slot == nil {
				break run
			}
			sp -= 2
			*slot = stack[sp]
		case fastTruncate:
			slot := m.slot(f.level, f.a)
			if sp < 1 || slot == nil || !parir.FitsInt(stack[sp-1]) {
				break run
			}
			*slot = stack[sp-1]
			stack[sp-1] = float64(int64(*slot))
		case fastDup:
			if sp < 1 {
				break run
			}
			stack[sp] = stack[sp-1]
			sp++

		case fastAddConstant:
			if sp < 1 || !within(stack[sp-1]+float64(f.a), f.k) {
				break run
			}
			stack[sp-1] += float64(f.a)
		case fastAdd:
			if sp < 2 || !within(stack[sp-1]+stack[sp-2], f.k) {
				break run
			}
			sp--
			stack[sp-1] += stack[sp]
		case fastSub:
			if sp < 2 || !within(stack[sp-1]-stack[sp-2], f.k) {
				break run
			}
			sp--
			stack[sp-1] = stack[sp] - stack[sp-1]
		case fastMul:
			if sp < 2 || !within(stack[sp-1]*stack[sp-2], f.k) {
				break run
			}
			sp--
			stack[sp-1] *= stack[sp]
		case fastDiv:
			if sp < 2 || stack[sp-2] == 0 {
				break run
			}
			sp--
			stack[sp-1] = stack[sp] / stack[sp-1]
		case fastMod:
			if sp < 2 || stack[sp-2] == 0 {
				break run
			}
			sp--
			stack[sp-1] = parir.Remainder(stack[sp], stack[sp-1])
		case fastLess:
			if sp < 2 {
				break run
			}
			sp--
			stack[sp-1] = parir.Truth(stack[sp] < stack[sp-1])
		case fastGreater:
			if sp < 2 {
				break run
			}
			sp--
			stack[sp-1] = parir.Truth(stack[sp] > stack[sp-1])
		case fastEqual:
			if sp < 2 {
				break run
			}
			sp--
			stack[sp-1] = parir.Truth(stack[sp] == stack[sp-1])
		case fastOtherBinary:
			if sp < 2 {
				break run
			}
			sp--
			stack[sp-1] = parir.Op(f.a).Apply(stack[sp], stack[sp-1])

		case fastJump:
			pc, left = int(f.a), left-2
			continue
		case fastJumpIf, fastTest:
			if sp < 1 {
				break run
			}
			if sp--; stack[sp] != 0 {
				pc, left = int(f.a), left-2
				continue
			}
			if f.kind == fastTest {
				pc, left = int(f.b), left-4
				continue
			}
		case fastOpen:
			if !m.hasRoomFor(f.a) {
				break run
			}
			m.bounds = append(m.bounds, 0)
			m.growTopFrame(f.a)
		case fastAlloc:
			if !m.hasRoomFor(f.a) || m.FrameCount() == 0 {
				break run
			}
			m.growTopFrame(f.a)
		case fastClose:
			if m.FrameCount() == 0 {
				break run
			}
			m.closeTopFrame()
		case fastCall:
			if sp < int(f.b) || len(m.calls) == MaxCalls || !m.hasRoomFor(f.b) {
				break run
			}
			m.calls = append(m.calls, activation{site: int32(pc + 2), entry: f.a, frames: int32(m.FrameCount())})
			for range f.b {
				sp--
				m.slots = append(m.slots, stack[sp])
			}
			m.bounds = append(m.bounds, int32(len(m.slots)))
			pc, left = int(f.a), left-3
			continue
		case fastReturn:
			last := len(m.calls) - 1
			if last < 0 || int(m.calls[last].frames) != m.FrameCount()-1 {
				break run
			}
			m.closeTopFrame()
			pc, left = int(m.calls[last].site)+1, left-1
			m.calls = m.calls[:last]
			continue
		}
		pc += int(f.width)
		left -= int64(f.width)
	}
	m.pc, m.stack = pc, stack[:sp]
	m.steps += limit - left
	return limit - left
}

// slot returns nil if there is no such slot.
func (m *Machine) slot(level parir.Level, index int32) *float64 {
	frame := level.Frame(len(m.bounds) - 1)
	if frame < 0 || frame+1 >= len(m.bounds) || m.bounds[frame]+index >= m.bounds[frame+1] {
		return nil
	}
	return &m.slots[m.bounds[frame]+index]
}

func (m *Machine) hasRoomFor(slots int32) bool {
	return len(m.slots)+int(slots) <= MaxSlots && m.FrameCount() < MaxFrames
}

func (m *Machine) growTopFrame(slots int32) {
	for range slots {
		m.slots = append(m.slots, 0)
	}
	m.bounds[len(m.bounds)-1] = int32(len(m.slots))
}

func (m *Machine) closeTopFrame() {
	m.bounds = m.bounds[:len(m.bounds)-1]
	m.slots = m.slots[:m.bounds[len(m.bounds)-1]]
}

func within(v, limit float64) bool { return math.Abs(v) <= limit }

func isIndex(v float64, length int32) bool {
	return uint32(int32(v)) < uint32(length) && float64(int32(v)) == v
}
