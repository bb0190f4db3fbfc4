//go:build unix

package grade

import (
	"context"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func script(text string, timeout time.Duration) Command {
	return Command{Words: []string{"sh", "-c", text, "sh", inWord, outWord}, Timeout: timeout}
}

func TestABrokenCompilerIsNotRejecting(t *testing.T) {
	suite := suiteOf(t, map[string]string{"bad.parl": "__print x; // error"})
	for reason, command := range map[Reason][]Command{
		TimedOut: {script("sleep 600", 50*time.Millisecond)},
		Crashed:  {script("kill -KILL $$", time.Minute)},
		Flooded:  {script("yes", time.Minute), script("yes >&2", time.Minute), script(`yes > "$2"`, time.Minute)},
	} {
		for _, command := range command {
			assert.Equal(t, map[string]Reason{"bad": reason}, reasons(run(t, command, suite, suite.Cases)), command.Words)
		}
	}
}

func TestNothingOutlivesTheGrader(t *testing.T) {
	for _, ending := range []string{"wait", "exit"} {
		suite := suiteOf(t, map[string]string{"one.parl": "__print 1;"})
		pipe, temporary := filepath.Join(t.TempDir(), "pipe"), t.TempDir()
		require.NoError(t, syscall.Mkfifo(pipe, 0o600))
		t.Setenv("TMPDIR", temporary)

		// The pipe stays open for as long as the compiler's child lives.
		ctx, interrupt := context.WithCancel(t.Context())
		grader := Grader{Suite: suite, Jobs: 1, Command: script("exec 3>"+quote(pipe)+"; sleep 600 & echo >&3; "+ending, time.Hour)}
		finished := make(chan error)
		go func() {
			_, err := grader.Run(ctx, suite.Cases)
			finished <- err
		}()
		child, err := os.Open(pipe)
		require.NoError(t, err)
		_, err = child.Read(make([]byte, 1))
		require.NoError(t, err)
		if ending == "wait" {
			interrupt()
			require.ErrorIs(t, <-finished, context.Canceled)
		} else {
			require.NoError(t, <-finished)
		}
		interrupt()
		_, err = io.ReadAll(child)
		require.NoError(t, err)
		require.NoError(t, child.Close())

		left, err := os.ReadDir(temporary)
		require.NoError(t, err)
		assert.Empty(t, left)
	}
}

func TestAShellReadsQuotedWordsBack(t *testing.T) {
	words := []string{"", "a b", "it's", `"$HOME"`, "-o={out}", "{a,b}", "{in},{out}", "~", "*", "a\nb", `\`, "#", "é;`ls`"}
	line := `printf '%s\0'`
	for _, word := range words {
		line += " " + quote(word)
	}
	output, err := exec.Command("sh", "-c", line).Output()
	require.NoError(t, err)
	assert.Equal(t, strings.Join(words, "\x00")+"\x00", string(output))
}
