package progen

import (
	"fmt"

	"parl/classroom/features"
)

// compound writes a block, a branch or a loop around some statements.
func (c *course) compound(statements func()) {
	inner := func() {
		c.inside(func() {
			statements()
			c.showScope()
		})
	}
	canLoop := c.affords(600) && c.has(features.Assignment)
	choose(c,
		when(false, func() { c.statement(0) }),
		when(c.has(features.If), func() { c.branch(statements) }),
		when(c.has(features.If), func() { c.branch(statements) }),
		when(c.has(features.BareBlock), func() { c.linef("{"); inner(); c.linef("}") }),
		when(c.has(features.For) && canLoop, func() { c.loop(true, inner) }),
		when(c.has(features.While) && canLoop, func() { c.loop(false, inner) }),
	)()
}

// branch puts the statements in either arm. The other arm is short, and may return.
func (c *course) branch(statements func()) {
	short := func() {
		if c.function != nil && c.returnsEarly && c.oneIn(2) {
			c.linef("return %s;", c.wholeValue(c.function.result, 1))
		} else if !c.has(features.EmptyBlock) || !c.oneIn(4) {
			c.statement(0)
		}
	}
	long := func() {
		statements()
		c.showScope()
		if c.function != nil && c.returnsEarly && c.oneIn(3) {
			c.linef("return %s;", c.wholeValue(c.function.result, 1))
		}
	}
	arms := []func(){long}
	if c.has(features.Else) && c.oneIn(2) {
		arms = pick(c.generator, []func(){long, short}, []func(){short, long})
	}
	c.linef("if (%s) {", c.expr(boolType, c.between(1, 2)).text)
	c.inside(arms[0])
	for _, otherwise := range arms[1:] {
		c.linef("} else {")
		c.inside(otherwise)
	}
	c.linef("}")
}

// loop counts between 0 and a few turns, upwards or downwards.
func (c *course) loop(isFor bool, body func()) {
	type counting struct {
		start      int
		test, step string
	}
	i, turns, outer := c.newName("i"), pick(c.generator, 0, 1, 2, 2, 2, 3, 3), c.turns
	count := choose(c,
		when(c.has(features.Less, features.Add), counting{0, fmt.Sprint("< ", turns), "+"}),
		when(c.has(features.Less, features.Add), counting{0, fmt.Sprint("< ", turns), "+"}),
		when(c.has(features.AtMost, features.Add), counting{1, fmt.Sprint("<= ", turns), "+"}),
		when(c.has(features.NotEqual, features.Add), counting{0, fmt.Sprint("!= ", turns), "+"}),
		when(c.has(features.Greater, features.Subtract), counting{turns, "> 0", "-"}),
	)
	start, step := fmt.Sprintf("let %s: int = %d;", i, count.start), fmt.Sprintf("%s = %[1]s %s 1", i, count.step)
	startsOutside := !isFor || c.has(features.ForWithoutStart) && c.oneIn(5)
	stepsInside := !isFor || c.has(features.ForWithoutStep) && c.oneIn(5)
	if startsOutside {
		c.linef("%s", start)
		start = ";"
	}
	switch {
	case !isFor:
		c.linef("while (%s %s) {", i, count.test)
	case stepsInside:
		c.linef("for (%s %s %s;) {", start, i, count.test)
	default:
		c.linef("for (%s %s %s; %s) {", start, i, count.test, step)
	}
	c.turns *= turns + 1
	c.open()
	c.declare(variable{name: i, kind: kind{scalar: intType}, bound: float64(turns), counter: true})
	body()
	c.close()
	c.turns = outer
	if stepsInside {
		c.linef("    %s;", step)
	}
	c.linef("}")
}
