package parser

import (
	"slices"

	"parl/astnodes"
	"parl/lexer"
)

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

// level lists the operators of some groups.
func level(groups ...astnodes.Group) (kinds []lexer.Kind) {
	for kind, operator := range astnodes.Operators {
		if slices.Contains(groups, operator.Group) {
			kinds = append(kinds, lexer.Kind(kind))
		}
	}
	return kinds
}

var (
	products    = level(astnodes.Product)
	sums        = level(astnodes.Sum)
	comparisons = level(astnodes.Ordering, astnodes.Equality)

	// DefaultOperators is the table of most languages: `and` and `or` bind loosely.
	DefaultOperators = NewOperators(
		products,
		sums,
		comparisons,
		level(astnodes.Conjunction),
		level(astnodes.Disjunction),
	)

	// CourseOperators is Pascal's table: `and` is a product and `or` is a sum.
	CourseOperators = NewOperators(
		level(astnodes.Product, astnodes.Conjunction),
		level(astnodes.Sum, astnodes.Disjunction),
		comparisons,
	)

	// The operand of `not` and the argument of a builtin reach equally far in every dialect.
	comparisonOperators = NewOperators(products, sums, comparisons)
	arithmeticOperators = NewOperators(products, sums)
)
