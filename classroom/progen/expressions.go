package progen

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// How tightly an expression holds together.
const (
	loose = iota // needs brackets wherever it is an operand
	disjunction
	conjunction
	negation
	comparison
	sum
	product
	operand
)

type expr struct {
	text  string
	binds int
	bound float64 // its size is at most this
}

func exprf(binds int, bound float64, format string, args ...any) expr {
	return expr{fmt.Sprintf(format, args...), binds, bound}
}

// at returns the text, in brackets unless it binds at least this tightly.
func (e expr) at(binds int) string {
	if e.binds < binds {
		return "(" + e.text + ")"
	}
	return e.text
}

func binary(left expr, op string, right expr, binds int, bound float64) expr {
	return exprf(binds, bound, "%s %s %s", left.at(binds), op, right.at(binds+1))
}

func number(s scalar, n int) expr {
	format := map[scalar]string{intType: "%d", floatType: "%d.0", colourType: "#%06x"}[s]
	return exprf(operand, float64(n), format, n)
}

// within makes sure of a bound.
func (g *generator) within(s scalar, bound float64, e expr) expr {
	switch {
	case e.bound <= bound:
		return e
	case s == floatType:
		return exprf(operand, 100000, "tame(%s)", e.text)
	}
	modulus := min(int(bound), pick(g, 7, 100, 1009, 65536, 1000003))
	return binary(e, "%", number(s, modulus), product, float64(modulus))
}

// value returns what may be stored in an element, passed or returned.
func (g *generator) value(k kind, depth int) string {
	if k.length > 0 {
		return g.array(k, depth)
	}
	return g.within(k.scalar, k.scalar.usualBound(), g.expr(k.scalar, depth)).text
}

func (g *generator) array(k kind, depth int) string {
	g.spend(k.length)
	if depth > 0 && g.oneIn(2) {
		if call, ok := g.call(k, depth); ok {
			return call
		}
	}
	if v := g.variable(func(v *variable) bool { return v.kind == k }); v != nil && !g.oneIn(4) {
		return v.name
	}
	return g.list(k, depth)
}

func (g *generator) list(k kind, depth int) string {
	elements := make([]string, k.length)
	for i := range elements {
		elements[i] = g.value(kind{scalar: k.scalar}, depth-1-k.length/8)
	}
	return "[" + strings.Join(elements, ", ") + "]"
}

func (g *generator) expr(s scalar, depth int) expr {
	g.spend(1)
	if depth <= 0 {
		return g.leaf(s)
	}
	switch g.random.IntN(12) {
	case 0:
		return g.leaf(s)
	case 1, 2:
		if call, ok := g.call(kind{scalar: s}, depth); ok {
			return expr{call, operand, s.usualBound()}
		}
	case 3:
		if v := g.variable(func(v *variable) bool { return v.scalar == s && v.length > 0 }); v != nil {
			return exprf(operand, v.bound, "%s[%s]", v.name, g.index(v.length, depth-1))
		}
	case 4:
		return g.cast(s, depth-1)
	case 5:
		return g.special(s, depth-1)
	}
	if s == boolType {
		return g.condition(depth - 1)
	}
	return g.arithmetic(s, depth-1)
}

func (g *generator) leaf(s scalar) expr {
	if v := g.variable(func(v *variable) bool { return v.kind == kind{scalar: s} }); v != nil && !g.oneIn(3) {
		return expr{v.name, operand, v.bound}
	}
	switch {
	case s == boolType:
		return expr{pick(g, "true", "false"), operand, 1}
	case s == colourType:
		return exprf(operand, ordinary, pick(g, "#%06x", "#%06X"), g.random.IntN(ordinary))
	case s == floatType:
		text := pick(g, "0.0", "1.0", "2.0", "0.5", "0.1", "3.75", "255.999", "0.0000001",
			"9007199254740993.0", "123456789012345678901234.5")
		size, _ := strconv.ParseFloat(text, 64)
		return expr{text, operand, size}
	case g.oneIn(12):
		return number(s, pick(g, maxInt, maxInt-1, maxInt-40, maxInt/2, 94906265, 1<<31, 1<<32))
	}
	return number(s, pick(g, 0, 1, 1, 2, 3, g.between(4, 12), g.between(13, 300)))
}

func (g *generator) arithmetic(s scalar, depth int) expr {
	left := g.expr(s, depth)
	op := pick(g, "+", "+", "-", "-", "*", "*", "/", "%", "negate")
	switch op {
	case "negate":
		return exprf(operand, left.bound, "-%s", left.at(operand))
	case "/", "%":
		return binary(left, op, g.divisor(s, depth), product, left.bound)
	}
	right := g.expr(s, depth)
	binds, bound := sum, func() float64 { return left.bound + right.bound }
	if op == "*" {
		binds, bound = product, func() float64 { return max(1, left.bound) * max(1, right.bound) }
	}
	if s != floatType && bound() > maxInt {
		left, right = g.within(s, ordinary, left), g.within(s, ordinary, right)
	}
	return binary(left, op, right, binds, bound())
}

// divisor returns a number that is at least 1 away from 0.
func (g *generator) divisor(s scalar, depth int) expr {
	if g.oneIn(2) {
		n := number(s, pick(g, 1, 2, 2, 3, 7, 10, 256))
		return exprf(operand, n.bound, pick(g, "%s", "%s", "-%s"), n.text)
	}
	return binary(binary(g.expr(s, depth), "%", number(s, 5), product, 5), pick(g, "+", "-"), number(s, 6), sum, 11)
}

func (g *generator) condition(depth int) expr {
	switch g.random.IntN(8) {
	case 0:
		return exprf(negation, 1, "not %s", g.expr(boolType, depth).at(comparison))
	case 1:
		return binary(g.expr(boolType, depth), "and", g.expr(boolType, depth), conjunction, 1)
	case 2:
		return binary(g.expr(boolType, depth), "or", g.expr(boolType, depth), disjunction, 1)
	case 3:
		// Beside `and` or `or` this would be ambiguous without brackets.
		return exprf(loose, 1, "%s %s %s",
			g.expr(boolType, depth).at(operand), pick(g, "==", "!="), g.expr(boolType, depth).at(operand))
	}
	s := pick(g, intType, intType, floatType, colourType)
	return binary(g.expr(s, depth), pick(g, "<", "<=", ">", ">=", "==", "!="), g.expr(s, depth), comparison, 1)
}

func (g *generator) cast(to scalar, depth int) expr {
	from := pick(g, scalars...)
	e := g.expr(from, depth)
	switch {
	case from == boolType || to == boolType:
		return exprf(loose, 1, "%s as %s", e.at(pick(g, comparison, operand)), to)
	case from == floatType && to != floatType:
		e = g.within(from, maxInt/2, e)
	case g.oneIn(4):
		mixed := g.within(intType, ordinary, g.expr(intType, depth))
		return exprf(loose, 2*ordinary, "%s - #0000ff as %s", mixed.at(operand), to)
	case g.oneIn(4) && from != floatType:
		return exprf(loose, e.bound, "%s as float as %s", e.at(operand), to)
	}
	// Without brackets, the operands of arithmetic may be converted first.
	return exprf(loose, e.bound, "%s as %s", e.at(pick(g, sum, operand)), to)
}

// special returns a builtin, a float that is not finite, a bracket or the planned fault.
func (g *generator) special(s scalar, depth int) expr {
	switch {
	case g.oneIn(4) || s == boolType:
		e := g.expr(s, depth)
		return exprf(operand, e.bound, "(%s)", e.text)
	case s == colourType:
		return exprf(loose, ordinary, "__read %s, %s", g.coordinate(depth).at(sum), g.coordinate(depth).at(sum))
	case s == floatType:
		return expr{pick(g, "infinity()", "-infinity()", "(infinity() * 0.0)", "(0.0 * -1.0)"), operand, math.Inf(1)}
	case g.fault != nil && g.oneIn(2):
		return g.fault(g)
	case g.oneIn(3):
		return expr{pick(g, "__width", "__height"), operand, 4096}
	case g.oneIn(3):
		return exprf(loose, 50, "%s %d + 1", pick(g, "__random_int", "__randi"), g.between(0, 49))
	}
	limit := g.expr(intType, depth)
	return exprf(operand, limit.bound, "__random_int(%s)", limit.text)
}

// coordinate is mostly on the display, and now and then far from it.
func (g *generator) coordinate(depth int) expr {
	switch g.random.IntN(6) {
	case 0:
		return g.expr(intType, depth)
	case 1, 2:
		return number(intType, g.between(0, 38))
	}
	return g.within(intType, 40, g.expr(intType, depth))
}

func (g *generator) index(length, depth int) string {
	v := g.variable(func(v *variable) bool { return v.counter && v.bound < float64(length) })
	if v != nil && !g.oneIn(4) {
		return v.name
	}
	if g.oneIn(2) {
		return strconv.Itoa(g.random.IntN(length))
	}
	return fmt.Sprintf("(%s %% %d + %[2]d) %% %[2]d", g.expr(intType, depth).at(product), length)
}

// A fault returns an int expression that ends the program.
type fault func(*generator) expr

var faults []fault

func init() { faults = []fault{badIndex, divisionByZero, overflow, badCast, endlessRecursion} }

func badIndex(g *generator) expr {
	v := g.variable(func(v *variable) bool { return v.length > 0 })
	if v == nil {
		return divisionByZero(g)
	}
	index := pick(g, "-1", fmt.Sprintf("(%d)", v.length), "__width * 100")
	return exprf(loose, 1, "%s[%s] as bool as int", v.name, index)
}

func divisionByZero(g *generator) expr {
	s := pick(g, intType, intType, floatType, colourType)
	n := g.within(s, ordinary, g.leaf(s)).at(operand)
	zero := pick(g, number(s, 0).text, fmt.Sprintf("(%s - %[1]s)", n))
	return exprf(loose, 1, "(%s %s %s) as int", n, pick(g, "/", "%"), zero)
}

func overflow(g *generator) expr {
	format := pick(g, "%d + 1", "1 + %d", "-%d - 1", "%d * 2", "%d + __width", "(%d - __width + __width) + 1")
	return exprf(loose, 1, format, maxInt)
}

func badCast(g *generator) expr {
	tooLarge := pick(g, "infinity()", "(infinity() * 0.0)", "9007199254740992.0", "(-100000000000000000000.0)")
	return exprf(loose, 1, "%s as int", tooLarge)
}

func endlessRecursion(*generator) expr { return expr{"forever()", operand, 1} }
