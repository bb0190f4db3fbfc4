package debugger

import (
	"math"
	"slices"

	"parl/parir"
	"parl/vm"
)

const (
	historyBudget   = 256 << 20 // bytes
	mostCheckpoints = 48
	// Checkpoints are at least this much effort apart, which is about a millisecond.
	leastEffort = 1 << 19
	// A step takes about as long as copying this many values.
	valuesPerStep = 4
)

// moment is a machine, and the effort that it took to get there. Effort follows
// time better than steps do: one step may clear sixteen million pixels.
type moment struct {
	*vm.Machine
	effort int64
	delays int64
}

func (m *moment) spend(run func()) {
	before := m.Steps()
	run()
	m.effort += m.Steps() - before + int64(m.Work()/valuesPerStep)
	if m.Result().State == vm.Delayed {
		m.delays++
	}
}

func (m *moment) silentCopy() *moment {
	clone := m.Clone()
	clone.SetOutput(vm.Silent{})
	return &moment{clone, m.effort, m.delays}
}

// history holds copies of the machine, close together in the recent past and
// ever further apart before that. The start needs no copy.
type history struct {
	program     *parir.Program
	options     vm.Options
	budget      int       // bytes; the latest checkpoint is kept even if it alone is more
	start       *moment   // nil for the start of the program
	checkpoints []*moment // oldest first
}

// note keeps a checkpoint once a replay from the last would take well longer than making one.
func (h *history) note(m *moment) {
	var last int64
	if count := len(h.checkpoints); count > 0 {
		last = h.checkpoints[count-1].effort
	}
	if since := m.effort - last; since >= leastEffort && since >= int64(m.Bytes()) && !m.Result().Ended() {
		h.keep(m)
	}
}

func (h *history) keep(m *moment) {
	for len(h.checkpoints) >= mostCheckpoints || len(h.checkpoints) > 0 && h.bytes()+m.Bytes() > h.budget {
		h.thin(m.effort)
	}
	h.checkpoints = append(h.checkpoints, m.silentCopy())
}

func (h *history) bytes() (total int) {
	for _, checkpoint := range h.checkpoints {
		total += checkpoint.Bytes()
	}
	return total
}

// thin drops the checkpoint that leaves the smallest gap for its age.
func (h *history) thin(now int64) {
	dropped, least, before := 0, math.Inf(1), int64(0)
	for i, checkpoint := range h.checkpoints {
		after := now
		if i+1 < len(h.checkpoints) {
			after = h.checkpoints[i+1].effort
		}
		if loss := float64(after-before) / float64(now-checkpoint.effort+1); loss < least {
			dropped, least = i, loss
		}
		before = checkpoint.effort
	}
	h.checkpoints = slices.Delete(h.checkpoints, dropped, dropped+1)
}

func (h *history) forgetAfter(step int64) {
	h.checkpoints = slices.DeleteFunc(h.checkpoints, func(m *moment) bool { return m.Steps() > step })
}

// restore returns a silent machine at the last checkpoint that is not after a step.
func (h *history) restore(step int64) *moment {
	for _, checkpoint := range slices.Backward(h.checkpoints) {
		if checkpoint.Steps() <= step {
			return checkpoint.silentCopy()
		}
	}
	if h.start != nil {
		return h.start.silentCopy()
	}
	options := h.options
	options.Output = vm.Silent{}
	return &moment{Machine: vm.New(h.program, options)}
}

// replay returns a silent machine at a step that the run has reached before, or nil if interrupted.
func (h *history) replay(step int64, interrupted func() bool) *moment {
	// One step back is mostly followed by another, so a long replay leaves a checkpoint this near its end.
	const margin = 1 << 12

	h.forgetAfter(step)
	m := h.restore(step)
	runTo := func(step int64) bool {
		for m.Steps() < step {
			if interrupted() {
				return false
			}
			m.spend(func() { m.Run(min(step-m.Steps(), stride)) })
			h.note(m)
		}
		return true
	}
	from := m.effort
	if !runTo(step - margin) {
		return nil
	}
	if m.effort-from >= leastEffort {
		h.keep(m)
	}
	if !runTo(step) {
		return nil
	}
	return m
}
