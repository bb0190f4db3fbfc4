package progen

import (
	"math/rand/v2"
	"slices"
	"strings"

	"parl/classroom/features"
)

// course writes programs in the course's language, and stays clear of all that the course leaves open.
type course struct {
	*generator
	used         map[features.Feature]bool
	returnsEarly bool     // a return may stand inside a block
	lastLines    []string // functions that come after their calls
}

// basics are in every program that may have them. Each other feature is left out of a quarter
// of the programs, because one that is everywhere can hide the bugs of the rest.
var basics = []features.Feature{
	features.Print, features.Let, features.Assignment, features.Brackets, features.Add, features.Less,
	features.UnsizedList,
}

// Course returns a program in the course's language that tries to use only the allowed features.
// A few still use another, or overflow, so the caller should look. The same arguments give the same text.
func Course(seed uint64, allowed []features.Feature) string {
	c := &course{
		generator: &generator{random: rand.New(rand.NewPCG(seed, 0)), turns: 1, budget: programBudget},
		used:      map[features.Feature]bool{},
	}
	for _, feature := range allowed {
		c.used[feature] = slices.Contains(basics, feature) || !c.oneIn(4)
	}
	c.returnsEarly = !c.oneIn(3)
	c.open()
	c.repeat(c.between(1, 3), c.let)
	if c.has(features.Function) {
		c.repeat(pick(c.generator, 1, 1, 2, 2, 5), c.declareFunction)
	}
	c.body(2)
	c.showScope()
	return strings.Join(append(c.lines, c.lastLines...), "\n") + "\n"
}

func (c *course) has(all ...features.Feature) bool {
	return !slices.ContainsFunc(all, func(feature features.Feature) bool { return !c.used[feature] })
}

// choice is something that can be written if its condition holds.
type choice[T any] struct {
	possible bool
	what     T
}

// choose picks among the choices that are possible, or takes the first if none is.
func choose[T any](c *course, choices ...choice[T]) T {
	first := choices[0]
	if choices = slices.DeleteFunc(choices, func(one choice[T]) bool { return !one.possible }); len(choices) == 0 {
		return first.what
	}
	return pick(c.generator, choices...).what
}

func when[T any](possible bool, what T) choice[T] { return choice[T]{possible, what} }

func (c *course) repeat(times int, write func()) {
	for range times {
		write()
	}
}

// isQuiet reports whether the code being written may be part of an expression, and so must have no effects.
func (c *course) isQuiet() bool { return c.function != nil && c.function.isQuiet }

// body writes the statements of the program or a function. Half the time, they are large in one way.
func (c *course) body(nesting int) {
	c.repeat(c.between(1, 4), func() { c.statement(nesting) })
	if c.function != nil && c.returnsEarly && c.has(features.If) && !c.oneIn(3) {
		c.returnFromWithin(c.between(1, 2))
	}
	switch c.random.IntN(10) {
	case 0, 1:
		c.repeat(c.between(10, 20), func() { c.letOf(kind{scalar: intType}, 0, false) })
	case 2:
		c.nest(c.between(4, 7))
	case 3:
		c.compound(func() { c.repeat(c.between(15, 30), func() { c.statement(0) }) })
	case 4, 5:
		if !c.isQuiet() {
			c.repeat(10, func() { c.linef("__print %s;", c.expr(pick(c.generator, c.scalar(), boolType), 2).text) })
		}
	}
}

// returnFromWithin makes it likely that the function returns while several scopes are open.
func (c *course) returnFromWithin(depth int) {
	c.compound(func() {
		if depth > 1 {
			c.returnFromWithin(depth - 1)
			return
		}
		c.linef("if (%s) { return %s; }", c.expr(boolType, 1).text, c.wholeValue(c.function.result, 1))
	})
}

func (c *course) nest(depth int) {
	c.compound(func() {
		if depth > 1 {
			c.nest(depth - 1)
		} else {
			c.repeat(2, c.assign)
		}
		c.statement(0)
	})
}

func (c *course) statement(nesting int) {
	if nesting > 0 && c.affords(200) && c.oneIn(2) {
		c.compound(func() {
			c.repeat(c.between(1, 3), func() { c.statement(nesting - 1) })
		})
		return
	}
	choose(c,
		when(c.has(features.Let), c.let),
		when(c.has(features.Assignment), c.assign),
		when(c.has(features.Assignment), c.assign),
		when(!c.isQuiet(), c.print),
		when(!c.isQuiet(), c.draw),
	)()
}

func (c *course) let() { c.letOf(c.kind(), c.between(0, 2), c.has(features.Shadowing)) }

// letOf declares a variable, which may hide an outer one.
func (c *course) letOf(k kind, depth int, mayHide bool) {
	v := variable{name: c.newName("v"), kind: k}
	var value string
	if k.length > 0 {
		elements := make([]string, k.length)
		for i := range elements {
			elements[i] = c.literal(k.scalar).text
		}
		value = "[" + strings.Join(elements, ", ") + "]"
	} else {
		value = c.wholeValue(k, depth)
	}
	hidden := c.variable(func(outer *variable) bool {
		isOwn := slices.ContainsFunc(c.top().variables, func(own *variable) bool { return own.name == outer.name })
		return !outer.counter && !outer.isParameter && !isOwn && !strings.Contains(value, outer.name)
	})
	if hidden != nil && mayHide && c.oneIn(3) {
		v.name = hidden.name
	}
	if k.length > 0 {
		c.linef("let %s: %s[] = %s;", v.name, k.scalar, value)
	} else {
		c.linef("let %s: %s = %s;", v.name, k, value)
	}
	c.declare(v)
}

func (c *course) assign() {
	v := c.variable(func(v *variable) bool {
		return !v.counter && (v.length == 0 || c.has(features.ElementAssignment))
	})
	switch {
	case v == nil:
		c.let()
	case v.length == 0:
		c.linef("%s = %s;", v.name, c.wholeValue(v.kind, c.between(0, 2)))
	case c.has(features.ArrayAssignment) && c.oneIn(4):
		c.linef("%s = %s;", v.name, c.wholeValue(v.kind, 1))
	default:
		c.linef("%s[%s] = %s;", v.name, c.index(v.length), c.expr(v.scalar, 1).text)
	}
}

func (c *course) print() {
	c.linef("__print %s;", c.wholeValue(kind{scalar: c.scalar()}, c.between(1, 3)))
}

// showScope prints what the innermost scope holds, or else adds it to the result of the function.
func (c *course) showScope() {
	for _, v := range c.top().variables {
		switch {
		case c.isQuiet():
			c.addToResult(v)
		case v.length == 0 || c.has(features.ArrayPrint) && c.oneIn(2):
			c.linef("__print %s;", v.name)
		default:
			for _, i := range slices.Compact([]int{0, min(1, v.length-1), v.length - 1}) {
				c.linef("__print %s[%d];", v.name, i)
			}
		}
	}
}

func (c *course) draw() {
	// Most coordinates are literals, so that the drawing is on the display.
	place := func() string { return pick(c.generator, number(intType, c.between(1, 20)), c.expr(intType, 1)).text }
	command := func(format string, places int) func() {
		return func() {
			var args []string
			c.repeat(places, func() { args = append(args, place()) })
			c.linef(format, strings.Join(append(args, c.expr(colourType, 1).text), ", "))
		}
	}
	choose(c,
		when(false, c.print),
		when(c.has(features.Write, features.Colour), command("__write %s;", 2)),
		when(c.has(features.WriteBox, features.Colour), command("__write_box %s;", 4)),
		when(c.has(features.Clear, features.Colour), command("__clear %s;", 0)),
		when(c.has(features.Delay), func() { c.linef("__delay %d;", c.between(1, 50)) }),
	)()
}
