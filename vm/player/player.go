// Package player runs an engine in time. It waits out delays, decides when a
// picture is worth showing, obeys pause and speed controls, and stops at limits.
//
// The clock is injected, so tests take no time. With no clock at all, nothing
// waits: that is a headless run.
package player

import (
	"context"
	"errors"
	"time"

	"parl/vm"
)

// The limits at which Play stops a program.
var (
	ErrFrameLimit = errors.New("the frame limit was reached")
	ErrStepLimit  = errors.New("the step limit was reached")
)

const (
	// An engine takes a few milliseconds at most over this many steps.
	stepsPerSlice = 1 << 20
	// Under Speed, each second is cut into this many slices.
	slicesPerSecond = 50
)

// Options says how to play a program. Each field may be left out.
type Options struct {
	Clock    Clock
	Controls *Controls

	MaxFrames int64 // stop at this delay
	// These two need an engine that counts its steps, as *vm.Machine does.
	MaxSteps int64
	Speed    int64 // instructions a second

	// Show receives the pictures that a person should see, as their time comes.
	// It needs a Clock, and must not keep the screen.
	Show func(*vm.Screen)
	// Record receives every picture for which the program waits, and how long it lasts.
	Record func(*vm.Screen, time.Duration)
	// Stop is asked at each delay and every few milliseconds, and ends the run by returning an error.
	// It serves where a timer cannot: under WebAssembly, none fires while a goroutine is busy.
	Stop func() error
}

type stepCounter interface{ Steps() int64 }

// Play runs an engine until something ends the run. It returns nil if the
// program halted, and otherwise its *vm.Fault, ErrFrameLimit, ErrStepLimit, the
// error of Stop, or the cause of the context's end.
func Play(ctx context.Context, engine vm.Engine, options Options) error {
	if options.Controls == nil {
		options.Controls = NewControls()
	}
	counter, counts := engine.(stepCounter)
	if !counts && (options.MaxSteps > 0 || options.Speed > 0) {
		return errors.New("this engine does not count steps")
	}
	pacer := newPacer(engine, options)
	defer func() {
		if ctx.Err() == nil { // a run that was cut off may be half way through a frame
			pacer.show()
		}
	}()

	var frames, steps int64
	for ctx.Err() == nil {
		if options.MaxSteps > 0 && steps == options.MaxSteps {
			return ErrStepLimit
		}
		result := engine.Run(options.slice(steps))
		if result.Fault != nil {
			return result.Fault
		}
		if result.Ended() {
			return nil
		}

		lasts := result.Delay
		if counts {
			if options.Speed > 0 {
				lasts += time.Duration(counter.Steps()-steps) * time.Second / time.Duration(options.Speed)
			}
			steps = counter.Steps()
		}
		frameEnded := result.State == vm.Delayed
		if options.Record != nil && (frameEnded || options.Speed > 0) {
			options.Record(engine.Screen(), lasts)
		}
		if frameEnded {
			options.Controls.endFrame()
			frames++
			if frames == options.MaxFrames {
				return ErrFrameLimit
			}
		}
		if options.Stop != nil {
			if err := options.Stop(); err != nil {
				return err
			}
		}
		pacer.wait(ctx, lasts, frameEnded)
	}
	return context.Cause(ctx)
}

// slice returns the number of steps to take next.
func (o *Options) slice(taken int64) int64 {
	steps := int64(stepsPerSlice)
	if o.Speed > 0 {
		steps = int64(min(max(float64(o.Speed)*o.Controls.State().Pace/slicesPerSecond, 1), stepsPerSlice))
	}
	if o.MaxSteps > 0 {
		steps = min(steps, o.MaxSteps-taken)
	}
	return steps
}
