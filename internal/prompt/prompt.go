// Package prompt is the conversation that the debugger and the REPL hold with
// their user: lines come from an editor with history or from a pipe, and Ctrl-C
// stops the work in hand and not the process.
package prompt

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/peterh/liner"

	"parl/diag"
	"parl/display/terminal"
	"parl/internal/cli"
	"parl/internal/files"
	"parl/vm"
)

// ErrCancelled is what ReadLine returns when Ctrl-C throws away the line being typed.
var ErrCancelled = errors.New("the line was cancelled")

// A person does not notice a wait this short.
const moment = 20 * time.Millisecond

// Prompt reads lines and writes answers. Writing to it writes a result.
type Prompt struct {
	*bufio.Writer
	Style diag.Style // of results
	// PipeColumns is the width of a row when there is no terminal to measure. If it is 0, there is no limit.
	PipeColumns int

	errs        io.Writer
	errStyle    diag.Style
	picture     func() terminal.Options
	editor      *liner.State   // nil unless a terminal is at both ends
	lines       *bufio.Scanner // used if there is no editor
	queued      []string       // come before any others
	interactive bool

	flushed     time.Time
	drawn       time.Time
	pictureRows int // of a picture that nothing has been written after

	waiting, interrupted atomic.Bool
}

// New returns a prompt that reads lines from in, with no terminal.
func New(in io.Reader, out, errs io.Writer) *Prompt {
	return &Prompt{
		Writer: bufio.NewWriter(out), errs: errs, lines: scanLines(in),
		picture: func() terminal.Options { return terminal.Options{} },
	}
}

// Converse calls talk with a prompt on the standard streams, and then leaves the terminal as it was.
func Converse(talk func(*Prompt) error) error {
	p := New(os.Stdin, os.Stdout, os.Stderr)
	p.Style, p.errStyle, p.interactive = cli.StyleOf(os.Stdout), cli.StyleOf(os.Stderr), cli.IsTerminal(os.Stdin)
	p.PipeColumns, _ = strconv.Atoi(os.Getenv("COLUMNS"))
	p.picture = func() terminal.Options { return terminal.For(os.Stdout, bool(p.Style)) }
	if p.interactive && cli.IsTerminal(os.Stdout) && liner.TerminalSupported() {
		p.editor = liner.NewLiner()
		defer p.editor.Close()
		p.editor.SetCtrlCAborts(true)
		p.editor.SetMultiLineMode(true)
		// Tab indents. The editor would otherwise drop it, and join the words of pasted code.
		p.editor.SetWordCompleter(func(line string, at int) (string, []string, string) {
			return string([]rune(line)[:at]), []string{"  "}, string([]rune(line)[at:])
		})
	}
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, cli.Interrupts()...)
	defer close(signals)
	defer signal.Stop(signals)
	go p.handleSignals(signals)
	return errors.Join(talk(p), p.Flush())
}

// handleSignals ends the process only if it is told to, or if Ctrl-C has no work to interrupt.
func (p *Prompt) handleSignals(signals <-chan os.Signal) {
	for received := range signals {
		if received == os.Interrupt && (p.editor != nil || !p.waiting.Load()) {
			p.interrupted.Store(true)
			continue
		}
		if p.editor != nil {
			p.editor.Close()
		}
		os.Exit(int(cli.Interrupted))
	}
}

// Interactive reports whether a person is typing the lines.
func (p *Prompt) Interactive() bool { return p.interactive }

// Queue has the lines of a file read first, as if they were typed. An empty path names none.
func (p *Prompt) Queue(path string) error {
	if path == "" {
		return nil
	}
	text, err := files.Read(path, longestLine)
	if err != nil {
		return err
	}
	for line := int32(1); line <= text.LineCount(); line++ {
		if line < text.LineCount() || text.Line(line) != "" {
			p.queued = append(p.queued, text.Line(line))
		}
	}
	return nil
}

// ReadLine returns the next line, or io.EOF. Only a person is shown the prompt.
func (p *Prompt) ReadLine(prompt string) (string, error) {
	if p.interrupted.Swap(false) {
		p.queued = nil
	}
	if len(p.queued) > 0 {
		line := p.queued[0]
		if p.queued = p.queued[1:]; p.interactive {
			p.Wrap(prompt, diag.Printable(line))
		}
		return line, nil
	}
	if p.interactive && p.editor == nil {
		p.WriteString(prompt)
	}
	if err := p.Flush(); err != nil {
		return "", err
	}
	p.pictureRows = 0
	p.waiting.Store(true)
	defer p.waiting.Store(false)
	defer p.interrupted.Store(false)
	if p.editor == nil {
		return p.scan()
	}
	line, err := p.editor.Prompt(prompt)
	switch {
	case errors.Is(err, liner.ErrPromptAborted):
		err = ErrCancelled
	case errors.Is(err, io.EOF):
		p.WriteByte('\n')
	case strings.TrimSpace(line) != "":
		p.editor.AppendHistory(line)
	}
	return line, err
}

// Interrupted reports whether Ctrl-C has been pressed since the last line was
// read. Long work asks often, so this is also when its output is let through.
func (p *Prompt) Interrupted() bool {
	if p.Buffered() > 0 && time.Since(p.flushed) >= moment {
		p.flushed = time.Now()
		if p.Flush() != nil {
			return true
		}
	}
	return p.interrupted.Load()
}

// Printf writes a result.
func (p *Prompt) Printf(format string, args ...any) {
	p.pictureRows = 0
	fmt.Fprintf(p, format, args...)
}

// Print writes a value for a program that prints it.
func (p *Prompt) Print(value float64) {
	p.pictureRows = 0
	p.Write(append(vm.AppendNumber(p.AvailableBuffer(), value), '\n'))
}

// Warn shows a program's warning or fault.
func (p *Prompt) Warn(fault *vm.Fault) { p.Complain(diag.List{fault.Diagnostic}) }

// Complain shows an error, after the results so far.
func (p *Prompt) Complain(err error) {
	p.pictureRows = 0
	p.Flush()
	if list, ok := errors.AsType[diag.List](err); ok {
		fmt.Fprint(p.errs, wrapLines(list.Render(p.errStyle), p.columns()))
	} else {
		fmt.Fprint(p.errs, wrap("error: ", diag.Printable(err.Error()), p.columns()))
	}
}
