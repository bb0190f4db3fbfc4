package bridge

import (
	"encoding/json"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parl/diag"
)

func workOf(text string) Work { return Work{Text: text, Width: 2, Height: 2, Seed: "1"} }

// call goes through JSON, as the page does.
func call[Result any](t *testing.T, b *Bridge, method string, request any) Result {
	result, _ := callForBytes[Result](t, b, method, request)
	return result
}

func callForBytes[Result any](t *testing.T, b *Bridge, method string, request any) (result Result, content []byte) {
	t.Helper()
	text, err := json.Marshal(request)
	require.NoError(t, err)
	reply, err := b.Call(method, text)
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(reply.JSON, &result))
	return result, reply.Bytes
}

func unitSlice(text string, from, to int) string {
	return string(utf16.Decode(utf16.Encode([]rune(text))[from:to]))
}

func TestBadCallsAreRefused(t *testing.T) {
	_, err := New(nil).Call("play", []byte("{}"))
	assert.ErrorContains(t, err, "no program is loaded")
	_, err = New(nil).Call("analyse", []byte("{"))
	assert.Error(t, err)
}

func TestEveryExampleHasEveryView(t *testing.T) {
	examples := call[Catalogue](t, New(nil), "catalogue", nil).Examples
	require.NotEmpty(t, examples)
	parts := map[string]string{"tokens": "keyword", "tree": "</svg>", "symbols": "program", "listing": ".main"}
	for _, example := range examples {
		for view, part := range parts {
			analysis := call[Analysis](t, New(nil), "analyse", Question{workOf(example.Text), view})
			assert.Equal(t, "No errors found", analysis.Verdict, example.Name)
			assert.Contains(t, analysis.View.Text, part, example.Name)
			assert.Empty(t, analysis.View.Note, example.Name)
		}
	}
}

func TestProblemsCountUTF16Units(t *testing.T) {
	const text = "// 😀\n/* é😀 */ __print wrong;"
	analysis := call[Analysis](t, New(nil), "analyse", Question{workOf(text), "listing"})
	require.Len(t, analysis.Problems, 1)
	problem := analysis.Problems[0]
	assert.Equal(t, "wrong", unitSlice(text, problem.From, problem.To))
	assert.EqualValues(t, 18, problem.Range.Start.Column)
	assert.Contains(t, analysis.View.Note, "once the errors are fixed")
}

func TestWarningsAreListed(t *testing.T) {
	analysis := call[Analysis](t, New(nil), "analyse", Question{workOf("let unused: int = 1;"), "listing"})
	assert.Equal(t, "No errors found, 1 warning", analysis.Verdict)
	assert.Contains(t, analysis.View.Text, ".main")
	require.Len(t, analysis.Problems, 1)
	assert.Equal(t, diag.Warning, analysis.Problems[0].Severity)
}

func TestEveryPrefixOfAProgramCanBeShown(t *testing.T) {
	for _, text := range []string{
		"// dialect: course\nfun f(a: int[2]) -> int { return a[0]; } /* é */ __clear #00ff00; 😀 \u00a0 1.",
		".main\n\u00a0push #PC+2 // é😀\n jmp\npush [0:é]\nhalt",
	} {
		for end := range text {
			work := workOf(text[:end])
			for _, view := range []string{"tokens", "tree", "symbols", "listing"} {
				assert.NotEmpty(t, call[Analysis](t, New(nil), "analyse", Question{work, view}).Verdict)
			}
			last := 0
			for _, h := range call[[]Highlight](t, New(nil), "highlight", Excerpt{work, 0, len(text)}) {
				assert.LessOrEqual(t, last, h.From)
				last = h.To
			}
		}
	}
}

func TestHighlights(t *testing.T) {
	styled := func(text string, from, to int) (pieces []string) {
		for _, h := range call[[]Highlight](t, New(nil), "highlight", Excerpt{workOf(text), from, to}) {
			pieces = append(pieces, h.Style+" "+strings.TrimSpace(unitSlice(text, h.From, h.To)))
		}
		return pieces
	}
	assert.Equal(t,
		[]string{"comment /*😀*/", "keyword let", "type colour", "function f", "colour #ff0000", "builtin __width"},
		styled("/*😀*/ let c: colour = f(#ff0000, __width);", 0, 99))
	assert.Equal(t,
		[]string{"function .main", "keyword push", "type [0:1]", "comment // x", "keyword halt"},
		styled(".main\n push [0:1] // x\nhalt", 0, 99))
	assert.Equal(t, []string{"colour #00ff00", "keyword push", "literal #;x:y"},
		styled(".main\npush #00ff00\npush #;x:y", 12, 99))
	assert.Equal(t, []string{"literal 22"}, styled("11   22   33", 4, 8))
}

func TestAListingIsChecked(t *testing.T) {
	for text, verdict := range map[string]string{
		".main\nhalt":              "No bugs found",
		".main\npush [5:0]\nhalt":  "1 bug",
		".main\npsuh 1\nhlat":      "2 bugs",
		".main\npush 9\nirnd\njmp": "No bugs found, 1 warning",
	} {
		analysis := call[Analysis](t, New(nil), "analyse", Question{Work: workOf(text)})
		assert.True(t, analysis.IsListing)
		assert.Equal(t, verdict, analysis.Verdict)
	}
}

func TestHugeViewsAreCutShort(t *testing.T) {
	work := workOf(strings.Repeat("__print 1;\n", mostRows/2))
	listing := call[Analysis](t, New(nil), "analyse", Question{work, "listing"}).View
	assert.Len(t, listing.SourceLines, mostRows)
	assert.Equal(t, mostRows-1, strings.Count(listing.Text, "\n"))
	assert.Contains(t, listing.Note, "first 100,000 rows")
	tree := call[Analysis](t, New(nil), "analyse", Question{work, "tree"}).View
	assert.Empty(t, tree.Text)
	assert.Contains(t, tree.Note, "100,001 nodes")
}
