// Package load turns a text, be it PArL source or a listing, into bytecode.
// It touches no file, so the commands, the playground and the editors can all share it.
package load

import (
	"cmp"
	"path/filepath"
	"strings"

	"parl/compiler"
	"parl/diag"
	"parl/parir"
)

// Kind is what a file holds.
type Kind string

// The kinds.
const (
	Source  Kind = "PArL source"
	Listing Kind = "a listing"
	Other   Kind = "something else"
)

// KindOfName goes by a file's extension, in any letter case.
func KindOfName(path string) Kind {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".parl":
		return Source
	case ".parir":
		return Listing
	}
	return Other
}

// IsListing tells a listing from source: by its name, or else by its .main line.
func IsListing(text *diag.Source) bool {
	kind := KindOfName(text.Name)
	return kind == Listing || kind == Other && parir.LooksLikeListing(text)
}

// Options says how to load. The zero value gives the defaults.
type Options struct {
	Format  *parir.Format    // of a listing; PArIR if nil
	Compile compiler.Options // for source, though NoWarnings holds for a listing too
}

// Program loads a text. The caller should show the program's Warnings.
func (o Options) Program(text *diag.Source) (*parir.Program, error) {
	if !IsListing(text) {
		return compiler.Build(text, o.Compile)
	}
	program, err := cmp.Or(o.Format, parir.PArIR).Load(text)
	if err == nil && o.Compile.NoWarnings {
		program.Warnings = nil
	}
	return program, err
}
