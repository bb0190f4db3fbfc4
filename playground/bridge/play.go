package bridge

import (
	"context"
	"iter"
	"time"

	"parl/classroom/debugger"
	"parl/vm"
	"parl/vm/player"
)

// turnLength is how long a busy program runs before the page gets a word in.
const turnLength = 20 * time.Millisecond

// Speed is how fast to play.
type Speed struct {
	Pace         float64 `json:"pace"`         // 2 halves every wait
	Instructions int64   `json:"instructions"` // a second; 0 for as many as possible
}

// playback runs player.Play as a coroutine. It is the player's engine and its
// clock, and gives way to the page whenever the player would sleep or has been busy for a turn.
type playback struct {
	debugger.Engine
	now   func() time.Time
	speed Speed

	resume  func() (wait time.Duration, playing bool)
	stop    func()
	giveWay func(wait time.Duration)
	turnEnd time.Time
	picture *vm.Screen // the last that the player chose to show
	shown   bool       // it did so in this turn
}

// play gives the program one turn.
func (r *run) play(speed Speed) (Snapshot, error) {
	if r.playback == nil || r.playback.speed != speed {
		r.pause()
		r.playback = r.startPlayback(speed)
	}
	p := r.playback
	p.turnEnd, p.shown = r.now().Add(turnLength), false
	wait, playing := p.resume()
	if !playing {
		r.pause()
		return r.atRest(), nil
	}
	s := r.snapshot("playing")
	s.Wait = float64(wait) / float64(time.Millisecond)
	if p.shown {
		s.pixels = r.pixelsOf(p.picture)
	}
	if r.log.changed {
		s.Log = r.log.tail(linesPlaying)
	}
	if speed.Instructions > 0 {
		s.Machine = new(r.debugger.View(entriesShown))
	}
	return s, nil
}

func (r *run) pause() {
	if r.playback != nil {
		r.playback.stop()
		r.playback = nil
	}
}

func (r *run) startPlayback(speed Speed) *playback {
	p := &playback{Engine: r.debugger.Engine(), now: r.now, speed: speed}
	options := player.Options{Clock: p, Controls: player.NewControls(), Speed: speed.Instructions}
	options.Controls.ScalePace(speed.Pace)
	options.Show = func(screen *vm.Screen) {
		p.picture, p.shown = screen.Clone(), true
	}
	p.resume, p.stop = iter.Pull(func(yield func(time.Duration) bool) {
		ctx, cancel := context.WithCancel(context.Background())
		defer cancel()
		p.giveWay = func(wait time.Duration) {
			if !yield(wait) {
				cancel()
			}
		}
		_ = player.Play(ctx, p, options) // the machine itself remembers how it ended
	})
	return p
}

// Run implements vm.Engine.
func (p *playback) Run(steps int64) vm.Result {
	result := p.Engine.Run(steps)
	if !result.Ended() && p.now().After(p.turnEnd) {
		p.giveWay(0)
	}
	return result
}

// Now implements player.Clock.
func (p *playback) Now() time.Time { return p.now() }

// Sleep implements player.Clock by having the page do the waiting.
func (p *playback) Sleep(_ context.Context, duration time.Duration, _ <-chan struct{}) {
	p.giveWay(duration)
}
