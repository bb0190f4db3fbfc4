package bridge

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"time"

	"parl/diag"
	"parl/display/gif"
	"parl/display/picture"
	"parl/vm"
	"parl/vm/player"
)

// A program may never end, but its GIF must.
const (
	gifBytes         = 32 << 20
	longestRecording = 15 * time.Second
)

func (r *run) png(struct{}) (File, error) {
	var content bytes.Buffer
	screen := r.debugger.Machine().Screen()
	if r.playback != nil && r.playback.picture != nil {
		screen = r.playback.picture // the machine may be half way through the next
	}
	err := picture.WritePNG(&content, screen, picture.Layout{})
	return File{content: content.Bytes()}, err
}

// recordGIF runs a work from its start, without waiting.
func (b *Bridge) recordGIF(work Work) (file File, err error) {
	program, options, err := work.prepare()
	if _, rejected := errors.AsType[diag.List](err); rejected {
		return file, errors.New("there is nothing to record until the program's errors are fixed")
	} else if err != nil {
		return file, err
	}
	var content bytes.Buffer
	recorder, err := gif.NewRecorder(&content, options.Width, options.Height, picture.Layout{})
	if err != nil {
		return file, err
	}
	ctx, stop := context.WithCancelCause(context.Background())
	defer stop(nil)
	deadline := b.now().Add(longestRecording)
	// A timer would not do: under WebAssembly, none fires while a goroutine is busy.
	engine := watchedEngine{vm.New(program, options), func() {
		if b.now().After(deadline) {
			stop(fmt.Errorf("after %v of recording", longestRecording))
		} else if content.Len() > gifBytes {
			stop(fmt.Errorf("at %d MiB", gifBytes>>20))
		}
	}}
	stopped := player.Play(ctx, engine, player.Options{MaxFrames: gif.DefaultFrames, Record: func(screen *vm.Screen, lasts time.Duration) {
		err = errors.Join(err, recorder.Add(screen, lasts))
	}})

	last, hold := engine.Screen(), gif.FinaleHold
	switch fault, faulted := errors.AsType[*vm.Fault](stopped); {
	case faulted:
		file.Note = "The GIF stops at a run-time error: " + fault.Message + "."
	case errors.Is(stopped, player.ErrFrameLimit):
		file.Note, hold = "The GIF stops at "+diag.Count(gif.DefaultFrames, "frame")+".", 0
	case stopped != nil:
		file.Note = "The GIF stops " + stopped.Error() + "."
		if !recorder.Empty() {
			last = nil // it is half drawn
		}
	}
	err = errors.Join(err, recorder.Close(last, hold))
	file.content = content.Bytes()
	return file, err
}

// watchedEngine calls a function after each Run.
type watchedEngine struct {
	vm.Engine
	look func()
}

func (e watchedEngine) Run(steps int64) vm.Result {
	defer e.look()
	return e.Engine.Run(steps)
}
