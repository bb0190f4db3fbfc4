package progen

import (
	"fmt"
	"strings"

	"parl/classroom/features"
)

// total is the variable in which a quiet function gathers its ints, since it cannot print them.
const total = "total"

// declareFunction writes a function, and then shows what it returns.
func (c *course) declareFunction() {
	f := &function{name: c.newName("f"), result: kind{scalar: intType}, isQuiet: !c.oneIn(3)}
	if other := c.kind(); c.oneIn(3) && (other.length == 0 || c.has(features.ArrayResult)) {
		f.result = other
	}
	c.repeat(choose(c, when(true, c.between(1, 3)), when(true, c.between(1, 6)), when(c.has(features.NoParameters), 0)),
		func() {
			if k := c.kind(); k.length == 0 || c.has(features.ArrayParameter) {
				f.params = append(f.params, k)
			} else {
				f.params = append(f.params, kind{scalar: k.scalar})
			}
		})
	if c.returnsEarly && c.has(features.If, features.Less, features.Subtract) && c.oneIn(3) {
		f.partner = f
	}

	start := len(c.lines)
	c.define(f)
	if c.has(features.EarlyCall) && c.oneIn(3) {
		c.lines, c.lastLines = c.lines[:start], append(c.lastLines, c.lines[start:]...)
	}
	c.top().functions = append(c.top().functions, f)
	c.repeat(c.between(1, 2), func() { c.showResult(f) })
}

func (c *course) define(f *function) {
	// The function sees the other functions, but none of the variables outside it.
	outer, budget := c.scopes, c.budget
	c.function, c.scopes, c.budget = f, []*scope{{functions: c.top().functions}, {}}, 2*functionBudget
	if f.partner != nil {
		f.countdown = c.newName("n")
		c.declare(variable{name: f.countdown, kind: kind{scalar: intType}, bound: deepestRecursion, counter: true})
	}
	for _, k := range f.params {
		c.declare(variable{name: c.newName("p"), kind: k, isParameter: true})
	}
	c.linef("fun %s(%s) -> %s {", f.name, c.top().parameters(), f.result)
	c.indent++
	c.supply(f.result)
	if f.isQuiet {
		c.linef("let %s: int = %s;", total, c.literal(intType).text)
	}
	if f.partner != nil {
		c.linef("if (%s < 1) { return %s; }", f.countdown, c.wholeValue(f.result, 1))
	}
	c.body(2)
	c.showScope()
	c.returnResult(f)
	c.indent--
	c.linef("}")
	f.cost = (2*functionBudget - c.budget + 1) * (deepestRecursion + 1)
	c.function, c.scopes, c.budget = nil, outer, budget
}

func (c *course) returnResult(f *function) {
	result := c.wholeValue(f.result, 1)
	if f.partner != nil {
		result = c.call(f, f.countdown+" - 1")
	}
	if f.isQuiet && f.result == (kind{scalar: intType}) {
		result = choose(c, when(false, total), when(c.has(features.Add), "("+result+") + "+total))
	}
	if c.returnsEarly && c.has(features.If, features.Else) && c.oneIn(4) {
		condition, other := c.expr(boolType, 1).text, c.wholeValue(f.result, 1)
		c.linef("if (%s) { return %s; } else { return %s; }", condition, result, other)
	} else {
		c.linef("return %s;", result)
	}
}

func (c *course) addToResult(v *variable) {
	if v.scalar != intType || !c.has(features.Assignment, features.Add) {
		return
	}
	term := v.name
	if v.length > 0 {
		term += "[" + c.index(v.length) + "]"
	}
	// Doubling the total makes the order of its terms matter.
	c.linef("%s = %[1]s + %s;", total, pick(c.generator, term, total+" + "+term))
}

// showResult prints what a function returns, by preference while another operand waits on the stack.
func (c *course) showResult(f *function) {
	for _, k := range append(f.params[:len(f.params):len(f.params)], f.result) {
		c.supply(k)
	}
	switch call := c.call(f, ""); {
	case f.result.length > 0 && c.has(features.ArrayAssignment):
		array := c.variable(func(v *variable) bool { return v.kind == f.result })
		c.linef("%s = %s;", array.name, call)
	case f.result.length > 0 && !c.has(features.ArrayPrint):
	case f.isQuiet && f.result == (kind{scalar: intType}) && c.has(features.Add) && !c.oneIn(4):
		c.linef(pick(c.generator, "__print %s + %s;", "__print %[2]s + %[1]s;", "__print %[2]s + %[1]s + %[2]s;"),
			call, c.literal(intType).text)
	default:
		c.linef("__print %s;", call)
	}
}

// supply makes sure of a variable that holds an array, because a list cannot stand for one.
func (c *course) supply(k kind) {
	if k.length > 0 && !c.canPass(k) {
		c.letOf(k, 0, false)
	}
}

func (c *course) canPass(k kind) bool {
	return k.length == 0 || c.variable(func(v *variable) bool { return v.kind == k }) != nil
}

// call writes a call. A recursive function gets the countdown first, or a small number if that is empty.
func (c *course) call(f *function, countdown string) string {
	c.spend(f.cost)
	var args []string
	if f.partner != nil && countdown == "" {
		countdown = fmt.Sprint(c.between(1, deepestRecursion))
	}
	if f.partner != nil {
		args = append(args, countdown)
	}
	for _, k := range f.params {
		args = append(args, c.quietValue(k, c.between(0, 1)))
	}
	return f.name + "(" + strings.Join(args, ", ") + ")"
}
