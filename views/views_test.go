package views_test

import (
	"io"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parl/compiler"
	"parl/diag"
	"parl/internal/testkit/golden"
	"parl/internal/testkit/tooltest"
	"parl/lexer"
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

func listingOf(t *testing.T, source *diag.Source) (view string, instructions int) {
	listing, err := compiler.Compile(source, compiler.Options{})
	require.NoError(t, err)
	return text(t, func(w io.Writer) error { return views.Listing(w, source, listing) }), len(listing.Code)
}

func TestGolden(t *testing.T) {
	unit, err := compiler.Check(everyNode(t), compiler.Options{})
	require.NoError(t, err)
	for name, write := range map[string]func(io.Writer) error{
		"tokens.txt":    func(w io.Writer) error { return views.Tokens(w, unit.Source, unit.Tokens) },
		"symbols.txt":   func(w io.Writer) error { return views.Symbols(w, unit.Program) },
		"automaton.txt": views.AutomatonTable,
		"automaton.dot": views.AutomatonDOT,
	} {
		golden.Equal(t, "testdata/"+name, text(t, write))
	}
	listing, _ := listingOf(t, diag.NewSource("p", "fun f(n: int) -> int {\n\treturn n; // \x1b[2J\n}\n\nwhile (f(1) < 2) {\n\t__print 3;\n}"))
	golden.Equal(t, "testdata/listing.txt", listing)
}

func TestTheListingHasEachLineAndEachAddressOnce(t *testing.T) {
	source := everyNode(t)
	view, instructions := listingOf(t, source)
	addresses := map[string]bool{}
	rows := regexp.MustCompile(`(?m)^ {6,}(\d+)  `).FindAllStringSubmatch(view, -1)
	for _, row := range rows {
		addresses[row[1]] = true
	}
	assert.Len(t, rows, instructions)
	assert.Len(t, addresses, instructions)
	assert.Len(t, regexp.MustCompile(`(?m)^ ?\d+ \|`).FindAllString(view, -1), strings.Count(source.Text, "\n"))
}

func TestGraphvizDrawsEveryState(t *testing.T) {
	tooltest.Need(t, "dot")
	dot := exec.Command("dot", "-Tplain")
	dot.Stdin = strings.NewReader(text(t, views.AutomatonDOT))
	drawn, err := dot.CombinedOutput()
	require.NoError(t, err, string(drawn))
	assert.Equal(t, int(lexer.StateCount), strings.Count(string(drawn), "\nnode "), "the entry point stands in for Stuck")
}
