package parir

import "math"

// MaxInt is the largest int or colour. A float holds every whole number up to it.
const MaxInt = 1<<53 - 1

// FitsInt reports whether v is within the range of an int. NaN is not.
func FitsInt(v float64) bool { return -MaxInt <= v && v <= MaxInt }

// IsUnary reports whether the operation is pure and takes one value.
func (op Op) IsUnary() bool { return op == Not || op == Inc || op == Dec }

// IsBinary reports whether the operation is pure and takes two values.
func (op Op) IsBinary() bool { return Add <= op && op <= Or || op == DivWhole }

// Divides reports whether the operation faults when b is zero.
func (op Op) Divides() bool { return op == Div || op == Mod || op == DivWhole }

// Apply computes a unary or binary operation, where a is the top of the stack
// and b lies beneath it. The machine and all that folds constants agree
// because they all come here.
func (op Op) Apply(a, b float64) float64 {
	switch op {
	case Add:
		return a + b
	case Sub:
		return a - b
	case Mul:
		return a * b
	case Div:
		return a / b
	case DivWhole:
		return math.Trunc(a / b)
	case Mod:
		return Remainder(a, b)
	case Max:
		return max(a, b)
	case Min:
		return min(a, b)
	case Less:
		return Truth(a < b)
	case LessEqual:
		return Truth(a <= b)
	case Greater:
		return Truth(a > b)
	case GreaterEqual:
		return Truth(a >= b)
	case Equal:
		return Truth(a == b)
	case NotEqual:
		return Truth(a != b)
	case And:
		return Truth(a == 1 && b == 1)
	case Or:
		return Truth(a == 1 || b == 1)
	case Not:
		return Truth(a != 1)
	case Inc:
		return a + 1
	case Dec:
		return a - 1
	}
	panic("parir: " + op.String() + " is not arithmetic")
}

// Truth returns the machine's value for a bool.
func Truth(b bool) float64 {
	if b {
		return 1
	}
	return 0
}

// Remainder is math.Mod, which takes a hundred times as long as a division.
func Remainder(a, b float64) float64 {
	if HasQuickRemainder(a, b) {
		return QuickRemainder(a, b)
	}
	// A fused multiply-add is exact here, unless the quotient was rounded up to a whole number.
	x, y := math.Abs(a), math.Abs(b)
	if q := math.Trunc(x / y); q <= MaxInt {
		if rest := math.FMA(-q, y, x); rest >= 0 {
			return math.Copysign(rest, a)
		}
	}
	return math.Mod(a, b)
}

// HasQuickRemainder reports whether integer division can find the remainder.
func HasQuickRemainder(a, b float64) bool {
	return math.Abs(a) <= MaxInt && math.Abs(b) <= MaxInt && float64(int64(b)) == b && b != 0
}

// QuickRemainder is the remainder of the whole part of a, plus its fraction.
func QuickRemainder(a, b float64) float64 {
	whole := int64(a)
	return float64(whole%int64(b)) + (a - float64(whole))
}
