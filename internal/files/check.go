package files

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"parl/internal/load"
	"parl/lexer"
	"parl/parser"
)

// The kinds of content that a command may write.
const (
	Source  = load.Source
	Listing = load.Listing
	Other   = load.Other
)

// Source that people write is smaller than this, so no larger file is searched for it.
const largestHandWritten = 256 << 10

// CheckOutput finds, before any work is done, why content cannot be written to
// path, or must not be.
func CheckOutput(path string, content load.Kind, inputs ...string) error {
	if path == "" || path == "-" {
		return nil
	}
	if err := checkOutput(path, content, inputs); err != nil {
		return Error("write", path, err)
	}
	return nil
}

func checkOutput(path string, content load.Kind, inputs []string) error {
	old, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		if err := checkName(path, content); err != nil {
			return err
		}
		return checkFolder(followLinks(path))
	case err != nil:
		return err
	case old.IsDir():
		return errors.New("it is a folder")
	case !old.Mode().IsRegular():
		return nil
	case slices.ContainsFunc(inputs, func(input string) bool { return isInput(old, input) }):
		return errors.New("it is the input file")
	case isDescriptor(path):
		return nil // the shell chose the file, and it will only grow
	case holdsSource(path):
		return errors.New("it holds a PArL program, which would be lost")
	}
	if err := checkName(path, content); err != nil {
		return err
	}
	return checkWritable(path, old)
}

// checkName keeps the names of source and of listings for those alone.
// A slip such as `parlc -o *.parl` would otherwise destroy a program.
func checkName(path string, content load.Kind) error {
	for _, name := range []string{path, followLinks(path)} {
		if kind := load.KindOfName(name); kind != Other && kind != content {
			return fmt.Errorf("the ending %s is for %s", filepath.Ext(name), kind)
		}
	}
	return nil
}

// holdsSource goes by the content as well as the name, because many people keep their programs in .txt files.
func holdsSource(path string) bool {
	if kind := load.KindOfName(followLinks(path)); kind != Other {
		return kind == Source
	}
	text, err := Read(path, largestHandWritten)
	if err != nil {
		return false
	}
	tokens, _, errs := lexer.Scan(text)
	if len(errs) > 0 {
		return false
	}
	program, errs := parser.Parse(text, tokens, parser.DefaultOperators)
	return len(errs) == 0 && len(program.Stmts) > 0
}

func isInput(file fs.FileInfo, input string) bool {
	if input == "-" {
		return isStream(file, os.Stdin)
	}
	info, err := os.Stat(input)
	return err == nil && os.SameFile(file, info)
}

func checkFolder(path string) error {
	draft, err := createDraft(path)
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("the folder %s does not exist", filepath.Dir(path))
	}
	if err != nil {
		return err
	}
	return errors.Join(draft.Close(), os.Remove(draft.Name()))
}

// checkWritable is needed because a rename asks only the folder's permission. It honours
// the read-only mark even for an administrator, whom the system would let through.
func checkWritable(path string, info fs.FileInfo) error {
	if info.Mode().Perm()&0o222 == 0 {
		return errors.New("it is read-only")
	}
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	return file.Close()
}
