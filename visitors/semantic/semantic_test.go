package semantic_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parl/astnodes"
	"parl/classroom/progen"
	"parl/diag"
	"parl/internal/testkit/messagetest"
	"parl/lexer"
	"parl/parser"
	"parl/symtab"
	"parl/visitors/semantic"
)

func parseWith(t testing.TB, text string, operators *parser.Operators) (*diag.Source, *astnodes.Program) {
	source := diag.NewSource("p", text)
	tokens, _, errs := lexer.Scan(source)
	require.NoError(t, errs.Err())
	program, errs := parser.Parse(source, tokens, operators)
	require.NoError(t, errs.Err())
	return source, program
}

func parse(t testing.TB, text string) (*diag.Source, *astnodes.Program) {
	return parseWith(t, text, parser.DefaultOperators)
}

func check(t *testing.T, text string) *astnodes.Program {
	source, program := parse(t, text)
	require.NoError(t, semantic.Check(source, program).Err())
	return program
}

func find[N astnodes.Node](program *astnodes.Program) (nodes []N) {
	astnodes.Inspect(program, func(node astnodes.Node) bool {
		if wanted, ok := node.(N); ok {
			nodes = append(nodes, wanted)
		}
		return true
	})
	return nodes
}

func TestMessages(t *testing.T) {
	messagetest.Run(t, "testdata/errors.txtar")
}

func TestAccepted(t *testing.T) {
	for _, text := range []string{
		"let x: int = 1; { let x: float = x as float; }",
		"fun f() -> int { while (true) { } } fun g() -> int { for (; true;) { } }",
		"fun f(b: bool) -> int { if (b) { return 1; } else if (b) { { return 2; } } else { return 3; __print 4; } }",
		"__print even(2); fun even(n: int) -> bool { return odd(n); } fun odd(n: int) -> bool { return even(n); }",
		"let g: int = 1; __print f(); let later: int = 2; fun f() -> int { return g; }",
		"fun f() -> int { return h(); } let g: int; fun h() -> int { return g; } f();",
		"let done: bool; let i: int; __print done == false and i < 3;",
		"let a: bool; __print (a or a) == a; __print a or (a == a);",
		"let a: bool; __print not a == a and a; __print a == a and 1 < 2 and a;",
		"let a: int[2]; __print a[(2)] + a[-1];",
		"let color: color = #000000;",
	} {
		check(t, text)
	}
}

func TestTheCourseGroupsBoolsWithoutComplaint(t *testing.T) {
	assert.Empty(t, semantic.Check(parseWith(t, "let a: bool; __print a or a == a and a;", parser.CourseOperators)))
}

func TestTheTypeThatArithmeticComputesIn(t *testing.T) {
	for expr, want := range map[string]string{ // the operators from the root down
		"(1 + 2) / 2 as float":   "float int",
		"(7 / 2) as float":       "int",
		"2.5 * 2.0 as int":       "float",
		"1 - #0000ff as int":     "int",
		"-1 / 2 + 0.5 as float":  "float float",
		"-(1 / 2) * 2 as float":  "float int",
		"7 / 2 as bool":          "int",
		"7 / 2 as int as float":  "int",
		"7 / 2 < 4 as float":     "bool int",
		"#000007 / 2 as colour ": "colour",
	} {
		var got []string
		for _, binary := range find[*astnodes.Binary](check(t, "__print "+expr+";")) {
			got = append(got, binary.Type.String())
		}
		assert.Equal(t, want, strings.Join(got, " "), expr)
	}
}

func TestLets(t *testing.T) {
	program := check(t, `let a: int[] = [1, 2]; let b: int[3] = [7]; let c: bool[2]; let d: int[2] = [];
		let e: int[] = b; let f: int[1] = [1]; let g: float;`)
	var got []string
	for _, let := range find[*astnodes.Let](program) {
		got = append(got,
			fmt.Sprint(let.Symbol.Type, " ", [...]string{"copy", "fill", "zero"}[let.Init], " at ", let.Symbol.Slot))
	}
	assert.Equal(t, []string{
		"int[2] copy at 0", "int[3] fill at 2", "bool[2] zero at 5", "int[2] zero at 7",
		"int[3] copy at 9", "int[1] copy at 12", "float zero at 13",
	}, got)
	assert.Equal(t, 14, program.Scope.Slots)
}

func TestNamesLeadToTheirSymbols(t *testing.T) {
	program := check(t, `let g: int; let h: int;
		{ fun f(a: int[2], n: int) -> int { for (let i: int = n; true;) { return i + g; } } __print h; }`)
	var got []string
	for _, use := range find[*astnodes.Variable](program) {
		s := use.Symbol
		got = append(got, fmt.Sprintf("%s [%d] depth %d global %t", s.Name, s.Slot, s.Scope.Depth, s.Global()))
	}
	assert.Equal(t, []string{
		"n [2] depth 3 global false", "i [0] depth 4 global false",
		"g [0] depth 1 global true", "h [1] depth 1 global true",
	}, got)
}

func TestColourFirst(t *testing.T) {
	commands := find[*astnodes.Command](check(t,
		"__write 1, 2, #000000; __write_box #000000, 1, 2, 3, 4; __clear #000000;"))
	assert.Equal(t, []bool{false, true, false},
		[]bool{commands[0].ColourFirst, commands[1].ColourFirst, commands[2].ColourFirst})
}

func TestRecheckAllowsWhatFoldingMakes(t *testing.T) {
	source, program := parse(t, "let a: bool[1]; __print a[1] == false and true;")
	assert.Len(t, semantic.Check(source, program), 2)
	assert.Empty(t, semantic.Recheck(source, program))
}

func TestGeneratedProgramsPassTwice(t *testing.T) {
	for seed := range uint64(50) {
		source, program := parse(t, progen.Program(seed))
		require.NoError(t, semantic.Check(source, program).Err())
		slots := program.Scope.Slots
		require.NoError(t, semantic.Recheck(source, program).Err())
		assert.Equal(t, slots, program.Scope.Slots)
		for _, expr := range find[astnodes.Expr](program) {
			require.True(t, expr.Info().Type.IsKnown(), source.Slice(expr.Where()))
		}
	}
}

func TestContinue(t *testing.T) {
	var table symtab.Table
	line := func(text string) diag.List {
		source, program := parse(t, text)
		errs := semantic.Continue(source, program, &table)
		if len(errs) == 0 {
			table.Resume(program.Scope)
			for _, symbol := range program.Scope.Symbols {
				table.Update(symbol.Name, symbol)
			}
		}
		return errs
	}
	require.Empty(t, line("let x: int = 1; fun f() -> int { return x; }"))
	require.Empty(t, line("let x: float = f() as float;"))
	shadow := table.Lookup("x")
	assert.Equal(t, []int{1, 1}, []int{shadow.Slot, shadow.Scope.Depth})

	errs := line("let x: bool; let y: int = nope + f(1);")
	require.Len(t, errs, 2)
	assert.Contains(t, errs.Error(), "fun f() -> int", "a note shows the earlier line")
	assert.Same(t, shadow, table.Lookup("x"))
	assert.Nil(t, table.Lookup("y"))
	assert.Nil(t, table.Lookup("nope"))
}

func TestCallBeforeLetThroughALongChain(t *testing.T) {
	const length = 20_000
	var text strings.Builder
	text.WriteString("f0(); let g: int;\n")
	for i := range length {
		fmt.Fprintf(&text, "fun f%d() -> int { return f%d() + f0(); } f%d();\n", i, i+1, i)
	}
	fmt.Fprintf(&text, "fun f%d() -> int { return g; }", length)
	errs := semantic.Check(parse(t, text.String()))
	require.Len(t, errs, 1)
	assert.Equal(t, "this call could use `g` before its `let` has run", errs[0].Message)
}

func TestScopeSizeLimit(t *testing.T) {
	var text strings.Builder
	for i := range 256 {
		fmt.Fprintf(&text, "let a%d: int[1048576];\n", i)
	}
	assert.Empty(t, semantic.Check(parse(t, text.String())))
	errs := semantic.Check(parse(t, text.String()+"let x: int; let y: int;"))
	require.Len(t, errs, 1)
	assert.ErrorContains(t, errs, "p:257:5: error: the variables of this scope pass the limit of 268,435,456 slots")
}

func TestListLengthLimit(t *testing.T) {
	source, program := parse(t, "__print [1];")
	list := find[*astnodes.List](program)[0]
	for len(list.Elements) < astnodes.MaxArrayLength {
		list.Elements = append(list.Elements, list.Elements...)
	}
	assert.Empty(t, semantic.Check(source, program))
	list.Elements = append(list.Elements, list.Elements[0])
	assert.ErrorContains(t, semantic.Check(source, program).Err(),
		"this list is longer than the limit of 1,048,576 elements")
}

func FuzzCheck(f *testing.F) {
	f.Add(progen.Program(2))
	f.Add("fun f(a: int, a: int[2]) -> int { let f: bool[]; a[0] = f(a, [g]); } f = -f or 1 < 2;")
	f.Fuzz(func(t *testing.T, text string) {
		source := diag.NewSource("p", text)
		tokens, _, _ := lexer.Scan(source)
		for _, operators := range []*parser.Operators{parser.DefaultOperators, parser.CourseOperators} {
			if program, _ := parser.Parse(source, tokens, operators); program != nil {
				first := semantic.Check(source, program).Render(diag.Plain)
				require.Equal(t, first, semantic.Check(source, program).Render(diag.Plain))
			}
		}
	})
}
