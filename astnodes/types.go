package astnodes

import (
	"fmt"
	"math"
	"strconv"

	"parl/diag"
)

// The limits of the language's values.
const (
	MaxInt         = 1<<53 - 1 // beyond this, the machine's floats skip whole numbers
	MaxArrayLength = 1 << 20
)

// Scalar is one of the four basic types.
type Scalar uint8

// The scalars. Unknown is the type of an expression that has not been checked,
// or that holds an error.
const (
	Unknown Scalar = iota
	Int
	Float
	Bool
	Colour
)

func (s Scalar) String() string { return [...]string{"?", "int", "float", "bool", "colour"}[s] }

// Type returns the type of one such value.
func (s Scalar) Type() Type { return Type{Scalar: s} }

// Format returns PArL text for a value of this type.
func (s Scalar) Format(value float64) string {
	digits := strconv.FormatFloat(value, 'f', -1, 64)
	switch {
	case s == Bool:
		return strconv.FormatBool(value != 0)
	case s == Colour && 0 <= value && value <= 0xffffff:
		return fmt.Sprintf("#%06x", int(value))
	case s == Colour:
		return "(" + digits + " as colour)"
	case s == Float && value == math.Trunc(value) && !math.IsInf(value, 0):
		return digits + ".0"
	}
	return digits
}

// Type is a scalar, or an array of them. Types are compared with ==.
type Type struct {
	Scalar Scalar
	Length int32 // 0 for a scalar
}

// The types of single values.
var (
	UnknownType = Unknown.Type()
	IntType     = Int.Type()
	FloatType   = Float.Type()
	BoolType    = Bool.Type()
	ColourType  = Colour.Type()
)

// Unsized is the Length in `let a: int[] = …`. No checked type has it.
const Unsized = -1

// IsArray reports whether t has elements.
func (t Type) IsArray() bool { return t.Length != 0 }

// IsKnown reports whether t has been worked out.
func (t Type) IsKnown() bool { return t.Scalar != Unknown }

// IsNumber reports whether t takes part in arithmetic: int, float or colour.
func (t Type) IsNumber() bool { return t.IsKnown() && t.Scalar != Bool && !t.IsArray() }

// Size returns the number of slots that a value fills.
func (t Type) Size() int { return max(1, int(t.Length)) }

func (t Type) String() string {
	switch t.Length {
	case 0:
		return t.Scalar.String()
	case Unsized:
		return t.Scalar.String() + "[]"
	}
	return t.Scalar.String() + "[" + strconv.Itoa(int(t.Length)) + "]"
}

// TypeName is a type where the program writes it. Its span tells `color` from `colour`.
type TypeName struct {
	Type Type
	Span diag.Span
}
