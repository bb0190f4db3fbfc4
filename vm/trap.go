package vm

import "parl/parir"

// Traps is a set of addresses before which RunToTrap stops. It has short cuts
// of its own, none of which passes over a trap, so the code between traps runs
// at full speed.
type Traps struct {
	program *parir.Program
	counts  []int32
	fusions []*fused
}

// NewTraps returns an empty set.
func NewTraps(program *parir.Program) *Traps {
	addresses := len(program.Code) + 1
	return &Traps{program, make([]int32, addresses), make([]*fused, addresses)}
}

// At reports whether there is a trap at an address.
func (t *Traps) At(address int) bool { return t.counts[address] > 0 }

// Add sets a trap, which stays until it has been removed as often as it was added.
func (t *Traps) Add(address int) { t.change(address, 1) }

// Remove undoes one Add.
func (t *Traps) Remove(address int) { t.change(address, -1) }

func (t *Traps) change(address int, by int32) {
	t.counts[address] += by
	for start := max(0, address-longestFusion+1); start <= address; start++ {
		f := fuse(t.program, start)
		for inside := start; inside < min(start+int(f.width), len(t.counts)); inside++ {
			if t.At(inside) {
				f.kind = noShortCut
			}
		}
		t.fusions[start] = f
	}
}

// RunToTrap is Run for a debugger. It does at least one instruction, and returns
// on coming to a trap and after a warning, but not after a delay.
func (m *Machine) RunToTrap(steps int64, traps *Traps) Result {
	own, warnings, work := m.fusions, len(m.warned), 0
	m.fusions = traps.fusions
	for end := m.steps + steps; m.steps < end; {
		m.Run(1)
		work += m.work
		if m.result.Ended() || len(m.warned) > warnings || work >= workPerRun {
			break
		}
		if left := end - m.steps; left >= longestFusion {
			m.runFast(left)
		}
		if traps.At(m.pc) {
			break
		}
	}
	m.fusions, m.work = own, work
	return m.result
}

// Result returns what the last Run returned.
func (m *Machine) Result() Result { return m.result }

// Work returns the number of values and pixels that the last Run moved in bulk.
func (m *Machine) Work() int { return m.work }

// Call returns one of the calls that have not returned; 0 is the outermost.
func (m *Machine) Call(index int) Call {
	call := m.calls[index]
	return Call{Site: int(call.site), Entry: int(call.entry), Frames: int(call.frames)}
}

// Bytes returns about how much memory a Clone takes.
func (m *Machine) Bytes() int {
	return 8*(len(m.stack)+len(m.slots)) + 4*(len(m.bounds)+len(m.screen.Pixels)) + 12*len(m.calls) + 16*len(m.warned)
}
