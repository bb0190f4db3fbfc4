// Package load turns a file, be it PArL source or a listing, into bytecode.
package load

import (
	"errors"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"parl/diag"
	"parl/internal/cli"
	"parl/parir"
)

const maxSourceSize = 16 << 20

// Loader loads programs. The zero Loader takes the default dialect and format.
type Loader struct {
	Format *parir.Format // of listings; PArIR if nil
}

// Flags gives a command --format, --dialect and -O, and returns the loader that they set up.
func Flags(command *cobra.Command) *Loader {
	loader := &Loader{}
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
		if l.Format == nil {
			return parir.PArIR.Load(text)
		}
		return l.Format.Load(text)
	}
	return nil, errors.New("only listings can be loaded")
}

// Read reads a program's text, within the size limit of its kind.
func Read(path string) (*diag.Source, error) {
	switch extension(path) {
	case ".parl":
		return cli.ReadSource(path, maxSourceSize)
	case ".parir":
		return cli.ReadSource(path, parir.MaxListingSize)
	}
	return cli.ReadSourceOrMore(path, maxSourceSize, func(start *diag.Source) int64 {
		if parir.LooksLikeListing(start) {
			return parir.MaxListingSize
		}
		return maxSourceSize
	})
}

// IsListing tells a listing from source: by its extension, or else by its .main line.
func IsListing(text *diag.Source) bool {
	kind := extension(text.Name)
	return kind == ".parir" || kind != ".parl" && parir.LooksLikeListing(text)
}

func extension(path string) string { return strings.ToLower(filepath.Ext(path)) }
