package parser

import "parl/lexer"

// Operators gives the precedence of each binary operator. A higher number binds
// more tightly, and 0 marks a token that is no operator. All group to the left.
type Operators [lexer.KindCount]uint8

// NewOperators makes a table from its levels, the tightest first.
func NewOperators(levels ...[]lexer.Kind) *Operators {
	var table Operators
	for i, level := range levels {
		for _, kind := range level {
			table[kind] = uint8(len(levels) - i)
		}
	}
	return &table
}

var (
	products    = []lexer.Kind{lexer.Star, lexer.Slash, lexer.Percent}
	sums        = []lexer.Kind{lexer.Plus, lexer.Minus}
	comparisons = []lexer.Kind{lexer.Less, lexer.Greater, lexer.LessEqual, lexer.GreaterEqual, lexer.Equal, lexer.NotEqual}
)

var (
	// DefaultOperators is the table of most languages: `and` and `or` bind loosely.
	DefaultOperators = NewOperators(products, sums, comparisons, []lexer.Kind{lexer.And}, []lexer.Kind{lexer.Or})

	// CourseOperators is Pascal's table: `and` is a product and `or` is a sum.
	CourseOperators = NewOperators(append([]lexer.Kind{lexer.And}, products...), append([]lexer.Kind{lexer.Or}, sums...), comparisons)

	// The operand of `not` and the argument of a builtin reach equally far in every dialect.
	comparisonOperators = NewOperators(products, sums, comparisons)
	arithmeticOperators = NewOperators(products, sums)
)
