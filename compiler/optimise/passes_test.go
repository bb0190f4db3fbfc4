package optimise_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parl/compiler"
	"parl/diag"
	"parl/internal/testkit/runtest"
	"parl/parir"
)

func TestWhatEachPassMakes(t *testing.T) {
	const n = "let n: int = __width; "
	for name, c := range map[string]struct{ text, want string }{
		"constants fold": {
			"let k: int = 7; __print -k / 2 * 3 as float;",
			"oframe; push -10.5; print; cframe",
		},
		"dead code goes": {
			"fun f() -> int { return f(); } if (1 > 2) { __print f(); } else { __print 5; } while (false) {}",
			"oframe; push 5; print; cframe; halt$",
		},
		"a short loop unrolls": {
			"for (let i: int = 1; i < 100; i = i * 10) { __print i; }",
			"oframe; push 1; print; push 10; print; cframe",
		},
		"a long loop goes by eights": {
			"for (let i: int = 0; i < 80; i = i + 1) { __delay 0; }",
			"oframe; (push 0; )+st; (push 0; delay; ){8}push 8;",
		},
		"scopes share a frame": {
			n + "{ let m: int = __height; __print m % n % m; } __print n;",
			`^.main; push 4; jmp; halt; push 2; oframe; [^f]*cframe; halt$`,
		},
		"a big array keeps its frame": {n + "{ let a: int[100] = [n]; __print a[n]; }", "push 101; oframe"},
		"parameters need no alloc": {
			"fun f(x: int) -> int { return x; } __print f(1);",
			`\.f; push \[0:0\]; ret$`,
		},
		"a test is one jump": {
			"if (__width < 9) { __print 1; }",
			`push 9; width; ge; push #PC\+4; cjmp; push 1; print`,
		},
		"and becomes jumps": {
			"if (__width < 9 and not __height >= 9) { __print 1; }",
			`width; ge; push #PC\+9; cjmp; push 9; height; ge; push #PC\+4; cjmp; push 1;`,
		},
		"a loop tests at its end": {
			n + "while (n > 5) { n = n - 1; }",
			`dec; push 0; push 0; st; push 5; push \[0:0\]; gt; push #PC-8; cjmp; cframe`,
		},
		"a value waits on the stack": {n + "__print n * 3;", "oframe; push 3; width; mul; print"},
		"a square reads once":        {n + "__print n * n;", "oframe; width; dup; mul; print"},
		"a constant index is a slot": {
			"let a: int[3]; a[2] = 5; __print a[2];",
			`push 5; push 2; push 0; st; push \[2:0\]; print`,
		},
		"a short array is not turned": {"let a: int[2]; __print a;", `push \[1:0\]; push \[0:0\]; push 2; printa`},
		"a quotient needs no scratch": {
			n + "__print n / 10; __print n;",
			`push 10; push 10; push \[0:0\]; mod; push \[0:0\]; sub; div; print`,
		},
		"a branch ends with the step": {
			n + "while (n > 5) { if (n > 9) { n = n - 4; } else { __print n; } n = n - 1; }",
			`(gt; push #PC-\d+; cjmp.*){2}`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			assert.Regexp(t, c.want, runtest.Bare(t, c.text, optimised))
			requireSameToTheEnd(t, c.text, toTheEnd)
		})
	}
}

// Each of these would go wrong under a plausible optimisation.
func TestWhatMustNotChange(t *testing.T) {
	const (
		most = "9007199254740991"
		nan  = "let big: float = 1000000000000000000000.0; " +
			"while (big != big + big) { big = big * big; } let nan: float = big - big; "
	)
	for name, c := range map[string]struct{ text, last string }{
		"a constant division by zero": {
			"__print 1; let unused: int = 1 / 0;",
			"division by zero: 1 / 0",
		},
		"a variable divided by zero": {
			"let n: int = __width; __print n; __print n / 0;",
			"division by zero: 36 / 0",
		},
		"a constant overflow": {"let unused: int = " + most + " + 1;", "overflow: " + most + " + 1"},
		"the order in a message": {
			"let n: int = " + most + " - __random_int(1); __print 1 + n;",
			"overflow: 1 + " + most,
		},
		"a constant cast": {"__print 9007199254740992.0 as int;", "cannot cast"},
		"a cast divided by one": {
			"let x: float = 9007199254740992.0 * (__width as float); __print x / 1.0 as int;",
			"cannot cast",
		},
		"a constant index": {"let a: int[2]; let i: int = 2; a[i] = 1;", "index 2 is out of range"},
		"an index in a group of turns": {
			"let a: int[21]; for (let i: int = 0; i < 99; i = i + 1) { a[i] = i; }",
			"index 21 is out of range",
		},
		"a step that overflows": {
			"for (let i: int = " + most + " - 1; i > 0; i = i + 1) { __print i; }",
			"overflow",
		},
		"the first of two errors": {
			"let z: int = __random_int(1); let a: int = 1 / z; __print a + 2 % z;",
			"1 / 0",
		},
		"a recursion in a loop": {
			"fun f(n: int) -> int { for (let i: int = 0; i < 2; " +
				"i = i + 1) { if (i == n % 2) { f(n - 1 + 0 / n); } } return 0; } f(20);",
			"repeats 19 more times",
		},
		"the limit on calls": {
			"fun g(n: int) -> int { if (n < 0) { let a: int[200]; __print a; } return g(n + 1); } g(0);",
			"calls are nested",
		},
		"zero on every turn": {
			"let n: int = __width; while (n > 33) { let sum: int; let a: int[9]; sum = sum + n + a[8]; " +
				"a[8] = 1; n = n - 1; __print sum; }",
			"34",
		},
		"no opposite for NaN": {
			nan + "if (nan < 1.0) { __print 1; } if (nan >= 1.0) { __print 2; } " +
				"if (nan == nan) { __print 3; } if (nan != 0.0) { __print 4; }",
			"4",
		},
		"infinity equals itself": {nan + "if (big == big) { __print 1; }", "1"},
		"a number is not a bool": {
			"let n: int = __width; if (n != 0) { __print n; } if (n as bool) { __print n + 1; }",
			"37",
		},
		"a call that assigns": {
			"let n: int = 1; fun f() -> int { n = n + 1; return n; } let a: int = f(); __print a * 10 + n; " +
				"n = 5; f(); __print n;",
			"6",
		},
		"an effect before a constant": {
			"fun f() -> bool { __print 1; return true; } if (f() and false) { __print 2; }",
			"1",
		},
		"operands converted first": {
			"let seven: int = 7; __print (seven / 2) + seven / 2 as float;",
			"6.5",
		},
		"bools left in a chain": {"let a: bool = __width > 0; __print 1 < 2 and a or a == a;", "1"},
	} {
		t.Run(name, func(t *testing.T) {
			_, fast := requireSameToTheEnd(t, c.text, toTheEnd)
			assert.Contains(t, fast.Events[len(fast.Events)-1], c.last)
		})
	}
}

// Wherever an instruction names a variable that a frame lists, that is its slot.
func TestFrameMarksFollowTheSlots(t *testing.T) {
	program := runtest.Build(t, `fun f(p: int) -> int { return p * 2 + p; }
		let outer: int = __width;
		while (outer > 30) {
			let inner: int[2] = [outer]; let brief: int = f(outer); outer = inner[1] - 1 + 0 * brief;
		}`, optimised)
	slots := map[string]int32{}
	for _, mark := range program.Marks {
		if mark.Symbol != nil {
			for _, variable := range mark.Symbol.Variables {
				slots[variable.Name] = variable.Slot
			}
		}
	}
	assert.Equal(t, map[string]int32{"p": 0, "outer": 0, "inner": 1}, slots, "brief never reaches its slot")
	for address, word := range program.Code {
		if word.Op == parir.PushSlot && program.Marks[address].Symbol.Name == "inner" {
			assert.EqualValues(t, 2, word.Arg)
		}
	}
}

// shapes makes programs of about n lines, or nested n deep, that stretch one pass or another.
var shapes = map[string]func(n int) string{
	"statements": func(n int) string {
		return "let n: int = __width;\n" + strings.Repeat("n = (n * 3 + 1) % 7;\n", n)
	},
	"scopes and loops": func(n int) string {
		return strings.Repeat("for (let i: int = 0; i < 3; i = i + 1) {\nlet t: int = i / __width;\n"+
			"if (t == 1 or i > 5) { __print t; }\n}\n", n/4)
	},
	"functions": func(n int) string {
		var text strings.Builder
		for i := range n {
			fmt.Fprintf(&text, "fun f%d(x: int) -> int { return f%d(x + 1); }\n", i, i+1)
		}
		return text.String() + fmt.Sprintf("fun f%d(x: int) -> int { return x; } __print f0(0);", n)
	},
	"nested loops": func(n int) string {
		return "fun f(n: int) -> int {\n" +
			strings.Repeat("for (let i: int = 0; i < n; i = i + 1) { if (n == 7) { return i; }\n", n/25) +
			strings.Repeat("}", n/25) + " return 0; } __print f(1);"
	},
	"chains": func(n int) string {
		return "let n: int = __width; if (n < 0" + strings.Repeat(" or n % 5 == 7", n/25) + ") {}" +
			strings.Repeat(" else if (n < 0) { __print n; }", n/25) + " __print n" + strings.Repeat(" % 7", n/25) + ";"
	},
}

func TestLongAndDeepProgramsBehaveTheSame(t *testing.T) {
	for name, shape := range shapes {
		t.Run(name, func(t *testing.T) { requireSameToTheEnd(t, shape(5000), toTheEnd) })
	}
}

func BenchmarkOptimise(b *testing.B) {
	for name, shape := range shapes {
		for _, n := range []int{50_000, 200_000} {
			source := diag.NewSource("test.parl", shape(n))
			b.Run(fmt.Sprint(name, "/", n), func(b *testing.B) {
				for b.Loop() {
					_, err := compiler.Compile(source, optimised)
					require.NoError(b, err)
				}
			})
		}
	}
}
