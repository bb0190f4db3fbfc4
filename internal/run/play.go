package run

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"parl/diag"
	"parl/display/window"
	"parl/internal/cli"
	"parl/parir"
	"parl/vm"
	"parl/vm/player"
)

var errTimeout = errors.New("the time ran out")

// ending is how a run ended.
type ending struct {
	exit     cli.Exit
	state    window.State
	problems []error
}

// failure is the ending of a program that did not load.
func failure(err error) ending {
	return ending{exit: cli.ExitOf(err), state: window.Rejected, problems: []error{err}}
}

func (e ending) message(style diag.Style) (text string) {
	for _, problem := range e.problems {
		text += cli.Explain("parlvm", problem, style)
	}
	return text
}

// play runs a program once.
func (s *session) play(ctx context.Context, program *parir.Program) ending {
	if s.Timeout > 0 {
		var stop context.CancelFunc
		ctx, stop = context.WithTimeoutCause(ctx, s.Timeout, errTimeout)
		defer stop()
	}
	s.console.say(program.Warnings.Render(cli.StyleOf(os.Stderr)))
	started := time.Now()
	engine, err := s.startEngine(ctx, program)
	if err != nil {
		return ending{cli.ExitOf(err), window.Stopped, []error{err}}
	}
	defer engine.Close()

	options := player.Options{Controls: s.Controls, MaxFrames: s.Frames, MaxSteps: s.MaxSteps, Speed: s.Speed}
	s.connectView(&options, engine)
	var stopped error
	var failures []error
	if s.records() {
		failures, stopped = s.record(ctx, program, engine, options)
	} else {
		stopped = player.Play(ctx, engine, options)
	}
	if s.Stats {
		s.reportEngine(engine, time.Since(started))
	}

	result := s.endingOf(faultBefore(stopped, engine), program, engine)
	for _, err := range failures {
		result.exit, result.problems = cli.ExitOf(err), append(result.problems, err)
	}
	return result
}

func (s *session) endingOf(stopped error, program *parir.Program, engine vm.Engine) ending {
	ranOut := func(limit string) ending {
		problem := engine.Location().Describe(program, "the program was still running after "+limit)
		return ending{cli.OutOfTime, window.Stopped, []error{diag.List{problem}}}
	}
	fault, faulted := errors.AsType[*vm.Fault](stopped)
	switch {
	case stopped == nil:
		return ending{state: window.Finished}
	case faulted:
		return ending{cli.Fault, window.Faulted, []error{diag.List{fault.Diagnostic}}}
	case errors.Is(stopped, player.ErrStepLimit):
		return ranOut(diag.Count(int(s.MaxSteps), "step") + " (--max-steps)")
	case errors.Is(stopped, errTimeout):
		return ranOut(fmt.Sprintf("%v (--timeout)", s.Timeout))
	}
	return ending{state: window.Stopped}
}
