package bridge

import (
	"time"

	"parl/vm/player"
)

// Speed is how fast to play.
type Speed struct {
	Pace         float64 `json:"pace"`         // 2 halves every wait
	Instructions int64   `json:"instructions"` // a second; 0 for as many as possible
}

func (s Speed) playerOptions() player.Options {
	controls := player.NewControls()
	controls.ScalePace(s.Pace)
	return player.Options{Controls: controls, Speed: s.Instructions}
}

// play gives the program one turn.
func (r *run) play(speed Speed) (Snapshot, error) {
	if !r.hasMoved {
		r.hasMoved = true
		if r.debugger.Engine().AtBreakpoint() {
			return r.atRest(), nil
		}
	}
	if r.playback == nil || r.playback.speed != speed {
		r.stopPlaying()
		r.playback = startPlayback(r.debugger.Engine(), r.now, speed, r.owed)
	}
	wait, picture, playing := r.playback.takeTurn()
	if !playing {
		r.stopPlaying()
		return r.atRest(), nil
	}
	s := r.snapshot("playing")
	s.Wait = float64(wait) / float64(time.Millisecond)
	if picture != nil {
		s.pixels = r.show(picture)
	}
	if r.log.changed {
		s.Log = r.log.tail(linesPlaying)
	}
	if speed.Instructions > 0 {
		s.Machine = r.view()
	}
	return s, nil
}

// pause leaves an animation's last whole frame on show, although the machine may be half way through the next.
func (r *run) pause(struct{}) (Snapshot, error) {
	isMidFrame := r.playback != nil && r.playback.isMidFrame && r.playback.speed.Instructions == 0
	r.stopPlaying()
	if isMidFrame {
		return r.atRestShowing(r.picture), nil
	}
	return r.atRest(), nil
}

func (r *run) stopPlaying() {
	if r.playback != nil {
		r.owed = r.playback.unwaited()
		r.playback.stop()
		r.playback = nil
	}
}
