package native_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parl/compiler"
	"parl/diag"
	"parl/internal/testkit/runtest"
	"parl/parir"
)

// agreeInEveryForm compares the engines on a program with and without -O, and with and without marks.
func agreeInEveryForm(t *testing.T, text string) {
	t.Helper()
	for _, optimise := range []bool{false, true} {
		for _, bare := range []bool{false, true} {
			source, write := diag.NewSource("a.parl", text), parir.WriteOptions{Bare: bare}
			_, err := agree(t, runtest.Load(t, runtest.Compile(t, source, compiler.Options{Optimise: optimise}, write)))
			require.NoError(t, err, text)
		}
	}
}

// Each of these would go wrong under a plausible slip in the ranges or in inlining.
func TestChecksThatMustStay(t *testing.T) {
	const (
		most = "9007199254740991"
		loop = "let a: int[10]; for (let i: int = 0; i < 10; i = i + 1) "
	)
	for _, text := range []string{
		loop + "{ a[i + 1] = i; }",
		loop + "{ __print a[i - 1]; }",
		loop + "{ i = i + 3; a[i] = 1; }",
		loop + "{ a[i] = 1; __print 7 / (i - 9); }",
		loop + "{ if (i != 9) { __print a[i + 1]; } if (i != 5) { __print a[i + 1]; } }",
		"let a: int[10]; for (let i: int = 0; i <= 10; i = i + 1) { a[i] = i; }",
		"for (let i: int = " + most + " - 2; i <= " + most + "; i = i + 1) { __print i; }",
		"for (let i: int = -25; i < 25; i = i + 1) { __print i / 4; __print i % 4; __print i / 7; __print i % 7; }",
		"for (let i: int = 2147483640; i < 2147483660; i = i + 1) { __print i % 10; __print i / 10; }",
		"let n: int = 987654321; while (n > 0) { __print n % 10; n = n / 10; __print n / 10; }",
		"let k: int = 0; fun f() -> int { k = k + 4; return 0; } " + loop + "{ if (k < 10) { f(); a[k] = 1; } }",
		"let k: int = 1; fun f() -> int { return 9 / k; } " + loop + "{ __print f(); k = 5 - i; }",
		"let b: int[3] = [1]; " + loop + "{ __print a[b[i % 3]]; b[(i + 1) % 3] = b[i % 3] * 2; }",
		"fun f(n: int) -> int { return 10 / n; } fun g(n: int) -> int { return f(n - 5); } " + loop + "{ g(i); }",
		"fun f(n: int) -> int { return f(n + 1) + 1; } f(0);",
		"fun g(n: int) -> int { return n; } fun f(n: int) -> int { return f(g(n)); } f(0);",
		"fun f(b: int[10]) -> int[10] { b[0] = b[0] + 1; return b; } " + loop + "{ a = f(f(a)); __print a[0]; }",
		"fun f(n: int) -> int[20] { if (n > 0) { let b: int[20] = [n]; return b; } let c: int[20] = [7]; return c; }" +
			"fun g(x: int[20], y: int[20]) -> int { return x[3] * 10 + y[4]; } " + loop + "{ __print g(f(i), f(0)); }",
	} {
		agreeInEveryForm(t, text)
	}
}

// rangeProgram makes loops of small sums and tests, whose indexes are near the ends of an array.
func rangeProgram(random *rand.Rand) string {
	oneOf := func(choices ...string) string { return pick(random, choices...) }
	term := func() string { return oneOf("i", "i", "j", "k", "g", fmt.Sprint(random.IntN(7))) }
	value := func() string {
		return oneOf(term(), term()+" + 1", term()+oneOf(" + ", " - ", " * ")+term(), "f("+term()+")",
			"("+term()+" - 3)"+oneOf(" / ", " % ")+oneOf("2", "3"), "a["+term()+" % 4 + 3]")
	}
	test := func() string { return value() + oneOf(" < ", " <= ", " > ", " >= ", " == ", " != ") + value() }
	var text strings.Builder
	fmt.Fprintf(&text, "let a: int[12]; let g: int = 2; let k: int = 1;"+
		"fun f(n: int) -> int { if (n > 4) { %s return n - 4; } return n + g; }", oneOf("", "g = n % 5;"))
	fmt.Fprintf(&text, "for (let i: int = 0; i < %d; i = i + 1) { for (let j: int = %d; j > 0; j = j - 1) {",
		3+random.IntN(9), 1+random.IntN(9))
	for range 5 {
		statement := oneOf("__print "+value(), "__print a["+value()+"]", "k = "+value(), "__print 60 / ("+value()+")",
			"a["+oneOf("i", "j", "i + 2")+"] = "+value(), "__write "+value()+", "+value()+", #000001")
		condition := oneOf(test(), test()+oneOf(" and ", " or not ")+"("+test()+")")
		fmt.Fprintf(&text, "if (%s) { %s; }", condition, statement)
	}
	return text.String() + "} } __print a;"
}

func TestEnginesAgreeNearTheEndsOfRanges(t *testing.T) {
	for seed := *firstSeed; seed < *firstSeed+*seedCount; seed++ {
		agreeInEveryForm(t, rangeProgram(rand.New(rand.NewPCG(seed, 3))))
	}
}

func TestDrawingWithAnyOperands(t *testing.T) {
	huge := "1" + strings.Repeat("0", 308)
	values := []string{"push -1.5", "push -0.5", "push 0", "push 2.7", "push 5", "push 19", "push 25", "push -16777217",
		"push 9007199254740991", "push " + huge, "push -" + huge, "push " + huge + "0", "push " + huge + "0; dup; sub"}
	random, listing := rand.New(rand.NewPCG(1, 4)), ".main; "
	push := func(n int) {
		for range n {
			listing += values[random.IntN(len(values))] + "; "
		}
	}
	for range 150 {
		for _, op := range []struct {
			pops int
			code string
		}{{5, "writebox"}, {3, "write"}, {2, "read; print"}} {
			push(op.pops)
			listing += op.code + "; push 2; push 5; read; print; "
		}
		listing += []string{"push 0.7; ", "push -3; ", "push " + huge + "0; "}[random.IntN(3)]
		push(1)
		listing += "mod; print; "
	}
	name, err := agree(t, runtest.Load(t, listing+"halt"))
	require.NoError(t, err)
	assert.Equal(t, "native", name)
}
