// Package load turns a file, be it PArL source or a listing, into bytecode.
package load

import (
	"cmp"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"parl/compiler"
	"parl/diag"
	"parl/internal/cli"
	"parl/parir"
)

// Loader loads programs. The zero Loader takes the default dialect and format.
type Loader struct {
	Format  *parir.Format     // of listings; PArIR if nil
	Compile *compiler.Options // for source; the defaults if nil
}

// Flags gives a command --format, --dialect and -O, and returns the loader that they set up.
func Flags(command *cobra.Command) *Loader {
	loader := &Loader{Compile: cli.CompileFlags(command)}
	var names []string
	for _, format := range parir.Formats {
		names = append(names, format.Name)
	}
	command.Flags().Func("format", "read listings in format `NAME`: "+strings.Join(names, ", "), func(name string) (err error) {
		loader.Format, err = parir.FormatNamed(name)
		return err
	})
	_ = command.RegisterFlagCompletionFunc("format", cobra.FixedCompletions(names, cobra.ShellCompDirectiveNoFileComp))
	return loader
}

// File loads the program at path, or on standard input if path is "-".
func (l *Loader) File(path string) (*parir.Program, error) {
	text, err := Read(path)
	if err != nil {
		return nil, err
	}
	return l.Text(text)
}

// Text loads a program that has been read already.
func (l *Loader) Text(text *diag.Source) (*parir.Program, error) {
	if IsListing(text) {
		return cmp.Or(l.Format, parir.PArIR).Load(text)
	}
	return compiler.Build(text, *cmp.Or(l.Compile, &compiler.Options{}))
}

// Read reads a program's text, within the size limit of its kind.
func Read(path string) (*diag.Source, error) {
	switch extension(path) {
	case ".parl":
		return cli.ReadSource(path, compiler.MaxSourceSize)
	case ".parir":
		return cli.ReadSource(path, parir.MaxListingSize)
	}
	return cli.ReadSourceOrMore(path, compiler.MaxSourceSize, func(start *diag.Source) int64 {
		if parir.LooksLikeListing(start) {
			return parir.MaxListingSize
		}
		return compiler.MaxSourceSize
	})
}

// IsListing tells a listing from source: by its extension, or else by its .main line.
func IsListing(text *diag.Source) bool {
	kind := extension(text.Name)
	return kind == ".parir" || kind != ".parl" && parir.LooksLikeListing(text)
}

// NamesProgram reports whether a path has the extension of source or of a listing.
func NamesProgram(path string) bool { return extension(path) == ".parl" || extension(path) == ".parir" }

func extension(path string) string { return strings.ToLower(filepath.Ext(path)) }
