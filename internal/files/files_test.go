package files_test

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parl/compiler"
	"parl/internal/cli"
	"parl/internal/files"
	"parl/parir"
)

// tempDir does not insist on removing its folder, because os.RemoveAll fails under Wine 8.
func tempDir(t *testing.T) string {
	folder, err := os.MkdirTemp("", "parl-files") //nolint:usetesting // see above
	require.NoError(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(folder) })
	return folder
}

// inFolder moves to a new folder that holds old.txt.
func inFolder(t *testing.T) {
	t.Helper()
	t.Chdir(tempDir(t))
	require.NoError(t, os.WriteFile("old.txt", []byte("old"), 0o600))
}

// assertFolder checks all that the folder holds, so that no temporary file goes unnoticed.
func assertFolder(t *testing.T, want map[string]string) {
	t.Helper()
	names, err := filepath.Glob("*")
	require.NoError(t, err)
	got := map[string]string{}
	for _, name := range names {
		text, err := os.ReadFile(name)
		require.NoError(t, err)
		got[name] = string(text)
	}
	assert.Equal(t, want, got)
}

func writeNew(w io.Writer) error {
	_, err := io.WriteString(w, "new")
	return err
}

func TestRead(t *testing.T) {
	inFolder(t)
	source, err := files.Read("old.txt", 3)
	require.NoError(t, err)
	assert.Equal(t, "old", source.Text)

	_, err = files.Read("old.txt", 2)
	assert.Equal(t, cli.Rejected, cli.ExitOf(err))
	for _, path := range []string{"missing.txt", "."} {
		_, err = files.Read(path, 1<<20)
		assert.ErrorContains(t, err, "cannot read "+path+": ")
	}
	_, err = files.Read(".", 1)
	assert.Equal(t, cli.Usage, cli.ExitOf(err), "a folder's own size is no reason")
}

func TestCheckOutput(t *testing.T) {
	inFolder(t)
	assert.NoError(t, files.CheckOutput("new.txt", files.Other, "old.txt"))
	assert.ErrorContains(t, files.CheckOutput("./old.txt", files.Other, "old.txt"), "it is the input file")
	assert.ErrorContains(t, files.CheckOutput(".", files.Other, "old.txt"), "it is a folder")
	assert.ErrorContains(t, files.CheckOutput("missing/new.txt", files.Other, "old.txt"),
		"the folder missing does not exist")
	assertFolder(t, map[string]string{"old.txt": "old"})
}

func TestFailedWriteLosesNothing(t *testing.T) {
	inFolder(t)
	err := files.Write("old.txt", func(w io.Writer) error {
		_, err := w.Write(make([]byte, 1<<20))
		return errors.Join(err, errors.New("no space left"))
	})
	assert.EqualError(t, err, "cannot write old.txt: no space left")
	assertFolder(t, map[string]string{"old.txt": "old"})
}

func TestWriteKeepsLinksAndPermissions(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has neither")
	}
	inFolder(t)
	require.NoError(t, os.Symlink("old.txt", "link.txt"))
	require.NoError(t, files.Write("link.txt", writeNew))
	assertFolder(t, map[string]string{"old.txt": "new", "link.txt": "new"})
	info, err := os.Stat("old.txt")
	require.NoError(t, err)
	assert.Equal(t, os.FileMode(0o600), info.Mode().Perm())
}

func TestOutputIsNeverTheFileOnStandardInput(t *testing.T) {
	path := filepath.Join(tempDir(t), "a.parl")
	require.NoError(t, os.WriteFile(path, nil, 0o644))
	file, err := os.Open(path)
	require.NoError(t, err)
	defer file.Close()
	defer func(stdin *os.File) { os.Stdin = stdin }(os.Stdin)
	os.Stdin = file
	assert.ErrorContains(t, files.CheckOutput(path, files.Other, "-"), "it is the input file")
}

func saved(t *testing.T, name, text string) string {
	t.Helper()
	path := filepath.Join(tempDir(t), name)
	require.NoError(t, os.WriteFile(path, []byte(text), 0o644))
	return path
}

func TestSizeLimits(t *testing.T) {
	padding := strings.Repeat(" ", compiler.MaxSourceSize)
	for _, test := range []struct {
		name, text string
		fits       bool
	}{
		{"a.parl", padding, true},
		{"a.parl", padding + " ", false},
		{"a.txt", padding + " ", false},
		{"a.txt", ".main\n" + padding, true},
	} {
		text, err := files.ReadProgram(saved(t, test.name, test.text))
		if test.fits {
			require.NoError(t, err)
			assert.Len(t, text.Text, len(test.text))
		} else {
			assert.ErrorContains(t, err, "16 MiB")
		}
	}
}

func TestHugeListingIsRefusedUnread(t *testing.T) {
	path := saved(t, "a.txt", ".main\n")
	require.NoError(t, os.Truncate(path, parir.MaxListingSize+1))
	_, err := files.ReadProgram(path)
	assert.ErrorContains(t, err, "2047 MiB")
}

func TestReadOnlyFileIsRefused(t *testing.T) {
	inFolder(t)
	require.NoError(t, os.Chmod("old.txt", 0o444))
	assert.EqualError(t, files.CheckOutput("old.txt", files.Other), "cannot write old.txt: it is read-only")
	assert.EqualError(t, files.Write("old.txt", writeNew), "cannot write old.txt: it is read-only")
	assertFolder(t, map[string]string{"old.txt": "old"})
}

func TestWriteKeepsHardLinks(t *testing.T) {
	inFolder(t)
	require.NoError(t, os.Link("old.txt", "twin.txt"))
	for _, text := range []string{"much longer", "short", ""} {
		require.NoError(t, files.Write("twin.txt", func(w io.Writer) error {
			_, err := io.WriteString(w, text)
			return err
		}))
		require.Error(t, files.Write("twin.txt", func(w io.Writer) error { return errors.Join(writeNew(w), io.EOF) }))
		assertFolder(t, map[string]string{"old.txt": text, "twin.txt": text})
	}
}

func TestBrokenPipe(t *testing.T) {
	reader, writer, err := os.Pipe()
	require.NoError(t, err)
	defer writer.Close()
	require.NoError(t, reader.Close())
	assert.True(t, files.IsBrokenPipe(writeNew(writer)))
}

func TestNotAProgram(t *testing.T) {
	path := saved(t, "compiler.exe", "print('a script with no interpreter')")
	require.NoError(t, os.Chmod(path, 0o755))
	assert.True(t, files.IsNotAProgram(exec.CommandContext(t.Context(), path).Run()))
}
