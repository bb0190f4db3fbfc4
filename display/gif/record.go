package gif

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"parl/display/picture"
	"parl/vm"
	"parl/vm/player"
)

const (
	// DefaultFrames is where a recording stops if nobody has chosen a length.
	DefaultFrames = 1000
	// FinaleHold is the time given to what a program draws after its last delay, which has none of its own.
	FinaleHold = 2 * time.Second
)

// ErrDefaultLength says that a recording stopped at DefaultFrames.
var ErrDefaultLength = fmt.Errorf("%w by default", player.ErrFrameLimit)

// Record plays a program into a GIF, at the pace of the options' controls. It
// returns why the run stopped, as player.Play does, and whether writing failed.
// The GIF is complete however the run ends.
func Record(
	ctx context.Context, w io.Writer, engine vm.Engine, layout picture.Layout, options player.Options,
) (stopped, err error) {
	recorder, err := NewRecorder(w, engine.Screen().Width, engine.Screen().Height, layout)
	if err != nil {
		return nil, err
	}
	pace := 1.0
	if options.Controls != nil {
		pace = options.Controls.State().Pace
	}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	frames := 0
	options.Record = func(screen *vm.Screen, lasts time.Duration) {
		frames++
		if err := recorder.Add(screen, time.Duration(min(float64(lasts)/pace, float64(longest)))); err != nil {
			stop(err)
		} else if frames == DefaultFrames && options.MaxFrames == 0 {
			stop(ErrDefaultLength)
		}
	}
	stopped = player.Play(ctx, engine, options)

	_, faulted := errors.AsType[*vm.Fault](stopped)
	switch {
	case stopped == nil || faulted:
		return stopped, recorder.Close(engine.Screen(), FinaleHold)
	case errors.Is(stopped, player.ErrFrameLimit) || recorder.Empty():
		return stopped, recorder.Close(engine.Screen(), 0)
	}
	return stopped, recorder.Close(nil, 0) // the run was cut off, so its last picture may be half drawn
}
