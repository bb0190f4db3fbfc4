package bridge

import (
	"context"
	"time"

	"parl/classroom/debugger"
	"parl/vm"
	"parl/vm/native/driver"
)

// A run moves to machine code once the interpreter has been too busy to wait for a while.
// Any run that it can keep up with stays there, and so keeps the history for stepping back.
const (
	busyBeforeSprint   = 120 * time.Millisecond
	busyPerInstruction = 50 * time.Microsecond // of the program, which takes time to translate
	// Machine code takes about as long over a delay as the interpreter does over this many steps.
	stepsPerDelay = 5000
	// A pause hands a sprint back at once, unless repeating it would take longer than this.
	quickSprint = time.Second
)

// sprint is a run that goes on in machine code, ahead of the debugger. It starts
// from the beginning, and is silent until it has done what the run had done already.
type sprint struct {
	*driver.Engine
	now func() time.Time
	log logger

	oldPicture                        *vm.Screen
	oldPrints, oldWarnings, oldDelays int64 // still to be passed in silence

	delays    int64
	result    vm.Result
	busy      time.Duration
	isLeaving bool // the handover to the debugger has begun
}

// considerSprint moves the run to machine code if that is possible, and would pay.
func (r *run) considerSprint() {
	p := r.playback
	if r.sprint != nil || r.compile == nil || r.needsDebugger(p.speed) ||
		p.busy < busyBeforeSprint+busyPerInstruction*time.Duration(len(r.program.Code)) ||
		p.Steps() < stepsPerDelay*(p.Delays()-p.firstDelay) {
		return
	}
	delays := r.firstDelay + p.Delays()
	s := &sprint{
		now: r.now, log: r.log.asHistory(), oldPicture: r.picture,
		oldPrints: r.log.printCount(), oldWarnings: int64(len(r.log.warnings)), oldDelays: delays,
	}
	options := r.options
	options.Output, options.Unwatched = s, delays
	var err error
	if s.Engine, err = driver.New(r.compile, r.program, options); err != nil {
		r.compile = nil // the interpreter can run what machine code cannot
		return
	}
	r.stopPlaying()
	r.sprint = s
}

func (r *run) needsDebugger(speed Speed) bool {
	return speed.Instructions > 0 || len(r.breakpoints) > 0
}

// catchUp gives one turn to bringing the debugger to where the sprint stands, and reports whether it is there.
func (r *run) catchUp() bool {
	turn := timeLimit{context.Background(), r.now, r.now().Add(turnLength)}
	switch s := r.sprint; {
	case s == nil:
		return true
	case s.isRepeating():
	case s.result.Ended():
		// The end is a place that the debugger can find for itself, which leaves it the whole history.
		for !r.debugger.Engine().Run(stepsPerLook).Ended() {
			if turn.Err() != nil {
				return false
			}
		}
	default:
		s.isLeaving = true
		machine := s.Interpret(turn)
		if machine == nil {
			if turn.Err() == nil {
				s.Run(1) // to learn how it has ended
			}
			return false
		}
		machine.ResetSteps()
		r.firstDelay, r.wasHandedOver = s.delays, true
		r.debug(debugger.From(machine, r.loggedOptions()), s.log)
	}
	r.sprint.Close()
	r.sprint = nil
	return true
}

// isCaughtUnasked reports whether the debugger should catch up as soon as the sprint is at rest.
func (s *sprint) isCaughtUnasked() bool {
	if s.result.Ended() {
		return s.result.State == vm.Faulted
	}
	return s.busy < quickSprint || s.isLeaving || s.isRepeating()
}

func (s *sprint) isRepeating() bool { return s.oldPrints > 0 || s.oldWarnings > 0 || s.oldDelays > 0 }

// Run implements vm.Engine.
func (s *sprint) Run(steps int64) vm.Result {
	start := s.now()
	s.result = s.Engine.Run(steps)
	s.busy += s.now().Sub(start)
	if s.result.State == vm.Delayed {
		s.delays++
		if passes(&s.oldDelays) {
			s.result = vm.Result{}
		}
	}
	return s.result
}

// Screen implements vm.Engine.
func (s *sprint) Screen() *vm.Screen {
	if s.isRepeating() {
		return s.oldPicture
	}
	return s.Engine.Screen()
}

// Print implements vm.Output.
func (s *sprint) Print(value float64) {
	if !passes(&s.oldPrints) {
		s.log.Print(value)
	}
}

// Warn implements vm.Output.
func (s *sprint) Warn(warning *vm.Fault) {
	if !passes(&s.oldWarnings) {
		s.log.Warn(warning)
	}
}

// passes counts off one of the things that the run had done already, if any are left.
func passes(old *int64) bool {
	if *old == 0 {
		return false
	}
	*old--
	return true
}

// Result implements playable.
func (s *sprint) Result() vm.Result { return s.result }

// Steps implements playable. Machine code does not count them.
func (s *sprint) Steps() int64 { return 0 }

// Delays implements playable.
func (s *sprint) Delays() int64 { return s.delays + s.oldDelays }

// AtBreakpoint implements playable. A run that has any stays with the debugger.
func (s *sprint) AtBreakpoint() bool { return false }
