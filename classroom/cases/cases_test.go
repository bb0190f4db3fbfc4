package cases

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parl/parir"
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

func TestAnErrorIsMarkedAsPeopleWriteIt(t *testing.T) {
	for comment, want := range map[string]int32{
		"error: no such name": 1, "Error": 1, "ERROR!": 1, "error - too few": 1, "error (types)": 1,
		"error handling": 0, "error-free": 0, "errors": 0, "no error": 0,
	} {
		c, err := Parse("a.parl", []byte("a; // "+comment))
		require.NoError(t, err)
		assert.Equal(t, want, c.Error, comment)
	}
}

func TestSettingsAreMarksOnlyWithAFittingValue(t *testing.T) {
	c, err := Parse("a.parl", []byte("// size: 4x3\n// task: 2\n// leans on: for, <\n// task: a loop\n// size: big"))
	require.NoError(t, err)
	assert.Equal(t, parir.Size{Width: 4, Height: 3}, c.Size)
	assert.Equal(t, 2, c.Task)
	assert.Equal(t, []string{"for", "<"}, c.LeansOn)
	assert.Equal(t, "\n\n\n// task: a loop\n// size: big", c.Program)
}

func TestLoadFollowsLinksButNotInCircles(t *testing.T) {
	suite, elsewhere := t.TempDir(), t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(elsewhere, "a.parl"), nil, 0o666))
	if os.Symlink(elsewhere, filepath.Join(suite, "loops")) != nil {
		t.Skip("this user may not make symbolic links")
	}
	require.NoError(t, os.Symlink(suite, filepath.Join(elsewhere, "back")))
	all, err := Load(os.DirFS(suite))
	require.NoError(t, err)
	require.Len(t, all, 1)
	assert.Equal(t, "loops/a", all[0].Name())
}
