package parir

import "math"

// Sequence is a few instructions that do one thing together. PArIR passes slots,
// levels, counts and addresses on the stack, but compilers push them as constants
// just before they are used. The optimiser and both engines read them from here.
type Sequence struct {
	Kind   SequenceKind
	Length int   // in instructions
	Number int32 // the slot or the count
	Level  Level
	Target int32 // the address of a jump or a call
}

// SequenceKind says what a sequence does.
type SequenceKind uint8

// The kinds of sequence.
const (
	Single       SequenceKind = iota // an instruction that starts none
	StoreSlot                        // push slot; push level; st
	StoreElement                     // push slot; add; push level; st
	StoreFromTop                     // push level; st, for an array that starts at slot 0
	StoreSlots                       // push slot; push level; sta
	OpenScope                        // push count; oframe
	GrowScope                        // push count; alloc
	CallFunction                     // push count; push target; call
	JumpTo                           // push target; jmp
	BranchTo                         // push target; cjmp
	Truncate                         // a Truncation, by way of a slot
	Reverse                          // a Reversal of a count of values
	DivideWhole                      // a Quotient
)

// Decode returns the longest sequence that starts at an address. Only two kinds of
// check can be part of one: on the index of an element, and on the result of a cast.
func (p *Program) Decode(address int) Sequence {
	d := decoder{p, address}
	if first := d.word(0).Op; first < Push || first > PushLevel {
		return single
	}
	if idiom := d.idiom(); idiom.Kind != Single {
		return idiom
	}
	switch second, third := d.word(1).Op, d.word(2).Op; {
	case second == OpenFrame, second == Alloc, second == Jump, second == JumpIf, third == Call:
		return d.control()
	case second == Store, second == Add, third == Store, third == StoreArray:
		return d.store()
	}
	return single
}

// decoder looks at the instructions from one address on, which it numbers from 0.
type decoder struct {
	*Program
	start int
}

var single = Sequence{Kind: Single, Length: 1}

func (d decoder) idiom() Sequence {
	switch {
	case !d.is(0, Push):
	case d.is(2, Store) && d.is(TruncationLength-1, Sub) && d.word(TruncationLength-1).Check != IntCheck:
		// A user's own `x - x % 1` after a store has this shape too, but its store names x.
		number, isWhole := d.whole(0)
		idiom := Truncation(number)
		if isWhole && d.matches(idiom[:len(idiom)-1]) && d.Marks[d.start+2].Symbol == nil {
			return Sequence{Kind: Truncate, Length: TruncationLength, Number: number}
		}
	case d.is(1, OpenFrame) && d.is(ReversalLength-1, CloseFrame):
		number, isWhole := d.whole(0)
		if idiom := Reversal(number); isWhole && d.matches(idiom[:]) {
			return Sequence{Kind: Reverse, Length: ReversalLength, Number: number}
		}
	case d.is(3, Mod) && d.is(QuotientLength-1, Div):
		divisor, _ := d.Constant(d.start)
		read := Instruction{Op: PushSlot, Value: float64(d.word(2).Arg), Level: d.word(2).Level}
		if idiom := Quotient(read, divisor); divisor != 0 && d.matches(idiom[:]) {
			return Sequence{Kind: DivideWhole, Length: QuotientLength}
		}
	}
	return single
}

func (d decoder) store() Sequence {
	if level, ok := d.level(0); ok && !d.isUnchecked(0) && d.is(1, Store) {
		return Sequence{Kind: StoreFromTop, Length: 2, Level: level}
	}
	slot, ok := d.whole(0)
	if !ok {
		return single
	}
	if level, ok := d.level(2); ok && d.is(1, Add) && d.isUnchecked(2) && d.is(3, Store) {
		return Sequence{Kind: StoreElement, Length: 4, Number: slot, Level: level}
	}
	switch level, ok := d.level(1); {
	case !ok || !d.isUnchecked(0) || !d.isUnchecked(1):
	case d.is(2, Store):
		return Sequence{Kind: StoreSlot, Length: 3, Number: slot, Level: level}
	case d.is(2, StoreArray):
		return Sequence{Kind: StoreSlots, Length: 3, Number: slot, Level: level}
	}
	return single
}

func (d decoder) control() Sequence {
	count, ok := d.whole(0)
	if !ok || !d.isUnchecked(0) {
		return single
	}
	target, isTarget := d.target(0)
	entry, isEntry := d.target(1)
	switch {
	case d.is(1, OpenFrame):
		return Sequence{Kind: OpenScope, Length: 2, Number: count}
	case d.is(1, Alloc):
		return Sequence{Kind: GrowScope, Length: 2, Number: count}
	case isTarget && d.is(1, Jump):
		return Sequence{Kind: JumpTo, Length: 2, Target: target}
	case isTarget && d.is(1, JumpIf):
		return Sequence{Kind: BranchTo, Length: 2, Target: target}
	case isEntry && d.is(2, Call):
		return Sequence{Kind: CallFunction, Length: 3, Number: count, Target: entry}
	}
	return single
}

// word gives a halt past the end of the program, which no sequence contains.
func (d decoder) word(i int) Word {
	if d.start+i >= len(d.Code) {
		return Word{Op: Halt}
	}
	return d.Code[d.start+i]
}

func (d decoder) is(i int, op Op) bool { return d.word(i).Op == op }

func (d decoder) isUnchecked(i int) bool { return d.word(i).Check == NoCheck }

// whole returns the number that instruction i pushes, if it could be a slot, a count or an address.
func (d decoder) whole(i int) (int32, bool) {
	const largest = 1 << 29
	if d.is(i, Halt) {
		return 0, false
	}
	v, ok := d.Constant(d.start + i)
	return int32(v), ok && 0 <= v && v <= largest && v == math.Trunc(v)
}

func (d decoder) target(i int) (int32, bool) {
	address, ok := d.whole(i)
	return address, ok && d.isUnchecked(i) && int(address) < len(d.Code)
}

func (d decoder) level(i int) (Level, bool) {
	if d.is(i, PushLevel) {
		return d.word(i).Level, true
	}
	level, ok := d.whole(i)
	return Level(level), ok
}

func (d decoder) matches(idiom []Instruction) bool {
	for i, want := range idiom {
		got := d.Instruction(d.start + i)
		got.Mark = Mark{}
		if got != want {
			return false
		}
	}
	return true
}
