package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// A test waits this long for something that should take a moment.
const (
	testTimeout = 30 * time.Second
	testPoll    = 20 * time.Millisecond
)

// process is a parlvm that runs prog.parl in a folder of its own, while a test acts on it.
type process struct {
	*exec.Cmd
	t *testing.T
}

// newProcess prepares a parlvm with no screen. All that it writes goes to one log.
func newProcess(t *testing.T, source string, flags ...string) *process {
	t.Helper()
	p := &process{exec.CommandContext(t.Context(), "parlvm", append(flags, "prog.parl")...), t}
	p.Dir, p.Env = t.TempDir(), append(os.Environ(), "DISPLAY=", "WAYLAND_DISPLAY=")
	log, err := os.Create(filepath.Join(p.Dir, "log"))
	require.NoError(t, err)
	t.Cleanup(func() { _ = log.Close() })
	p.Stdout, p.Stderr = log, log
	p.save(source)
	return p
}

func (p *process) start() *process {
	require.NoError(p.t, p.Start())
	p.t.Cleanup(func() { _ = p.Wait() })
	return p
}

// save replaces the program as many editors do, by renaming.
func (p *process) save(source string) {
	draft := filepath.Join(p.Dir, "draft")
	require.NoError(p.t, os.WriteFile(draft, []byte(source), 0o644))
	require.NoError(p.t, os.Rename(draft, filepath.Join(p.Dir, "prog.parl")))
}

func (p *process) read(name string) string {
	text, _ := os.ReadFile(filepath.Join(p.Dir, name))
	return string(text)
}

func (p *process) files() (names []string) {
	entries, err := os.ReadDir(p.Dir)
	require.NoError(p.t, err)
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

func (p *process) await(what string, happened func() bool) {
	p.t.Helper()
	for deadline := time.Now().Add(testTimeout); !happened(); time.Sleep(testPoll) {
		require.True(p.t, time.Now().Before(deadline), "still waiting for %s; the log says:\n%s", what, p.read("log"))
	}
}

func (p *process) awaitLog(text string) {
	p.t.Helper()
	p.await(text, func() bool { return strings.Contains(p.read("log"), text) })
}

func (p *process) exitCode() int {
	defer time.AfterFunc(testTimeout, func() { _ = p.Process.Kill() }).Stop()
	_ = p.Wait()
	return p.ProcessState.ExitCode()
}
