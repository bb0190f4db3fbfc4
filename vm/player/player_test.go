package player_test

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parl/diag"
	"parl/parir"
	"parl/vm"
	"parl/vm/player"
)

const ms = time.Millisecond

// slice is what one Run of a pretend program does: it works for a time, and then may delay.
type slice struct{ work, delay time.Duration }

// rig is a clock, and an engine whose picture is the number of slices that it has run.
type rig struct {
	vm.Engine
	slices    []slice
	ran       int
	now       time.Duration
	oversleep time.Duration
	events    []event // things that a user does, in order
	controls  *player.Controls
	shown     []showing
}

type event struct {
	at time.Duration
	do func()
}

type showing struct {
	at      time.Duration
	picture int
}

func newRig(count int, each slice) *rig {
	r := &rig{controls: player.NewControls()}
	for range count {
		r.slices = append(r.slices, each)
	}
	return r
}

func (r *rig) Run(int64) vm.Result {
	if r.ran == len(r.slices) {
		return vm.Result{State: vm.Halted}
	}
	s := r.slices[r.ran]
	r.ran, r.now = r.ran+1, r.now+s.work
	if s.delay == 0 {
		return vm.Result{}
	}
	return vm.Result{State: vm.Delayed, Delay: s.delay}
}

func (r *rig) Screen() *vm.Screen { return nil }
func (r *rig) Now() time.Time     { return time.Unix(0, 0).Add(r.now) }

func (r *rig) Sleep(_ context.Context, duration time.Duration, _ <-chan struct{}) {
	if len(r.events) == 0 || r.events[0].at > r.now+duration {
		r.now += duration + r.oversleep
		return
	}
	r.now = max(r.now, r.events[0].at)
	r.events[0].do()
	r.events = r.events[1:]
}

func (r *rig) play(ctx context.Context) error {
	return player.Play(ctx, r, player.Options{
		Clock: r, Controls: r.controls,
		Show: func(*vm.Screen) { r.shown = append(r.shown, showing{r.now, r.ran}) },
	})
}

func TestDelaysDoNotDrift(t *testing.T) {
	r := newRig(1000, slice{7 * ms, 20 * ms})
	r.oversleep = 3 * ms
	require.NoError(t, r.play(t.Context()))
	assert.Equal(t, 20*time.Second+3*ms, r.now)
}

func TestHeavyFramesKeepTime(t *testing.T) {
	r := newRig(10, slice{300 * ms, 500 * ms})
	require.NoError(t, r.play(t.Context()))
	assert.Equal(t, 8*500*ms, r.shown[9].at-r.shown[1].at)
}

func TestSlowPictureGetsItsWholeDelay(t *testing.T) {
	r := newRig(0, slice{})
	r.slices = []slice{{5 * time.Second, 200 * ms}, {0, 200 * ms}}
	require.NoError(t, r.play(t.Context()))
	assert.Equal(t, []showing{{5000 * ms, 1}, {5200 * ms, 2}, {5400 * ms, 2}}, r.shown)
}

func TestFramesAreShownWhole(t *testing.T) {
	r := newRig(0, slice{})
	r.slices = []slice{{0, 10 * ms}, {300 * ms, 0}, {300 * ms, 0}, {300 * ms, 10 * ms}}
	require.NoError(t, r.play(t.Context()))
	assert.Equal(t, []showing{{0, 1}, {910 * ms, 4}, {920 * ms, 4}}, r.shown)
}

func TestLongDrawingIsSeenAppearing(t *testing.T) {
	r := newRig(4, slice{60 * ms, 0})
	require.NoError(t, r.play(t.Context()))
	assert.Equal(t, []showing{{120 * ms, 2}, {180 * ms, 3}, {240 * ms, 4}, {240 * ms, 4}}, r.shown)
}

func TestBriefFramesAreNotAllShown(t *testing.T) {
	r := newRig(1000, slice{0, ms})
	require.NoError(t, r.play(t.Context()))
	assert.InDelta(t, 130, len(r.shown), 20)
}

func TestPauseKeepsTheRestOfADelay(t *testing.T) {
	r := newRig(2, slice{0, 100 * ms})
	r.events = []event{{30 * ms, r.controls.TogglePause}, {1000 * ms, r.controls.TogglePause}}
	require.NoError(t, r.play(t.Context()))
	assert.Equal(t, showing{1070 * ms, 2}, r.shown[1])
}

func TestNextFrameRunsOneFrameAtOnce(t *testing.T) {
	r := newRig(9, slice{0, time.Minute})
	ctx, stop := context.WithCancelCause(t.Context())
	enough := errors.New("enough")
	r.events = []event{
		{
			time.Second, r.controls.NextFrame}, {time.Hour, r.controls.NextFrame},
		{3 * time.Hour, func() { stop(enough) }},
	}
	assert.ErrorIs(t, r.play(ctx), enough)
	assert.Equal(t, []showing{{0, 1}, {time.Second, 2}, {time.Hour, 3}}, r.shown)
	assert.True(t, r.controls.State().Paused)
	assert.EqualValues(t, 3, r.controls.State().Frames)
}

func TestPaceAppliesInTheMiddleOfADelay(t *testing.T) {
	r := newRig(2, slice{0, 1000 * ms})
	r.events = []event{{200 * ms, func() { r.controls.ScalePace(4) }}}
	require.NoError(t, r.play(t.Context()))
	assert.Equal(t, (200+200+250)*ms, r.now)
}

func machine(t *testing.T, listing string) *vm.Machine {
	t.Helper()
	program, err := parir.PArIR.Load(diag.NewSource("test.parir", ".main\n"+listing))
	require.NoError(t, err)
	return vm.New(program, vm.Options{})
}

const endless = "push 50\ndelay\npush .main\njmp"

func TestLimits(t *testing.T) {
	m := machine(t, endless)
	assert.ErrorIs(t, player.Play(t.Context(), m, player.Options{MaxFrames: 3}), player.ErrFrameLimit)
	assert.EqualValues(t, 10, m.Steps())

	m = machine(t, endless)
	assert.ErrorIs(t, player.Play(t.Context(), m, player.Options{MaxSteps: 1001}), player.ErrStepLimit)
	assert.EqualValues(t, 1001, m.Steps())

	assert.NoError(t, player.Play(t.Context(), machine(t, "nop\nhalt"), player.Options{MaxSteps: 2}))
	assert.IsType(t, &vm.Fault{}, player.Play(t.Context(), machine(t, "add"), player.Options{}))
}

func TestSpeed(t *testing.T) {
	clock := newRig(0, slice{})
	clock.oversleep = ms
	var recorded time.Duration
	err := player.Play(t.Context(), machine(t, "push .main\njmp"), player.Options{
		Clock: clock, Speed: 500, MaxSteps: 5000,
		Record: func(_ *vm.Screen, lasts time.Duration) { recorded += lasts },
	})
	assert.ErrorIs(t, err, player.ErrStepLimit)
	assert.Equal(t, 10*time.Second+ms, clock.now)
	assert.Equal(t, 10*time.Second, recorded)
}
