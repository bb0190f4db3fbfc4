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
	"parl/vm/native/driver"
)

// A program may never end, but its GIF must.
const (
	gifBytes         = 32 << 20
	longestRecording = 15 * time.Second
)

func (r *run) png(struct{}) (File, error) {
	var content bytes.Buffer
	err := picture.WritePNG(&content, r.picture, picture.Layout{})
	return File{content: content.Bytes()}, err
}

// Recording asks for a GIF of a work's whole run.
type Recording struct {
	Work  Work  `json:"work"`
	Speed Speed `json:"speed"`
}

// recordGIF runs a work from its start, without waiting.
func (b *Bridge) recordGIF(recording Recording) (File, error) {
	program, options, err := recording.Work.prepare()
	if _, rejected := errors.AsType[diag.List](err); rejected {
		return File{}, errors.New("there is nothing to record until the program's errors are fixed")
	} else if err != nil {
		return File{}, err
	}
	var content bytes.Buffer
	playing, deadline := recording.Speed.playerOptions(), b.now().Add(longestRecording)
	playing.Stop = func() error {
		switch {
		case b.now().After(deadline):
			return fmt.Errorf("after %v of recording", longestRecording)
		case content.Len() > gifBytes:
			return fmt.Errorf("at %d MiB", gifBytes>>20)
		}
		return nil
	}
	var engine vm.Engine = vm.New(program, options)
	if b.compile != nil && recording.Speed.Instructions == 0 {
		if machineCode, err := driver.New(b.compile, program, options); err == nil {
			engine = machineCode
		}
	}
	defer engine.Close()
	stopped, err := gif.Record(context.Background(), &content, engine, picture.Layout{}, playing)
	return File{Note: whyCutShort(stopped), content: content.Bytes()}, err
}

func whyCutShort(stopped error) string {
	switch fault, faulted := errors.AsType[*vm.Fault](stopped); {
	case faulted:
		return "The GIF stops at a run-time error: " + fault.Message + "."
	case errors.Is(stopped, gif.ErrDefaultLength):
		return "The GIF stops at " + diag.Count(gif.DefaultFrames, "frame") + "."
	case stopped != nil:
		return "The GIF stops " + stopped.Error() + "."
	}
	return ""
}
