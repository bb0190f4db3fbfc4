package service

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parl/diag"
	"parl/parir"
)

const untidy = ".main\r\n  push   0 // none\r\n\tpush .f // f\r\ncall\r\nhalt\r\n.f\r\npush 1\r\nret\r\n.ff\r\nret\r\n"

func TestALabelIsRenamedWhereverItStands(t *testing.T) {
	l := openListing(diag.NewSource("a.parir", untidy), parir.PArIR)
	at := func(text string) diag.Pos { return diag.Pos(strings.Index(untidy, text)) }
	for _, from := range []string{".f //", ".f\r"} {
		edits, err := l.Rename(at(from), ".one")
		require.NoError(t, err)
		want := strings.NewReplacer(".f //", ".one //", ".f\r", ".one\r").Replace(untidy)
		assert.Equal(t, want, diag.Fix{Edits: edits}.Apply(untidy))
	}
	for _, refused := range [][3]string{
		{".main", "start", "must keep its name"}, {"call", "g", "no label here"},
		{".f //", "ff", "already defined, on line 9"}, {".f //", "a b", "cannot be a label"},
	} {
		_, err := l.Rename(at(refused[0]), refused[1])
		assert.ErrorContains(t, err, refused[2])
	}
}

func TestFormattingAListingChangesOnlySpaces(t *testing.T) {
	edits, err := openListing(diag.NewSource("a.parir", untidy), parir.PArIR).Format()
	require.NoError(t, err)
	want := strings.NewReplacer("  push   0", "push 0", "\tpush", "push").Replace(untidy)
	assert.Equal(t, want, diag.Fix{Edits: edits}.Apply(untidy))
}
