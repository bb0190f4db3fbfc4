//go:build unix

package launch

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
	"golang.org/x/sync/errgroup"

	"parl/diag"
)

func script(text string, args ...string) *Command {
	return &Command{Words: append([]string{"sh", "-c", text, "sh"}, args...), Timeout: time.Minute}
}

func compile(t *testing.T, command *Command, program string) *Result {
	t.Cleanup(command.Close)
	result, err := command.Compile(t.Context(), diag.NewSource("a.parl", program))
	require.NoError(t, err)
	return result
}

func TestEveryWayOfPassingFiles(t *testing.T) {
	for _, command := range []*Command{
		script("cat"),
		script(`cp "$1" "$2"`, In, Out),
		script(`cat "$1" > /dev/stdout`, In),
		script(`cp "$1" "${2#-o=}"`, "{in}", "-o={out}"),
		script(`[ "$1 $2" = "C:in :input" ] && cat > "${3#--to=}"`, "C:in", ":input", "--to=:out"),
	} {
		assert.Equal(t, ".main\nhalt\n", compile(t, command, ".main\nhalt\n").Listing.Text, command.Words)
	}
}

func TestAWrapperDoesNotChangeTheEnding(t *testing.T) {
	for signal, want := range map[string]Ending{"ABRT": Rejected, "SEGV": Crashed, "BUS": Crashed} {
		dies := "ulimit -c 0; echo .main; kill -" + signal + " $$"
		for _, command := range []*Command{
			script(dies),
			script(`sh -c "$1"; exit $?`, dies),
			script(`exec 2>/dev/null; sh -c "$1"; exit $?`, dies),
			script(`sh -c "$1"; exit 0`, dies),
			script(`sh -c "$1" || exit 2`, dies),
		} {
			assert.Equal(t, want, compile(t, command, "").Ending, command.Words)
		}
	}
	for text, want := range map[string]Ending{
		"exit 245": Crashed, "exit 255": Rejected, "exit 252": Rejected,
		"echo 'free(): invalid pointer' >&2; ulimit -c 0; kill -ABRT $$": Crashed,
	} {
		assert.Equal(t, want, compile(t, script(text), "").Ending, text)
	}
}

func TestACompilerIsStoppedAtItsLimits(t *testing.T) {
	for _, text := range []string{"yes", "yes >&2", `yes > "$1"`} {
		assert.Equal(t, Flooded, compile(t, script(text, Out), "").Ending, text)
	}
	sleeper := script("sleep 600")
	sleeper.Timeout = 50 * time.Millisecond
	assert.Equal(t, TimedOut, compile(t, sleeper, "").Ending)
}

func TestFixedFilesAreOnlyBorrowed(t *testing.T) {
	command := script("grep -q main in.txt && cp in.txt out.txt; exit 0")
	command.Dir, command.InFile, command.OutFile = t.TempDir(), "in.txt", "out.txt"
	own := filepath.Join(command.Dir, "out.txt")
	require.NoError(t, os.WriteFile(own, []byte(".main\nnop\n"), 0o666))

	var runs errgroup.Group
	for _, program := range []string{".main\npush 1\n", ".main\npush 2\n", ".main\npush 3\n"} {
		runs.Go(func() error {
			result, err := command.Compile(t.Context(), diag.NewSource("a.parl", program))
			if err == nil {
				assert.Equal(t, program, result.Listing.Text)
			}
			return err
		})
	}
	require.NoError(t, runs.Wait())
	assert.Equal(t, Rejected, compile(t, command, "wrong").Ending, "an old listing is no answer")

	left, _ := filepath.Glob(filepath.Join(command.Dir, "*"))
	assert.Equal(t, []string{own}, left)
	assert.Equal(t, ".main\nnop\n", readOutput(own))

	require.NoError(t, os.Rename(own, own+asideSuffix))
	_, err := command.Compile(t.Context(), diag.NewSource("a.parl", ""))
	require.ErrorContains(t, err, "move it back")
	assert.FileExists(t, own+asideSuffix)
}

func TestNoRunSeesTheFilesOfAnother(t *testing.T) {
	command := script(`cd "${1%/*}"; ls; mkdir build; touch build/cache; grep -q main "$1" && cp "$1" "$2"`, In, Out)
	first := compile(t, command, ".main\nhalt\n")
	assert.Equal(t, Accepted, first.Ending)
	second := compile(t, command, "wrong")
	assert.Equal(t, Rejected, second.Ending)
	assert.Equal(t, first.Output, second.Output)
	assert.Contains(t, second.Output, "program.parl")
}

func TestAFailedTrialSaysWhatToChange(t *testing.T) {
	for text, advice := range map[string]string{
		"mkdir -p out; echo .main > out/code.txt": "add --out-file out/code.txt",
		`echo usage >&2; exit 2`:                  "usage\n  help: the program was on standard input",
		"echo .main":                              "if it reads a fixed one, add --in-file",
		"echo parsed":                             "--front-end",
	} {
		command := script(text)
		command.Dir = t.TempDir()
		t.Cleanup(command.Close)
		_, err := Prepare(t.Context(), command, Trial{})
		assert.ErrorContains(t, err, advice)
	}
}

func TestNothingOutlivesARun(t *testing.T) {
	for _, ending := range []string{"wait", "exit"} {
		pipe, temporary := filepath.Join(t.TempDir(), "pipe"), t.TempDir()
		require.NoError(t, syscall.Mkfifo(pipe, 0o600))
		t.Setenv("TMPDIR", temporary)

		// The pipe stays open for as long as the compiler's child lives.
		ctx, interrupt := context.WithCancel(t.Context())
		finished := make(chan error)
		go func() {
			command := script(`exec 3>"$1"; sleep 600 & echo >&3; `+ending, pipe)
			_, err := command.Compile(ctx, diag.NewSource("", ""))
			command.Close()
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
	words := []string{
		"", "a b", "it's", `"$HOME"`, "-o={out}", "{a,b}", "{in},{out}", "~", "*", "a\nb", `\`, "#", "é;`ls`",
	}
	output, err := exec.Command("sh", "-c", CommandLine(append([]string{"printf", `%s\0`}, words...))).Output()
	require.NoError(t, err)
	assert.Equal(t, strings.Join(words, "\x00")+"\x00", string(output))
}
