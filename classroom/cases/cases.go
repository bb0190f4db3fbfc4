// Package cases reads test programs that state their own results in comments:
//
//	// expect: 1 2      the program prints these values; such comments are read from top to bottom
//	// error            it is rejected, and the first error names this line; a reason may follow
//	// fault            it stops with a run-time error that names this line; a reason may follow
//	// warning          it runs, and a warning names this line
//	// about: text      what it tests
//	// size: 40x30      the display that it runs on
//	// task: 3          the task of the assignment that it counts for
//	// leans on: a, b   features that it uses, but is not about
//
// The project's own tests and parlvm grade share this format.
package cases

import (
	"cmp"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"parl/diag"
	"parl/parir"
)

// A case runs with this seed, and on a square display of this size unless it names another.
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
	Size     parir.Size
	Task     int // 0 if it names none
	LeansOn  []string

	// StatesResult is false if no comment says what it prints, or that it fails.
	StatesResult bool
}

// Print is an expected value, and the line that expects it.
type Print struct {
	Text string
	Line int32
}

// Parse reads the expectations in the bytes of a file.
func Parse(name string, raw []byte) (*Case, error) {
	text, err := diag.Decode(string(raw))
	if err != nil {
		return nil, err
	}
	c := &Case{Source: diag.NewSource(name, text), Raw: raw, Size: parir.Size{Width: Size, Height: Size}}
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

// mark splits a comment into its first words and whatever follows a colon, a dash or a bracket.
// So "Error: no such name" is a mark, and "error handling comes next" is prose.
var mark = regexp.MustCompile(`^(?i)(leans on|[a-z]+)(?:\s*[:(,!.–—-](.*))?$`)

// readComment reports whether the comment is one of the marks.
func (c *Case) readComment(comment string, line int32) bool {
	parts := mark.FindStringSubmatch(comment)
	if parts == nil {
		return false
	}
	word, rest := strings.ToLower(parts[1]), strings.TrimSpace(parts[2])
	hasColon := strings.HasPrefix(strings.TrimSpace(comment[len(word):]), ":")
	isHyphenated := strings.HasPrefix(comment[len(word):], "-") // as in "error-free"
	switch {
	case word == "error" && !isHyphenated:
		c.Error, c.StatesResult = cmp.Or(c.Error, line), true
	case word == "fault" && !isHyphenated:
		c.Fault, c.StatesResult = cmp.Or(c.Fault, line), true
	case comment == "warning":
		c.Warnings = append(c.Warnings, line)
	case hasColon:
		return c.readSetting(word, rest, line)
	default:
		return false
	}
	return true
}

func (c *Case) readSetting(word, value string, line int32) bool {
	switch word {
	case "expect":
		c.StatesResult = true
		for text := range strings.FieldsSeq(value) {
			c.Prints = append(c.Prints, Print{text, line})
		}
	case "about":
		c.About = strings.TrimSpace(c.About + " " + value)
	case "leans on":
		for name := range strings.SplitSeq(value, ",") {
			c.LeansOn = append(c.LeansOn, strings.TrimSpace(name))
		}
	case "size":
		size, err := parir.ParseSize(value)
		if err != nil {
			return false
		}
		c.Size = size
	case "task":
		task, err := strconv.Atoi(value)
		if err != nil {
			return false
		}
		c.Task = task
	default:
		return false
	}
	return true
}

// Load reads every .parl and .parir file in a folder and beneath it, in order of path.
// It follows symbolic links, and skips hidden files and folders, which editors leave behind.
func Load(files fs.FS) ([]*Case, error) { return loadFolder(files, ".", nil) }

// loadFolder knows the folders that it is in, so that a link back to one of them leads nowhere.
func loadFolder(files fs.FS, folder string, within []fs.FileInfo) (all []*Case, err error) {
	info, err := fs.Stat(files, folder)
	if err != nil || slices.ContainsFunc(within, func(outer fs.FileInfo) bool { return os.SameFile(outer, info) }) {
		return nil, err
	}
	entries, err := fs.ReadDir(files, folder)
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), ".") {
			found, err := loadEntry(files, path.Join(folder, entry.Name()), append(within, info))
			if err != nil {
				return nil, err
			}
			all = append(all, found...)
		}
	}
	return all, nil
}

func loadEntry(files fs.FS, name string, within []fs.FileInfo) ([]*Case, error) {
	switch info, err := fs.Stat(files, name); {
	case err != nil:
		return nil, err
	case info.IsDir():
		return loadFolder(files, name, within)
	case extension(name) != ".parl" && extension(name) != ".parir":
		return nil, nil
	}
	raw, err := fs.ReadFile(files, name)
	if err != nil {
		return nil, err
	}
	c, err := Parse(name, raw)
	return []*Case{c}, err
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
