package vm

import (
	"math"

	"parl/parir"
)

// A window looks at the instructions from one address on.
type window struct {
	program *parir.Program
	start   int
}

func (w window) after(n int) window { return window{w.program, w.start + n} }

func (w window) word(i int) parir.Word {
	if w.start+i >= len(w.program.Code) {
		return parir.Word{Op: parir.Halt}
	}
	return w.program.Code[w.start+i]
}

func (w window) is(i int, op parir.Op) bool { return w.word(i).Op == op }

// constant returns what instruction i pushes, if that is all it does.
func (w window) constant(i int) (float64, bool) {
	if w.is(i, parir.Halt) || w.word(i).Check != parir.NoCheck {
		return 0, false
	}
	return w.program.Constant(w.start + i)
}

// count returns the small whole number that instruction i pushes.
func (w window) count(i int) (int32, bool) {
	if w.is(i, parir.Halt) {
		return 0, false
	}
	v, ok := w.program.Constant(w.start + i)
	return int32(v), ok && 0 <= v && v <= 1<<29 && v == math.Trunc(v)
}

func (w window) address(i int) (int32, bool) {
	address, ok := w.count(i)
	return address, ok && w.word(i).Check == parir.NoCheck && int(address) < len(w.program.Code)
}

func (w window) level(i int) (parir.Level, bool) {
	if w.word(i).Check != parir.NoCheck {
		return 0, false
	}
	if w.is(i, parir.PushLevel) {
		return w.word(i).Level, true
	}
	level, ok := w.count(i)
	return parir.Level(level), ok
}

func (w window) resultLimit(i int) float64 {
	if w.word(i).Check == parir.NoCheck {
		return math.Inf(1)
	}
	return parir.MaxInt
}

func (w window) indexLimit(i int) int32 {
	if w.word(i).Check == parir.IndexCheck {
		return w.program.Marks[w.start+i].Symbol.Length
	}
	return MaxSlots
}
