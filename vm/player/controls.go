package player

import "sync"

// The range of the pace.
const (
	slowest = 1.0 / 64
	fastest = 64
)

// State is how the controls stand, and how far the run has come.
type State struct {
	Paused bool
	Pace   float64 // 2 halves every wait
	Frames int64   // the delays so far

	advancing int // frames to run although paused
}

// Controls steers a run from any goroutine. One run after another may use them.
type Controls struct {
	mutex   sync.Mutex
	state   State
	changed chan struct{}
}

// NewControls returns controls that play at the program's own pace.
func NewControls() *Controls {
	return &Controls{state: State{Pace: 1}, changed: make(chan struct{}, 1)}
}

// State returns how the controls stand.
func (c *Controls) State() State {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.state
}

// TogglePause pauses or resumes.
func (c *Controls) TogglePause() {
	c.change(func(s *State) { s.Paused, s.advancing = !s.Paused, 0 })
}

// NextFrame runs at once to the next delay, and pauses there.
func (c *Controls) NextFrame() {
	c.change(func(s *State) { s.Paused, s.advancing = true, s.advancing+1 })
}

// ScalePace multiplies the pace, within its range.
func (c *Controls) ScalePace(factor float64) {
	c.change(func(s *State) { s.Pace = min(max(s.Pace*factor, slowest), fastest) })
}

// Rewind prepares for a new run, at the same pace.
func (c *Controls) Rewind() {
	c.change(func(s *State) { *s = State{Pace: s.Pace} })
}

func (c *Controls) endFrame() {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.state.Frames++
	c.state.advancing = max(0, c.state.advancing-1)
}

func (c *Controls) change(edit func(*State)) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	edit(&c.state)
	select {
	case c.changed <- struct{}{}:
	default: // the player has yet to see an earlier change, and will see this one with it
	}
}
