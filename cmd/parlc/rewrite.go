package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"parl/compiler"
	"parl/diag"
	"parl/internal/cli"
	"parl/internal/files"
)

// formatFiles hands to changed each file that is not in the standard layout. One with
// syntax errors does not stop the rest.
func (s *settings) formatFiles(paths []string, changed func(path string, formatted []byte) error) error {
	if s.rewrite && (len(paths) == 0 || slices.Contains(paths, "-")) {
		return errors.New("-w needs the name of a file to rewrite")
	}
	if len(paths) == 0 {
		return errors.New("--fmt --check needs the name of a file")
	}
	var all diag.List
	var exit error
	for _, path := range paths {
		formatted, err := s.formatFile(path)
		if formatted != nil {
			err = changed(path, formatted)
		}
		if errs, rejected := errors.AsType[diag.List](err); rejected {
			all = append(all, errs...)
		} else if errors.Is(err, cli.Rejected) {
			exit = err
		} else if err != nil {
			return err
		}
	}
	if all != nil {
		return all
	}
	return exit
}

// formatFile returns nil if the file is in the standard layout already.
func (s *settings) formatFile(path string) ([]byte, error) {
	if info, err := os.Stat(path); s.rewrite && err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("cannot rewrite %s: it is not a plain file", path)
	}
	source, err := files.Read(path, compiler.MaxSourceSize)
	if err != nil {
		return nil, err
	}
	write, err := showFormatted(job{settings: s, source: source})
	if err != nil {
		return nil, err
	}
	formatted := bytes.NewBuffer([]byte{})
	if err := write(formatted); err != nil || formatted.String() == source.Text {
		return nil, err
	}
	return formatted.Bytes(), nil
}

// nameFile is what --check does with a file that would change.
func nameFile(path string, _ []byte) error {
	fmt.Println(diag.Printable(path))
	return cli.Rejected
}

// rewriteFile is what -w does with it. The file keeps its encoding.
func rewriteFile(path string, formatted []byte) error {
	raw, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	encoded, err := diag.EncodeLike(raw, formatted)
	if err != nil {
		return err
	}
	if max(len(encoded), len(formatted)) > compiler.MaxSourceSize {
		return fmt.Errorf("cannot rewrite %s: formatted, it would be larger than the limit of %d MiB",
			path, compiler.MaxSourceSize>>20)
	}
	return files.Write(path, func(w io.Writer) error {
		_, err := w.Write(encoded)
		return err
	})
}
