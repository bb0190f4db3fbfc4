package cases

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestParseReadsEveryMarkWithAnyLineEnd(t *testing.T) {
	lines := []string{
		"\ufeff// error handling is prose, not a mark",
		"a // expect: 1  -2.5",
		"b //warning",
		"c // expect: 3 // fault",
		"d // error ",
		"e // error",
	}
	for _, end := range []string{"\n", "\r\n", "\r"} {
		c, err := Parse("a/b.parl", []byte(strings.Join(lines, end)))
		require.NoError(t, err)
		assert.Equal(t, []Print{{"1", 2}, {"-2.5", 2}, {"3", 4}}, c.Prints)
		assert.Equal(t, "1\n-2.5\n3\n", c.Output())
		assert.Equal(t, []int32{3}, c.Warnings)
		assert.EqualValues(t, 4, c.Fault)
		assert.EqualValues(t, 5, c.Error)
	}
}

func TestLoadFindsProgramsAndListings(t *testing.T) {
	all, err := Load(fstest.MapFS{
		"run/b.parl": {}, "a.parir": {}, "README.md": {}, "run/._b.parl": {}, ".git/c.parl": {},
	})
	require.NoError(t, err)
	require.Len(t, all, 2)
	assert.Equal(t, "a", all[0].Name())
	assert.True(t, all[0].IsListing())
	assert.Equal(t, "run/b", all[1].Name())
	assert.False(t, all[1].IsListing())
}

func TestProgramLosesItsMarksAndKeepsItsLines(t *testing.T) {
	c, err := Parse("a.parl", []byte("// about: sums\r\na; // kept // expect: 1\r\nb; // error\r\n// the end "))
	require.NoError(t, err)
	assert.Equal(t, "sums", c.About)
	assert.Equal(t, "\r\na; // kept\r\nb;\r\n// the end ", c.Program)
}
