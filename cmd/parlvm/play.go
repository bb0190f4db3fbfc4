package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"parl/diag"
	"parl/display/gif"
	"parl/display/picture"
	"parl/display/window"
	"parl/internal/cli"
	"parl/internal/files"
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

// play runs a program once, and saves the pictures that were asked for however it ends.
func (s *session) play(ctx context.Context, program *parir.Program) ending {
	if s.timeout > 0 {
		var stop context.CancelFunc
		ctx, stop = context.WithTimeoutCause(ctx, s.timeout, errTimeout)
		defer stop()
	}
	s.console.write(os.Stderr, []byte(program.Warnings.Render(cli.StyleOf(os.Stderr))))
	machine := *s.machine
	machine.Output = s.console
	if s.strict {
		machine.Strict = vm.AnySloppiness
	}
	started := time.Now()
	engine, err := s.engines.start(ctx, program, machine, s.stepFlag())
	if err != nil {
		return ending{cli.ExitOf(err), window.Stopped, []error{err}}
	}
	defer engine.Close()
	if s.trace != "" {
		engine = &tracer{Machine: engine.(*vm.Machine), console: s.console, json: s.trace == "json"}
	}

	options := player.Options{Controls: s.Controls, MaxFrames: s.frames, MaxSteps: s.maxSteps, Speed: s.speed}
	s.stageOptions(&options, engine)
	var stopped, gifErr, pngErr error
	if s.gif == "" {
		stopped = player.Play(ctx, engine, options)
	} else {
		gifErr = files.Write(s.gif, func(w io.Writer) (err error) {
			stopped, err = s.recordGIF(ctx, w, engine, options)
			return err
		})
	}
	if s.stats {
		s.console.sayf("engine %s, time %.3f s", engineName(engine), time.Since(started).Seconds())
	}
	if s.png != "" {
		pngErr = files.Write(s.png, func(w io.Writer) error { return picture.WritePNG(w, engine.Screen(), s.layout()) })
	}

	result := s.endingOf(stopped, program, engine)
	for _, err := range []error{gifErr, pngErr} {
		if err != nil {
			result.exit, result.problems = cli.ExitOf(err), append(result.problems, err)
		}
	}
	return result
}

// recordGIF plays a program into a GIF. It returns why the run stopped, and whether writing failed.
func (s *session) recordGIF(ctx context.Context, w io.Writer, engine vm.Engine, options player.Options) (stopped, err error) {
	recorder, err := gif.NewRecorder(w, engine.Screen().Width, engine.Screen().Height, s.layout())
	if err != nil {
		return nil, err
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	frames := 0
	options.Record = func(screen *vm.Screen, lasts time.Duration) {
		frames++
		if recorder.Add(screen, lasts) != nil {
			stop()
		} else if frames == gif.DefaultFrames && s.frames == 0 {
			s.console.sayf("the GIF stops at %s; choose another length with --frames", diag.Count(gif.DefaultFrames, "frame"))
			stop()
		}
	}
	stopped = player.Play(ctx, engine, options)

	last, hold := engine.Screen(), gif.FinaleHold
	if _, faulted := errors.AsType[*vm.Fault](stopped); stopped != nil && !faulted {
		// A run that was cut off has no finale, and may be half way through a frame.
		atDelay := errors.Is(stopped, player.ErrFrameLimit) || errors.Is(stopped, context.Canceled)
		hold = 0
		if !atDelay && !recorder.Empty() {
			last = nil
		}
	}
	return stopped, recorder.Close(last, hold)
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
		return ranOut(diag.Count(int(s.maxSteps), "step") + " (--max-steps)")
	case errors.Is(stopped, errTimeout):
		return ranOut(fmt.Sprintf("%v (--timeout)", s.timeout))
	}
	return ending{state: window.Stopped}
}
