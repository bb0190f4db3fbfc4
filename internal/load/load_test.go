package load_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parl/diag"
	"parl/internal/load"
)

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
		program, err := load.Options{}.Program(diag.NewSource(test.name, test.text))
		require.NoError(t, err, test.name)
		assert.Equal(t, test.isListing, program.Text != nil, test.name)
	}
	_, err := load.Options{}.Program(diag.NewSource("a.PARIR", "halt"))
	assert.ErrorContains(t, err, "no `.main`")
}
