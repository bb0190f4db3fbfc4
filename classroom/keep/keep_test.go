package keep

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestOnlyAnUneditedFileIsReplaced(t *testing.T) {
	folder := t.TempDir()
	file := func(name string) string { return filepath.Join(folder, "loops", name) }
	save := func(text, wantIn string) {
		path, err := Open(folder).Save("loops/a.parir", text)
		require.NoError(t, err)
		assert.Equal(t, file(wantIn), path)
		saved, err := os.ReadFile(path)
		require.NoError(t, err)
		assert.Equal(t, text, string(saved))
	}
	save("first", "a.parir")
	save("second", "a.parir")
	require.NoError(t, Open(folder).Discard("loops/a.parir"))
	assert.NoFileExists(t, file("a.parir"))

	require.NoError(t, os.WriteFile(file("a.parir"), []byte("my edit"), 0o666))
	require.NoError(t, Open(folder).Discard("loops/a.parir"))
	save("", "a.new.parir")
	save("third", "a.new.parir")
	require.NoError(t, os.WriteFile(file("a.new.parir"), nil, 0o666))
	require.NoError(t, os.Remove(filepath.Join(folder, recordName)))
	save("fourth", "a.new.new.parir")

	edit, err := os.ReadFile(file("a.parir"))
	require.NoError(t, err)
	assert.Equal(t, "my edit", string(edit))
}
