package bridge

import (
	"fmt"
	"strconv"
	"time"

	"parl/classroom/debugger"
	"parl/vm"
)

const (
	// A move that takes longer than this gives up, since the line or frame may never end.
	longestMove = 2 * time.Second
	// stepsPerLook is the number of steps between two looks at the time.
	stepsPerLook = 1 << 18
	// entriesShown bounds each list in the view of the machine.
	entriesShown = 32
)

// Snapshot is a run as the page should now show it. What has not changed is left out.
type Snapshot struct {
	State   string         `json:"state"` // playing, paused, halted or faulted
	Steps   int64          `json:"steps"`
	Seed    string         `json:"seed"`
	Width   int            `json:"width"`
	Height  int            `json:"height"`
	Wait    float64        `json:"wait"` // milliseconds until there is more to play
	Fault   string         `json:"fault,omitempty"`
	Note    string         `json:"note,omitempty"`
	Log     *Log           `json:"log,omitempty"`
	Machine *debugger.View `json:"machine,omitempty"` // unless it is going too fast to follow

	pixels []byte // RGBA
}

func (s Snapshot) bytes() []byte { return s.pixels }

// run is one run of a program, which a player and a debugger take turns to move.
type run struct {
	now      func() time.Time
	options  vm.Options
	debugger *debugger.Debugger
	log      logger
	playback *playback // nil unless it is playing
	pixels   []byte
}

func (b *Bridge) load(work Work) (Snapshot, error) {
	program, options, err := work.prepare()
	if err != nil {
		return Snapshot{}, err
	}
	if b.run != nil {
		b.run.pause()
	}
	r := &run{now: b.now, options: options}
	options.Output = &r.log
	r.debugger = debugger.New(program, options)
	r.log.machine = r.debugger.Machine
	b.run = r
	return r.atRest(), nil
}

// Move pauses the run, and then takes it a step forwards or backwards.
type Move struct {
	Unit string `json:"unit"` // instruction, line or frame; none to stay where it is
	Back bool   `json:"back"`
}

func (r *run) move(move Move) (Snapshot, error) {
	r.pause()
	deadline := r.now().Add(longestMove)
	r.debugger.Interrupted = func() bool { return r.now().After(deadline) }

	var stop debugger.Stop
	unit, isUnit := map[string]debugger.Unit{"instruction": debugger.Instruction, "line": debugger.Line}[move.Unit]
	switch {
	case isUnit && move.Back:
		stop = r.debugger.Back(unit, 1)
		r.log.forgetAfter(r.debugger.Machine().Steps())
	case isUnit:
		stop = r.debugger.Step(unit, 1)
	case move.Unit == "frame" && !move.Back:
		stop = r.finishFrame()
	case move.Unit != "none":
		return Snapshot{}, fmt.Errorf("cannot step that way by %s", move.Unit)
	}
	snapshot := r.atRest()
	if stop.Reason == debugger.Interrupted {
		snapshot.Note = fmt.Sprintf("The step was still going after %v, so it stopped here.", longestMove)
	}
	return snapshot, nil
}

func (r *run) finishFrame() debugger.Stop {
	for r.debugger.Engine().Run(stepsPerLook).State == vm.Running {
		if r.debugger.Interrupted() {
			return debugger.Stop{Reason: debugger.Interrupted}
		}
	}
	return debugger.Stop{}
}

func (r *run) snapshot(state string) Snapshot {
	return Snapshot{
		State: state, Steps: r.debugger.Machine().Steps(),
		Seed: strconv.FormatUint(r.options.Seed, 10), Width: r.options.Width, Height: r.options.Height,
	}
}

// atRest describes in full a run that is not playing.
func (r *run) atRest() Snapshot {
	s := r.snapshot("paused")
	switch result := r.debugger.Machine().Result(); result.State {
	case vm.Halted:
		s.State = "halted"
	case vm.Faulted:
		s.State, s.Fault = "faulted", result.Fault.Error()
	}
	s.Log, s.Machine, s.pixels = r.log.tail(linesKept), new(r.debugger.View(entriesShown)), r.pixelsOf(r.debugger.Machine().Screen())
	return s
}

func (r *run) pixelsOf(screen *vm.Screen) []byte {
	r.pixels = screen.AppendRGBA(r.pixels[:0])
	return r.pixels
}
