// Package repl runs PArL an entry at a time, with the compiler and the machine
// that run files.
//
// All that is typed goes into one growing source, so every message can cite its
// line. Each entry is checked in the scope that the earlier ones left, and its
// code is appended to the program of one live machine. Nothing runs twice.
package repl

import (
	"cmp"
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

// Options sets up a session.
type Options struct {
	Dialect *compiler.Dialect // if nil, a comment before the first code may name one
	Machine vm.Options        // the same goes for its size
	Load    string            // a program to load first, if not empty
}

// settings is what flags and first comments choose.
type settings struct {
	dialect *compiler.Dialect
	size    parir.Size
}

type repl struct {
	*prompt.Prompt
	options Options
	typed   *diag.Transcript
	loaded  []loadedFile
	last    diag.Span // the latest code, for a command that is given none
	*state
}

// state is all that :reset forgets.
type state struct {
	settings settings
	session  *compiler.Session
	machine  *vm.Machine
	hasRun   bool // some code has, so the settings are fixed

	program    strings.Builder   // the entries so far, for :save
	openBlocks int               // in program
	declared   map[string]bool   // in its innermost block
	held       map[string]string // the text of each file that was loaded or saved, by path
}

// Run reads and runs entries until the user quits or the input ends.
func Run(p *prompt.Prompt, options Options) error {
	r := &repl{Prompt: p, options: options, typed: diag.NewTranscript("<repl>")}
	if err := r.reset(diag.Span{}); err != nil {
		return err
	}
	if p.Interactive() {
		p.Wrap("", "Type PArL, or :help for the commands. Ctrl-D leaves.")
	}
	if options.Load != "" {
		if err := r.loadFile(options.Load); err != nil && !r.hasRun {
			return r.citeFiles(err)
		} else if err != nil {
			p.Complain(r.citeFiles(err))
		}
	}
	for {
		entry, readErr := r.read()
		if errors.Is(readErr, prompt.ErrCancelled) {
			continue
		}
		if readErr != nil && !errors.Is(readErr, io.EOF) {
			return readErr
		}
		err := r.handle(entry)
		if err != nil && !errors.Is(err, io.EOF) {
			p.Complain(r.citeFiles(err))
		}
		if readErr != nil || errors.Is(err, io.EOF) {
			return nil
		}
	}
}

func (r *repl) reset(diag.Span) error {
	r.state = &state{declared: map[string]bool{}, held: map[string]string{}}
	return r.start(settings{cmp.Or(r.options.Dialect, compiler.PArL), r.flagSize()})
}

func (r *repl) flagSize() parir.Size {
	return parir.Size{Width: r.options.Machine.Width, Height: r.options.Machine.Height}
}

// start makes a new session and a new machine.
func (r *repl) start(chosen settings) error {
	session, prelude := compiler.NewSession(r.typed.Source, chosen.dialect)
	prelude.Size = chosen.size
	program, err := parir.Assemble(prelude)
	if err != nil {
		return err
	}
	options := r.options.Machine
	options.Output = r.Prompt
	r.settings, r.session, r.machine = chosen, session, vm.New(program, options)
	r.machine.Run(stepsPerRun)
	return nil
}

// followSettings obeys the `// dialect:` and `// size:` comments of a text, unless flags overrule them.
func (r *repl) followSettings(text *diag.Source) error {
	unit, err := compiler.Scan(text, compiler.Options{Dialect: r.options.Dialect})
	if unit.Tokens == nil {
		return err
	}
	chosen := settings{r.settings.dialect, cmp.Or(r.flagSize(), unit.Size, r.settings.size)}
	if unit.Dialect != compiler.PArL {
		chosen.dialect = unit.Dialect
	}
	switch {
	case chosen == r.settings:
		return nil
	case r.hasRun:
		return fmt.Errorf("%s asks for another dialect or size than this session has; :reset first", text.Name)
	}
	return r.start(chosen)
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
			var name string
			if name, line = cutCommand(line); takesFile(name) {
				return entry, nil
			}
		}
		if !open.after(line) {
			return entry, nil
		}
	}
}

func (r *repl) handle(entry diag.Span) error {
	name, code := cutCommand(r.typed.Slice(entry))
	entry.Start = entry.End - diag.Pos(len(code))
	if name != "" {
		return r.command(name, entry)
	}
	if strings.TrimSpace(code) == "" {
		return nil
	}
	if !r.hasRun {
		if err := r.followSettings(diag.NewSource(r.typed.Name, code)); err != nil {
			return err
		}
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
	r.hasRun = r.hasRun || len(entry.Program.Stmts) > 0
	r.machine.Resume(start, programFrame+1)
	if err := r.execute(traced); err != nil {
		return err
	}
	r.session.Declare(entry)
	r.keep(entry)
	if result := entry.Result(); result != nil {
		values := slices.Clone(r.machine.Stack())
		slices.Reverse(values)
		resultType := result.Info().Type
		r.Wrap("", debugger.Format(resultType, values, elementsShown)+" : "+resultType.String())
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
