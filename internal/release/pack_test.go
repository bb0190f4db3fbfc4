package main

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// The acceptance tests unpack and use the archive for their own platform, which is seldom Windows.
func TestZipKeepsPathsAndContent(t *testing.T) {
	var packed bytes.Buffer
	require.NoError(t,
		packZip(&packed, "top", []file{{"parlc.exe", 0o755, []byte("MZ")}, {"docs/a.md", 0o644, []byte("# A")}}))
	archive, err := zip.NewReader(bytes.NewReader(packed.Bytes()), int64(packed.Len()))
	require.NoError(t, err)
	for path, want := range map[string]string{"top/parlc.exe": "MZ", "top/docs/a.md": "# A"} {
		got, err := fs.ReadFile(archive, path)
		require.NoError(t, err)
		assert.Equal(t, want, string(got))
	}
}

func TestRefusals(t *testing.T) {
	assert.ErrorContains(t, release(t.TempDir(), "1", []string{"linux/amd46"}), `unknown target "linux/amd46"`)
	assert.ErrorContains(t, release(t.TempDir(), "1", targets), "from the top of the project")
	_, err := licencesIn(t.TempDir())
	assert.ErrorContains(t, err, "no licence")
}
