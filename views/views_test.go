package views_test

import (
	"io"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parl/compiler"
	"parl/diag"
	"parl/internal/testkit/golden"
	"parl/views"
)

func text(t *testing.T, write func(io.Writer) error) string {
	var out strings.Builder
	require.NoError(t, write(&out))
	return out.String()
}

func everyNode(t *testing.T) *diag.Source {
	raw, err := os.ReadFile("../testdata/every_node.parl")
	require.NoError(t, err)
	return diag.NewSource("every_node.parl", string(raw))
}

func listingOf(t *testing.T, source *diag.Source) (view views.Listing, instructions int) {
	listing, err := compiler.Compile(source, compiler.Options{})
	require.NoError(t, err)
	return views.NewListing(source, listing), len(listing.Code)
}

func TestGolden(t *testing.T) {
	unit, err := compiler.Check(everyNode(t), compiler.Options{})
	require.NoError(t, err)
	const program = "fun f(n: int) -> int {\n\treturn n; // \x1b[2J\n}\n\nwhile (f(1) < 2) {\n\t__print 3;\n}"
	listing, _ := listingOf(t, diag.NewSource("p", program))
	for name, write := range map[string]func(io.Writer) error{
		"tokens.txt":  func(w io.Writer) error { return views.Tokens(w, unit.Source, unit.Tokens) },
		"tokens.csv":  func(w io.Writer) error { return views.TokensCSV(w, unit.Source, unit.Tokens) },
		"symbols.txt": func(w io.Writer) error { return views.Symbols(w, unit.Program) },
		"symbols.csv": func(w io.Writer) error { return views.SymbolsCSV(w, unit.Program) },
		"symbols.tex": func(w io.Writer) error { return views.SymbolsLaTeX(w, unit.Program) },
		"listing.txt": listing.WriteText,
		"listing.csv": listing.WriteCSV,
		"listing.tex": listing.WriteLaTeX,
	} {
		golden.Equal(t, "testdata/"+name, text(t, write))
	}
}

func TestTheListingHasEachLineAndEachAddressOnce(t *testing.T) {
	source := everyNode(t)
	listing, instructions := listingOf(t, source)
	view := text(t, listing.WriteText)
	addresses := map[string]bool{}
	rows := regexp.MustCompile(`(?m)^ {6,}(\d+)  `).FindAllStringSubmatch(view, -1)
	for _, row := range rows {
		addresses[row[1]] = true
	}
	assert.Len(t, rows, instructions)
	assert.Len(t, addresses, instructions)
	assert.Len(t, regexp.MustCompile(`(?m)^ ?\d+ \|`).FindAllString(view, -1), strings.Count(source.Text, "\n"))
}
