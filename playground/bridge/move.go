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
	if !r.catchUp() {
		return r.catchingUp(), nil
	}
	r.hasMoved, r.owed, r.isMidFrame = true, 0, false
	deadline := r.now().Add(longestMove)
	r.debugger.Interrupted = func() bool { return r.now().After(deadline) }

	var stop debugger.Stop
	unit, isUnit := map[string]debugger.Unit{"instruction": debugger.Instruction, "line": debugger.Line}[move.Unit]
	switch {
	case isUnit && move.Back:
		stop = r.debugger.Back(unit, 1)
		r.rewindLog()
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
	} else if move.Back && r.wasHandedOver && !snapshot.CanGoBack {
		snapshot.Note = "Machine code keeps no history, so the run goes back no further. A breakpoint stops it earlier."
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

// rewindLog unsays what the machine has not said yet, after a step back.
func (r *run) rewindLog() {
	step := r.debugger.Machine().Steps()
	if r.log.forgetAfter(step) {
		return
	}
	// Only a replay can bring back the lines that were dropped.
	replay := r.debugger.Start()
	replay.SetOutput(&r.log)
	r.log = r.firstLog.asHistory()
	r.log.machine = func() *vm.Machine { return replay }
	for replay.Steps() < step {
		replay.Run(step - replay.Steps())
	}
	r.log.machine = r.debugger.Machine
}
