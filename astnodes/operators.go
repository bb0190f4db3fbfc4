package astnodes

import (
	"parl/lexer"
	"parl/parir"
)

// Operator is a row of the table of binary operators.
type Operator struct {
	Group       Group
	Instruction parir.Op // computes it, if both operands are evaluated
}

// Group is a family of operators that share a precedence and a type rule.
type Group uint8

// The groups. A dialect gives each its precedence, in package parser.
const (
	NoOperator  Group = iota
	Product           // takes two numbers of one type, and gives that type
	Sum               // has the same rule
	Ordering          // takes two numbers of one type, and gives a bool
	Equality          // also takes two bools
	Conjunction       // takes two bools, and gives a bool
	Disjunction       // has the same rule
)

// Operators is the table of binary operators.
var Operators = [lexer.KindCount]Operator{
	lexer.Star:         {Product, parir.Mul},
	lexer.Slash:        {Product, parir.Div},
	lexer.Percent:      {Product, parir.Mod},
	lexer.Plus:         {Sum, parir.Add},
	lexer.Minus:        {Sum, parir.Sub},
	lexer.Less:         {Ordering, parir.Less},
	lexer.Greater:      {Ordering, parir.Greater},
	lexer.LessEqual:    {Ordering, parir.LessEqual},
	lexer.GreaterEqual: {Ordering, parir.GreaterEqual},
	lexer.Equal:        {Equality, parir.Equal},
	lexer.NotEqual:     {Equality, parir.NotEqual},
	lexer.And:          {Conjunction, parir.And},
	lexer.Or:           {Disjunction, parir.Or},
}

// IsArithmetic reports whether a token is an operator such as `+` or `*`.
func IsArithmetic(op lexer.Kind) bool { return inEither(op, Product, Sum) }

// IsComparison reports whether a token is an operator such as `<` or `==`.
func IsComparison(op lexer.Kind) bool { return inEither(op, Ordering, Equality) }

// IsLogical reports whether a token is `and` or `or`.
func IsLogical(op lexer.Kind) bool { return inEither(op, Conjunction, Disjunction) }

func inEither(op lexer.Kind, a, b Group) bool {
	return Operators[op].Group == a || Operators[op].Group == b
}
