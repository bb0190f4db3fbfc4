package run

import (
	"context"
	"errors"
	"io"
	"sync"
	"time"

	"parl/diag"
	"parl/display/gif"
	"parl/display/picture"
	"parl/internal/files"
	"parl/parir"
	"parl/vm"
	"parl/vm/flow"
	"parl/vm/player"
)

const (
	// A PNG waits this many frames for a program that may yet end. Some delay after every pixel.
	longestDrawing = 100_000
	// A recording that takes this long says that it is still at work.
	longestSilence = 10 * time.Second
)

// record plays a program, and saves the pictures that were asked for however it ends.
// It returns what went wrong with the files, and why the run stopped.
func (s *session) record(
	ctx context.Context, program *parir.Program, engine vm.Engine, options player.Options,
) (failures []error, stopped error) {
	if s.Frames == 0 && s.MaxSteps == 0 && s.Timeout == 0 {
		defer time.AfterFunc(longestSilence, func() {
			s.console.sayf("the program is still running; Ctrl-C stops it and saves the picture")
		}).Stop()
	}
	save := func(path string, write func(io.Writer) error) {
		if err := files.Write(path, write); err != nil {
			failures = append(failures, err)
		}
	}
	if s.GIF == "" {
		stopped = s.playForPNG(ctx, program, engine, options)
	} else {
		save(s.GIF, func(w io.Writer) (err error) {
			stopped, err = gif.Record(ctx, w, engine, s.Layout, options)
			return err
		})
	}
	if errors.Is(stopped, gif.ErrDefaultLength) {
		length := diag.Count(gif.DefaultFrames, "frame")
		s.console.sayf("the GIF stops at %s; choose another length with --frames", length)
	}
	if s.PNG != "" {
		save(s.PNG, func(w io.Writer) error { return picture.WritePNG(w, engine.Screen(), s.Layout) })
	}
	return failures, stopped
}

// playForPNG plays up to the last picture. An animation has none, so it stops where a GIF would.
func (s *session) playForPNG(
	ctx context.Context, program *parir.Program, engine vm.Engine, options player.Options,
) error {
	if s.Frames > 0 {
		return player.Play(ctx, engine, options)
	}
	endless := sync.OnceValue(func() bool { return !flow.Analyse(program).MayEnd() })
	options.Stop = func() error {
		frames := s.State().Frames
		if frames == longestDrawing || frames == gif.DefaultFrames && endless() {
			s.console.sayf("the PNG shows frame %s, as the program goes on; choose another with --frames",
				diag.Thousands(frames))
			return player.ErrFrameLimit
		}
		return nil
	}
	return player.Play(ctx, engine, options)
}
