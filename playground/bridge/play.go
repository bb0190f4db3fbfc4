package bridge

import (
	"time"

	"parl/vm"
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
	if r.sprint != nil && (r.sprint.isLeaving || r.needsDebugger(speed)) {
		r.stopPlaying()
		if !r.catchUp() {
			s := r.snapshot("playing")
			s.CatchingUp = true
			return s, nil
		}
	}
	engine, log := r.front()
	if r.playback == nil || r.playback.speed != speed {
		r.stopPlaying()
		r.playback = startPlayback(engine, r.now, speed, r.owed)
		if r.showsFrames() {
			r.playback.wholeFramesUntil = r.now().Add(longestFrame)
		}
	}
	wait, picture, playing := r.playback.takeTurn()
	if !playing {
		r.stopPlaying()
		r.isMidFrame = false // a breakpoint shows the picture as it is
		return r.atRest(), nil
	}
	s := r.snapshot("playing")
	s.Wait = float64(wait) / float64(time.Millisecond)
	if picture != nil {
		s.pixels = r.show(picture)
	}
	if log.changed {
		s.Log = log.tail(linesPlaying)
	}
	if speed.Instructions > 0 {
		r.describeMachine(&s)
	}
	r.considerSprint()
	return s, nil
}

// pause answers at once. If it is asked again, it lets the debugger catch up with machine code.
func (r *run) pause(struct{}) (Snapshot, error) {
	if r.playback != nil {
		r.stopPlaying()
	} else if r.sprint != nil && r.sprint.isCaughtUnasked() && !r.catchUp() {
		return r.catchingUp(), nil
	}
	return r.atRest(), nil
}

// showsFrames reports whether what plays is an animation, at a speed at which its frames are seen whole.
func (r *run) showsFrames() bool {
	return r.firstDelay+r.playback.Delays() > 0 && r.playback.speed.Instructions == 0
}

func (r *run) stopPlaying() {
	if p := r.playback; p != nil {
		r.owed, r.isMidFrame = p.unwaited(), r.showsFrames() && p.Result().State == vm.Running
		p.stop()
		r.playback = nil
	}
}
