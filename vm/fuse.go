package vm

import (
	"math"

	"parl/parir"
)

// longestFusion is the most instructions that one short cut stands for.
const longestFusion = parir.TruncationLength

// A fused instruction stands for a few instructions in a row. PArIR passes
// slots, levels and addresses on the stack, but nearly always as constants,
// so it pays to look at them once and not on every turn.
type fused struct {
	kind  fusedKind
	width uint8 // the number of instructions that it stands for
	level parir.Level
	a, b  int32
	k     float64
}

type fusedKind uint8

const (
	notYetFused fusedKind = iota
	noShortCut

	fastNop
	fastPush         // k
	fastLoad         // slot a
	fastLoadIndexed  // slot a plus an index below b
	fastStore        // slot a
	fastStoreIndexed // slot a plus an index below b
	fastTruncate     // by way of slot a
	fastDup
	fastAdd // with a result of at most k, as are the next four
	fastSub
	fastMul
	fastAddConstant // a
	fastAddToSlot   // push slot a plus b
	fastDiv
	fastMod
	fastLess
	fastGreater
	fastEqual
	fastOtherBinary // operation a
	fastJump        // to a
	fastJumpIf      // to a
	fastTest        // to a if true, and else to b
	fastOpen        // a slots
	fastAlloc       // a slots
	fastClose
	fastCall // to a with b arguments
	fastReturn
)

// Frames larger than this are left to step, which accounts for the time they take.
const largestFastFrame = 64

var fastBinary = map[parir.Op]fusedKind{
	parir.Add: fastAdd, parir.Sub: fastSub, parir.Mul: fastMul, parir.Div: fastDiv, parir.Mod: fastMod,
	parir.Less: fastLess, parir.Greater: fastGreater, parir.Equal: fastEqual,
}

// fuse finds the short cut that starts at an address.
func fuse(program *parir.Program, address int) fused {
	w := window{program, address}
	if f, ok := w.fuseSequence(); ok {
		return f
	}
	word := w.word(0)
	f := fused{kind: noShortCut, width: 1, level: word.Level, a: word.Arg, k: w.resultLimit(0)}
	if constant, ok := w.constant(0); ok {
		f.kind, f.k = fastPush, constant
		return f
	}
	switch op := word.Op; {
	case op == parir.Nop, op == parir.Label:
		f.kind = fastNop
	case op == parir.PushSlot:
		f.kind = fastLoad
	case op == parir.PushIndexed:
		f.kind, f.b = fastLoadIndexed, w.indexLimit(0)
	case op == parir.Dup:
		f.kind = fastDup
	case op == parir.Inc, op == parir.Dec:
		f.kind, f.a = fastAddConstant, int32(op.Apply(0, 0))
	case op == parir.CloseFrame:
		f.kind = fastClose
	case op == parir.Return:
		f.kind = fastReturn
	case fastBinary[op] != notYetFused:
		f.kind = fastBinary[op]
	case op.IsBinary() && !op.Divides():
		f.kind, f.a = fastOtherBinary, int32(op)
	}
	return f
}

// fuseSequence knows the sequences that start by pushing a small whole number.
func (w window) fuseSequence() (fused, bool) {
	first, ok := w.count(0)
	if !ok {
		return fused{}, false
	}
	if level, ok := w.level(2); ok && w.is(1, parir.Add) && w.word(1).Check == parir.NoCheck && w.is(3, parir.Store) {
		return fused{kind: fastStoreIndexed, width: 4, a: first, b: w.indexLimit(0), level: level}, true
	}
	if w.word(0).Check != parir.NoCheck {
		return fused{}, false
	}
	isAddress := int(first) < len(w.program.Code)
	second, hasSecond := w.count(1)
	level, hasLevel := w.level(1)
	switch {
	case w.program.TruncatesAt(w.start):
		return fused{kind: fastTruncate, width: parir.TruncationLength, a: first, level: level}, true
	case hasLevel && w.is(2, parir.Store):
		return fused{kind: fastStore, width: 3, a: first, level: level}, true
	case w.is(1, parir.PushSlot) && w.is(2, parir.Add):
		return fused{kind: fastAddToSlot, width: 3, a: w.word(1).Arg, b: first, level: w.word(1).Level, k: w.resultLimit(2)}, true
	case w.is(1, parir.Jump) && isAddress:
		return fused{kind: fastJump, width: 2, a: first}, true
	case w.is(1, parir.JumpIf) && isAddress:
		if otherwise, ok := w.address(2); ok && w.is(3, parir.Jump) {
			return fused{kind: fastTest, width: 2, a: first, b: otherwise}, true
		}
		return fused{kind: fastJumpIf, width: 2, a: first}, true
	case first > largestFastFrame:
	case w.is(1, parir.OpenFrame):
		return fused{kind: fastOpen, width: 2, a: first}, true
	case w.is(1, parir.Alloc):
		return fused{kind: fastAlloc, width: 2, a: first}, true
	case hasSecond && w.is(2, parir.Call):
		_, ok := w.address(1)
		return fused{kind: fastCall, width: 3, a: second, b: first}, ok
	}
	return fused{}, false
}

// A window looks at the instructions from one address on.
type window struct {
	program *parir.Program
	start   int
}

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
		return math.MaxFloat64
	}
	return parir.MaxInt
}

func (w window) indexLimit(i int) int32 {
	if w.word(i).Check == parir.IndexCheck {
		return w.program.Marks[w.start+i].Symbol.Length
	}
	return MaxSlots
}
