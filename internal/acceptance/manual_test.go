package acceptance

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parl/internal/testkit/golden"
	"parl/internal/testkit/tooltest"
)

// TestManualTranscripts follows each page from top to bottom, as
// docs/development.md describes: it saves the titled blocks and runs the console ones.
func TestManualTranscripts(t *testing.T) {
	tooltest.Need(t, "sh")
	for _, p := range pages(t) {
		t.Run(p.path, func(t *testing.T) {
			t.Parallel()
			if updated := readerOf(t, p).follow(p); !slices.Equal(updated, p.lines) {
				require.NoError(t, writeFile(filepath.Join(root, p.path), strings.Join(updated, "\n")))
			}
		})
	}
}

// readerOf gives the reader of a page the examples or, if the page changes it, the whole project.
func readerOf(t *testing.T, p *page) *user {
	if p.path == extendingPage {
		return newDeveloper(t)
	}
	u := newUser(t)
	for _, folder := range []string{"examples", "testdata"} {
		require.NoError(t, os.CopyFS(filepath.Join(u.folder, folder), os.DirFS(filepath.Join(root, folder))))
	}
	return u
}

// follow returns the page's lines, with fresh outputs if golden files are being updated.
func (u *user) follow(p *page) (updated []string) {
	copied, exit := 0, 0
	for _, b := range p.blocks {
		if b.language == "diff" {
			u.patch(b)
		} else if b.title != "" {
			u.save(b.title, strings.Join(b.lines, "\n")+"\n")
		}
		if b.language != "console" {
			continue
		}
		for _, s := range b.steps() {
			var output string
			output, exit = u.run("sh", "-c", fmt.Sprintf("(exit %d); %s", exit, s.command))
			if output != "" && !strings.HasSuffix(output, "\n") {
				output += "\n"
			}
			where := fmt.Sprintf("%s:%d: $ %s", p.path, s.outputStart, s.command)
			switch {
			case s.shows(output):
				assert.False(u.t, exit != 0 && slices.Equal(s.output, []string{"..."}), "%s hides a failure:\n%s",
					where, output)
			case golden.Updating() && !slices.Contains(s.output, "..."):
				updated = append(updated, p.lines[copied:s.outputStart]...)
				for line := range strings.Lines(output) {
					updated = append(updated, b.indent+strings.TrimSuffix(line, "\n"))
				}
				copied = s.outputStart + len(s.output)
			default:
				assert.Equal(u.t, strings.Join(append(s.output, ""), "\n"), output, where)
			}
		}
	}
	return append(updated, p.lines[copied:]...)
}

func TestManualLinks(t *testing.T) {
	byPath, inReadme := map[string]*page{}, map[string]bool{}
	for _, p := range pages(t) {
		byPath[p.path] = p
	}
	for _, p := range byPath {
		for _, target := range p.links() {
			file, anchor, _ := strings.Cut(target, "#")
			if file == "" {
				file = path.Base(p.path)
			}
			file = path.Join(path.Dir(p.path), file)
			inReadme[file] = inReadme[file] || p.path == "README.md"
			if _, err := os.Stat(filepath.Join(root, file)); err != nil || !filepath.IsLocal(file) {
				t.Errorf("%s links to %s, which is not in the project", p.path, target)
			} else if linked := byPath[file]; linked != nil && anchor != "" {
				assert.Contains(t, linked.anchors(), anchor, "%s links to %s", p.path, target)
			}
		}
	}
	for file := range byPath {
		if path.Dir(file) == "docs" && !inReadme[file] {
			t.Errorf("README.md does not link to %s", file)
		}
	}
}
