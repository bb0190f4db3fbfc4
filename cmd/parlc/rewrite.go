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
	"parl/internal/files"
)

// rewriteFiles formats files in place. One with syntax errors is left as it is, and does not stop the rest.
func (s *settings) rewriteFiles(paths []string) error {
	if len(paths) == 0 || slices.Contains(paths, "-") {
		return errors.New("-w needs the name of a file to rewrite")
	}
	var all diag.List
	for _, path := range paths {
		err := s.rewriteFile(path)
		if errs, rejected := errors.AsType[diag.List](err); rejected {
			all = append(all, errs...)
		} else if err != nil {
			return err
		}
	}
	if all == nil {
		return nil
	}
	return all
}

func (s *settings) rewriteFile(path string) error {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("cannot rewrite %s: it is not a plain file", path)
	}
	source, err := files.Read(path, compiler.MaxSourceSize)
	if err != nil {
		return err
	}
	write, err := showFormatted(job{settings: s, source: source})
	if err != nil {
		return err
	}
	var formatted bytes.Buffer
	if err := write(&formatted); err != nil || formatted.String() == source.Text {
		return err
	}
	raw, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	encoded, err := diag.EncodeLike(raw, formatted.Bytes())
	if err != nil {
		return err
	}
	if max(len(encoded), formatted.Len()) > compiler.MaxSourceSize {
		return fmt.Errorf("cannot rewrite %s: formatted, it would be larger than the limit of %d MiB",
			path, compiler.MaxSourceSize>>20)
	}
	return files.Write(path, func(w io.Writer) error {
		_, err := w.Write(encoded)
		return err
	})
}
