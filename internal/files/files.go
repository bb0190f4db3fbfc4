// Package files reads and writes the user's files, on every system, and loses
// nothing on the way. The path "-" stands for standard input or standard output.
package files

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
)

// Error names the user's file and the cause, and leaves out the system call or
// the temporary file that failed.
func Error(verb, path string, err error) error {
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	} else if cause, ok := errors.AsType[*os.LinkError](err); ok {
		err = cause.Err
	}
	return fmt.Errorf("cannot %s %s: %w", verb, path, err)
}

// StreamError explains a failed write to standard output or standard error.
func StreamError(stream *os.File, err error) error {
	if stream == os.Stderr {
		return Error("write", "to standard error", err)
	}
	return Error("write", "to standard output", err)
}

// IsBrokenPipe reports whether a write failed because its reader has gone, as head does.
func IsBrokenPipe(err error) bool { return isAny(err, brokenPipe) }

// IsNotAProgram reports whether a file failed to start because this machine cannot execute it.
func IsNotAProgram(err error) bool { return isAny(err, notAProgram) }

func isAny(err error, targets []error) bool {
	return slices.ContainsFunc(targets, func(target error) bool { return errors.Is(err, target) })
}
