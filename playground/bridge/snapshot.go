package bridge

import (
	"strconv"

	"parl/classroom/debugger"
	"parl/diag"
	"parl/vm"
)

// entriesShown bounds each list in the view of the machine.
const entriesShown = 32

// Snapshot is a run as the page should now show it. What has not changed is left out.
type Snapshot struct {
	State     string  `json:"state"`    // playing, paused, halted or faulted
	Progress  string  `json:"progress"` // how far it has come, in words
	CanGoBack bool    `json:"canGoBack"`
	Seed      string  `json:"seed"`
	Width     int     `json:"width"`
	Height    int     `json:"height"`
	Wait      float64 `json:"wait"` // milliseconds until there is more to play
	// CatchingUp says that the debugger is on its way to where machine code stands. The page should ask again.
	CatchingUp bool            `json:"catchingUp"`
	Fault      string          `json:"fault,omitempty"`
	Note       string          `json:"note,omitempty"`
	Log        *Log            `json:"log,omitempty"`
	Place      *debugger.Place `json:"place,omitempty"`   // unless it is going too fast to follow
	Machine    *debugger.View  `json:"machine,omitempty"` // likewise, and unless machine code has the run

	pixels []byte // RGBA
}

func (s Snapshot) bytes() []byte { return s.pixels }

func (r *run) snapshot(state string) Snapshot {
	steps := r.debugger.Machine().Steps()
	s := Snapshot{
		State: state, Progress: diag.Count(int(steps), "step"), CanGoBack: steps > 0,
		Seed: strconv.FormatUint(r.options.Seed, 10), Width: r.options.Width, Height: r.options.Height,
	}
	switch {
	case r.sprint != nil && r.sprint.isRepeating():
		s.Progress = "catching up…"
	case r.sprint != nil:
		s.Progress, s.CanGoBack = "machine code", r.sprint.result.Ended()
	case r.wasHandedOver:
		s.Progress = "machine code + " + s.Progress
	}
	return s
}

// outline describes a run that is not playing, without its picture and log.
func (r *run) outline() Snapshot {
	engine, _ := r.front()
	s := r.snapshot("paused")
	switch result := engine.Result(); result.State {
	case vm.Halted:
		s.State = "halted"
	case vm.Faulted:
		s.State, s.Fault = "faulted", result.Fault.Error()
	}
	r.describeMachine(&s)
	return s
}

// atRest describes in full a run that is not playing.
func (r *run) atRest() Snapshot {
	engine, log := r.front()
	s := r.outline()
	// An animation's last whole frame stays on show, although the machine is half way through the next.
	if !r.isMidFrame || s.State != "paused" {
		s.pixels = r.show(engine.Screen().Clone())
	}
	s.Log, s.CatchingUp = log.tail(linesKept), r.sprint != nil && r.sprint.isCaughtUnasked()
	return s
}

func (r *run) catchingUp() Snapshot {
	s := r.outline()
	s.CatchingUp = true
	return s
}

func (r *run) describeMachine(s *Snapshot) {
	if r.sprint != nil {
		if !r.sprint.isLeaving && !r.sprint.isRepeating() {
			s.Place = new(r.debugger.PlaceOf(r.sprint.Location().Address))
		}
		return
	}
	view := r.debugger.View(entriesShown)
	if r.optimised {
		for i := range view.Frames {
			view.Frames[i].Slots = nil // the slot of a variable that was optimised away holds a stale value
		}
	}
	s.Place, s.Machine = &view.Place, &view
}

// show notes that a picture is going to the display, and returns its pixels.
func (r *run) show(picture *vm.Screen) []byte {
	r.picture, r.pixels = picture, picture.AppendRGBA(r.pixels[:0])
	return r.pixels
}
