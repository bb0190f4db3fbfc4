package files

import (
	"io"
	"os"
	"strings"

	"parl/compiler"
	"parl/diag"
	"parl/internal/load"
	"parl/parir"
)

// Read reads a text file. One of more than limit bytes is rejected without being read to its end.
func Read(path string, limit int64) (*diag.Source, error) { return read(path, limit, nil) }

// ReadSource reads a PArL program.
func ReadSource(path string) (*diag.Source, error) {
	return notEmpty(Read(path, compiler.MaxSourceSize))
}

// ReadProgram reads PArL source or a listing, within the size limit of its kind.
func ReadProgram(path string) (*diag.Source, error) {
	switch load.KindOfName(path) {
	case load.Source:
		return ReadSource(path)
	case load.Listing:
		return Read(path, parir.MaxListingSize)
	}
	return notEmpty(read(path, compiler.MaxSourceSize, func(start *diag.Source) int64 {
		if parir.LooksLikeListing(start) {
			return parir.MaxListingSize
		}
		return compiler.MaxSourceSize
	}))
}

// notEmpty rejects what a failed command leaves in a pipe or after a `>`.
// Only a file that is named as source counts as an empty program.
func notEmpty(text *diag.Source, err error) (*diag.Source, error) {
	if err != nil || strings.TrimFunc(text.Text, diag.IsSpace) != "" || load.KindOfName(text.Name) == load.Source {
		return text, err
	}
	return nil, diag.List{diag.Errorf(text, diag.Span{}, "nothing came in").
		Helpf("if another command was to write the program, see whether it failed")}
}

// read is Read for a file whose limit may depend on what it holds. If the file
// passes the first limit, raise sees the text so far and gives the real one.
func read(path string, limit int64, raise func(start *diag.Source) int64) (*diag.Source, error) {
	name, file := "<stdin>", os.Stdin
	if path != "-" {
		opened, err := os.Open(path)
		if err != nil {
			return nil, Error("read", path, err)
		}
		defer opened.Close()
		name, file = path, opened
	}
	var size int64 // 0 for a pipe
	if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
		size = info.Size()
	}
	var raw strings.Builder
	for size <= limit || raise != nil {
		raw.Grow(max(0, int(min(size, limit))-raw.Len()))
		if _, err := io.Copy(&raw, io.LimitReader(file, limit+1-int64(raw.Len()))); err != nil {
			return nil, Error("read", name, err)
		}
		whole := int64(raw.Len()) <= limit
		if !whole && raise == nil {
			break
		}
		text, err := diag.Decode(raw.String())
		if err != nil {
			return nil, Error("read", name, err)
		}
		source := diag.NewSource(name, text)
		if whole {
			return source, nil
		}
		limit, raise = raise(source), nil
	}
	return nil, diag.List{diag.TooLarge(name, limit)}
}
