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
	kind          fusedKind
	width         uint8 // the number of instructions that it stands for
	from          [2]source
	to            destination
	a, b          operand
	array         slotRef // for an indexed access, and the scratch slot of a truncation
	result        slotRef
	count         int32 // of an array's elements, a frame's slots or a call's arguments
	target        int32
	otherwise     int32
	largestResult float64
	ifFalse       float64 // what a comparison gives if it fails: 1 if a not follows it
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

var fastBinary = [parir.OpCount]fusedKind{
	parir.Add: fastAdd, parir.Sub: fastSub, parir.Mul: fastMul, parir.Div: fastDiv, parir.Mod: fastMod,
	parir.Less: fastLess, parir.LessEqual: fastLessEqual,
	parir.Greater: fastGreater, parir.GreaterEqual: fastGreaterEqual,
	parir.Equal: fastEqual, parir.NotEqual: fastNotEqual,
}

// fuse finds the longest short cut that starts at an address.
func fuse(program *parir.Program, address int) *fused {
	longest := fuseControl(program, address)
	for pushes := range 3 {
		if f, ok := fuseComputation(program, address, pushes); ok && f.width > longest.width {
			longest = f
		}
	}
	return &longest
}

// wordAt gives a halt past the end of the program, which has no short cut.
func wordAt(program *parir.Program, address int) parir.Word {
	if address >= len(program.Code) {
		return parir.Word{Op: parir.Halt}
	}
	return program.Code[address]
}

func fuseControl(program *parir.Program, address int) fused {
	op, sequence := wordAt(program, address).Op, program.Decode(address)
	f := fused{width: uint8(sequence.Length), count: sequence.Number, target: sequence.Target}
	switch isSmall := f.count <= largestFastFrame; {
	case op == parir.Nop, op == parir.Label:
		f.kind = fastNop
	case op == parir.Dup:
		f.kind = fastDup
	case op == parir.CloseFrame:
		f.kind = fastClose
	case op == parir.Return:
		f.kind = fastReturn
	case sequence.Kind == parir.JumpTo:
		f.kind = fastJump
	case sequence.Kind == parir.OpenScope && isSmall:
		f.kind = fastOpen
	case sequence.Kind == parir.GrowScope && isSmall:
		f.kind = fastAlloc
	case sequence.Kind == parir.CallFunction && isSmall:
		f.kind = fastCall
	default:
		return fused{kind: noShortCut}
	}
	return f
}

// fuseComputation reads some pushes, an operation that uses them all, and what becomes of its result.
func fuseComputation(program *parir.Program, address, pushes int) (f fused, ok bool) {
	operands := [2]*operand{&f.a, &f.b}
	for i := range pushes { // the last push is a
		if i == 1 && wordAt(program, address+1).Op == parir.Dup {
			f.from[0], f.a = f.from[1], f.b
		} else if f.from[pushes-1-i], *operands[pushes-1-i], ok = readOperand(program, address+i); !ok {
			return f, false
		}
	}
	length, takes := f.readOperation(program, address+pushes)
	if pushes > takes {
		return f, false
	}
	for i := pushes; i < takes; i++ {
		f.from[i] = fromStack
	}
	width := pushes + length
	if f.kind != fastStoreIndexed {
		width += f.readDestination(program, address+width)
	}
	f.width = uint8(width)
	return f, true
}

func readOperand(program *parir.Program, address int) (source, operand, bool) {
	switch word := wordAt(program, address); {
	case word.Op == parir.PushSlot:
		return fromSlot, operand{slot: refer(word.Level, word.Arg)}, true
	case word.Op == parir.Halt, word.Check != parir.NoCheck:
		return fromConstant, operand{}, false
	}
	constant, ok := program.Constant(address)
	return fromConstant, operand{constant: constant}, ok
}

// readOperation returns the operation's length in instructions, and how many operands it takes.
func (f *fused) readOperation(program *parir.Program, address int) (length, takes int) {
	word, sequence := wordAt(program, address), program.Decode(address)
	f.largestResult, f.count = math.Inf(1), MaxSlots
	if word.Check == parir.IndexCheck {
		f.count = program.Marks[address].Symbol.Length
	}
	switch op := word.Op; {
	case fastBinary[op] >= fastLess && wordAt(program, address+1).Op == parir.Not:
		f.kind, f.ifFalse, length, takes = fastBinary[op], 1, 2, 2
	case fastBinary[op] != noShortCut:
		f.kind, length, takes = fastBinary[op], 1, 2
	case op == parir.Inc, op == parir.Dec:
		f.kind, f.b.constant, length, takes = fastAdd, op.Apply(0, 0), 1, 1
	case op == parir.Not:
		f.kind, length, takes = fastNot, 1, 1
	case op == parir.PushIndexed:
		f.kind, f.array = fastLoadIndexed, refer(word.Level, word.Arg)
		return 1, 1
	case sequence.Kind == parir.StoreElement, sequence.Kind == parir.StoreFromTop:
		f.kind, f.array = fastStoreIndexed, refer(sequence.Level, sequence.Number)
		return sequence.Length, 2
	case sequence.Kind == parir.Truncate:
		f.kind, f.array = fastTruncate, refer(0, sequence.Number)
		return sequence.Length, 1
	default:
		f.kind = fastMove
		return 0, 1
	}
	if word.Check != parir.NoCheck {
		f.largestResult = parir.MaxInt
	}
	return length, takes
}

// readDestination returns the destination's length in instructions.
func (f *fused) readDestination(program *parir.Program, address int) (length int) {
	switch sequence := program.Decode(address); sequence.Kind {
	case parir.StoreSlot:
		f.to, f.result = toSlot, refer(sequence.Level, sequence.Number)
		return sequence.Length
	case parir.BranchTo:
		f.to, f.target = toBranch, sequence.Target
		if jump := program.Decode(address + sequence.Length); jump.Kind == parir.JumpTo {
			f.to, f.otherwise = toTest, jump.Target
			return sequence.Length + jump.Length
		}
		return sequence.Length
	}
	return 0
}
