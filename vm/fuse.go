package vm

import (
	"math"

	"parl/parir"
)

// longestFusion is the most instructions that one short cut stands for.
const longestFusion = 1 + parir.TruncationLength + 3

// Frames larger than this are left to step, which accounts for the time they take.
const largestFastFrame = 64

// A fused instruction stands for a few instructions in a row. PArIR passes
// slots, levels and addresses on the stack, but nearly always as constants,
// so it pays to look at them once and not on every turn.
//
// Most have the form of an assignment or a test: result = a op b.
type fused struct {
	kind       fusedKind
	width      uint8 // the number of instructions that it stands for
	from       [2]source
	to         destination
	a, b       operand
	array      slotRef // for an indexed access, and the scratch slot of a truncation
	result     slotRef
	count      int32 // of an array's elements, a frame's slots or a call's arguments
	target     int32
	otherwise  int32
	resultSize float64 // the most that is allowed
	falsehood  float64 // what a comparison gives if it fails: 1 if a not follows it
}

type fusedKind uint8

const (
	noShortCut fusedKind = iota

	fastNop
	fastJump
	fastOpen
	fastAlloc
	fastClose
	fastCall
	fastReturn
	fastDup

	// These take operands.
	fastMove
	fastNot
	fastTruncate
	fastLoadIndexed
	fastStoreIndexed
	fastAdd
	fastSub
	fastMul
	fastDiv
	fastMod
	fastLess
	fastLessEqual
	fastGreater
	fastGreaterEqual
	fastEqual
	fastNotEqual
)

type source uint8

const (
	fromConstant source = iota
	fromSlot
	fromStack
)

type destination uint8

const (
	toStack destination = iota
	toSlot
	toBranch // to target if true
	toTest   // the same, and to otherwise if false, which takes two more steps
)

type operand struct {
	slot     slotRef
	constant float64
}

// slotRef finds its frame without a branch, as top&mask + offset.
type slotRef struct{ mask, offset, index int32 }

func refer(level parir.Level, index int32) slotRef {
	if level < 0 {
		return slotRef{0, int32(level.Frame(0)), index}
	}
	return slotRef{-1, -int32(level), index}
}

var fastBinary = map[parir.Op]fusedKind{
	parir.Add: fastAdd, parir.Sub: fastSub, parir.Mul: fastMul, parir.Div: fastDiv, parir.Mod: fastMod,
	parir.Less: fastLess, parir.LessEqual: fastLessEqual, parir.Greater: fastGreater, parir.GreaterEqual: fastGreaterEqual,
	parir.Equal: fastEqual, parir.NotEqual: fastNotEqual,
}

// fuse finds the longest short cut that starts at an address.
func fuse(program *parir.Program, address int) *fused {
	w := window{program, address}
	longest := w.fuseControl()
	for pushes := range 3 {
		if f, ok := w.fuseComputation(pushes); ok && f.width > longest.width {
			longest = f
		}
	}
	return &longest
}

func (w window) fuseControl() fused {
	first, isCount := w.count(0)
	isCount = isCount && w.word(0).Check == parir.NoCheck
	isSmall := isCount && first <= largestFastFrame
	target, isAddress := w.address(0)
	entry, isEntry := w.address(1)
	switch {
	case w.is(0, parir.Nop), w.is(0, parir.Label):
		return fused{kind: fastNop, width: 1}
	case w.is(0, parir.Dup):
		return fused{kind: fastDup, width: 1}
	case w.is(0, parir.CloseFrame):
		return fused{kind: fastClose, width: 1}
	case w.is(0, parir.Return):
		return fused{kind: fastReturn, width: 1}
	case isAddress && w.is(1, parir.Jump):
		return fused{kind: fastJump, width: 2, target: target}
	case isSmall && w.is(1, parir.OpenFrame):
		return fused{kind: fastOpen, width: 2, count: first}
	case isSmall && w.is(1, parir.Alloc):
		return fused{kind: fastAlloc, width: 2, count: first}
	case isSmall && isEntry && w.is(2, parir.Call):
		return fused{kind: fastCall, width: 3, count: first, target: entry}
	}
	return fused{kind: noShortCut}
}

// fuseComputation reads some pushes, an operation that uses them all, and what becomes of its result.
func (w window) fuseComputation(pushes int) (f fused, ok bool) {
	operands := [2]*operand{&f.a, &f.b}
	for i := range pushes { // the last push is a
		if i == 1 && w.is(1, parir.Dup) {
			f.from[0], f.a = f.from[1], f.b
		} else if f.from[pushes-1-i], *operands[pushes-1-i], ok = w.operand(i); !ok {
			return f, false
		}
	}
	length, takes := w.after(pushes).operation(&f)
	if pushes > takes {
		return f, false
	}
	for i := pushes; i < takes; i++ {
		f.from[i] = fromStack
	}
	width := pushes + length
	if f.kind != fastStoreIndexed {
		width += w.after(width).destination(&f)
	}
	f.width = uint8(width)
	return f, true
}

func (w window) operand(i int) (source, operand, bool) {
	if word := w.word(i); word.Op == parir.PushSlot {
		return fromSlot, operand{slot: refer(word.Level, word.Arg)}, true
	}
	constant, ok := w.constant(i)
	return fromConstant, operand{constant: constant}, ok
}

// operation returns its length in instructions, and how many operands it takes.
func (w window) operation(f *fused) (length, takes int) {
	word := w.word(0)
	f.resultSize, f.count = w.resultLimit(0), w.indexLimit(0)
	first, isCount := w.count(0)
	level, hasLevel := w.level(2)
	switch op := word.Op; {
	case fastBinary[op] >= fastLess && w.is(1, parir.Not):
		f.kind, f.falsehood = fastBinary[op], 1
		return 2, 2
	case fastBinary[op] != noShortCut:
		f.kind = fastBinary[op]
		return 1, 2
	case op == parir.Inc, op == parir.Dec:
		f.kind, f.b.constant = fastAdd, op.Apply(0, 0)
		return 1, 1
	case op == parir.Not:
		f.kind = fastNot
		return 1, 1
	case op == parir.PushIndexed:
		f.kind, f.array = fastLoadIndexed, refer(word.Level, word.Arg)
		return 1, 1
	case word.Check == parir.IndexCheck && w.is(1, parir.Store) && (isCount || op == parir.PushLevel):
		level = parir.Level(first)
		if op == parir.PushLevel {
			level = word.Level
		}
		f.kind, f.array = fastStoreIndexed, refer(level, 0)
		return 2, 2
	case isCount && hasLevel && w.is(1, parir.Add) && w.is(3, parir.Store):
		f.kind, f.array = fastStoreIndexed, refer(level, first)
		return 4, 2
	case isCount && w.program.TruncatesAt(w.start):
		f.kind, f.array, f.resultSize = fastTruncate, refer(0, first), parir.MaxInt
		return parir.TruncationLength, 1
	}
	f.kind, f.resultSize = fastMove, math.Inf(1)
	return 0, 1
}

// destination returns its length in instructions.
func (w window) destination(f *fused) (length int) {
	first, isCount := w.count(0)
	if !isCount || w.word(0).Check != parir.NoCheck {
		return 0
	}
	if level, ok := w.level(1); ok && w.is(2, parir.Store) {
		f.to, f.result = toSlot, refer(level, first)
		return 3
	}
	var ok bool
	if f.target, ok = w.address(0); !ok || !w.is(1, parir.JumpIf) {
		return 0
	}
	if f.otherwise, ok = w.address(2); ok && w.is(3, parir.Jump) {
		f.to = toTest
		return 4
	}
	f.to = toBranch
	return 2
}
