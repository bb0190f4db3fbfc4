// Package examples holds PArL programs that are worth watching and reading.
// Each adapts to the size of the display, and opens with a line that sums it up.
package examples

import (
	"embed"
	"strings"
)

//go:embed *.parl
var files embed.FS

// Example is one program.
type Example struct {
	Name    string // of its file, without .parl
	Summary string
	Text    string
}

// All returns the examples in order of name.
func All() (all []Example) {
	entries, _ := files.ReadDir(".") // reading what is embedded cannot fail
	for _, entry := range entries {
		text, _ := files.ReadFile(entry.Name())
		firstLine, _, _ := strings.Cut(string(text), "\n")
		name, summary := strings.TrimSuffix(entry.Name(), ".parl"), strings.TrimPrefix(firstLine, "// ")
		all = append(all, Example{name, summary, string(text)})
	}
	return all
}
