// Package golden compares a test's output with a file that holds the right result.
// Run the tests with UPDATE_GOLDEN=1 to write the files again, then read the diff.
package golden

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Updating reports whether golden files are to be written instead of compared.
func Updating() bool { return os.Getenv("UPDATE_GOLDEN") != "" }

// Equal asserts that got is the content of the file at path.
func Equal(t testing.TB, path, got string) {
	t.Helper()
	if Updating() {
		require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o755))
		require.NoError(t, os.WriteFile(path, []byte(got), 0o644))
	}
	want, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.Equal(t, string(want), got, path)
}
