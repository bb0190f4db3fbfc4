package format_test

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"parl/astnodes"
	"parl/compiler"
	"parl/diag"
	"parl/examples"
	"parl/internal/testkit/golden"
	"parl/internal/testkit/proptest"
	"parl/lexer"
	"parl/parir"
	"parl/parser"
	"parl/visitors/format"
)

func parse(t require.TestingT, text string) *compiler.Unit {
	unit, err := compiler.Parse(diag.NewSource("p", text), compiler.Options{})
	require.NoError(t, err)
	return unit
}

func formatted(t require.TestingT, text string) string {
	unit, out := parse(t, text), &strings.Builder{}
	require.NoError(t, format.Source(out, unit.Source, unit.Tokens, unit.Comments, unit.Program))
	return out.String()
}

func fromTree(t require.TestingT, text string) string {
	var out strings.Builder
	require.NoError(t, format.Tree(&out, parse(t, text).Program))
	return out.String()
}

func instructions(t require.TestingT, text string) string {
	listing, err := compiler.Compile(diag.NewSource("p", text), compiler.Options{})
	require.NoError(t, err)
	var out strings.Builder
	require.NoError(t, listing.Write(&out, parir.WriteOptions{Bare: true}))
	return out.String()
}

func words(t require.TestingT, text string) (words []string) {
	unit := parse(t, text)
	for _, token := range append(unit.Tokens, unit.Comments...) {
		words = append(words, unit.Source.Slice(token.Span))
	}
	return words
}

// requireSound holds for every program that parses.
func requireSound(t require.TestingT, text string) string {
	once := formatted(t, text)
	require.Equal(t, words(t, text), words(t, once), "tokens and comments are kept")
	require.Equal(t, once, formatted(t, once), "formatting is idempotent")
	return once
}

func messy(t testing.TB) string {
	text, err := os.ReadFile("testdata/messy.parl")
	require.NoError(t, err)
	return string(text)
}

func TestGolden(t *testing.T) {
	golden.Equal(t, "testdata/formatted.golden", requireSound(t, messy(t)))
	golden.Equal(t, "testdata/tree.golden", fromTree(t, messy(t)))
}

func TestLineEndsAreKept(t *testing.T) {
	for _, end := range []string{"\r\n", "\r"} {
		assert.Equal(t, strings.ReplaceAll(formatted(t, messy(t)), "\n", end),
			formatted(t, strings.ReplaceAll(messy(t), "\n", end)))
	}
}

func TestCorners(t *testing.T) {
	for text, want := range map[string]string{
		"":                                       "",
		" \n\n":                                  "",
		"\n // caf\xe9  ":                        "// caf\xe9  \n",
		"f();g(); // Dialect: course":            "// Dialect: course\nf();\ng();\n",
		"// dialect: course\nlet x:color;f();":   "// dialect: course\nlet x: color;\nf();\n",
		"// dialect: pixardis\n__pixell 1,a&&b;": "// dialect: pixardis\n__pixell 1, a && b;\n",
		"f(\u00a0);":                             "f();\n",
		"\n\n// dialect: course\nf();":           "// dialect: course\nf();\n",
		"\nf(); // dialect: course":              "\nf(); // dialect: course\n",
		"/* a */ f();g(); // size: 9x9":          "/* a */\n// size: 9x9\nf();\ng();\n",
	} {
		assert.Equal(t, want, requireSound(t, text))
	}
}

func TestRespelledTokensKeepTheirSpelling(t *testing.T) {
	source := diag.NewSource("p", "__line a&&b,1;")
	tokens, _, _ := lexer.Scan(source)
	tokens[0].Kind, tokens[2].Kind = lexer.DialectCommand, lexer.And
	program, _ := parser.Parse(source, tokens, parser.DefaultOperators)
	var written, usual strings.Builder
	require.NoError(t, format.Source(&written, source, tokens, nil, program))
	require.NoError(t, format.Tree(&usual, program))
	assert.Equal(t, "__line a && b, 1;\n", written.String())
	assert.Equal(t, "__line a and b, 1;\n", usual.String())
}

func TestTextWithOtherTokensIsNeverWritten(t *testing.T) {
	unit := parse(t, "let i: int = 1; __print i;")
	unit.Program.Stmts[0].(*astnodes.Let).Value = nil // as if its visit had forgotten the value
	var out strings.Builder
	err := format.Source(&out, unit.Source, unit.Tokens, unit.Comments, unit.Program)
	require.ErrorContains(t, err, "the formatter has a bug")
	assert.Empty(t, out.String())
}

func TestTheExamplesAreFormatted(t *testing.T) {
	for _, example := range examples.All() {
		assert.Equal(t, formatted(t, example.Text), example.Text, example.Name)
	}
}

func TestInstructionsAreUnchanged(t *testing.T) {
	proptest.ForSeeds(t, 0, 60, func(t testing.TB, text string) {
		want := instructions(t, text)
		require.Equal(t, want, instructions(t, requireSound(t, text)))
		require.Equal(t, want, instructions(t, fromTree(t, text)))
	})
}

func TestAnythingMayStandBetweenTwoTokens(t *testing.T) {
	source := diag.NewSource("p", messy(t))
	tokens, _, _ := lexer.Scan(source)
	gap := rapid.SliceOfN(rapid.SampledFrom([]string{" ", "\n", "\n\n", "\t/* a */", " /* b\n */", " // c\n"}), 1, 3)
	for seed := range 100 {
		var text strings.Builder
		for i, token := range tokens {
			text.WriteString(strings.Join(gap.Example(seed*len(tokens)+i), "") + source.Slice(token.Span))
		}
		requireSound(t, text.String())
	}
}

func TestDeepBlocksAreNotIndentedWithoutLimit(t *testing.T) {
	const depth = 10_000
	assert.Less(t, len(requireSound(t, strings.Repeat("{", depth)+strings.Repeat("}", depth))), 250*depth)
}

func FuzzFormat(f *testing.F) {
	f.Add(messy(f))
	f.Add("/**/{/**/}//\r/*\n*/f(//\n);")
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := compiler.Parse(diag.NewSource("p", text), compiler.Options{}); err == nil {
			requireSound(t, text)
		}
	})
}
