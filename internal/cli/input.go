package cli

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"parl/diag"
)

// ReadSource reads a file, or standard input if path is "-". A file of more
// than limit bytes is rejected without being read to its end.
func ReadSource(path string, limit int64) (*diag.Source, error) {
	return ReadSourceOrMore(path, limit, nil)
}

// ReadSourceOrMore is ReadSource for a file whose limit depends on what it holds.
// If it passes the first limit, raise sees the text so far and gives the real one.
func ReadSourceOrMore(path string, limit int64, raise func(start *diag.Source) int64) (*diag.Source, error) {
	name, file := "<stdin>", os.Stdin
	if path != "-" {
		opened, err := os.Open(path)
		if err != nil {
			return nil, fileError("read", path, err)
		}
		defer opened.Close()
		name, file = path, opened
	}
	var size int64 // 0 for a pipe
	if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
		size = info.Size()
	}
	var raw bytes.Buffer
	for size <= limit || raise != nil {
		raw.Grow(max(0, int(min(size, limit))-raw.Len()) + bytes.MinRead)
		if _, err := raw.ReadFrom(io.LimitReader(file, limit+1-int64(raw.Len()))); err != nil {
			return nil, fileError("read", name, err)
		}
		whole := int64(raw.Len()) <= limit
		if !whole && raise == nil {
			break
		}
		text, err := diag.Decode(raw.Bytes())
		if err != nil {
			return nil, fileError("read", name, err)
		}
		source := diag.NewSource(name, text)
		if whole {
			return source, nil
		}
		limit, raise = raise(source), nil
	}
	return nil, diag.List{diag.TooLarge(name, limit)}
}

// fileError names the user's file and the cause, without the system call or
// the temporary file that failed.
func fileError(verb, path string, err error) error {
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	} else if cause, ok := errors.AsType[*os.LinkError](err); ok {
		err = cause.Err
	}
	return fmt.Errorf("cannot %s %s: %w", verb, path, err)
}
