package grade

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"parl/classroom/cases"
	"parl/diag"
)

// defaultKeep is where the command that reproduces a failure leaves its files.
const defaultKeep = "kept"

// checkKeep protects any listings that are part of the suite.
func (g *Grader) checkKeep() error {
	if g.isSuite(g.Keep) {
		return fmt.Errorf("cannot keep files in %s: it is the suite's own folder", g.Keep)
	}
	return nil
}

func (g *Grader) isSuite(folder string) bool {
	info, err := os.Stat(folder)
	suite, suiteErr := os.Stat(g.Suite.Folder)
	return err == nil && suiteErr == nil && os.SameFile(info, suite)
}

// keep saves the listing and, unless it is a file already, the program.
func (g *Grader) keep(c *cases.Case, listing *diag.Source) error {
	if g.Keep == "" {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(listing.Name), 0o777); err != nil {
		return fmt.Errorf("cannot keep files in %s: %w", g.Keep, causeOf(err))
	}
	if g.Suite.Folder == "" {
		source := g.source(c)
		if old, err := os.ReadFile(source.Name); err == nil && string(old) != source.Text {
			return fmt.Errorf("cannot write %s: a different program is there; move it, or --keep another folder", source.Name)
		}
		if err := save(source); err != nil {
			return err
		}
	}
	return save(listing)
}

func save(file *diag.Source) error {
	return os.WriteFile(file.Name, []byte(file.Text), 0o666)
}

// reproduction returns the command that grades one case and keeps its files.
func (g *Grader) reproduction(c *Case) string {
	keep := cmp.Or(g.Keep, defaultKeep)
	if g.isSuite(keep) {
		keep += "-listings"
	}
	choice := []string{"--case", c.Name(), "--keep", keep, "--"}
	words := slices.Concat(g.Rerun, choice, g.Command.Words)
	for i, word := range words {
		words[i] = quote(word)
	}
	return strings.Join(words, " ")
}
