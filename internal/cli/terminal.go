package cli

import (
	"os"

	"golang.org/x/term"

	"parl/diag"
)

// IsTerminal reports whether a person is at the other end of file.
func IsTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

// TakesEscapes reports whether file is a terminal that obeys ANSI escapes.
func TakesEscapes(file *os.File) bool {
	return IsTerminal(file) && os.Getenv("TERM") != "dumb" && escapesAreOn(file)
}

// StyleOf allows colour on a terminal, unless the user has asked for none.
func StyleOf(file *os.File) diag.Style {
	return diag.Style(TakesEscapes(file) && os.Getenv("NO_COLOR") == "")
}
