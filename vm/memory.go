package vm

import (
	"math"
	"slices"

	"parl/diag"
	"parl/parir"
)

func (m *Machine) push(v float64) {
	m.reserve(1)
	m.stack = append(m.stack, v)
}

// reserve makes sure that n more values fit the operand stack.
func (m *Machine) reserve(n int) {
	if len(m.stack)+n > MaxStack {
		m.programErrorf("the operand stack has passed its limit of %s", diag.Count(MaxStack, "value"))
	}
}

func (m *Machine) pop() float64 { return m.popMany(1)[0] }

// popMany returns the top n values, top last. They are valid until the next push.
func (m *Machine) popMany(n int) []float64 {
	rest := len(m.stack) - n
	if rest < 0 {
		needs := max(m.depth-rest, m.word().Op.Info().Pops)
		m.faultf("`%s` needs %s on the operand stack, which holds %d", m.word().Op, diag.Count(needs, "value"), m.depth)
	}
	values := m.stack[rest:]
	m.stack = m.stack[:rest]
	m.work += n
	return values
}

// popWhole pops a count, an index, a level or an address.
func (m *Machine) popWhole(what string) int { return m.whole(m.pop(), what) }

func (m *Machine) whole(v float64, what string) int {
	const pastEveryLimit = 1 << 29
	if v < 0 || v != math.Trunc(v) || math.IsInf(v, 0) {
		m.faultf("the %s of `%s` is %s, but must be a whole number that is not negative",
			what, m.word().Op, FormatNumber(v))
	}
	return int(min(v, pastEveryLimit))
}

// popCountOrZero pops the count that some listings forget to push.
func (m *Machine) popCountOrZero() int {
	if len(m.stack) == 0 {
		m.warn(Slip{Kind: MissingOperand})
		return 0
	}
	return m.popWhole("count")
}

// frameAt returns the index of the frame that a level names.
func (m *Machine) frameAt(level parir.Level) int {
	frame := level.Frame(m.FrameCount())
	if frame < 0 || frame >= m.FrameCount() {
		m.faultf("there is no frame at level %s: the machine has %s open", level, diag.Count(m.FrameCount(), "frame"))
	}
	return frame
}

// slotsAt returns n slots to read.
func (m *Machine) slotsAt(first, n int, level parir.Level) []float64 {
	frame := m.Frame(m.frameAt(level))
	if n == 0 {
		return nil
	}
	if first+n > len(frame) {
		m.faultf("slot %d does not exist: the frame at level %s has %s",
			max(first, len(frame)), level, diag.Count(len(frame), "slot"))
	}
	m.work += n
	return frame[first : first+n]
}

// store moves n values from the stack into slots, top first.
func (m *Machine) store(level, first, n int) {
	values, frame := m.popMany(n), m.frameAt(parir.Level(level))
	if n == 0 {
		return
	}
	if size := len(m.Frame(frame)); first+n > size {
		m.checkSlots(first + n - size)
		m.warn(Slip{Kind: StorePastFrame, Found: size, Slot: first + n - 1})
		m.growFrame(frame, first+n-size)
	}
	copyReversed(m.Frame(frame)[first:], values)
}

func copyReversed(to, from []float64) {
	for i := range from {
		to[i] = from[len(from)-1-i]
	}
}

func (m *Machine) checkSlots(more int) {
	if len(m.slots)+more > MaxSlots {
		m.programErrorf("out of memory: the frames have passed their limit of %s in all", diag.Count(MaxSlots, "slot"))
	}
}

func (m *Machine) growFrame(frame, n int) {
	m.checkSlots(n)
	end := int(m.bounds[frame+1])
	m.slots = slices.Grow(m.slots, n)[:len(m.slots)+n]
	m.work += n + copy(m.slots[end+n:], m.slots[end:]) + len(m.bounds) - frame
	clear(m.slots[end : end+n])
	for above := frame + 1; above < len(m.bounds); above++ {
		m.bounds[above] += int32(n)
	}
}

func (m *Machine) openFrame(n int) {
	if m.FrameCount() >= MaxFrames {
		m.programErrorf("too many frames are open: the limit is %s", diag.Thousands(MaxFrames))
	}
	m.checkSlots(n)
	m.bounds = append(m.bounds, int32(len(m.slots)))
	m.growFrame(m.FrameCount()-1, n)
}

// keepFrames closes frames, or opens empty ones, until there are this many.
func (m *Machine) keepFrames(count int) {
	for m.FrameCount() < count {
		m.openFrame(0)
	}
	m.bounds = m.bounds[:count+1]
	m.slots = m.slots[:m.bounds[count]]
}
