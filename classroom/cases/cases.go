// Package cases reads test programs that state their own results in comments:
//
//	// expect: 1 2   the program prints these values; such comments are read from top to bottom
//	// error         it is rejected, and the first error names this line
//	// fault         it stops with a run-time error that names this line
//	// warning       it runs, and a warning names this line
//	// about: text   what it tests
//
// The project's own tests and parlvm grade share this format.
package cases

import (
	"cmp"
	"io/fs"
	"path"
	"strings"

	"parl/diag"
)

// Every case runs on a square display of this size, with this seed.
const (
	Size = 36
	Seed = 1
)

// Case is a program and what it should do. Line 0 stands for no line.
type Case struct {
	Source   *diag.Source // its Name is the path of the file
	Raw      []byte       // the file as it was saved
	Program  string       // the text without those comments, line for line
	About    string
	Prints   []Print
	Error    int32
	Fault    int32
	Warnings []int32
}

// Print is an expected value, and the line that expects it.
type Print struct {
	Text string
	Line int32
}

// Parse reads the expectations in the bytes of a file.
func Parse(name string, raw []byte) (*Case, error) {
	text, err := diag.Decode(raw)
	if err != nil {
		return nil, err
	}
	c := &Case{Source: diag.NewSource(name, text), Raw: raw}
	var program strings.Builder
	copied := diag.Pos(0)
	for line := int32(1); line <= c.Source.LineCount(); line++ {
		span, parts := c.Source.LineSpan(line), strings.Split(c.Source.Line(line), "//")
		kept := parts[:1]
		for _, comment := range parts[1:] {
			if !c.readComment(strings.TrimSpace(comment), line) {
				kept = append(kept, comment)
			}
		}
		if len(kept) < len(parts) {
			program.WriteString(text[copied:span.Start] + strings.TrimRight(strings.Join(kept, "//"), " \t"))
			copied = span.End
		}
	}
	c.Program = program.String() + text[copied:]
	return c, nil
}

// readComment reports whether the comment is one of the marks.
func (c *Case) readComment(comment string, line int32) bool {
	switch word, rest, hasColon := strings.Cut(comment, ":"); {
	case word == "expect" && hasColon:
		for _, value := range strings.Fields(rest) {
			c.Prints = append(c.Prints, Print{value, line})
		}
	case word == "about" && hasColon:
		c.About = strings.TrimSpace(c.About + " " + strings.TrimSpace(rest))
	case comment == "error":
		c.Error = cmp.Or(c.Error, line)
	case comment == "fault":
		c.Fault = cmp.Or(c.Fault, line)
	case comment == "warning":
		c.Warnings = append(c.Warnings, line)
	default:
		return false
	}
	return true
}

// Load reads every .parl and .parir file in a folder and beneath it, in order
// of path. It skips hidden files and folders, which editors leave behind.
func Load(folder fs.FS) ([]*Case, error) {
	var all []*Case
	err := fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		hidden := name != "." && strings.HasPrefix(entry.Name(), ".")
		if hidden && entry.IsDir() {
			return fs.SkipDir
		}
		if hidden || entry.IsDir() || extension(name) != ".parl" && extension(name) != ".parir" {
			return nil
		}
		raw, err := fs.ReadFile(folder, name)
		if err != nil {
			return err
		}
		c, err := Parse(name, raw)
		all = append(all, c)
		return err
	})
	if err != nil {
		return nil, err
	}
	return all, nil
}

// Name returns the path of the file without its extension.
func (c *Case) Name() string { return strings.TrimSuffix(c.Source.Name, path.Ext(c.Source.Name)) }

// IsListing reports whether the case is PArIR rather than PArL.
func (c *Case) IsListing() bool { return extension(c.Source.Name) == ".parir" }

func extension(name string) string { return strings.ToLower(path.Ext(name)) }

// Output returns all that the program should print, a value a line.
func (c *Case) Output() string {
	var output strings.Builder
	for _, expected := range c.Prints {
		output.WriteString(expected.Text + "\n")
	}
	return output.String()
}
