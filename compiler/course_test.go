package compiler_test

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parl/classroom/cases"
	"parl/compiler"
	"parl/internal/testkit/messagetest"
	"parl/internal/testkit/runtest"
	"parl/parir"
)

var course = compiler.Options{Dialect: compiler.Course}

// Each row has an addition, and the same program as the help says to write it.
func TestCourseRefusesEachAddition(t *testing.T) {
	const (
		one  = "fun f() -> int { return 1; } "
		pair = "fun f() -> int[2] { let r: int[] = [1, 2]; return r; } "
	)
	for name, c := range map[string]struct{ text, at, addition, help, mended string }{
		"color in a let": {"let c: color = #000001; __print c;", "color", "type `color`", "write `colour`",
			"let c: colour = #000001; __print c;"},
		"color in a parameter": {"fun f(c: color[2]) -> int { return 1; }", "color[2]", "type `color`",
			"write `colour`",
			"fun f(c: colour[2]) -> int { return 1; }"},
		"color in a result": {"fun f() -> color { return #000001; }", "color", "type `color`", "write `colour`",
			"fun f() -> colour { return #000001; }"},
		"color in a cast": {"__print 1 as color;", "color", "type `color`", "write `colour`", "__print 1 as colour;"},
		"call statement": {one + "f();", "f()", "call that stands as a statement", "`let unused: int = f();`",
			one + "let unused: int = f();"},
		"call statement of an array": {pair + "f();", "f()", "call that stands as a statement",
			"`let unused: int[2] = [0]; unused = f();`",
			pair + "let unused: int[2] = [0]; unused = f();"},
		"let without a value": {"let x: float; __print x;", "x", "`let` without a value", "`let x: float = 0.0;`",
			"let x: float = 0.0; __print x;"},
		"else if": {"if (false) {} else if (true) { __print 1; }", "if", "`else if`", "`else { if (true) { … } }`",
			"if (false) {} else { if (true) { __print 1; } }"},
		"assignment that starts a for": {"let i: int = 5; for (i = 0; i < 2; i = i + 1) { __print i; }", "i = 0",
			"assignment at the start of a `for`", "write `i = 0;` before the loop",
			"let i: int = 5; i = 0; for (; i < 2; i = i + 1) { __print i; }"},
		"second cast": {"__print 2.5 as int as float;", "float", "cast straight after a cast",
			"`(2.5 as int) as float`",
			"__print (2.5 as int) as float;"},
		"write with the colour first": {"__write #ff0000, 1, 2;", "__write", "`__write` with the colour first",
			"`__write 1, 2, #ff0000;`",
			"__write 1, 2, #ff0000;"},
		"box with the colour first": {"__write_box #ff0000, 1, 2, 3, 4;", "__write_box",
			"`__write_box` with the colour first", "`__write_box x, y, w, h, c;`",
			"__write_box 1, 2, 3, 3, #ff0000;"},
		"length and full list": {"let a: int[2] = [1, 2]; __print a;", "int[2]",
			"array with both a length and a full list", "`int[]`",
			"let a: int[] = [1, 2]; __print a;"},
		"array without a value": {"let a: bool[2]; __print a;", "a", "array without elements",
			"`let a: bool[2] = [false];`",
			"let a: bool[2] = [false]; __print a;"},
		"empty list": {"let a: colour[2] = []; __print a;", "a", "array without elements",
			"`let a: colour[2] = [#000000];`",
			"let a: colour[2] = [#000000]; __print a;"},
		"copy of a variable": {"let a: int[] = [1, 2]; let b: int[2] = a; __print b;", "a",
			"array that starts as a copy", "`let b: int[2] = [0]; b = a;`",
			"let a: int[] = [1, 2]; let b: int[2] = [0]; b = a; __print b;"},
		"copy of a result": {pair + "let b: int[] = f(); __print b;", "f()", "array that starts as a copy",
			"`let b: int[2] = [0]; b = f();`",
			pair + "let b: int[2] = [0]; b = f(); __print b;"},
		"element that is not a literal": {"let a: int[] = [1, -1]; __print a;", "-1",
			"list element that is not a literal", "write `0` here, then assign the element: `a[1] = -1;`",
			"let a: int[] = [1, 0]; a[1] = -1; __print a;"},
		"filler that is not a literal": {"let a: int[2] = [(7)]; __print a;", "(7)",
			"list element that is not a literal", "in a loop",
			"let a: int[2] = [0]; for (let i: int = 0; i < 2; i = i + 1) { a[i] = (7); } __print a;"},
		"list as a value": {"__print [1, 2];", "[1, 2]", "list outside the `let` of an array",
			"`let list: int[] = […];`",
			"let list: int[] = [1, 2]; __print list;"},
		"function in a block": {"{ " + one + "__print f(); }", "f", "function inside a block",
			"move `f` to the top level",
			one + "{ __print f(); }"},
		"function in a function": {"fun g() -> int { " + one + "return f(); } __print g();", "f",
			"function inside a block", "move `f` to the top level",
			one + "fun g() -> int { return f(); } __print g();"},
		"outer variable read": {"let n: int = 3; fun f() -> int { return n * n; } __print f();", "n",
			"use of an outer variable in a function", "`n: int`",
			"let n: int = 3; fun f(n: int) -> int { return n * n; } __print f(n);"},
		"outer element read": {"let a: int[] = [3]; fun f() -> int { return a[0]; } __print f();", "a",
			"use of an outer variable in a function", "`a: int[1]`",
			"let a: int[] = [3]; fun f(a: int[1]) -> int { return a[0]; } __print f(a);"},
		"outer variable assigned": {"let n: int = 3; fun f() -> int { n = 4; return 4; } n = f(); __print n;", "n",
			"use of an outer variable in a function", "return any new value",
			"let n: int = 3; fun f(n: int) -> int { n = 4; return n; } n = f(n); __print n;"},
	} {
		t.Run(name, func(t *testing.T) {
			errs := rejection(t, c.text, course)
			require.Len(t, errs, 1)
			assert.Equal(t, "the course's PArL has no "+c.addition, errs[0].Message)
			assert.Equal(t, c.at, errs[0].Source.Slice(errs[0].Span))
			assert.Contains(t, errs[0].Help, c.help)

			added, mended := run(t, c.text, compiler.Options{}), run(t, c.mended, course)
			assert.Equal(t, added.Events, mended.Events)
			assert.Equal(t, added.Pixels, mended.Pixels)

			messagetest.CheckHelp(t, "// dialect: course\n"+c.text)
			for _, fix := range errs[0].Fixes {
				assert.Equal(t, c.mended, fix.Apply(c.text))
			}
		})
	}
}

func TestCourseKeepsWhatItsExamplesUse(t *testing.T) {
	text := "let color: int = 7 % 4; let a: int[1] = [2]; __clear #000001; __print color + __randi 1; __print a;"
	assert.Equal(t, []string{"3", "2"}, run(t, text, course).Events)
}

func TestCourseCountsThreeBuiltinsAsLiterals(t *testing.T) {
	text := "let a: int[] = [__width, __height]; let c: colour[] = [__read 0, 0]; __print a[0] - a[1]; __print c;"
	assert.Equal(t, []string{"0", "0"}, run(t, text, course).Events)
	assert.Len(t, rejection(t, "let a: int[] = [__random_int 2];", course), 1)
}

func TestCourseGroupsByItsOwnTable(t *testing.T) {
	assert.Equal(t, []string{"0"}, run(t, "__print true or false == false;", course).Events)
	assert.Equal(t, "write `(1 > 0) and (2 > 0)`", rejection(t, "__print 1 > 0 and 2 > 0;", course)[0].Help)
}

func TestCourseOutputNeverReachesFromTheBottomFrame(t *testing.T) {
	all, err := cases.Load(os.DirFS("../testdata/cases"))
	require.NoError(t, err)
	accepted := 0
	for _, c := range all {
		if _, err := compiler.Check(c.Source, course); err != nil {
			continue
		}
		accepted++
		for _, optimise := range []bool{false, true} {
			options := compiler.Options{Dialect: compiler.Course, Optimise: optimise}
			assert.NotContains(t, runtest.Compile(t, c.Source, options, parir.WriteOptions{Bare: true}), "^", c.Name())
		}
	}
	assert.Greater(t, accepted, 10)
}
