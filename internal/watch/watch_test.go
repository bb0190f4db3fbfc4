package watch_test

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"parl/internal/watch"
)

func TestEveryWayOfSaving(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "my programs")
	path, text := filepath.Join(folder, "é.parl"), ""
	write := func(path string) {
		text += "x"
		require.NoError(t, os.MkdirAll(folder, 0o755))
		require.NoError(t, os.WriteFile(path, []byte(text), 0o644))
	}
	write(path)
	seen := make(chan string, 100)
	require.NoError(t, watch.File(t.Context(), path, func() {
		now, _ := os.ReadFile(path)
		seen <- string(now)
	}))
	saved := func(how string) {
		for got := ""; got != text; {
			select {
			case got = <-seen:
			case <-time.After(30 * time.Second):
				require.FailNow(t, "a save was missed", how)
			}
		}
	}

	for range 2 {
		write(path + ".new")
		require.NoError(t, os.Rename(path+".new", path))
		saved("by renaming a new file")

		require.NoError(t, os.Rename(path, path+"~"))
		write(path)
		saved("by moving the old file away")

		write(path)
		saved("in place")
	}
	require.NoError(t, os.RemoveAll(folder))
	write(path)
	saved("in a new folder")
}
