// Package shell is the debugger's command line, which keeps gdb's habits.
package shell

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"parl/classroom/debugger"
	"parl/diag"
	"parl/internal/prompt"
	"parl/parir"
	"parl/vm"
)

const (
	promptText = "(parlvm) "
	// With no terminal to measure, rows are kept to this width.
	transcriptColumns = 100
)

type shell struct {
	*prompt.Prompt
	debugger *debugger.Debugger
	program  *parir.Program
	seed     uint64

	repeat     string // what Enter does
	listed     int    // the line after the last that list showed, or 0 if the program has moved since
	listedFile *diag.Source

	displays    []display
	lastDisplay int
}

// Run debugs a program until the user quits or the input ends.
func Run(p *prompt.Prompt, program *parir.Program, options vm.Options) error {
	s := &shell{Prompt: p, program: program, seed: options.Seed}
	p.PipeColumns = cmp.Or(p.PipeColumns, transcriptColumns)
	options.Output = programOutput{s}
	s.debugger = debugger.New(program, options)
	s.debugger.Interrupted = p.Interrupted
	if p.Interactive() {
		s.sayf("Type `help` for the commands. Enter repeats a step, and Ctrl-C pauses.")
	}
	_ = s.start("")
	for {
		line, err := p.ReadLine(promptText)
		if err == nil {
			if err = s.execute(line); err != nil && !errors.Is(err, io.EOF) {
				p.Complain(err)
				continue
			}
		}
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil && !errors.Is(err, prompt.ErrCancelled) {
			return err
		}
	}
}

func (s *shell) execute(line string) error {
	line = strings.TrimSpace(line)
	if line == "" {
		line = s.repeat
	}
	if line == "" || strings.HasPrefix(line, "#") {
		return nil
	}
	if !s.Interactive() {
		s.Wrap(promptText, diag.Printable(line))
	}
	s.repeat = ""
	name, argument := firstWord(line)
	command, err := findCommand(name)
	if err != nil {
		return err
	}
	if command.argument == "" && argument != "" {
		return fmt.Errorf("`%s` takes no argument", command.name)
	}
	if command.repeats {
		s.repeat = line
	}
	return command.do(s, argument)
}

func firstWord(text string) (word, rest string) {
	if words := strings.Fields(text); len(words) > 0 {
		return words[0], strings.TrimSpace(strings.TrimPrefix(text, words[0]))
	}
	return "", ""
}

// programOutput puts what the program says into the transcript.
type programOutput struct{ s *shell }

func (o programOutput) Print(value float64) { o.s.Print(value) }

// Warn leaves out the notes, which hold the calls and the frames that every stop shows.
func (o programOutput) Warn(fault *vm.Fault) {
	brief := *fault.Diagnostic
	brief.Notes = nil
	o.s.WrapLines(brief.Render(o.s.Style))
}
