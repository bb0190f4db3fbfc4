package acceptance

import (
	"bufio"
	"bytes"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parl/internal/testkit/tooltest"
)

// covers run the commands that the manual cannot show as transcripts. Each gets the text as shown.
var covers = []struct {
	command *regexp.Regexp
	run     func(t *testing.T, command string)
}{
	{exactly(regexp.QuoteMeta(installCommand)), worksOnceInstalled},
	{exactly(`(go run \./cmd/)?parlvm .*examples/\w+\.parl.*`), opensWindow},
	{exactly(`go run \./bench.*`), func(t *testing.T, command string) {
		tooltest.Need(t, "lua5.4", "luac5.4", "luajit")
		assert.Contains(t, newDeveloper(t).must("sh", "-c", strings.Replace(command, "./bench", "./bench -smoke", 1)),
			"| --- |")
	}},
	{exactly(`npm --prefix playground start`), servesPlayground},
	{exactly(`UPDATE_GOLDEN=1 go test \./\.\.\.`), remakesGoldenFiles},
	{exactly(`go test \S+ -fuzz \w+ -fuzztime 5m`), func(t *testing.T, command string) {
		assert.Contains(t, newDeveloper(t).must("sh", "-c", strings.TrimSuffix(command, "5m")+"1x"), "fuzz: elapsed")
	}},
	{exactly(`source <\(parl(c|vm) completion bash\)`), func(t *testing.T, command string) {
		tooltest.Need(t, "bash")
		assert.Regexp(t, `-F __start_parl(c|vm) `, newUser(t).must("bash", "-c", command+"; complete -p"))
	}},
}

func exactly(pattern string) *regexp.Regexp { return regexp.MustCompile(`^(?:` + pattern + `)$`) }

var (
	shellLanguage = exactly(`sh|bash|zsh|fish|shell|powershell|bat|cmd`)
	shellCommand  = regexp.MustCompile(`^(\$|parlc|parlvm|go|npm|npx|git|sudo|\.ci/run)( |$)`)
	shellComment  = regexp.MustCompile(`(^|\s)#( .*)?$`)
)

// commands finds the shell commands in a block that is neither a transcript nor a file.
func (b block) commands() (commands []string) {
	if b.language == "console" || b.title != "" {
		return nil
	}
	for _, line := range b.lines {
		command := withoutComment(line)
		if command != "" && (shellLanguage.MatchString(b.language) || shellCommand.MatchString(line)) {
			commands = append(commands, strings.TrimPrefix(command, "$ "))
		}
	}
	return commands
}

func withoutComment(line string) string {
	return strings.TrimSpace(shellComment.ReplaceAllString(line, ""))
}

// TestManualCommands holds that a command outside a transcript has a cover, or is a line of .ci/run.
func TestManualCommands(t *testing.T) {
	tooltest.Need(t, "sh")
	seen := []string{".ci/run"}
	for line := range strings.SplitSeq(readFile(t, root, ".ci/run"), "\n") {
		seen = append(seen, withoutComment(line))
	}
	for _, p := range pages(t) {
		for _, b := range p.blocks {
			for _, command := range b.commands() {
				if !slices.Contains(seen, command) {
					seen = append(seen, command)
					t.Run(command, func(t *testing.T) { cover(t, p, command) })
				}
			}
		}
	}
}

func cover(t *testing.T, p *page, command string) {
	for _, c := range covers {
		if c.command.MatchString(command) {
			t.Parallel()
			c.run(t, command)
			return
		}
	}
	t.Errorf("nothing runs %q, which %s shows: make it a transcript or a line of .ci/run, or give it a cover", command,
		p.path)
}

func worksOnceInstalled(t *testing.T, _ string) { newUser(t).triesEverything() }

// triesEverything uses each part of the commands that depends on files built into them.
func (u *user) triesEverything() {
	u.save("box.parl", "__write_box 1, 1, 2, 2, #ff8000; __print 6 * 7;")
	u.must("parlc", "box.parl", "-o", "box.parir")
	assert.Equal(u.t, "42\n", u.must("parlvm", "box.parir", "--png", "box.png"))
	assert.Contains(u.t, readFile(u.t, u.folder, "box.png"), "PNG")
	u.save("line.parl", "__write_line 0, 0, 3, 3, #0000ff; __print __read 2, 2;")
	assert.Equal(u.t, "255\n", u.must("parlvm", "line.parl", "--dialect", "pixardis", "--headless"))
	u.must("parlvm", "grade", "--", "parlc", "{in}", "-o", "{out}")
}

func opensWindow(t *testing.T, command string) {
	u := newDeveloper(t)
	display, _ := tooltest.Desktop(t)
	u.env = []string{"DISPLAY=" + display}
	var output bytes.Buffer
	shown := u.command("sh", "-c", "exec "+command)
	shown.Stdout, shown.Stderr = &output, &output
	require.NoError(t, shown.Start())
	ended := make(chan error, 1)
	go func() { ended <- shown.Wait() }()

	for pressed := false; ; {
		select {
		case err := <-ended:
			assert.NoError(t, err, output.String())
			assert.True(t, pressed, "no window opened:\n%s", &output)
			return
		case <-time.After(200 * time.Millisecond):
			if id, exit := u.run("xdotool", "search", "--onlyvisible", "--name", `\.parl`); exit == 0 {
				pressed = true
				u.run("xdotool", "windowfocus", strings.TrimSpace(id), "key", "q")
			}
		}
	}
}

// servesPlayground runs the command on any free port, with the npm packages that the project has installed.
func servesPlayground(t *testing.T, command string) {
	const packages = "playground/node_modules"
	installedPackages, err := filepath.Abs(filepath.Join(root, packages))
	require.NoError(t, err)
	tooltest.Need(t, "bash", "npm", filepath.Join(installedPackages, ".bin", "esbuild"))
	u := newDeveloper(t)
	require.NoError(t, os.Symlink(installedPackages, filepath.Join(u.folder, packages)))

	// npm does not pass a signal on to the server, so bash ends their whole group when its input closes.
	server := u.command("bash", "-c", "set -m; "+command+" -- 0 </dev/null 2>&1 & exec >&-; read; kill -- -$!; wait")
	input, err := server.StdinPipe()
	require.NoError(t, err)
	output, err := server.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, server.Start())
	defer func() { _, _ = input.Close(), server.Wait() }()
	var printed, address string
	for lines := bufio.NewScanner(output); address == "" && lines.Scan(); {
		printed += lines.Text() + "\n"
		address = regexp.MustCompile(`http://127\.0\.0\.1:\d+/`).FindString(printed)
	}
	require.NotEmpty(t, address, printed)
	response, err := http.Get(address)
	require.NoError(t, err)
	defer response.Body.Close()
	home, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	assert.Contains(t, string(home), "<canvas")
}

// remakesGoldenFiles runs the command on one package, whose golden files have been deleted.
func remakesGoldenFiles(t *testing.T, command string) {
	const picture = "docs/images/gallery.png"
	u := newDeveloper(t)
	require.NoError(t, os.Remove(filepath.Join(u.folder, picture)))
	u.must("sh", "-c", strings.Replace(command, "./...", "./examples", 1))
	assert.FileExists(t, filepath.Join(u.folder, picture))
}
