package acceptance

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

// saving is a way in which people save a file. Its zero value saves a clean one.
type saving struct {
	lineEnd       string
	space         string // stands for every space, so that no column moves
	encoding      encoding.Encoding
	noLastNewline bool
	stem          string
	extension     func(string) string
}

var savings = map[string]saving{
	"clean":                {},
	"CRLF":                 {lineEnd: "\r\n"},
	"CR":                   {lineEnd: "\r"},
	"BOM":                  {encoding: unicode.UTF8BOM},
	"UTF-16 LE":            {encoding: unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), lineEnd: "\r\n"},
	"UTF-16 BE":            {encoding: unicode.UTF16(unicode.BigEndian, unicode.UseBOM)},
	"Latin-1":              {encoding: charmap.ISO8859_1},
	"tabs":                 {space: "\t"},
	"no-break spaces":      {space: "\u00a0"},
	"no last newline":      {noLastNewline: true},
	"upper-case extension": {extension: strings.ToUpper},
	"txt extension":        {extension: func(string) string { return ".txt" }},
	"awkward path":         {stem: "Mes données/l'été (1)"},
}

func (s saving) bytes(t *testing.T, text string) string {
	if s.noLastNewline {
		text = strings.TrimSuffix(text, "\n")
	}
	for clean, saved := range map[string]string{"\n": s.lineEnd, " ": s.space} {
		if saved != "" {
			text = strings.ReplaceAll(text, clean, saved)
		}
	}
	if s.encoding == nil {
		return text
	}
	encoded, err := s.encoding.NewEncoder().String(text)
	require.NoError(t, err)
	return encoded
}

// save returns the path of the file.
func (s saving) save(u *user, name, text string) string {
	extension := filepath.Ext(name)
	stem := strings.TrimSuffix(name, extension) + s.stem
	if s.extension != nil {
		stem, extension = stem+"-"+extension[1:], s.extension(extension)
	}
	path := filepath.FromSlash(stem + extension)
	u.save(path, s.bytes(u.t, text))
	return path
}

func eachSaving(t *testing.T, test func(*testing.T, *user, saving)) {
	for name, s := range savings {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, newUser(t), s)
		})
	}
}

// fails asserts the exit code of a command, and the start of its message.
func (u *user) fails(wantExit int, wantStart, name string, args ...string) {
	u.t.Helper()
	output, exit := u.run(name, args...)
	assert.Equal(u.t, wantExit, exit, output)
	assert.Equal(u.t, wantStart, output[:min(len(wantStart), len(output))])
}

const (
	tidySource = `// Café
fun twice(n: int) -> int {
    /* naïve */
    return n * 2;
}
__print twice(21); // expect: 42
`
	mistakenSource = "// Café\nif (true) {\n    /* é */ __print b;\n}\n"
	faultySource   = "// Café\nlet a: int[2] = [7];\nlet i: int = 2;\n/* é */ __print a[i];\n"
)

func TestSourceAsPeopleSaveIt(t *testing.T) {
	eachSaving(t, func(t *testing.T, u *user, s saving) {
		clean, saved := saving{}.save(u, "clean.parl", tidySource), s.save(u, "saved.parl", tidySource)
		assert.Equal(t, "42\n", u.must("parlvm", saved))
		for _, view := range []string{"--bare", "--ast", "--symbols"} {
			assert.Equal(t, u.must("parlc", view, clean), u.must("parlc", view, saved), view)
		}
		assert.Regexp(t, `(?m)^6:15 +int_literal +21$`, u.must("parlc", "--tokens", saved))

		mistaken := s.save(u, "mistaken.parl", mistakenSource)
		u.fails(1, mistaken+":3:21: error: `b` is not declared", "parlc", mistaken)

		faulty := s.save(u, "faulty.parl", faultySource)
		u.must("parlc", faulty, "-o", "faulty.parir")
		for _, program := range []string{faulty, "faulty.parir"} {
			u.fails(3, faulty+":4:17: runtime error: ", "parlvm", program)
		}
	})
}

func TestListingsAsPeopleSaveThem(t *testing.T) {
	const byHand = "// Café\n.main\n  push #PC + 1 // é\n  dup\n  add\n  print\n"
	eachSaving(t, func(t *testing.T, u *user, s saving) {
		clean, saved := saving{}.save(u, "clean.parir", byHand+"halt\n"), s.save(u, "saved.parir", byHand+"halt\n")
		assert.Equal(t, "4\n", u.must("parlvm", saved))
		assert.Equal(t, saved+": no bugs found\n", u.must("parlvm", "check", saved))
		assert.Equal(t, u.must("parlvm", "dis", clean), u.must("parlvm", "dis", saved))

		misspelt, short := s.save(u, "misspelt.parir", byHand+"hlat\n"), s.save(u, "short.parir", byHand+"add\n")
		u.fails(1, misspelt+":7: error: unknown instruction `hlat`", "parlvm", misspelt)
		u.fails(1, short+":7: error: this `add` needs 2 values", "parlvm", "check", short)
		u.fails(3, "4\n"+short+":7: runtime error: `add` needs 2 values", "parlvm", short)

		if s.space != "\t" { // editors put tabs only where there are several spaces, and marks have none such
			u.save("faulty.parl", faultySource)
			marked := s.save(u, "marked.parir", u.must("parlc", "faulty.parl"))
			u.fails(3, "faulty.parl:4:17: runtime error: ", "parlvm", marked)
		}
	})
}

func TestFormattingKeepsTheWayAFileWasSaved(t *testing.T) {
	const messy = "// Café\nif(true){\n __print  1 ; /*é*/\n}\n"
	const tidy = "// Café\nif (true) {\n    __print 1; /*é*/\n}\n"
	eachSaving(t, func(t *testing.T, u *user, s saving) {
		path, want := s.save(u, "messy.parl", messy), tidy
		u.must("parlc", "--fmt", "-w", path)
		if s.space != "" {
			want = strings.Replace(tidy, "// ", "//"+s.space, 1)
		}
		assert.Equal(t, saving{lineEnd: s.lineEnd, encoding: s.encoding}.bytes(t, want), readFile(t, u.folder, path))
	})
}

func TestSuitesAsPeopleSaveThem(t *testing.T) {
	eachSaving(t, func(t *testing.T, u *user, s saving) {
		if path := s.save(u, "suite/twice.parl", tidySource); filepath.Ext(path) == ".txt" {
			u.fails(2, "parlvm: error: the suite suite has no .parl files", "parlvm", "grade", "--suite", "suite", "--",
				"parlc", "{in}")
			return
		}
		s.save(u, "suite/wrong.parl", "// Café\n__print 1; // expect: 2\n")
		s.save(u, "suite/rejected.parl", "// Café\n__print b; // error\n")
		report, exit := u.run("parlvm", "grade", "--json", "--suite", "suite", "--", "parlc", "{in}")
		assert.Equal(t, 1, exit)
		assert.Regexp(t, `"passed": 2,\s+"total": 3\b`, report)
	})
}
