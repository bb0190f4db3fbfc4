package run

import (
	"context"
	"errors"
	"math/rand/v2"
	"os"
	"os/signal"
	"sync"
	"syscall"
	"time"

	"parl/diag"
	"parl/display/window"
	"parl/internal/cli"
	"parl/internal/files"
	"parl/internal/watch"
	"parl/parir"
	"parl/vm/player"
)

// Reasons for ending a run that are nobody's fault.
var (
	errClosed  = errors.New("the window was closed")
	errRestart = errors.New("the program is to start again")
)

// session is a program's runs, from the first until parlvm exits. There is more
// than one if the file is watched or the user restarts it from the window.
type session struct {
	Settings
	*player.Controls

	end      context.CancelCauseFunc
	console  *console
	text     *diag.Source
	restarts chan struct{}

	view      view
	window    *window.Window
	onMain    chan func() // work for the main goroutine
	saving    sync.WaitGroup
	saveMutex sync.Mutex

	mutex   sync.Mutex
	outcome *window.Status // of the latest run; nil while it lasts
}

// File runs the program that the settings name. Only the main goroutine may call it.
func File(settings Settings) error {
	if err := settings.check(); err != nil {
		return err
	}
	s := &session{
		Settings: settings, Controls: player.NewControls(),
		restarts: make(chan struct{}, 1), onMain: make(chan func()),
	}
	ctx, end := context.WithCancelCause(context.Background())
	defer end(nil)
	s.end = end
	if s.Watch {
		// Watching starts first, so that no save is missed.
		if err := watch.File(ctx, s.Path, s.Restart); err != nil {
			return err
		}
	}
	program, err := s.load()
	if _, rejected := errors.AsType[diag.List](err); err != nil && (!rejected || !s.Watch) {
		return err
	}

	// From here on there may be a picture to save, so no signal may simply kill the process.
	interrupted, stop := signal.NotifyContext(context.Background(), cli.Interrupts()...)
	defer stop()
	context.AfterFunc(interrupted, func() {
		end(cli.Interrupted)
		time.AfterFunc(time.Second, stop) // if saving is stuck, another Ctrl-C does kill it
	})
	signal.Ignore(syscall.SIGPIPE)
	s.console = newConsole(interrupted.Done(), end)
	if files.IsStandardOutput(s.PNG) || files.IsStandardOutput(s.GIF) {
		s.console.prints = os.Stderr
	}

	// A window must have the main goroutine, so the runs take another.
	var exit cli.Exit
	go func() {
		defer close(s.onMain)
		exit = s.repeat(ctx, program, err)
		end(nil)
	}()
	for work := range s.onMain {
		work()
	}
	s.saving.Wait()
	s.console.flush()
	return s.finalError(context.Cause(ctx), exit)
}

// finalError lets whatever ended the session from outside overrule the last run's exit code.
func (s *session) finalError(cause error, exit cli.Exit) error {
	switch {
	case errors.Is(cause, cli.Interrupted):
		return cli.Interrupted
	case files.IsBrokenPipe(s.console.err) && !s.records():
		return cli.Usage // the reader has had enough, as head does, and needs no message
	case s.console.err != nil:
		return s.console.err
	case errors.Is(cause, errClosed), errors.Is(cause, context.Canceled):
		return exit
	}
	return cause
}

// repeat runs the program, and again after each restart, for as long as there can be one.
func (s *session) repeat(ctx context.Context, program *parir.Program, err error) cli.Exit {
	for {
		s.chooseView(ctx, program)
		run, stop := context.WithCancelCause(ctx)
		go func() {
			select {
			case <-s.restarts:
				stop(errRestart)
			case <-run.Done():
			}
		}()
		result := failure(err)
		if err == nil {
			result = s.play(run, program)
		}
		s.report(result)
		if s.Watch || s.view == inWindow && result.state != window.Stopped {
			<-run.Done()
		}
		stop(nil)
		if ctx.Err() != nil || !errors.Is(context.Cause(run), errRestart) {
			return result.exit
		}

		if s.Watch {
			s.console.sayf("running %s again", s.Path)
		}
		if !s.Seeded {
			s.Machine.Seed = rand.Uint64()
		}
		s.Rewind()
		s.setOutcome(nil)
		program, err = s.load()
	}
}

// load reads the file afresh, unless it is a pipe, which can be read only once.
func (s *session) load() (*parir.Program, error) {
	if info, err := os.Stat(s.Path); s.text == nil || s.Path != "-" && (err != nil || info.Mode().IsRegular()) {
		text, err := files.ReadProgram(s.Path)
		if err != nil {
			return nil, err
		}
		s.text = text
	}
	program, err := s.Load.Program(s.text)
	if err != nil {
		return nil, err
	}
	sized := s.Machine.SizedFor(program)
	if _, err := s.Layout.For(sized.Width, sized.Height); err != nil {
		return nil, err
	}
	return program, nil
}

// report tells the user how a run ended, on the console and in the window.
func (s *session) report(result ending) {
	s.console.leavePicture()
	s.console.say(result.message(cli.StyleOf(os.Stderr)))
	s.console.flush()
	s.setOutcome(&window.Status{State: result.state, Problem: result.message(diag.Plain)})
}

func (s *session) setOutcome(outcome *window.Status) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.outcome = outcome
}

// Status implements window.Program.
func (s *session) Status() (status window.Status) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	controls := s.State()
	if s.outcome != nil {
		status = *s.outcome
	} else if controls.Paused {
		status.State = window.Paused
	}
	status.Frames, status.Pace = controls.Frames, controls.Pace
	return status
}

// Restart implements window.Program.
func (s *session) Restart() {
	select {
	case s.restarts <- struct{}{}:
	default: // one is waiting already
	}
}
