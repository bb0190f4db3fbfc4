package acceptance

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// installCommand is how the README says to install, and how these tests get their commands.
const installCommand = "go install ./cmd/..."

// installed is the folder that holds parlc and parlvm.
var installed string

func TestMain(m *testing.M) {
	var err error
	if installed, err = os.MkdirTemp("", "parl-bin"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(installed)
	m.Run()
}

// install builds the commands from a copy of the project, and then deletes the
// copy, so that nothing can work only because the source is at hand.
var install = sync.OnceValue(func() error {
	checkout := filepath.Join(installed, "checkout")
	defer os.RemoveAll(checkout)
	if err := copyProject(checkout); err != nil {
		return err
	}
	command := exec.Command("go", strings.Fields(installCommand)[1:]...)
	command.Dir, command.Env = checkout, append(buildEnv(), "GOBIN="+installed)
	if output, err := command.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", installCommand, err, output)
	}
	return nil
})

// buildEnv is that of a machine with no C compiler. With -trimpath, all copies share the build cache.
func buildEnv() []string {
	return append(os.Environ(), "CGO_ENABLED=0", "GOFLAGS=-trimpath "+os.Getenv("GOFLAGS"))
}

// walkProject visits each file of the project by its path from the top.
func walkProject(visit func(path string) error) error {
	return fs.WalkDir(os.DirFS(root), ".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && slices.Contains([]string{".git", "node_modules", "dist"}, entry.Name()):
			return fs.SkipDir
		case entry.Type().IsRegular() && path != ".git":
			return visit(path)
		}
		return nil
	})
}

func copyProject(to string) error {
	return walkProject(func(path string) error {
		content, err := os.ReadFile(filepath.Join(root, path))
		if err != nil {
			return err
		}
		return writeFile(filepath.Join(to, path), string(content))
	})
}

func writeFile(path, content string) error {
	return errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(content), 0o644))
}

func readFile(t *testing.T, path ...string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(path...))
	require.NoError(t, err)
	return string(content)
}

// user works in a folder of their own, with parlc and parlvm on PATH and no screen.
type user struct {
	t      *testing.T
	folder string
	bin    string
	env    []string
}

func newUser(t *testing.T) *user {
	require.NoError(t, install())
	return &user{t: t, folder: t.TempDir(), bin: installed}
}

// newDeveloper is a user whose folder is a fresh copy of the project.
func newDeveloper(t *testing.T) *user {
	u := newUser(t)
	require.NoError(t, copyProject(u.folder))
	return u
}

func (u *user) save(name, content string) {
	require.NoError(u.t, writeFile(filepath.Join(u.folder, name), content))
}

func (u *user) command(name string, args ...string) *exec.Cmd {
	if name == "parlc" || name == "parlvm" {
		name = filepath.Join(u.bin, name)
	}
	// The limit is only there to end a command that hangs.
	ctx, cancel := context.WithTimeout(u.t.Context(), 8*time.Minute)
	u.t.Cleanup(cancel)
	command := exec.CommandContext(ctx, name, args...)
	command.Dir, command.WaitDelay = u.folder, 5*time.Second
	path := "PATH=" + u.bin + string(os.PathListSeparator) + os.Getenv("PATH")
	command.Env = slices.Concat(buildEnv(),
		[]string{path, "PWD=" + u.folder, "DISPLAY=", "WAYLAND_DISPLAY=", "UPDATE_GOLDEN="}, u.env)
	return command
}

// run returns a command's standard output and error together, and its exit code.
func (u *user) run(name string, args ...string) (output string, exit int) {
	u.t.Helper()
	command := u.command(name, args...)
	printed, err := command.CombinedOutput()
	if _, exited := errors.AsType[*exec.ExitError](err); !exited {
		require.NoError(u.t, err, "%s", printed)
	}
	return string(printed), command.ProcessState.ExitCode()
}

// must is run for a command that has to succeed.
func (u *user) must(name string, args ...string) string {
	u.t.Helper()
	output, exit := u.run(name, args...)
	require.Zero(u.t, exit, "%s %q:\n%s", name, args, output)
	return output
}
