package bridge

import (
	"strconv"
	"time"

	"parl/classroom/debugger"
	"parl/parir"
	"parl/vm"
)

// entriesShown bounds each list in the view of the machine.
const entriesShown = 32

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
	now       func() time.Time
	program   *parir.Program
	options   vm.Options
	optimised bool
	debugger  *debugger.Debugger
	log       logger

	playback *playback     // nil unless it is playing
	hasMoved bool          // since it was loaded
	owed     time.Duration // what is left of the delay during which it was paused
	picture  *vm.Screen    // what the display shows
	pixels   []byte
}

func (b *Bridge) load(work Work) (Snapshot, error) {
	program, options, err := work.prepare()
	if err != nil {
		return Snapshot{}, err
	}
	if b.run != nil {
		b.run.stopPlaying()
	}
	r := &run{now: b.now, program: program, options: options, optimised: work.Optimise && program.Text == nil}
	options.Output = &r.log
	r.debugger = debugger.New(program, options)
	r.log.machine = r.debugger.Machine
	b.run = r
	return r.atRest(), nil
}

func (r *run) snapshot(state string) Snapshot {
	return Snapshot{
		State: state, Steps: r.debugger.Machine().Steps(),
		Seed: strconv.FormatUint(r.options.Seed, 10), Width: r.options.Width, Height: r.options.Height,
	}
}

// atRest describes in full a run that is not playing.
func (r *run) atRest() Snapshot { return r.atRestShowing(r.debugger.Machine().Screen()) }

func (r *run) atRestShowing(picture *vm.Screen) Snapshot {
	s := r.snapshot("paused")
	switch result := r.debugger.Machine().Result(); result.State {
	case vm.Halted:
		s.State = "halted"
	case vm.Faulted:
		s.State, s.Fault = "faulted", result.Fault.Error()
	}
	s.Log, s.Machine, s.pixels = r.log.tail(linesKept), r.view(), r.show(picture.Clone())
	return s
}

func (r *run) view() *debugger.View {
	view := r.debugger.View(entriesShown)
	if r.optimised {
		for i := range view.Frames {
			view.Frames[i].Slots = nil // the slot of a variable that was optimised away holds a stale value
		}
	}
	return &view
}

// show notes that a picture is going to the display, and returns its pixels.
func (r *run) show(picture *vm.Screen) []byte {
	r.picture, r.pixels = picture, picture.AppendRGBA(r.pixels[:0])
	return r.pixels
}
