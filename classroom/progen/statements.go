package progen

import (
	"fmt"
	"strings"
)

const expressionDepth = 3

func (g *generator) statements(count, nesting int) {
	for range count {
		g.statement(nesting)
	}
}

func (g *generator) statement(nesting int) {
	simple := []func(){g.let, g.let, g.let, g.assign, g.assign, g.assign, g.print, g.print, g.draw, g.callStatement}
	if nesting <= 0 || !g.affords(100) || g.oneIn(2) {
		pick(g, simple...)()
		return
	}
	if len(g.scopes) == 1 && g.oneIn(3) {
		g.functions(nesting - 1)
		return
	}
	pick(g, g.ifElse, g.ifElse, g.forLoop, g.forLoop, g.whileLoop, g.longLoop, g.block, g.functions)(nesting - 1)
}

func (g *generator) depth() int { return g.between(0, expressionDepth) }

func (g *generator) let() { g.letOf(g.anyKind()) }

func (g *generator) letOf(k kind) {
	v := variable{name: g.variableName(), kind: k, bound: k.scalar.usualBound()}
	g.spend(k.length * 4)
	switch {
	case g.oneIn(8):
		g.linef("let %s: %s;", v.name, strings.Replace(k.String(), "colour", "color", 1))
	case k.length == 0:
		if k.scalar == intType && g.oneIn(5) {
			v.bound = maxInt
		}
		g.linef("let %s: %s = %s;", v.name, k, g.within(k.scalar, v.bound, g.expr(k.scalar, g.depth())).text)
	case g.oneIn(8):
		g.linef("let %s: %s = [];", v.name, k)
	case g.oneIn(2) || k.length > 12:
		g.linef("let %s: %s = [%s];", v.name, k, g.value(kind{scalar: k.scalar}, g.depth()))
	case g.oneIn(2):
		g.linef("let %s: %s[] = %s;", v.name, k.scalar, g.array(k, g.depth()))
	default:
		g.linef("let %s: %s = %s;", v.name, k, g.array(k, g.depth()))
	}
	g.declare(v)
}

func (g *generator) assign() {
	switch v := g.variable(func(v *variable) bool { return !v.counter }); {
	case v == nil:
		g.let()
	case v.length == 0:
		g.linef("%s = %s;", v.name, g.within(v.scalar, v.bound, g.expr(v.scalar, g.depth())).text)
	case g.oneIn(4):
		g.linef("%s = %s;", v.name, g.array(v.kind, g.depth()))
	default:
		g.linef("%s[%s] = %s;", v.name, g.index(v.length, g.depth()), g.value(kind{scalar: v.scalar}, g.depth()))
	}
}

func (g *generator) print() {
	if k := g.anyKind(); k.length > 0 {
		g.linef("__print %s;", g.array(k, g.depth()))
	} else {
		g.linef("__print %s;", g.expr(k.scalar, expressionDepth).text)
	}
}

// printScope shows most of what the innermost scope holds, and leaves the rest unused.
func (g *generator) printScope() {
	for _, v := range g.top().variables {
		if !g.oneIn(4) {
			g.spend(1 + v.length)
			g.linef("__print %s;", v.name)
		}
	}
}

func (g *generator) draw() {
	colour := g.expr(colourType, g.depth()).at(sum)
	coordinates := func(count int) string {
		texts := make([]string, count)
		for i := range texts {
			texts[i] = g.coordinate(1).at(sum)
		}
		return strings.Join(texts, ", ")
	}
	switch g.random.IntN(10) {
	case 0:
		g.linef("__clear %s;", colour)
	case 1:
		g.linef("__delay %s;", g.within(intType, 40, g.expr(intType, 1)).text)
	case 2, 3:
		g.linef("__write %s, %s;", coordinates(2), colour)
	case 4, 5:
		g.linef("__write %s, %s;", colour, coordinates(2))
	case 6, 7:
		g.linef("__write_box %s, %s;", coordinates(4), colour)
	default:
		g.linef("__write_box %s, %s;", colour, coordinates(4))
	}
}

func (g *generator) callStatement() {
	if f := g.callee(func(*function) bool { return true }); f != nil {
		g.linef("%s;", g.callOf(f, expressionDepth))
	} else {
		g.print()
	}
}

// inside writes what stands between a pair of braces, in a scope of its own.
func (g *generator) inside(write func()) {
	g.indent++
	g.open()
	write()
	g.close()
	g.indent--
}

func (g *generator) body(nesting int) {
	g.statements(g.between(0, 3), nesting)
	g.printScope()
}

func (g *generator) block(nesting int) {
	levels := pick(g, 1, 1, 2, 20)
	g.linef("%s", strings.Repeat("{ ", levels))
	g.spend(levels)
	g.inside(func() {
		g.body(nesting)
		if g.function != nil {
			g.linef("if (%s) { return %s; }", g.expr(boolType, 2).text, g.value(g.function.result, 2))
		}
	})
	g.linef("%s", strings.Repeat("} ", levels))
}

func (g *generator) ifElse(nesting int) {
	branch := func() {
		g.body(nesting)
		if g.function != nil && g.oneIn(3) {
			g.linef("return %s;", g.value(g.function.result, g.depth()))
		}
	}
	g.linef("if (%s) {", g.expr(boolType, g.depth()).text)
	g.inside(branch)
	for g.oneIn(4) {
		g.linef("} else if (%s) {", g.expr(boolType, g.depth()).text)
		g.inside(branch)
	}
	if g.oneIn(2) {
		g.linef("} else {")
		g.inside(branch)
	}
	g.linef("}")
}

// loop writes a loop whose counter stays between 0 and turns. The header and
// the end of the body are written by the caller's functions.
func (g *generator) loop(nesting int, header func(counter string, turns int), end func(counter string)) {
	counter, turns, outer := g.newName("i"), pick(g, 0, 1, 2, 3, 3, 5, 8), g.turns
	g.turns *= turns + 1
	header(counter, turns)
	g.inside(func() {
		g.declare(variable{name: counter, kind: kind{scalar: intType}, bound: float64(turns), counter: true})
		g.body(nesting)
		end(counter)
	})
	g.linef("}")
	g.turns = outer
}

func (g *generator) forLoop(nesting int) {
	g.loop(nesting, func(i string, turns int) {
		switch g.random.IntN(6) {
		case 0:
			g.linef("for (let %s: int = %d; %[1]s >= 0; %[1]s = %[1]s - 1) {", i, turns)
		case 1:
			g.linef("let %s: int = 99;", i)
			g.linef("for (%s = 0; %[1]s != %d; %[1]s = 1 + %[1]s) {", i, turns)
		case 2:
			g.linef("for (let %s: int; not %[1]s > %d; %[1]s = %[1]s + 2) {", i, turns)
		case 3:
			g.linef("for (let %s: int = 0; %[1]s < %d and %s; %[1]s = %[1]s + 1) {",
				i, turns, g.expr(boolType, 2).at(operand))
		default:
			g.linef("for (let %s: int = 0; %[1]s < %d; %[1]s = %[1]s + 1) {", i, turns)
		}
	}, func(string) {})
}

// longLoop has many turns, and so only one small statement.
func (g *generator) longLoop(int) {
	const most = 40
	i, limit, outer := g.newName("i"), fmt.Sprint(g.between(15, most)), g.turns
	if g.oneIn(2) {
		limit = g.newName("limit")
		g.linef("let %s: int = __random_int(%d);", limit, most)
	}
	g.turns *= most
	g.linef("for (let %s: int = %d; %[1]s %[3]s %s; %[1]s = %[1]s + %[5]d) {",
		i, g.between(0, 2), pick(g, "<", "<="), limit, pick(g, 1, 1, 2))
	g.inside(func() {
		g.declare(variable{name: i, kind: kind{scalar: intType}, bound: most, counter: true})
		pick(g, g.assign, g.draw, func() {
			g.linef("__print %s + %s;", i, g.within(intType, ordinary, g.expr(intType, 1)).at(product))
		})()
	})
	g.linef("}")
	g.turns = outer
}

func (g *generator) whileLoop(nesting int) {
	g.loop(nesting, func(i string, turns int) {
		g.linef("let %s: int = 0;", i)
		condition := fmt.Sprintf("%s < %d", i, turns)
		if g.oneIn(2) {
			condition += " and " + g.expr(boolType, 2).at(operand)
		}
		g.linef(pick(g, "while (%s) {", "while (%s) {", "for (; %s;) {"), condition)
	}, func(i string) { g.linef("%s = %[1]s + 1;", i) })
}
