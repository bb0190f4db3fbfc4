package bridge

import (
	"time"

	"parl/classroom/debugger"
	"parl/parir"
	"parl/vm"
	"parl/vm/native/driver"
)

// run is one run of a program, which a player and a debugger take turns to move.
type run struct {
	now       func() time.Time
	compile   driver.Compiler // nil if there can be no machine code
	program   *parir.Program
	options   vm.Options
	optimised bool

	debugger    *debugger.Debugger
	log         logger
	breakpoints []int   // as lines
	sprint      *sprint // nil unless machine code has taken the run from the debugger

	// The debugger starts anew where a sprint hands over. This is what the run had done by then.
	wasHandedOver bool
	firstLog      logger
	firstDelay    int64

	playback   *playback     // nil unless it is playing
	hasMoved   bool          // since it was loaded
	owed       time.Duration // what is left of the delay during which it was paused
	isMidFrame bool          // it was paused while it drew the next frame of an animation
	picture    *vm.Screen    // what the display shows
	pixels     []byte
}

func (b *Bridge) load(work Work) (Snapshot, error) {
	program, options, err := work.prepare()
	if err != nil {
		return Snapshot{}, err
	}
	if b.run != nil {
		b.run.close()
	}
	optimised := work.Optimise && program.Text == nil
	b.run = &run{now: b.now, compile: b.compile, program: program, options: options, optimised: optimised}
	b.run.debug(debugger.New(program, b.run.loggedOptions()), logger{})
	return b.run.atRest(), nil
}

func (r *run) loggedOptions() vm.Options {
	options := r.options
	options.Output = &r.log
	return options
}

// debug gives the run to a new debugger, with what has been said before its first step.
func (r *run) debug(d *debugger.Debugger, said logger) {
	r.debugger, r.firstLog, r.log = d, said, said.asHistory()
	r.log.machine = d.Machine
	r.placeBreakpoints()
}

func (r *run) close() {
	r.stopPlaying()
	if r.sprint != nil {
		r.sprint.Close()
	}
}

// front returns whichever of the debugger and the sprint has the run now, and its log.
func (r *run) front() (playable, *logger) {
	if r.sprint != nil {
		return r.sprint, &r.sprint.log
	}
	return r.debugger.Engine(), &r.log
}

// setBreakpoints replaces them all with those on some lines of the work's text.
func (r *run) setBreakpoints(lines []int) (struct{}, error) {
	r.breakpoints = lines
	r.placeBreakpoints()
	return struct{}{}, nil
}

func (r *run) placeBreakpoints() {
	for len(r.debugger.Points()) > 0 {
		r.debugger.Delete(r.debugger.Points()[0].Number)
	}
	for _, line := range r.breakpoints {
		if addresses, err := r.addressesOf(line); err == nil { // else no code follows, so it is never reached
			r.debugger.Break("", addresses...)
		}
	}
}

func (r *run) addressesOf(line int) ([]int, error) {
	if r.program.Text == nil {
		return debugger.AddressesOfSourceLine(r.program, line)
	}
	address, err := debugger.AddressOfListingLine(r.program, line)
	return []int{address}, err
}
