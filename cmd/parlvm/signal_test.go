//go:build unix

package main

import (
	"os"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const floodProgram = "__clear #00ff00; __delay 30; while (true) { __print 1; }"

// startPiped starts a process, and returns its standard output once that has begun.
func (p *process) startPiped() *os.File {
	reader, writer, err := os.Pipe()
	require.NoError(p.t, err)
	p.t.Cleanup(func() { _ = reader.Close() })
	p.Stdout = writer
	p.start()
	require.NoError(p.t, writer.Close())
	_, err = reader.Read(make([]byte, 1))
	require.NoError(p.t, err)
	return reader
}

func TestInterruptSavesTheRecording(t *testing.T) {
	for _, signal := range []os.Signal{os.Interrupt, syscall.SIGTERM} {
		p := newProcess(t, "__clear #00ff00; __delay 30; __clear #0000ff; __print 1; while (true) {}", "--png=a.png",
			"--gif=a.gif").start()
		p.awaitLog("1\n")
		require.NoError(t, p.Process.Signal(signal))
		assert.Equal(t, 130, p.exitCode())
		assert.EqualValues(t, 0x0000ff, colourAt(p.png("a.png"), 0, 0))
		assert.Equal(t, []int{3}, p.gif("a.gif").Delay, "the unfinished frame is left out")
		assert.Equal(t, []string{"a.gif", "a.png", "log", "prog.parl"}, p.files())
	}
}

func TestInterruptWorksWhenNobodyReads(t *testing.T) {
	p := newProcess(t, floodProgram, "--png=a.png")
	p.startPiped()
	require.NoError(t, p.Process.Signal(os.Interrupt))
	assert.Equal(t, 130, p.exitCode())
	assert.EqualValues(t, 0x00ff00, colourAt(p.png("a.png"), 0, 0))
}

func TestClosedPipeEndsTheRun(t *testing.T) {
	p := newProcess(t, floodProgram, "--headless")
	require.NoError(t, p.startPiped().Close())
	assert.Equal(t, 2, p.exitCode())
	assert.Empty(t, p.read("log"))

	p = newProcess(t, floodProgram, "--gif=a.gif")
	require.NoError(t, p.startPiped().Close())
	assert.Equal(t, 2, p.exitCode())
	assert.Contains(t, p.read("log"), "broken pipe")
	assert.Len(t, p.gif("a.gif").Image, 1)
	assert.Equal(t, []string{"a.gif", "log", "prog.parl"}, p.files())
}

func TestWatchOutlivesEveryEnding(t *testing.T) {
	p := newProcess(t, "__print missing;", "--watch", "--headless").start()
	p.awaitLog("error:")
	for _, step := range [][2]string{
		{"__print 111;", "111\n"},
		{"let zero: int = 0; __print 1 / zero;", "runtime error:"},
		{"__print 222; while (true) {}", "222\n"},
		{"__print 333;", "333\n"},
	} {
		p.save(step[0])
		p.awaitLog(step[1])
	}
	require.NoError(t, p.Process.Signal(os.Interrupt))
	assert.Equal(t, 130, p.exitCode())
}
