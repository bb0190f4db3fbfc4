// Package tooltest serves the tests that need a program other than Go.
package tooltest

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// Need skips a test if one of the programs is missing. In CI it fails instead.
func Need(t testing.TB, programs ...string) {
	t.Helper()
	for _, program := range programs {
		if _, err := exec.LookPath(program); err != nil {
			require.NotEqual(t, "true", os.Getenv("CI"), err)
			t.Skip(err)
		}
	}
}

// Desktop starts an X server of the test's own, for xdotool to work in.
// It returns the value for DISPLAY, and the file in which the server keeps its screen.
func Desktop(t testing.TB) (display, screenFile string) {
	Need(t, "Xvfb", "xdotool")
	folder := t.TempDir()
	server := exec.CommandContext(t.Context(), "Xvfb", "-displayfd", "1", "-screen", "0", "800x700x24", "-fbdir",
		folder, "-nolisten", "tcp", "-noreset", "-nocursor")
	server.Cancel = func() error { return server.Process.Signal(os.Interrupt) }
	output, err := server.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, server.Start())
	t.Cleanup(func() { _ = server.Wait() })
	number, err := bufio.NewReader(output).ReadString('\n')
	require.NoError(t, err)
	return ":" + strings.TrimSpace(number), filepath.Join(folder, "Xvfb_screen0")
}
