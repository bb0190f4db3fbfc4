// Package repl runs PArL an entry at a time, with the compiler and the machine
// that run files.
//
// All that is typed goes into one growing source, so every message can cite its
// line. Each entry is checked in the scope that the earlier ones left, and its
// code is appended to the program of one live machine. Nothing runs twice.
package repl

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"parl/classroom/debugger"
	"parl/compiler"
	"parl/diag"
	"parl/internal/prompt"
	"parl/parir"
	"parl/vm"
)

const (
	firstPrompt = "parl> "
	morePrompt  = "  ... "

	// programFrame lies above the empty frame that the machine starts with.
	programFrame   = 1
	stepsPerRun    = 1 << 20
	elementsShown  = 1000
	longestSession = 1 << 30 // bytes, well within what a position can hold
)

var errInterrupted = errors.New("interrupted")

type repl struct {
	*prompt.Prompt
	typed   *diag.Transcript
	session *compiler.Session
	machine *vm.Machine
	last    diag.Span // the latest code, for a command that is given none
}

// Run reads and runs entries until the user quits or the input ends.
func Run(p *prompt.Prompt, dialect *compiler.Dialect, machine vm.Options) error {
	r := &repl{Prompt: p, typed: diag.NewTranscript("<repl>")}
	var prelude *parir.Listing
	r.session, prelude = compiler.NewSession(r.typed.Source, dialect)
	program, err := parir.Assemble(prelude)
	if err != nil {
		return err
	}
	machine.Output = p
	r.machine = vm.New(program, machine)
	r.machine.Run(stepsPerRun)
	if p.Interactive() {
		p.Printf("Type PArL, or :help for the commands. Ctrl-D leaves.\n")
	}
	for {
		entry, readErr := r.read()
		if errors.Is(readErr, prompt.ErrCancelled) {
			continue
		}
		if readErr != nil && !errors.Is(readErr, io.EOF) {
			return readErr
		}
		err := r.obey(entry)
		if err != nil && !errors.Is(err, io.EOF) {
			p.Complain(err)
		}
		if readErr != nil || errors.Is(err, io.EOF) {
			return nil
		}
	}
}

// read takes lines until no bracket or comment is open. With io.EOF it returns those that it has.
func (r *repl) read() (diag.Span, error) {
	end := diag.Pos(len(r.typed.Text))
	entry, open := diag.Span{Start: end, End: end}, openings{}
	for text := firstPrompt; ; text = morePrompt {
		line, err := r.ReadLine(text)
		if err != nil {
			return entry, err
		}
		if len(r.typed.Text) > longestSession {
			return entry, fmt.Errorf("the session has passed its limit of %d MiB of text", longestSession>>20)
		}
		entry.End = r.typed.Add(line).End
		if text == firstPrompt {
			_, line = cutCommand(line)
		}
		if !open.after(line) {
			return entry, nil
		}
	}
}

func (r *repl) obey(entry diag.Span) error {
	name, code := cutCommand(r.typed.Slice(entry))
	entry.Start = entry.End - diag.Pos(len(code))
	if name != "" {
		return r.command(name, entry)
	}
	if strings.TrimSpace(code) == "" {
		return nil
	}
	r.last = entry
	return r.evaluate(entry, false)
}

// evaluate runs an entry and shows its result. One that does not reach its end declares nothing.
func (r *repl) evaluate(span diag.Span, traced bool) error {
	entry, listing, err := r.compile(span)
	if err != nil {
		return err
	}
	start, err := r.machine.Program().Append(listing)
	if err != nil {
		return err
	}
	r.machine.Resume(start, programFrame+1)
	if err := r.execute(traced); err != nil {
		return err
	}
	r.session.Declare(entry)
	if result := entry.Result(); result != nil {
		values := slices.Clone(r.machine.Stack())
		slices.Reverse(values)
		r.Printf("%s : %s\n", debugger.Format(result.Info().Type, values, elementsShown), result.Info().Type)
	}
	return nil
}

func (r *repl) compile(span diag.Span) (*compiler.Entry, *parir.Listing, error) {
	return r.session.Compile(span, len(r.machine.Frame(programFrame)))
}

// execute runs the machine to its halt, and then shows the display if it has drawn.
func (r *repl) execute(traced bool) error {
	m, drew := r.machine, false
	defer func() {
		if drew {
			r.Draw(m.Screen())
		}
	}()
	for !r.Interrupted() {
		var result vm.Result
		switch {
		case traced:
			result = r.traceStep()
		case drew:
			result = m.Run(stepsPerRun)
		default:
			result = m.RunToEffect(stepsPerRun)
		}
		drew = drew || !m.Drawn().Empty()
		switch result.State {
		case vm.Delayed:
			r.Animate(m.Screen(), drew, result.Delay)
		case vm.Halted:
			return nil
		case vm.Faulted:
			return diag.List{result.Fault.Diagnostic}
		}
	}
	return errInterrupted
}
