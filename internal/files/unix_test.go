//go:build unix

package files_test

import (
	"os"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parl/internal/files"
)

func TestWriteFollowsADanglingLink(t *testing.T) {
	inFolder(t)
	require.NoError(t, os.Symlink("new.txt", "near.txt"))
	require.NoError(t, os.Symlink("near.txt", "far.txt"))
	require.NoError(t, files.CheckOutput("far.txt", files.Other))
	require.NoError(t, files.Write("far.txt", writeNew))
	assertFolder(t, map[string]string{"old.txt": "old", "new.txt": "new", "near.txt": "new", "far.txt": "new"})
}

func TestOverlongNameIsRefused(t *testing.T) {
	assert.ErrorContains(t, files.CheckOutput(strings.Repeat("n", 300), files.Other), "cannot write")
}

func TestLinkDoesNotHideAProgram(t *testing.T) {
	inFolder(t)
	require.NoError(t, os.Rename("old.txt", "old.parl"))
	require.NoError(t, os.Symlink("old.parl", "out.txt"))
	assert.ErrorContains(t, files.CheckOutput("out.txt", files.Listing), "it holds a PArL program")
}

func TestWriteKeepsTheOwner(t *testing.T) {
	inFolder(t)
	if err := os.Chown("old.txt", 1234, 5678); err != nil {
		t.Skip("only root can give a file away")
	}
	require.NoError(t, files.Write("old.txt", writeNew))
	var stat syscall.Stat_t
	require.NoError(t, syscall.Stat("old.txt", &stat))
	assert.Equal(t, []uint32{1234, 5678}, []uint32{stat.Uid, stat.Gid})
	assertFolder(t, map[string]string{"old.txt": "new"})
}
