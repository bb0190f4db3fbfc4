package progen

import (
	"fmt"
	"slices"

	"parl/classroom/features"
)

func (c *course) scalar() scalar {
	return choose(c,
		when(true, intType), when(true, intType), when(true, intType), when(true, intType),
		when(c.has(features.Float), floatType),
		when(c.has(features.BoolType, features.BoolLiteral), boolType),
		when(c.has(features.Colour, features.ColourType), colourType),
	)
}

func (c *course) kind() kind {
	if c.has(features.Array) && c.oneIn(4) {
		return kind{c.scalar(), pick(c.generator, 2, 3, 3, 3, 3, 12)}
	}
	return kind{scalar: c.scalar()}
}

// wholeValue is all that a statement works out. Nothing else has an effect
// there, so this may have one, whatever the order of evaluation.
func (c *course) wholeValue(k kind, depth int) string {
	if f := c.calleeFor(k, !c.isQuiet()); f != nil && c.oneIn(4) {
		return c.call(f, "")
	}
	return c.quietValue(k, depth)
}

func (c *course) quietValue(k kind, depth int) string {
	if k.length == 0 {
		return c.expr(k.scalar, depth).text
	}
	if f := c.calleeFor(k, false); f != nil && depth > 0 && c.oneIn(2) {
		return c.call(f, "")
	}
	if v := c.variable(func(v *variable) bool { return v.kind == k }); v != nil {
		return v.name
	}
	return "hidden" // An inner name has hidden the only such array, and so this program is lost.
}

func (c *course) calleeFor(result kind, mayBeLoud bool) *function {
	return c.callee(func(f *function) bool {
		lacksArgument := slices.ContainsFunc(f.params, func(k kind) bool { return !c.canPass(k) })
		return f.result == result && (f.isQuiet || mayBeLoud) && !lacksArgument
	})
}

// expr has no effects. Whatever compilers may group differently is loose, and so gets brackets.
func (c *course) expr(s scalar, depth int) expr {
	c.spend(1)
	if depth <= 0 {
		return c.leaf(s)
	}
	if f := c.calleeFor(kind{scalar: s}, false); f != nil && c.oneIn(5) {
		return expr{text: c.call(f, ""), binds: operand}
	}
	switch s {
	case boolType:
		return c.condition(depth - 1)
	case colourType:
		if c.has(features.Cast, features.ColourType) && c.oneIn(3) {
			return exprf(loose, 0, "%d as colour", c.between(1, 99999))
		}
		return c.leaf(s)
	}
	return c.arithmetic(s, depth-1)
}

func (c *course) leaf(s scalar) expr {
	v := c.variable(func(v *variable) bool { return v.scalar == s })
	switch {
	case s == intType && c.has(features.Width, features.Height) && c.oneIn(15):
		return expr{text: pick(c.generator, "__width", "__height"), binds: operand}
	case v == nil || c.oneIn(4):
		return c.literal(s)
	case v.length > 0:
		return exprf(operand, 0, "%s[%s]", v.name, c.index(v.length))
	}
	return expr{text: v.name, binds: operand}
}

// literal seldom gives the same number twice, so that one cannot pass for another.
func (c *course) literal(s scalar) expr {
	switch s {
	case boolType:
		if !c.has(features.BoolLiteral) {
			return exprf(loose, 0, "%d < 5", c.between(1, 9))
		}
		return expr{text: pick(c.generator, "true", "false"), binds: operand}
	case floatType:
		return exprf(operand, 0, "%d.%s", c.between(0, 20), pick(c.generator, "0", "5", "25", "75", "125", "0625"))
	case colourType:
		return exprf(operand, 0, pick(c.generator, "#%06x", "#%06x", "#%06X"), c.between(1, ordinary-1))
	}
	if c.oneIn(20) {
		return number(s, c.between(100, 2_000_000))
	}
	return number(s, c.between(0, pick(c.generator, 9, 99)))
}

func (c *course) index(length int) string {
	counter := c.variable(func(v *variable) bool { return v.counter && v.bound < float64(length) })
	switch i := c.random.IntN(length); {
	case counter != nil && c.oneIn(2):
		return counter.name
	case i > 0 && c.has(features.Add) && c.oneIn(6):
		return fmt.Sprintf("%d + 1", i-1)
	default:
		return fmt.Sprint(i)
	}
}

func (c *course) arithmetic(s scalar, depth int) expr {
	left := c.expr(s, depth)
	plain := func(op string, binds int) func() expr {
		return func() expr { return binary(left, op, c.expr(s, c.between(0, depth)), binds, 0) }
	}
	// Ints are divided only where nothing remains, because the course does not say what happens to a fraction.
	divide := func() expr {
		if s == floatType {
			return binary(left, "/", expr{text: pick(c.generator, "2.0", "4.0", "0.5"), binds: operand}, product, 0)
		}
		divisor := number(s, c.between(2, 9))
		return binary(binary(left, "*", divisor, product, 0), "/", divisor, product, 0)
	}
	return choose(c,
		when(false, func() expr { return left }),
		when(c.has(features.Add), plain("+", sum)),
		when(c.has(features.Subtract), plain("-", sum)),
		when(c.has(features.Subtract), plain("-", sum)),
		when(c.has(features.Multiply), plain("*", product)),
		when(c.has(features.Divide, features.Multiply), divide),
		when(c.has(features.Remainder) && s == intType, func() expr {
			return binary(left, "%", number(s, c.between(2, 9)), product, 0)
		}),
		when(c.has(features.Negation), func() expr { return exprf(loose, 0, "-%s", left.at(operand)) }),
		when(c.has(features.Cast) && s == floatType, func() expr {
			return exprf(loose, 0, "%s as float", c.expr(intType, depth).at(operand))
		}),
	)()
}

func (c *course) condition(depth int) expr {
	logic := func(op string, binds int) func() expr {
		return func() expr { return binary(c.expr(boolType, depth), op, c.expr(boolType, depth), binds, 0) }
	}
	compare := func() expr {
		s := choose(c, when(true, intType), when(true, intType), when(c.has(features.Float), floatType))
		op := choose(c,
			when(c.has(features.Less), "<"), when(c.has(features.Greater), ">"),
			when(c.has(features.AtMost), "<="), when(c.has(features.AtLeast), ">="),
			when(c.has(features.Equal), "=="), when(c.has(features.NotEqual), "!="),
		)
		left, right := c.expr(s, depth), c.expr(s, depth)
		if c.oneIn(5) {
			right = left // Only equal operands tell < from <=.
		}
		return exprf(loose, 0, "%s %s %s", left.at(sum), op, right.at(sum))
	}
	return choose(c,
		when(true, compare), when(true, compare),
		when(c.has(features.And), logic("and", conjunction)),
		when(c.has(features.Or), logic("or", disjunction)),
		when(c.has(features.Not), func() expr {
			return exprf(loose, 0, "not %s", c.expr(boolType, depth).at(operand))
		}),
	)()
}
