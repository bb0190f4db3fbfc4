package bridge

import (
	"context"
	"iter"
	"time"

	"parl/vm"
	"parl/vm/player"
)

// turnLength is how long a busy program runs before the page gets a word in.
const turnLength = 20 * time.Millisecond

// A new player takes an animation for a still picture, and would show its first frame half drawn.
// That is held back for this long.
const longestFrame = time.Second

// playable is the debugger's engine, or a sprint.
type playable interface {
	vm.Engine
	Result() vm.Result
	Steps() int64
	Delays() int64
	AtBreakpoint() bool
}

// playback runs player.Play as a coroutine. It is the player's engine and its
// clock, and gives way to the page whenever the player would sleep or has been busy for a turn.
type playback struct {
	playable
	now   func() time.Time
	speed Speed

	resume  func() (wait time.Duration, playing bool)
	giveWay func(wait time.Duration) (playing bool)
	stop    func() // from outside the coroutine
	finish  func() // from within

	owed             time.Duration // to wait before the program goes on
	busy             time.Duration // since it last waited
	firstStep        int64
	firstDelay       int64
	turnEnd          time.Time
	wakesAt          time.Time
	picture          *vm.Screen // the last that the player chose to show in this turn
	hasRun           bool
	wholeFramesUntil time.Time
}

func startPlayback(engine playable, now func() time.Time, speed Speed, owed time.Duration) *playback {
	p := &playback{playable: engine, now: now, speed: speed, owed: owed}
	p.firstStep, p.firstDelay = engine.Steps(), engine.Delays()
	options := speed.playerOptions()
	options.Clock, options.Show = p, p.show
	p.resume, p.stop = iter.Pull(func(yield func(time.Duration) bool) {
		ctx, cancel := context.WithCancel(context.Background())
		defer cancel()
		p.finish = cancel
		p.giveWay = func(wait time.Duration) bool {
			if !yield(wait) {
				cancel()
			}
			return ctx.Err() == nil
		}
		_ = player.Play(ctx, p, options) // the machine itself remembers how it ended
	})
	return p
}

func (p *playback) takeTurn() (wait time.Duration, picture *vm.Screen, playing bool) {
	start := p.now()
	p.turnEnd, p.picture = start.Add(turnLength), nil
	wait, playing = p.resume()
	p.busy += p.now().Sub(start)
	if wait > 0 {
		p.busy, p.firstDelay = 0, p.Delays()
	}
	return wait, p.picture, playing
}

func (p *playback) show(screen *vm.Screen) {
	if p.Result().State != vm.Running || p.now().After(p.wholeFramesUntil) {
		p.picture = screen.Clone()
	}
}

// unwaited returns what is left of the present delay, in the program's own time.
func (p *playback) unwaited() time.Duration {
	return time.Duration(float64(max(0, p.wakesAt.Sub(p.now()))) * p.speed.Pace)
}

// Run implements vm.Engine.
func (p *playback) Run(steps int64) vm.Result {
	if owed := p.owed; owed > 0 {
		p.owed = 0
		return vm.Result{State: vm.Delayed, Delay: owed}
	}
	// To give way after the slice instead would lose its delay to a pause.
	if p.hasRun && p.now().After(p.turnEnd) && !p.giveWay(0) {
		return vm.Result{}
	}
	p.hasRun = true
	result := p.playable.Run(steps)
	if p.AtBreakpoint() {
		p.finish()
	}
	return result
}

// Steps counts from where this playback began, as the player expects.
func (p *playback) Steps() int64 { return p.playable.Steps() - p.firstStep }

// Now implements player.Clock.
func (p *playback) Now() time.Time { return p.now() }

// Sleep implements player.Clock by having the page do the waiting.
func (p *playback) Sleep(_ context.Context, duration time.Duration, _ <-chan struct{}) {
	p.wakesAt = p.now().Add(duration)
	p.giveWay(duration)
}
