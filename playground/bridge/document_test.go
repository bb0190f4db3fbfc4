package bridge

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parl/diag"
)

// cursorIn takes a text in which | marks the cursor.
func cursorIn(marked string) Cursor {
	before, after, _ := strings.Cut(marked, "|")
	return Cursor{Work: workOf(before + after), At: len(utf16.Encode([]rune(before)))}
}

func edited(text string, edits []Edit) string {
	units := utf16.Encode([]rune(text))
	for _, edit := range slices.Backward(edits) {
		units = slices.Replace(units, edit.From, edit.To, utf16.Encode([]rune(edit.Insert))...)
	}
	return string(utf16.Decode(units))
}

func TestOffsetsTranslateBothWays(t *testing.T) {
	const text = "aé😀€b😀"
	u := unitsOf(text)
	for pos := range text + "." {
		offset := len(utf16.Encode([]rune(text[:pos])))
		assert.Equal(t, offset, u.offset(diag.Pos(pos)))
		assert.EqualValues(t, pos, u.pos(offset))
	}
}

func TestTheServiceSpeaksInUTF16Units(t *testing.T) {
	b, cursor := New(nil), cursorIn("/*😀*/ let n: int = 1; /*é*/ __write |n, 0, #000000;")
	text := cursor.Work.Text
	hover := call[Hover](t, b, "hover", cursor)
	assert.Equal(t, []string{"n", "n: int"}, []string{unitSlice(text, hover.From, hover.To), hover.Code})
	assert.Equal(t, Range{11, 12}, call[Range](t, b, "definition", cursor))
	assert.Equal(t, []Range{{11, 12}, hover.Range}, call[[]Range](t, b, "references", cursor))
	assert.Equal(t, "x: int", call[Signature](t, b, "signature", cursor)[1])
	assert.Equal(t, cursor.At, call[Completions](t, b, "completions", cursor).From)
	cursor.Name = "size"
	assert.Equal(t, "/*😀*/ let size: int = 1; /*é*/ __write size, 0, #000000;",
		edited(text, call[[]Edit](t, b, "rename", cursor)))
}

func TestEveryQuestionHasAnAnswerAnywhere(t *testing.T) {
	for _, text := range []string{"fun f(a: int) -> int { /*😀*/ return f(a, ", ".main //é\npush #PC+2\njmp\npsuh ."} {
		b := New(nil)
		for at := -1; at <= len(text)+1; at++ {
			for _, method := range []string{"hover", "definition", "references", "signature", "completions", "format"} {
				assert.NotPanics(t, func() { call[any](t, b, method, Cursor{Work: workOf(text), At: at}) })
			}
		}
	}
}

func TestAFixMendsItsProblem(t *testing.T) {
	const text = "/*😀*/ let count: int = 1; __print cuont;"
	problems := call[Analysis](t, New(nil), "analyse", Question{Work: workOf(text)}).Problems
	require.NotEmpty(t, problems[0].Fixes)
	assert.Equal(t, "/*😀*/ let count: int = 1; __print count;", edited(text, problems[0].Fixes[0].Edits))
}

func TestRespacingTouchesOnlyWhatDiffers(t *testing.T) {
	for _, c := range []struct {
		text, formatted string
		edits           int
	}{{"a b", "a b", 0}, {" é=1;b", "é = 1;\nb\n", 5}, {"a  bé c", "a bè c", 2}, {"a b", "a", 1}, {"", "a", 1}} {
		edits := respace(c.text, c.formatted)
		assert.Equal(t, c.formatted, diag.Fix{Edits: edits}.Apply(c.text))
		assert.Len(t, edits, c.edits, c.text)
	}
}
