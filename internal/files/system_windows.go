package files

import (
	"io/fs"
	"os"

	"golang.org/x/sys/windows"
)

var (
	brokenPipe = []error{windows.ERROR_BROKEN_PIPE, windows.ERROR_NO_DATA, windows.ERROR_PIPE_NOT_CONNECTED}

	notAProgram = []error{
		windows.ERROR_BAD_EXE_FORMAT, windows.ERROR_BAD_FORMAT, windows.ERROR_EXE_MACHINE_TYPE_MISMATCH,
	}
)

// inherit always fails, so that an existing file is overwritten in place. Renaming would
// lose its owner and access list, and Windows refuses it while a viewer has the file open.
func inherit(*os.File, fs.FileInfo) bool { return false }
