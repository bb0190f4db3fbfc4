package acceptance

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parl/internal/testkit/golden"
	"parl/internal/testkit/tooltest"
)

// TestASampleReportBuilds does as a student would, with every kind of figure and table.
func TestASampleReportBuilds(t *testing.T) {
	tooltest.Need(t, "sh", "pdflatex", "pdftotext")
	t.Parallel()
	u := newUser(t)
	require.NoError(t, os.CopyFS(u.folder, os.DirFS("testdata/report")))
	u.must("sh", "make.sh")
	u.typesetsCleanly()

	pages := strings.Split(u.must("pdftotext", "-layout", "report.pdf", "-"), "\f")
	tokens := slices.IndexFunc(pages, func(page string) bool { return strings.Contains(page, "The tokens") })
	require.NotEqual(t, -1, tokens)
	assert.Contains(t, pages[tokens], "The lexer adds the last token itself.", "the tokens of 25 lines fit one page")
	for _, text := range []string{`\input{secret} $x^2$ 100% #1`, "-- << >> ,,", "<U+6F22>", "colour_literal"} {
		assert.Contains(t, strings.Join(pages, ""), text)
	}
}

func TestTheManualsReportBuilds(t *testing.T) {
	tooltest.Need(t, "sh", "pdflatex")
	t.Parallel()
	afterFollowing(t, "docs/figures.md").typesetsCleanly()
}

func TestTheManualShowsTheFiguresThatItMakes(t *testing.T) {
	tooltest.Need(t, "sh")
	u := afterFollowing(t, "docs/views.md")
	for _, name := range []string{"automaton.svg", "tree.svg", "top-down.svg"} {
		golden.Equal(t, filepath.Join(root, "docs/images", name), readFile(t, u.folder, name))
	}
}

// afterFollowing returns a user who has followed a page of the manual.
func afterFollowing(t *testing.T, path string) *user {
	all := pages(t)
	followed := all[slices.IndexFunc(all, func(p *page) bool { return p.path == path })]
	u := readerOf(t, followed)
	u.follow(followed)
	return u
}

func (u *user) typesetsCleanly() {
	u.must("pdflatex", "-interaction=nonstopmode", "-halt-on-error", "report.tex")
	trouble := regexp.MustCompile(`(?m)^.*(Overfull|Float too large|Font Warning|Missing character).*$`)
	assert.Empty(u.t, trouble.FindAllString(readFile(u.t, u.folder, "report.log"), -1))
}
