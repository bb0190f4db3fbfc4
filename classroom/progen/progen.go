// Package progen makes up PArL programs, for parlvm fuzz and for the tests that
// compare two ways of running, printing or compiling the same thing.
//
// Program uses the whole language, and goes to its limits. It knows how large
// each number can get and what each function costs, so that nothing overflows,
// divides by zero or runs for long by accident. One program in six is given a
// run-time error on purpose.
//
// Course uses only what any compiler written for the course must get right, and
// Mistakes gives what any such compiler must reject.
//
// The package writes text and calls no part of the compiler, so it shares no
// mistake with what it tests.
package progen

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// Work is counted in nodes of the tree, each of which takes a few instructions.
const (
	programBudget  = 20_000
	functionBudget = 600
)

type generator struct {
	random *rand.Rand
	lines  []string
	indent int
	names  int

	scopes   []*scope
	function *function // the one being written, or nil
	turns    int       // how often the loops around repeat the current statement
	budget   int       // the work that is left for the program or the function
	fault    fault     // the run-time error that an expression may hold from now on
}

// Program returns the text of a program in the default dialect. The same seed gives the same text.
func Program(seed uint64) string {
	g := &generator{random: rand.New(rand.NewPCG(seed, 0)), turns: 1, budget: programBudget}
	g.linef("// Generated from seed %d.", seed)
	g.open()
	for _, s := range scalars {
		g.letOf(kind{scalar: s})
	}
	g.statements(g.between(6, 12), 3)
	if g.oneIn(6) {
		g.fault = pick(g, faults...)
	}
	g.statements(g.between(2, 5), 3)
	g.printScope()
	if g.fault != nil {
		g.linef("__print %s;", g.fault(g).text)
	}
	g.lines = append(g.lines, helpers)
	return g.layOut()
}

// These come last, so every call of one stands before its declaration.
const helpers = `fun tame(x: float) -> float {
    if (x > -100000.0 and x < 100000.0) { return x; }
    return 0.5;
}
fun infinity() -> float {
    let x: float = 1000000000000000000000.0;
    while (true) {
        x = x * x;
        if (x == x + x) { return x; }
    }
}
fun forever() -> int { return forever(); }`

func (g *generator) linef(format string, args ...any) {
	g.lines = append(g.lines, strings.Repeat("    ", g.indent)+fmt.Sprintf(format, args...))
}

// layOut joins the lines, and in some programs makes a mess of them.
func (g *generator) layOut() string {
	if !g.oneIn(3) {
		return strings.Join(g.lines, "\n") + "\n"
	}
	var text strings.Builder
	text.WriteString(g.lines[0] + "\n")
	for _, line := range g.lines[1:] {
		for word := range strings.FieldsSeq(line) {
			text.WriteString(word)
			if g.oneIn(25) {
				text.WriteString(pick(g, "\t", "   ", "\n", " /* é */ ", " // aside\n", " /* two\n lines */ "))
			} else {
				text.WriteByte(' ')
			}
		}
		text.WriteString(pick(g, "\n", "\n", "\n", "", "\n\n\n", "// note\n", "\n/** on its own **/\n"))
	}
	return text.String()
}

func (g *generator) between(low, high int) int { return low + g.random.IntN(high-low+1) }

func (g *generator) oneIn(n int) bool { return g.random.IntN(n) == 0 }

func pick[T any](g *generator, choices ...T) T { return choices[g.random.IntN(len(choices))] }

func (g *generator) spend(work int) { g.budget -= work * g.turns }

func (g *generator) affords(work int) bool { return work*g.turns <= g.budget }
