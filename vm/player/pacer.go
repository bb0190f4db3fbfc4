package player

import (
	"context"
	"time"

	"parl/vm"
)

const (
	// A program that is late makes up at most this much, so a hitch is not followed by a rush.
	slack = 100 * time.Millisecond
	// Pictures that come closer together than this are not all shown.
	refresh = 8 * time.Millisecond
	// An unfinished picture is shown once it has taken this long: soon if the
	// program has never delayed, and later if it is an animation.
	firstPreviewAfter = 100 * time.Millisecond
	laterPreviewAfter = time.Second
	longestSleep      = time.Hour
)

// Clock is where a player gets its time.
type Clock interface {
	Now() time.Time
	// Sleep waits for a duration, or less if the context ends or wake receives.
	Sleep(ctx context.Context, duration time.Duration, wake <-chan struct{})
}

// WallClock is real time.
type WallClock struct{}

// Now implements Clock.
func (WallClock) Now() time.Time { return time.Now() }

// Sleep implements Clock.
func (WallClock) Sleep(ctx context.Context, duration time.Duration, wake <-chan struct{}) {
	select {
	case <-time.After(duration):
	case <-wake:
	case <-ctx.Done():
	}
}

// pacer keeps a program in step with the clock. It holds a running balance:
// delays add to it, and all the time that passes, asleep or not, pays it off.
// So neither drawing nor oversleeping makes an animation drift.
type pacer struct {
	Options
	engine vm.Engine

	owed    float64   // nanoseconds of the program's time; negative if it is late
	settled time.Time // when owed was last brought up to date

	busy         time.Duration // spent on this frame so far
	previewAfter time.Duration // how long a frame may take before it is shown unfinished
	lastBusy     time.Duration // spent on the frame before
	nextShow     time.Time
}

func newPacer(engine vm.Engine, options Options) *pacer {
	p := &pacer{Options: options, engine: engine, previewAfter: firstPreviewAfter}
	if p.Clock != nil {
		p.settled = p.Clock.Now()
	}
	return p
}

// wait follows each slice of the run. It returns when the next one is due.
func (p *pacer) wait(ctx context.Context, lasts time.Duration, frameEnded bool) {
	if p.Clock == nil {
		return
	}
	state := p.Controls.State()
	p.busy += p.settle(state.Pace)
	unshown := frameEnded || p.Speed > 0 || p.busy >= p.previewAfter
	credit := slack + p.lastBusy
	if frameEnded {
		if p.busy > slack+2*p.lastBusy {
			credit = 0 // a picture that was unusually slow to draw still gets its whole delay
		}
		p.busy, p.lastBusy, p.previewAfter = 0, p.busy, max(p.previewAfter, laterPreviewAfter, 2*p.busy)
	}
	// Only a wait may write off lateness: a slice in the middle of a frame is not late.
	if frameEnded || p.Speed > 0 {
		p.owed = max(p.owed, -float64(credit)*state.Pace) + float64(lasts)
	}

	for ; ctx.Err() == nil; state = p.Controls.State() {
		sleep, pace := time.Duration(min(p.owed/state.Pace, float64(longestSleep))), state.Pace
		if state.advancing > 0 {
			p.owed, sleep = 0, 0
		} else if state.Paused {
			sleep, pace = longestSleep, 0
		}
		if unshown && !p.settled.Add(max(sleep, 0)).Before(p.nextShow) {
			unshown = false
			p.show()
		} else if sleep > 0 {
			p.Clock.Sleep(ctx, sleep, p.Controls.changed)
		} else {
			return
		}
		p.settle(pace)
	}
}

// settle counts the time since it was last called, and returns it.
func (p *pacer) settle(pace float64) time.Duration {
	now := p.Clock.Now()
	passed := now.Sub(p.settled)
	p.owed, p.settled = p.owed-float64(passed)*pace, now
	return passed
}

// show leaves most of the time to the program, however slow showing proves to be.
func (p *pacer) show() {
	if p.Show != nil && p.Clock != nil {
		start := p.Clock.Now()
		p.Show(p.engine.Screen())
		p.nextShow = start.Add(max(refresh, 4*p.Clock.Now().Sub(start)))
	}
}
