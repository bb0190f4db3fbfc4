package progen

import (
	"strconv"
	"strings"
)

// A recursion starts at most this deep, and each call makes at most two more.
const (
	deepestRecursion = 3
	mostActivations  = 1<<(deepestRecursion+1) - 1
)

// functions declares a plain function, a recursive one, or two that call each other.
func (g *generator) functions(nesting int) {
	group := []*function{g.newFunction()}
	switch g.random.IntN(5) {
	case 0:
		group[0].partner = group[0]
	case 1:
		group = append(group, g.newFunction())
		group[0].partner, group[1].partner = group[1], group[0]
	}
	cost := 0
	for _, f := range group {
		cost = max(cost, g.define(f, nesting))
	}
	for _, f := range group {
		f.cost = cost
		if f.partner != nil {
			f.cost *= mostActivations
		}
		g.top().functions = append(g.top().functions, f)
	}
	if f := group[0]; g.affords(f.cost) && !g.oneIn(5) {
		g.linef("__print %s;", g.callOf(f, 2))
	}
}

func (g *generator) newFunction() *function {
	f := &function{name: g.newName(pick(g, "f", "main", "do_")), result: g.anyKind()}
	for range g.between(0, 3) {
		f.params = append(f.params, g.anyKind())
	}
	return f
}

// define writes a function, and returns the work that one call does.
func (g *generator) define(f *function, nesting int) int {
	outer, turns, budget := g.function, g.turns, g.budget
	g.function, g.turns, g.budget = f, 1, functionBudget
	g.open()
	if f.partner != nil {
		f.countdown = g.newName("n")
		g.declare(variable{name: f.countdown, kind: kind{scalar: intType}, bound: deepestRecursion, counter: true})
	}
	for _, k := range f.params {
		g.declare(variable{name: g.variableName(), kind: k, bound: k.scalar.usualBound()})
	}
	g.linef("fun %s(%s) -> %s {", f.name, g.top().parameters(), f.result)
	g.indent++
	if f.partner != nil {
		g.linef("if (%s <= 0) { return %s; }", f.countdown, g.value(f.result, 1))
		g.linef("__print %s;", g.recursiveCall(1))
		f.callsLeft = 1
	}
	g.statements(g.between(0, 4), nesting)
	g.finish(f)
	g.indent--
	g.linef("}")
	g.close()
	cost := functionBudget - g.budget + 1
	g.function, g.turns, g.budget = outer, turns, budget
	return cost
}

// finish writes one of the ways in which every path can return.
func (g *generator) finish(f *function) {
	switch g.random.IntN(6) {
	case 0:
		g.linef("if (%s) { return %s; } else { return %s; }",
			g.expr(boolType, 2).text, g.value(f.result, 2), g.value(f.result, 2))
	case 1:
		i := g.newName("i")
		g.linef("let %s: int;", i)
		g.linef("while (true) { %s = %[1]s + 1; if (%[1]s > 2) { return %s; } }", i, g.value(f.result, 2))
	default:
		g.linef("return %s;", g.value(f.result, expressionDepth))
	}
}

// call returns a call that gives a value of this kind, if there is a function for it.
func (g *generator) call(result kind, depth int) (text string, ok bool) {
	if f := g.function; f != nil && f.callsLeft > 0 && f.partner.result == result && g.turns == 1 {
		f.callsLeft--
		return g.recursiveCall(depth), true
	}
	if f := g.callee(func(f *function) bool { return f.result == result }); f != nil {
		return g.callOf(f, depth), true
	}
	return "", false
}

func (g *generator) callOf(f *function, depth int) string {
	g.spend(f.cost)
	if f.partner != nil {
		return g.arguments(f, depth, strconv.Itoa(g.between(0, deepestRecursion)))
	}
	return g.arguments(f, depth)
}

func (g *generator) recursiveCall(depth int) string {
	return g.arguments(g.function.partner, depth, g.function.countdown+" - 1")
}

func (g *generator) arguments(f *function, depth int, args ...string) string {
	for _, k := range f.params {
		args = append(args, g.value(k, depth-1))
	}
	return f.name + "(" + strings.Join(args, ", ") + ")"
}
