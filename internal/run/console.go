package run

import (
	"fmt"
	"os"
	"slices"
	"sync"
	"time"

	"parl/diag"
	"parl/display/terminal"
	"parl/internal/cli"
	"parl/internal/files"
	"parl/vm"
)

const (
	consoleBuffer = 1 << 16
	// Text waits no longer than this to be written, whatever the program does next.
	consoleLatency = 15 * time.Millisecond
	// After Ctrl-C, a reader that takes no text for this long is given up on.
	consoleGrace = 40 * time.Millisecond
)

// console is all that a run writes as text. Standard output and standard error
// share one buffer, so prints, warnings and faults keep their order.
type console struct {
	prints      *os.File
	interrupted <-chan struct{}
	failed      func(error)

	mutex   sync.Mutex
	file    *os.File // where the buffer is to go
	buffer  []byte
	timer   *time.Timer
	picture *terminal.Live // nil unless there is one below the text
	broken  *os.File       // takes no more text
	err     error          // the reason why
}

func newConsole(interrupted <-chan struct{}, failed func(error)) *console {
	c := &console{prints: os.Stdout, interrupted: interrupted, failed: failed}
	c.timer = time.AfterFunc(time.Hour, c.flush)
	return c
}

// Print implements vm.Output.
func (c *console) Print(value float64) {
	var space [32]byte
	c.write(c.prints, append(vm.AppendNumber(space[:0], value), '\n'))
}

// Warn implements vm.Output.
func (c *console) Warn(warning *vm.Fault) {
	c.say(warning.Render(cli.StyleOf(os.Stderr)))
}

// Write sends whole lines to standard error. A failure ends the session, so it returns none.
func (c *console) Write(lines []byte) (int, error) {
	c.write(os.Stderr, lines)
	return len(lines), nil
}

// sayf writes a remark of parlvm's own.
func (c *console) sayf(format string, args ...any) {
	c.say("parlvm: " + diag.Printable(fmt.Sprintf(format, args...)) + "\n")
}

func (c *console) say(lines string) { c.write(os.Stderr, []byte(lines)) }

// write takes whole lines.
func (c *console) write(file *os.File, lines []byte) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if file != c.file || len(c.buffer) >= consoleBuffer {
		c.drain()
	}
	if len(c.buffer) == 0 {
		c.timer.Reset(consoleLatency)
	}
	c.file, c.buffer = file, append(c.buffer, lines...)
}

func (c *console) flush() {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.drain()
}

// show draws the display in the terminal, below the text.
func (c *console) show(screen *vm.Screen) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.drain()
	if c.picture == nil {
		c.picture = terminal.NewLive(os.Stdout)
	}
	c.check(os.Stdout, c.picture.Show(screen, terminal.For(os.Stdout, bool(cli.StyleOf(os.Stdout)))))
}

// leavePicture lets the picture stay where it is. Later text goes below it.
func (c *console) leavePicture() {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.drain()
	c.picture = nil
}

func (c *console) drain() {
	switch {
	case len(c.buffer) == 0 || c.file == c.broken:
	case c.picture != nil && cli.IsTerminal(c.file):
		c.check(os.Stdout, c.picture.Above(c.send))
	default:
		c.send()
	}
	c.buffer = c.buffer[:0]
}

// send writes from another goroutine, because a full pipe blocks a write and Ctrl-C must still work.
func (c *console) send() {
	file, text, done := c.file, slices.Clone(c.buffer), make(chan error, 1)
	go func() {
		_, err := file.Write(text)
		done <- err
	}()
	select {
	case err := <-done:
		c.check(file, err)
	case <-c.interrupted:
		select {
		case err := <-done:
			c.check(file, err)
		case <-time.After(consoleGrace):
			c.broken, c.err = file, cli.Interrupted
		}
	}
}

func (c *console) check(file *os.File, err error) {
	if err != nil && c.err == nil {
		c.broken, c.err = file, files.StreamError(file, err)
		c.failed(c.err)
	}
}
