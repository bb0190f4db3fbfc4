package parir

import (
	"math"
	"strconv"
	"strings"

	"parl/diag"
)

// EntryLabel is the label after which a program starts.
const EntryLabel = "main"

// Listing is a program as a list of instructions. An instruction's address is its index.
type Listing struct {
	Code []Instruction
	// Source is the PArL that the marks speak of, or nil if there are no marks.
	Source *diag.Source
	// Text is the file that the listing was read from, and Lines holds the line
	// of each instruction in it. Both are nil if it comes straight from the compiler.
	Text  *diag.Source
	Lines []int32

	Size     Size      // of the display, if a comment asks for one
	Warnings diag.List // about the text that it was read or compiled from
}

// Instruction is one instruction or label.
type Instruction struct {
	Op    Op
	Check Check
	Level Level
	// Value is the number, the slot, or the offset from #PC or from the label.
	Value float64
	Mark
}

// Mark ties an instruction to the source that it was compiled from.
type Mark struct {
	// Symbol is the label, variable or frame that the instruction concerns.
	Symbol *Symbol
	// Place has a column only where a run-time error could point.
	Place diag.Place
}

// Check is a run-time check of PArL that the bare instruction does not make.
type Check uint8

// The checks.
const (
	NoCheck    Check = iota
	IntCheck         // on add, sub, mul, inc and dec: the result fits an int
	CastCheck        // on the sub that ends a cast: the result fits an int
	IndexCheck       // on a push: the value already on top is an index into Symbol
)

// Suits reports whether the check means something on the operation.
func (c Check) Suits(op Op) bool {
	switch c {
	case IntCheck:
		return op == Add || op == Sub || op == Mul || op == Inc || op == Dec
	case CastCheck:
		return op == Sub
	case IndexCheck:
		return op == Push || op == PushLevel || op == PushIndexed
	}
	return true
}

// Symbol describes a label, a variable or a frame. Each fills the fields that it has.
type Symbol struct {
	Label     string    // without its dot
	Name      string    // of the variable or function in the source
	Type      string    // of the variable or result; for an array, of its elements
	Length    int32     // of an array; 0 for a scalar
	Slot      int32     // of a variable in its frame
	Until     int32     // the last line of a variable's scope, if it has moved to the frame of an outer one
	Variables []*Symbol // of a frame
}

// TypeName returns the type as PArL writes it.
func (s *Symbol) TypeName() string {
	if s.Length == 0 {
		return s.Type
	}
	return s.Type + "[" + strconv.Itoa(int(s.Length)) + "]"
}

// Level names a frame: by its distance from the top or, if made by
// AboveBottom, by its distance from the bottom.
type Level int32

// AboveBottom returns the level that a listing writes as ^d.
func AboveBottom(d int) Level { return Level(^d) }

// Frame returns the index, from the bottom, of the frame that the level names
// when count frames are open. That frame may not exist.
func (l Level) Frame(count int) int {
	if l < 0 {
		return int(^l)
	}
	return count - 1 - int(l)
}

// String returns the level as a listing writes it.
func (l Level) String() string { return string(l.appendTo(nil)) }

func (l Level) appendTo(text []byte) []byte {
	if l < 0 {
		text, l = append(text, '^'), ^l
	}
	return appendInt(text, int64(l))
}

// String returns the instruction as a listing writes it, without its marks.
func (in Instruction) String() string { return string(in.appendTo(nil)) }

// heads holds each mnemonic, with a space if an operand follows. All are padded to
// one size, because to copy a fixed number of bytes takes no call.
var heads = func() (heads [OpCount]struct {
	padded [16]byte
	length int
}) {
	for op, info := range table {
		head := info.Mnemonic
		if info.Operand != NoOperand && Op(op) != Label {
			head += " "
		}
		heads[op].length = copy(heads[op].padded[:], head)
	}
	return heads
}()

func (in *Instruction) appendTo(text []byte) []byte {
	head := &heads[in.Op]
	text = append(text, head.padded[:]...)[:len(text)+head.length]
	switch in.Op.Info().Operand {
	case NumberOperand:
		text = appendDecimal(text, in.Value)
	case ColourOperand:
		text = append(text, '#')
		for shift := 20; shift >= 0; shift -= 4 {
			text = append(text, "0123456789abcdef"[int(in.Value)>>shift&0xf])
		}
	case LabelOperand:
		text = append(append(text, '.'), in.Symbol.Label...)
	case OffsetOperand:
		text = append(text, "#PC"...)
		if in.Value >= 0 {
			text = append(text, '+')
		}
		text = appendInt(text, int64(in.Value))
	case LevelOperand:
		text = in.Level.appendTo(text)
	case IndexedOperand:
		text = append(text, '+')
		fallthrough
	case SlotOperand:
		text = appendInt(append(text, '['), int64(in.Value))
		text = append(in.Level.appendTo(append(text, ':')), ']')
	}
	return text
}

// appendDecimal never uses an exponent, which the course's simulator may not read.
func appendDecimal(text []byte, v float64) []byte {
	if whole := int64(v); float64(whole) == v && FitsInt(v) {
		return appendInt(text, whole)
	}
	if math.IsInf(v, 0) {
		// Any number past the largest float is read as infinity.
		return append(appendInt(text, int64(math.Copysign(1, v))), strings.Repeat("0", 309)...)
	}
	return strconv.AppendFloat(text, v, 'f', -1, 64)
}

// appendInt is small enough to inline for the single digits that fill a listing.
func appendInt(text []byte, n int64) []byte {
	if uint64(n) < 10 {
		return append(text, byte('0'+n))
	}
	return strconv.AppendInt(text, n, 10)
}
