package grade

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"parl/diag"
	"parl/internal/cases"
)

// defaultKeep is where the command that reproduces a failure leaves its files.
const defaultKeep = "kept"

// checkKeep protects any listings that are part of the suite.
func (g *Grader) checkKeep() error {
	keep, keepErr := os.Stat(g.Keep)
	suite, suiteErr := os.Stat(g.Suite.Folder)
	if keepErr == nil && suiteErr == nil && os.SameFile(keep, suite) {
		return fmt.Errorf("cannot keep files in %s: it is the suite's own folder", g.Keep)
	}
	return nil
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
	choice := []string{"--case", c.Name(), "--keep", cmp.Or(g.Keep, defaultKeep), "--"}
	words := slices.Concat(g.Rerun, choice, g.Command.Words)
	for i, word := range words {
		words[i] = quote(word)
	}
	return strings.Join(words, " ")
}
