package lexer_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parl/diag"
	"parl/internal/testkit/messagetest"
	. "parl/lexer"
)

func kinds(t *testing.T, text string) (kinds []Kind) {
	tokens, _, errs := Scan(diag.NewSource("p", text))
	require.Empty(t, errs, text)
	for _, token := range tokens[:len(tokens)-1] {
		kinds = append(kinds, token.Kind)
	}
	return kinds
}

func TestEveryFixedSpellingScansAsItsKind(t *testing.T) {
	for kind := Let; kind < KindCount; kind++ {
		require.NotEmpty(t, kind.String(), "give the kind a spelling in kindTexts, after `%s`", kind-1)
		if kind != UnknownBuiltin && kind != DialectCommand {
			require.Equal(t, []Kind{kind}, kinds(t, kind.String()),
				"put `%s` among the keywords, or give it a state and an edge in dfa.go", kind)
		}
		isWord := kind.IsKeyword() || kind.IsBuiltin()
		require.Equal(t, kind <= DialectCommand, isWord, "put `%s` between Let and Colour", kind)
		assert.NotEmpty(t, kind.Name())
	}
}

func TestLongestMatch(t *testing.T) {
	for text, want := range map[string][]Kind{
		"":                           nil,
		"letter let_ Let color fun2": {Name, Name, Name, Name, Name},
		"__randi __write_line __":    {RandomInt, UnknownBuiltin, UnknownBuiltin},
		"007 0.50 #1a2B3c":           {IntLiteral, FloatLiteral, ColourLiteral},
		"a<=-b->c":                   {Name, LessEqual, Minus, Name, Arrow, Name},
		"===!==":                     {Equal, Assign, NotEqual, Assign},
		"1/2//3\r4":                  {IntLiteral, Slash, IntLiteral, IntLiteral},
		"a/*/ \xff **/b/**/":         {Name, Name},
		"\ufeffa\u00a0b\u3000\v\fc":  {Name, Name, Name},
	} {
		assert.Equal(t, want, kinds(t, text), text)
	}
}

func TestCommentsAreKeptApart(t *testing.T) {
	source := diag.NewSource("p", "a // one\r\n/* t\nwo */ b")
	tokens, comments, _ := Scan(source)
	assert.Len(t, tokens, 3)
	require.Len(t, comments, 2)
	assert.Equal(t, "// one", source.Slice(comments[0].Span))
	assert.Equal(t, "/* t\nwo */", source.Slice(comments[1].Span))
}

func TestMessages(t *testing.T) { messagetest.Run(t, "testdata/errors.txtar") }

func TestLatin1OutsideAComment(t *testing.T) {
	_, _, errs := Scan(diag.NewSource("p", "let caf\xe9s: int;"))
	require.Len(t, errs, 1)
	assert.Equal(t, "unexpected byte 0xE9, which is not UTF-8", errs[0].Message)
}

func TestScanningStopsAtTheLimitOfErrors(t *testing.T) {
	_, _, errs := Scan(diag.NewSource("p", strings.Repeat("$", 100_000)))
	assert.Len(t, errs, diag.MaxErrors+1)
}

func FuzzLexer(f *testing.F) {
	for _, seed := range []string{"let x: int = 1; // c", "1. .5 12ab #12 _", "/* *", "“a\" '\xff", "a\r\n−\u00a0# b"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		tokens, _, errs := Scan(diag.NewSource("p", text))
		end, invalid := diag.Pos(0), 0
		for _, token := range tokens[:len(tokens)-1] {
			require.True(t, end <= token.Span.Start &&
				token.Span.Start < token.Span.End, "tokens are in order, and none is empty")
			if end = token.Span.End; token.Kind == Invalid {
				invalid++
			}
		}
		assert.LessOrEqual(t, int(end), len(text))
		assert.Equal(t, EOF, tokens[len(tokens)-1].Kind)
		assert.Len(t, errs, invalid)
		assert.Equal(t, invalid > 0, errs.Render(diag.Plain) != "")
	})
}
