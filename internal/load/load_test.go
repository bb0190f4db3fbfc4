package load_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parl/compiler"
	"parl/internal/load"
	"parl/parir"
)

func saved(t *testing.T, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	require.NoError(t, os.WriteFile(path, []byte(text), 0o644))
	return path
}

func TestKindOfFile(t *testing.T) {
	const source, listing = "__print 1;", "\ufeff// by me\r\n  .main // start\r\nhalt"
	for _, test := range []struct {
		name, text string
		isListing  bool
	}{
		{"a.parl", source, false},
		{"A.PARL", "/*\n.main\n*/", false},
		{"a.txt", source, false},
		{"a.ParIR", listing, true},
		{"é b.txt", listing, true},
		{"a", listing, true},
	} {
		program, err := new(load.Loader).File(saved(t, test.name, test.text))
		require.NoError(t, err, test.name)
		assert.Equal(t, test.isListing, program.Text != nil, test.name)
	}
	_, err := new(load.Loader).File(saved(t, "a.PARIR", "halt"))
	assert.ErrorContains(t, err, "no `.main`")
}

func TestSizeLimits(t *testing.T) {
	padding := strings.Repeat(" ", compiler.MaxSourceSize)
	for _, test := range []struct {
		name, text string
		fits       bool
	}{
		{"a.parl", padding, true},
		{"a.parl", padding + " ", false},
		{"a.txt", padding + " ", false},
		{"a.txt", ".main\n" + padding, true},
	} {
		text, err := load.Read(saved(t, test.name, test.text))
		if test.fits {
			require.NoError(t, err)
			assert.Len(t, text.Text, len(test.text))
		} else {
			assert.ErrorContains(t, err, "16 MiB")
		}
	}
}

func TestHugeListingIsRefusedUnread(t *testing.T) {
	path := saved(t, "a.txt", ".main\n")
	require.NoError(t, os.Truncate(path, parir.MaxListingSize+1))
	_, err := load.Read(path)
	assert.ErrorContains(t, err, "2047 MiB")
}
