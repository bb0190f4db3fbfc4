package diag_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parl/diag"
)

func spanOf(source *diag.Source, text string) diag.Span {
	start := strings.Index(source.Text, text)
	return diag.Span{Start: diag.Pos(start), End: diag.Pos(start + len(text))}
}

func TestPlacesCountCharactersOnLinesOfAnyEnd(t *testing.T) {
	source := diag.NewSource("p", "a\r\né日b\rc\n\n\xe9\td")
	for text, want := range map[string][2]int32{"a": {1, 1}, "b": {2, 3}, "c": {3, 1}, "d": {5, 3}} {
		pos, place := spanOf(source, text).Start, diag.Place{Line: want[0], Column: want[1]}
		assert.Equal(t, place, source.Place(pos))
		assert.Equal(t, pos, source.Pos(place))
		assert.Equal(t, want[1] == 1, source.StartsLine(pos))
		for near := range int32(7) {
			assert.Equal(t, place, source.PlaceNear(pos, near))
		}
	}
	assert.Equal(t, "é日b", source.Line(2))
	assert.Empty(t, source.Line(6))
}

func TestEncodingsComeBackAsTheyWere(t *testing.T) {
	for raw, want := range map[string]string{
		"a\xe9": "a\xe9", "\ufeffa\xe9": "a\xe9", "\xff\xfea\x00\xe9\x00": "aé", "\xfe\xff\x00a\x00\xe9": "aé",
	} {
		text, err := diag.Decode(raw)
		require.NoError(t, err)
		assert.Equal(t, want, text)
		encoded, err := diag.EncodeLike([]byte(raw), []byte(text))
		require.NoError(t, err)
		assert.Equal(t, raw, string(encoded))
	}
}

func TestTheUnderlineSitsBeneathItsText(t *testing.T) {
	source := diag.NewSource("p\x1b", "first\n\t日 wrong\x1b[2J")
	err := diag.Errorf(source, spanOf(source, "wrong"), "bad").NoteAtf(spanOf(source, "first"),
		"see").Notef("aside").Helpf("one\ntwo")
	assert.Equal(t, `p�:2:4: error: bad
   2 |     日 wrong�[2J
     |        ^^^^^
p�:1:1: note: see
   1 | first
     | ^^^^^
  note: aside
  help: one
        two`, err.Error())
	assert.Contains(t, err.Render(diag.Coloured), "\x1b[1;31merror:\x1b[0m")
}

func TestALongLineIsCutAroundThePlace(t *testing.T) {
	source := diag.NewSource("p", strings.Repeat("é", 100_000)+"here"+strings.Repeat("é", 100_000))
	message := diag.Errorf(source, spanOf(source, "here"), "bad").Error()
	assert.Contains(t, message, "p:1:100001:")
	assert.Contains(t, message, "éhereé")
	assert.Less(t, len(message), 500)
}

func TestAListShowsItsFirstErrorsInOrder(t *testing.T) {
	source := diag.NewSource("p", strings.Repeat("x\n", 30))
	var list diag.List
	require.NoError(t, list.Err())
	for line := int32(30); line > 0; line-- {
		list.Add(diag.Errorf(source, source.LineSpan(line), "bad"))
	}
	message := list.Err().Error()
	assert.True(t, strings.HasPrefix(message, "p:1:1: error: bad"))
	assert.True(t, strings.HasSuffix(message, "too many errors: only the first 20 are shown"))
	reports := list.Reports()
	require.Len(t, reports, diag.MaxErrors)
	assert.Equal(t, diag.Place{Line: 20, Column: 2}, reports[19].Range.End)
}

func TestClosest(t *testing.T) {
	for word, want := range map[string]string{"cuont": "count", "COUNT": "count", "widt": "width", "y": "",
		"height": "", "count": "counts"} {
		got, found := diag.Closest(word, slices.Values([]string{"x", "counts", "count", "width"}))
		assert.Equal(t, want, got, word)
		assert.Equal(t, want != "", found, word)
	}
}

func TestWording(t *testing.T) {
	assert.Equal(t, []string{"0 slots", "1 slot", "1,048,576 slots"},
		[]string{diag.Count(0, "slot"), diag.Count(1, "slot"), diag.Count(1<<20, "slot")})
	assert.Equal(t, "a + b", diag.Shorten("a +\r\n\tb"))
	assert.Equal(t, strings.Repeat("a", 30)+"…"+strings.Repeat("a", 30), diag.Shorten(strings.Repeat("a", 61)))
}
