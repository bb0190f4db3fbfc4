package cli_test

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parl/diag"
	"parl/internal/cli"
)

func TestErrorsBecomeMessagesAndExitCodes(t *testing.T) {
	rejection := diag.List{diag.Errorf(diag.NewSource("a.parl", "x"), diag.Span{End: 1}, "no")}
	for _, test := range []struct {
		err     error
		exit    cli.Exit
		message string
	}{
		{nil, cli.Success, ""},
		{fmt.Errorf("wrapped: %w", cli.Fault), cli.Fault, ""},
		{rejection, cli.Rejected, rejection.Error()},
		{errors.New("bad\x1bname"), cli.Usage, "parlc: error: bad\ufffdname\n"},
	} {
		assert.Equal(t, test.exit, cli.ExitOf(test.err))
		assert.Contains(t, cli.Explain("parlc", test.err, diag.Plain), test.message)
		assert.Equal(t, test.message == "", cli.Explain("parlc", test.err, diag.Plain) == "")
	}
}

// inFolder moves to a new folder that holds old.txt.
func inFolder(t *testing.T) {
	t.Helper()
	t.Chdir(t.TempDir())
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

func TestReadSource(t *testing.T) {
	inFolder(t)
	source, err := cli.ReadSource("old.txt", 3)
	require.NoError(t, err)
	assert.Equal(t, "old", source.Text)

	_, err = cli.ReadSource("old.txt", 2)
	assert.Equal(t, cli.Rejected, cli.ExitOf(err))
	for _, path := range []string{"missing.txt", "."} {
		_, err = cli.ReadSource(path, 1<<20)
		assert.ErrorContains(t, err, "cannot read "+path+": ")
	}
	_, err = cli.ReadSource(".", 1)
	assert.Equal(t, cli.Usage, cli.ExitOf(err), "a folder's own size is no reason")
}

func TestCheckOutput(t *testing.T) {
	inFolder(t)
	assert.NoError(t, cli.CheckOutput("new.txt", "old.txt"))
	assert.ErrorContains(t, cli.CheckOutput("./old.txt", "old.txt"), "it is the input file")
	assert.ErrorContains(t, cli.CheckOutput(".", "old.txt"), "it is a folder")
	assert.ErrorContains(t, cli.CheckOutput("missing/new.txt", "old.txt"), "the folder missing does not exist")
	assert.ErrorContains(t, cli.CheckOutput(strings.Repeat("n", 300), "old.txt"), "cannot write")
	assertFolder(t, map[string]string{"old.txt": "old"})
}

func TestFailedWriteLosesNothing(t *testing.T) {
	inFolder(t)
	err := cli.WriteOutput("old.txt", func(w io.Writer) error {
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
	require.NoError(t, cli.WriteOutput("link.txt", writeNew))
	assertFolder(t, map[string]string{"old.txt": "new", "link.txt": "new"})
	info, err := os.Stat("old.txt")
	require.NoError(t, err)
	assert.Equal(t, os.FileMode(0o600), info.Mode().Perm())
}

func TestOutputIsNeverTheFileOnStandardInput(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.parl")
	require.NoError(t, os.WriteFile(path, nil, 0o644))
	file, err := os.Open(path)
	require.NoError(t, err)
	defer file.Close()
	defer func(stdin *os.File) { os.Stdin = stdin }(os.Stdin)
	os.Stdin = file
	assert.ErrorContains(t, cli.CheckOutput(path, "-"), "it is the input file")
}
