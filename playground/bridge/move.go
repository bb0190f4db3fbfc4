package bridge

import (
	"fmt"
	"time"

	"parl/classroom/debugger"
	"parl/vm"
)

const (
	// A move that takes longer than this gives up, since the line or frame may never end.
	longestMove = 2 * time.Second
	// stepsPerLook is the number of steps between two looks at the time.
	stepsPerLook = 1 << 18
)

// Move is a step forwards or backwards.
type Move struct {
	Unit string `json:"unit"` // instruction, line or frame
	Back bool   `json:"back"`
}

func (r *run) move(move Move) (Snapshot, error) {
	r.stopPlaying()
	r.hasMoved, r.owed = true, 0
	deadline := r.now().Add(longestMove)
	r.debugger.Interrupted = func() bool { return r.now().After(deadline) }

	var stop debugger.Stop
	unit, isUnit := map[string]debugger.Unit{"instruction": debugger.Instruction, "line": debugger.Line}[move.Unit]
	switch {
	case isUnit && move.Back:
		stop = r.debugger.Back(unit, 1)
		r.log.rewind(r.program, r.options)
	case isUnit:
		stop = r.debugger.Step(unit, 1)
	case move.Unit == "frame" && !move.Back:
		stop = r.finishFrame()
	default:
		return Snapshot{}, fmt.Errorf("cannot step that way by %s", move.Unit)
	}
	snapshot := r.atRest()
	if stop.Reason == debugger.Interrupted {
		snapshot.Note = fmt.Sprintf("The step was still going after %v, so it stopped here.", longestMove)
	}
	return snapshot, nil
}

func (r *run) finishFrame() debugger.Stop {
	engine := r.debugger.Engine()
	for engine.Run(stepsPerLook).State == vm.Running && !engine.AtBreakpoint() {
		if r.debugger.Interrupted() {
			return debugger.Stop{Reason: debugger.Interrupted}
		}
	}
	return debugger.Stop{}
}

// setBreakpoints replaces them all with those on some lines of the work's text.
func (r *run) setBreakpoints(lines []int) (struct{}, error) {
	for len(r.debugger.Points()) > 0 {
		r.debugger.Delete(r.debugger.Points()[0].Number)
	}
	for _, line := range lines {
		if addresses, err := r.addressesOf(line); err == nil { // else no code follows, so it is never reached
			r.debugger.Break("", addresses...)
		}
	}
	return struct{}{}, nil
}

func (r *run) addressesOf(line int) ([]int, error) {
	if r.program.Text == nil {
		return debugger.AddressesOfSourceLine(r.program, line)
	}
	address, err := debugger.AddressOfListingLine(r.program, line)
	return []int{address}, err
}
