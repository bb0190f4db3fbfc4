package parser_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parl/astnodes"
	"parl/classroom/progen"
	"parl/diag"
	"parl/examples"
	"parl/internal/testkit/messagetest"
	"parl/lexer"
	"parl/parser"
)

func parse(text string) (*astnodes.Program, diag.List) {
	source := diag.NewSource("p", text)
	tokens, _, errs := lexer.Scan(source)
	program, syntaxErrs := parser.Parse(source, tokens, parser.DefaultOperators)
	return program, append(errs, syntaxErrs...)
}

// grouping returns the text with ‹› around each operator, cast and builtin.
func grouping(t *testing.T, text string, operators *parser.Operators) string {
	source := diag.NewSource("p", text)
	tokens, _, _ := lexer.Scan(source)
	expr, errs := parser.ParseExpr(source, tokens, operators)
	require.Empty(t, errs, text)
	marks := make([]string, len(text)+1)
	astnodes.Inspect(expr, func(node astnodes.Node) bool {
		switch node.(type) {
		case *astnodes.Binary, *astnodes.Unary, *astnodes.Cast, *astnodes.Builtin:
			if node != expr {
				marks[node.Where().Start] += "‹"
				marks[node.Where().End] += "›"
			}
		}
		return true
	})
	var marked strings.Builder
	for i := range len(text) {
		marked.WriteString(marks[i] + text[i:i+1])
	}
	return marked.String() + marks[len(text)]
}

func assertGroupings(t *testing.T, operators *parser.Operators, groupings ...string) {
	for _, want := range groupings {
		assert.Equal(t, want, grouping(t, strings.NewReplacer("‹", "", "›", "").Replace(want), operators))
	}
}

func TestGroupingInEveryDialect(t *testing.T) {
	for _, operators := range []*parser.Operators{parser.DefaultOperators, parser.CourseOperators} {
		assertGroupings(t, operators,
			"‹a - b› - c", "a + ‹‹b * c› % d›", "‹‹a + b› < c› == d", "‹-a› + b", "‹-‹-a›› * b", "a or ‹b and c›",
			"not ‹x > ‹5 + y››", "‹not a› and b", "‹not ‹x > 5›› or b", "‹not a› as int",
			"‹‹a + b› as float› as int", "f(‹a as int›, [‹b + c›])",
			"__random_int ‹n - 1›", "‹__random_int(6)› + 1", "‹__randi n› < 3", "‹__random_int n› and b",
			"__random_int ‹‹n - c› as int›", "‹__random_int n› as colour", "‹__random_int(n)› as int",
			"‹__random_int ‹n as int›› as float", "‹__read ‹x + 1›, ‹y * 2›› as int", "‹__read x, y› == c",
		)
	}
}

func TestTheTablesDifferOnLogic(t *testing.T) {
	assertGroupings(t, parser.DefaultOperators, "‹x > 0› and ‹y > 0›", "a or ‹b == c›", "‹a + b› and c")
	assertGroupings(t, parser.CourseOperators, "‹x > ‹0 and y›› > 0", "‹a or b› == c", "a + ‹b and c›")
}

func TestStatementSpans(t *testing.T) {
	stmts := []string{
		"let a: color[] = [#000000];", "let n: int;", "a[0] = a[0];", "f(1, 2);", "{ }", "__write 1, 2, a[0];",
		"if (true) { } else if (false) { } else { }", "while (true) { }",
		"for (; true;) { }", "for (n = 0; true; n = 1) { }",
		"fun f(x: int, y: float[2]) -> bool[3] { return x; }",
	}
	text := strings.Join(stmts, " /* gap */ ")
	program, errs := parse(text)
	require.Empty(t, errs)
	var got []string
	for _, stmt := range program.Stmts {
		got = append(got, text[stmt.Where().Start:stmt.Where().End])
	}
	assert.Equal(t, stmts, got)
}

func TestADialectsCommandReachesTheTree(t *testing.T) {
	source := diag.NewSource("p", "__line 1, 2;")
	tokens, _, _ := lexer.Scan(source)
	tokens[0].Kind = lexer.DialectCommand
	program, errs := parser.Parse(source, tokens, parser.DefaultOperators)
	require.Empty(t, errs)
	command := program.Stmts[0].(*astnodes.Command)
	assert.Equal(t, "__line", command.Name)
	assert.Len(t, command.Args, 2)
}

func TestMessages(t *testing.T) { messagetest.Run(t, "testdata/errors.txtar") }

func TestDepthLimit(t *testing.T) {
	r := strings.Repeat
	for name, shape := range map[string]func(n int) string{
		"brackets":  func(n int) string { return "x = " + r("(", n) + "1" + r(")", n) + ";" },
		"calls":     func(n int) string { return "x = " + r("f(", n) + "1" + r(")", n) + ";" },
		"blocks":    func(n int) string { return r("{", n) + r("}", n) },
		"operators": func(n int) string { return "x = 1" + r(" + 1", n) + ";" },
		"casts":     func(n int) string { return "x = 1" + r(" as int", n) + ";" },
		"minus":     func(n int) string { return "x = " + r("-", n) + "1;" },
		"builtins":  func(n int) string { return "x = " + r("__randi ", n) + "1;" },
		"else if":   func(n int) string { return "if (a) {}" + r(" else if (a) {}", n-1) },
		"a chain after a deep operand": func(n int) string {
			return "x = " + r("(", n/2) + "1" + r(")", n/2) + r(" + 1", n-n/2) + ";"
		},
	} {
		_, errs := parse(shape(parser.MaxDepth))
		assert.Empty(t, errs, name)
		_, errs = parse(shape(parser.MaxDepth + 1))
		if assert.Len(t, errs, 1, name) {
			assert.Equal(t, "the program is nested more deeply than the limit of 10,000 levels", errs[0].Message)
		}
	}
}

func TestWidthIsNotDepth(t *testing.T) {
	_, errs := parse("x = [1 + 1" + strings.Repeat(", (1 + 1)", 2*parser.MaxDepth) + "];")
	assert.Empty(t, errs)
}

func TestParsingStopsAtTheLimitOfErrors(t *testing.T) {
	_, errs := parse(strings.Repeat("{ let x = ;\n", 1000))
	assert.Len(t, errs, diag.MaxErrors+1)
}

// One slip should give one message, from all the stages together, and its help should be right.
func TestALostTokenRarelyGivesTwoErrors(t *testing.T) {
	broken, noisy := 0, 0
	texts := []string{progen.Program(0), progen.Program(1)}
	for _, example := range examples.All()[:6] {
		texts = append(texts, example.Text)
	}
	for _, text := range texts {
		tokens, _, _ := lexer.Scan(diag.NewSource("p", text))
		for _, lost := range tokens[:min(len(tokens), 300)] {
			slipped := text[:lost.Span.Start] + " " + text[lost.Span.End:]
			if _, errs := parse(slipped); len(errs) == 0 {
				continue
			}
			broken++
			if messages := messagetest.Messages(slipped); len(messages) > 1 {
				noisy++
				assert.Less(t, lost.Kind, lexer.Assign, "a lost `%s` gives\n%v", lost.Kind, messages)
			}
			messagetest.CheckHelp(t, slipped)
		}
	}
	t.Logf("%d of %d", noisy, broken)
	assert.Less(t, noisy*100, broken)
}

func TestABrokenDeclarationKeepsItsName(t *testing.T) {
	program, errs := parse("let x: float = 1 +;\nfun f(a: int b) -> int { return a; }\nwhile (1 2) { x = 1; }")
	assert.Len(t, errs, 3)
	let := program.Stmts[0].(*astnodes.Let)
	assert.Equal(t, "x float", let.Name+" "+let.Declared.Type.String())
	assert.IsType(t, &astnodes.BadExpr{}, let.Value)
	function := program.Stmts[1].(*astnodes.Function)
	assert.Equal(t, "f(a: ?, b: ?) -> ?", function.Name+function.Signature())
	assert.Len(t, function.Body.Stmts, 1)
	assert.IsType(t, &astnodes.Block{}, program.Stmts[2].(*astnodes.BadStmt).Parts[0])
}

func FuzzParser(f *testing.F) {
	for _, seed := range []string{
		progen.Program(1), "if (a && !b { else }", "for (int i = 0; i++) {{", "fun f( -> {1, 2} do }",
		"x as int + (", "_ ! a += ", `import "a"; match = "b";`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		program, errs := parse(text)
		astnodes.Inspect(program, func(node astnodes.Node) bool {
			span := node.Where()
			require.True(t, 0 <= span.Start && span.Start <= span.End && int(span.End) <= len(text), "%T", node)
			switch node.(type) {
			case *astnodes.BadExpr, *astnodes.BadStmt:
				require.NotEmpty(t, errs, "a bad node comes with an error")
			}
			return true
		})
		if len(errs) > 0 {
			require.Error(t, messagetest.Messages(text).Err())
		}
	})
}
