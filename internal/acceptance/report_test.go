package acceptance

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parl/internal/testkit/tooltest"
)

// TestASampleReportBuilds does as a student would, with every kind of figure and table.
func TestASampleReportBuilds(t *testing.T) {
	tooltest.Need(t, "sh", "pdflatex", "pdftotext")
	t.Parallel()
	u := newUser(t)
	require.NoError(t, os.CopyFS(u.folder, os.DirFS("testdata/report")))
	u.must("sh", "make.sh")
	log := u.must("pdflatex", "-interaction=nonstopmode", "-halt-on-error", "report.tex")
	trouble := regexp.MustCompile(`(?m)^.*(Overfull|Float too large|Font Warning|Missing character).*$`)
	assert.Empty(t, trouble.FindAllString(log+readFile(t, u.folder, "report.log"), -1))

	pages := strings.Split(u.must("pdftotext", "-layout", "report.pdf", "-"), "\f")
	tokens := slices.IndexFunc(pages, func(page string) bool { return strings.Contains(page, "The tokens") })
	require.NotEqual(t, -1, tokens)
	assert.Contains(t, pages[tokens], "That was the last token.", "the tokens of 25 lines fit one page")
	for _, text := range []string{`\input{secret} $x^2$ 100% #1`, "-- << >> ,,", "<U+6F22>", "colour_literal"} {
		assert.Contains(t, strings.Join(pages, ""), text)
	}
}
