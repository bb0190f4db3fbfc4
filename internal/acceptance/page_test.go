package acceptance

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// page is a Markdown file, split into its prose and its fenced blocks.
type page struct {
	path   string // from the top of the project
	lines  []string
	prose  string
	blocks []block
}

type block struct {
	language, title string
	indent          string
	start           int      // the index in the page of lines[0]
	lines           []string // without the indent
}

// step is a command of a transcript, and the output that is shown for it.
type step struct {
	command     string
	output      []string
	outputStart int // the index in the page of output[0]
}

var (
	openingFence = regexp.MustCompile("^( *)(```+|~~~+) *([^ ]*)(?: title=\"([^\"]+)\")?")
	hereDocument = regexp.MustCompile(`<<-? *['"]?([A-Z]+)\b`)
	inlineCode   = regexp.MustCompile("`[^`\n]*`")
	link         = regexp.MustCompile(`(?m)\]\(([^) ]+)|\b(?:src|srcset|href)="([^"]+)"|^\[[^]]+\]: +(\S+)`)
	heading      = regexp.MustCompile(`(?m)^#+ +(.*)$`)
	notInAnchor  = regexp.MustCompile(`[^\pL\pN_ -]`)
)

// pages reads every Markdown file of the project, test data aside.
func pages(t *testing.T) (all []*page) {
	require.NoError(t, walkProject(func(path string) error {
		if filepath.Ext(path) == ".md" && !strings.Contains(path, "testdata/") {
			all = append(all, parsePage(t, path, readFile(t, root, path)))
		}
		return nil
	}))
	require.NotEmpty(t, all)
	return all
}

func parsePage(t *testing.T, path, text string) *page {
	p := &page{path: path, lines: strings.Split(text, "\n")}
	for i := 0; i < len(p.lines); i++ {
		fence := openingFence.FindStringSubmatch(p.lines[i])
		if fence == nil {
			p.prose += p.lines[i] + "\n"
			continue
		}
		b := block{indent: fence[1], language: fence[3], title: fence[4], start: i + 1}
		length := slices.Index(p.lines[b.start:], b.indent+fence[2])
		require.GreaterOrEqual(t, length, 0, "%s:%d: the block is never closed", path, b.start)
		for _, line := range p.lines[b.start:][:length] {
			b.lines = append(b.lines, strings.TrimPrefix(line, b.indent))
		}
		p.blocks = append(p.blocks, b)
		i = b.start + length
	}
	return p
}

// steps reads a console block. Output that follows no command belongs to an empty one.
func (b block) steps() (steps []step) {
	for i := 0; i < len(b.lines); {
		var s step
		if command, found := strings.CutPrefix(b.lines[i], "$ "); found {
			more := 0
			if here := hereDocument.FindStringSubmatch(command); here != nil {
				more = slices.Index(b.lines[i+1:], here[1]) + 1
			}
			s.command = strings.Join(append([]string{command}, b.lines[i+1:][:more]...), "\n")
			i += 1 + more
		}
		for s.outputStart = b.start + i; i < len(b.lines) && !strings.HasPrefix(b.lines[i], "$ "); i++ {
			s.output = append(s.output, b.lines[i])
		}
		steps = append(steps, s)
	}
	return steps
}

// shows reports whether output is what the step shows. The line ... stands for any lines.
func (s step) shows(output string) bool {
	pattern := ""
	for _, line := range s.output {
		if line == "..." {
			pattern += `(?:.*\n)*`
		} else {
			pattern += regexp.QuoteMeta(line) + `\n`
		}
	}
	return regexp.MustCompile(`\A` + pattern + `\z`).MatchString(output)
}

// links returns the targets of the links and images that stay within the project.
func (p *page) links() (targets []string) {
	for _, match := range link.FindAllStringSubmatch(inlineCode.ReplaceAllString(p.prose, ""), -1) {
		if target := strings.Join(match[1:], ""); !strings.Contains(target, ":") {
			targets = append(targets, target)
		}
	}
	return targets
}

func (p *page) anchors() (anchors []string) {
	for _, match := range heading.FindAllStringSubmatch(p.prose, -1) {
		words := notInAnchor.ReplaceAllString(strings.ToLower(match[1]), "")
		anchors = append(anchors, strings.ReplaceAll(words, " ", "-"))
	}
	return anchors
}

func TestReadingAPage(t *testing.T) {
	p := parsePage(t, "page.md", strings.Join([]string{
		"## The `-O` flag", "[a](a.md#b) ![c](c.png) [d](https://example.com) `x[0](1)`",
		"  ```console", "  $ cat <<EOF", "  $ one", "  EOF", "  first", "  ...", "  last", "  $ true", "  ```",
		"```sh", "go vet ./...  # a comment", "```", "```text", "parlvm: a message", "parlc a.parl", "```",
	}, "\n"))
	assert.Equal(t, []string{"the--o-flag"}, p.anchors())
	assert.Equal(t, []string{"a.md#b", "c.png"}, p.links())
	assert.Equal(t, []string{"go vet ./..."}, p.blocks[1].commands())
	assert.Equal(t, []string{"parlc a.parl"}, p.blocks[2].commands())

	steps := p.blocks[0].steps()
	require.Equal(t, []step{{"cat <<EOF\n$ one\nEOF", []string{"first", "...", "last"}, 6}, {"true", nil, 10}}, steps)
	for output, shown := range map[string]bool{
		"first\nlast\n": true, "first\n1\n2\nlast\n": true, "first\n": false, "first\nlast\nmore\n": false,
	} {
		assert.Equal(t, shown, steps[0].shows(output), output)
	}
	assert.False(t, steps[1].shows("\n"))
}
