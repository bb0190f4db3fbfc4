package repl

import (
	"fmt"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parl/astnodes"
	"parl/classroom/progen"
	"parl/compiler"
	"parl/diag"
	"parl/internal/prompt"
	"parl/internal/testkit/runtest"
	"parl/parir"
	"parl/vm"
)

var tiny = vm.Options{Width: 4, Height: 2, Seed: 1}

// answer returns the results of some lines, and the first line of each error.
func answer(t testing.TB, lines ...string) (answers []string) {
	var out strings.Builder
	require.NoError(t,
		Run(prompt.New(strings.NewReader(strings.Join(lines, "\n")), &out, &out), Options{Machine: tiny}))
	for line := range strings.Lines(out.String()) {
		if !strings.HasPrefix(line, "  ") {
			answers = append(answers, strings.TrimSuffix(line, "\n"))
		}
	}
	return answers
}

func TestSessions(t *testing.T) {
	for name, session := range map[string]struct{ typed, want []string }{
		"values are written as in PArL": {
			[]string{"1 < 2", "#ff0000;", "[1, 2]", "4.0 / 2.0", "[true]", "0.0 * -1.0"},
			[]string{
				"true : bool", "#ff0000 : colour", "[1, 2] : int[2]", "2.0 : float", "[true] : bool[1]", "0.0 : float",
			},
		},
		"a call is an expression, and prints before its value": {
			[]string{"fun f() -> int[2] { __print 7; return [1, 2]; }", "f();", "let a: int[] = f(); a[1]"},
			[]string{"7", "[1, 2] : int[2]", "7", "2 : int"},
		},
		"brackets and comments continue": {
			[]string{"(1 + // (", "", "2) /* )", "( */", `[3,`, "4]"},
			[]string{"3 : int", "[3, 4] : int[2]"},
		},
		"a function keeps the variable that a later one shadows": {
			[]string{
				"let x: int = 1;", "fun f() -> int { return x; }", "let x: bool = x == 1;", "x", "f()",
				"fun f() -> int { return 2; }", "f()",
			},
			[]string{"true : bool", "1 : int", "2 : int"},
		},
		"scratch slots leave later variables alone": {
			[]string{"let a: int = 7 / 2;", "let b: int;", "let c: int = 9 / 2;", "11 / 2", "[a, b, c]"},
			[]string{"5 : int", "[3, 0, 4] : int[3]"},
		},
		"a line that does not compile changes nothing": {
			[]string{"let x: int = 1;", "x = 2; let x: bool = y;", "x"},
			[]string{"<repl>:2:22: error: `y` is not declared", "1 : int"},
		},
		"a fault declares nothing, and leaves no frame open": {
			[]string{
				"let x: int = 0;", "fun f() -> int { {", "return 1 / x; } }", "let y: int = 5; { let x: int = f(); }",
				"y", "let z: int = 3;", "[x, z]",
			},
			[]string{
				"<repl>:3:10: runtime error: division by zero: 1 / 0", "<repl>:5:1: error: `y` is not declared",
				"[0, 3] : int[2]",
			},
		},
		"an endless recursion is a fault like any other": {
			[]string{"fun f() -> int { return f(); }", "f()", "1"},
			[]string{"<repl>:1:25: runtime error: calls are nested more deeply than the limit of 100,000", "1 : int"},
		},
		"the display persists, and is shown only after drawing": {
			[]string{"__write 0, 0, #ffffff; __write 9, 9, #ffffff;", "__delay 100000;", "__read 0, 0"},
			[]string{"┌────┐", "│▄   │", "└────┘", "#ffffff : colour"},
		},
		"only :trace runs or declares": {
			[]string{":ir let x: int = 1;", ":type let x: int = 1; x", "x", ":trace let x: int = 2;", ":names"},
			[]string{
				"push 1", "alloc", "push 1", "push 0", "push 0", "st", "int", "<repl>:3:1: error: `x` is not declared",
				"push 1           [1]", "alloc            []", "push 2           [2]", "push 0           [2, 0]",
				"push 0           [2, 0, 0]", "st               []",
				"let x: int = 2",
			},
		},
		"a mistake is explained in the terms of what it most resembles": {
			[]string{"1 +", "{ let x: int = 1 }", "1 $ 2", ":type é", ":nothing", ":names x", "{"},
			[]string{
				"<repl>:1:4: error: expected an expression, found the end of the line",
				"<repl>:2:17: error: expected `;` at the end of the statement",
				"<repl>:3:3: error: unexpected character `$`",
				"<repl>:4:7: error: unexpected character `é` (U+00E9)",
				"error: there is no command `:nothing`; :help lists them",
				"error: :names takes no argument",
				"<repl>:7:1: error: this `{` is never closed",
			},
		},
		"the course's dialect": {
			[]string{
				"// dialect: course", "let x: int;", "let x: int = 1;", "fun f() -> int { return x; }",
				"true or false and false", ":names",
			},
			[]string{
				"<repl>:2:5: error: the course's PArL has no `let` without a value",
				"<repl>:4:25: error: the course's PArL has no use of an outer variable in a function",
				"true : bool", "let x: int = 1",
			},
		},
		"what a dialect adds hides nothing": {
			[]string{
				"// dialect: pixardis", "let write_line: int = 5;", "__write_line 0, 0, 3, 0, #ffffff; true && false",
				":names",
			},
			[]string{"┌────┐", "│▄▄▄▄│", "└────┘", "false : bool", "let write_line: int = 5"},
		},
		"the last semicolon may be left out": {
			[]string{"let x: int = 1", "x = x + 1; __print x // two", "let y: int ="},
			[]string{"2", "<repl>:3:13: error: expected an expression, found the end of the line"},
		},
		"reset forgets the names and the dialect": {
			[]string{"// dialect: pixardis", "let x: bool = true && true;", ":reset", ":names", "7 % 2 == 1 && true"},
			[]string{"<repl>:5:12: error: PArL has no `&&` operator"},
		},
		"quit": {[]string{"1", ":q", "2"}, []string{"1 : int"}},
	} {
		t.Run(name, func(t *testing.T) { assert.Equal(t, session.want, answer(t, session.typed...)) })
	}
}

func TestAProgramTypedAStatementAtATimePrintsTheSame(t *testing.T) {
	compared := 0
	for seed := range uint64(100) {
		source := diag.NewSource("test.parl", progen.Program(seed))
		unit, err := compiler.Check(source, compiler.Options{})
		require.NoError(t, err)
		listing, err := compiler.Compile(source, compiler.Options{})
		require.NoError(t, err)
		program, err := parir.Assemble(listing)
		require.NoError(t, err)
		want := runtest.Interpret(program, tiny, 100_000)

		var typed, out, errs strings.Builder
		var needed diag.Pos // a call ahead of its function has to be in the same entry
		for _, statement := range unit.Program.Stmts {
			astnodes.Inspect(statement, func(node astnodes.Node) bool {
				if call, ok := node.(*astnodes.Call); ok {
					needed = max(needed, call.Symbol.Span.End)
				}
				return true
			})
			for ; unit.Tokens[0].Span.Start < statement.Where().End; unit.Tokens = unit.Tokens[1:] {
				fmt.Fprint(&typed, source.Slice(unit.Tokens[0].Span), " ")
			}
			if needed <= statement.Where().End {
				fmt.Fprintln(&typed)
			}
		}
		require.NoError(t, Run(prompt.New(strings.NewReader(typed.String()), &out, &errs), Options{Machine: tiny}))
		if !want.Ended || want.Fault != nil {
			continue
		}
		var got []string
		for line := range strings.Lines(out.String()) {
			if !strings.ContainsAny(line, ":│─") {
				got = append(got, strings.TrimSpace(line))
			}
		}
		require.Equal(t, want.Prints, got, "seed %d: %s", seed, &errs)
		compared++
	}
	assert.Greater(t, compared, 50)
}

func TestLoadAndSave(t *testing.T) {
	t.Chdir(t.TempDir())
	const program = "// dialect: pixardis\r\nfun half(n: int) -> int\r\n{ return 10 / n; }\r\n"
	require.NoError(t, os.WriteFile("my (1.parl", []byte(program), 0o644))
	require.NoError(t, os.WriteFile("other.parl", []byte("__print 1;"), 0o644))
	assert.Equal(t, []string{
		"5 : int", "my (1.parl:3:13: runtime error: division by zero: 10 / 0", "true : bool",
		"error: cannot write other.parl: it holds a PArL program, which would be lost",
		"error: my (1.parl asks for another dialect or size than this session has; :reset first",
	}, answer(t,
		":load 'my (1.parl'", "let x: int = half(2); x", "half(0)", ":save new.parl", "let x: bool = x == 5", "x && x;",
		":save other.parl", ":save new.parl", ":reset", "let y: int = 0", ":load my (1.parl",
	))

	saved, err := os.ReadFile("new.parl")
	require.NoError(t, err)
	built, err := compiler.Build(diag.NewSource("new.parl", string(saved)), compiler.Options{})
	require.NoError(t, err)
	assert.Equal(t, parir.Size{Width: 4, Height: 2}, built.Size)
	assert.Equal(t, []string{"5", "1"}, runtest.Interpret(built, vm.Options{}, 1000).Prints)
}

// BenchmarkSession should take the same time a line, however long the session.
func BenchmarkSession(b *testing.B) {
	for _, turns := range []int{1000, 10_000} {
		var typed strings.Builder
		for i := range turns {
			fmt.Fprintf(&typed, "let v%d: int = %[1]d / 2;\nfun f() -> int {\nreturn v%[1]d; }\nf()\n1 / 0\n", i)
		}
		b.Run(fmt.Sprint(5*turns, " lines"), func(b *testing.B) {
			for b.Loop() {
				require.NoError(b, Run(prompt.New(strings.NewReader(typed.String()), io.Discard, io.Discard),
					Options{Machine: tiny}))
			}
		})
	}
}
