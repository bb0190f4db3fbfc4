package astnodes

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"parl/diag"
	"parl/lexer"
)

// Literal is `12`, `0.5`, `true` or `#ff8000`, with the value that the machine gives it.
type Literal struct {
	ExprInfo
	Value float64
}

// Variable is a name used as a value.
type Variable struct {
	ExprInfo
	Ident
}

// Index is `name[index]`.
type Index struct {
	ExprInfo
	Ident
	Index Expr
}

// Call is `name(args)`.
type Call struct {
	ExprInfo
	Ident
	Args []Expr
}

// Paren is `(inner)`. Brackets have a node because some rules stop at them.
type Paren struct {
	ExprInfo
	Inner Expr
}

// List is `[elements]`.
type List struct {
	ExprInfo
	Elements []Expr
}

// Unary is `-operand` or `not operand`.
type Unary struct {
	ExprInfo
	Op      lexer.Kind
	Operand Expr
}

// Binary is `left op right`.
//
// Arithmetic computes in the node's own Type. Beneath a cast that converts its
// operands first, that may differ from the types of Left and Right; those
// conversions leave the machine's value as it is.
type Binary struct {
	ExprInfo
	Op          lexer.Kind
	OpSpan      diag.Span
	Left, Right Expr
}

// Cast is `operand as type`. It converts from the operand's Type, which is
// already the target if the operands of arithmetic were converted first.
type Cast struct {
	ExprInfo
	Operand Expr
	To      TypeName
}

// Builtin is `__width`, `__height`, `__random_int n` or `__read x, y`.
type Builtin struct {
	ExprInfo
	Op     lexer.Kind
	OpSpan diag.Span
	Args   []Expr
}

// NewLiteral makes a literal that stands for the text at span.
func NewLiteral(span diag.Span, scalar Scalar, value float64) *Literal {
	return &Literal{ExprInfo{span, scalar.Type()}, value}
}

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
	case s == Float && !strings.Contains(digits, ".") && !math.IsInf(value, 0) && !math.IsNaN(value):
		return digits + ".0"
	}
	return digits
}
