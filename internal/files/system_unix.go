//go:build unix

package files

import (
	"io/fs"
	"os"
	"syscall"
)

var (
	brokenPipe  = []error{syscall.EPIPE}
	notAProgram = []error{syscall.ENOEXEC}
)

// inherit gives a draft the owner and the permissions of the file that it is to
// replace. It reports false if renaming the draft would still lose something.
func inherit(draft *os.File, old fs.FileInfo) bool {
	stat, ok := old.Sys().(*syscall.Stat_t)
	return ok && stat.Nlink == 1 && draft.Chown(int(stat.Uid), int(stat.Gid)) == nil && draft.Chmod(old.Mode()) == nil
}
