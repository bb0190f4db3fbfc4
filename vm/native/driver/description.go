package driver

import (
	"slices"

	"parl/vm"
	"parl/vm/native/translate"
)

// description collects the events in which a stopped module describes the machine.
type description struct {
	address int         // at which the innermost call goes on
	calls   []callState // innermost first, and then the main program
}

type callState struct {
	stack  []float64   // top first
	frames [][]float64 // innermost first
}

func (d *description) add(kind translate.EventKind, address int, value float64) {
	if kind == translate.CallState {
		if len(d.calls) == 0 {
			d.address = address
		}
		d.calls = append(d.calls, callState{})
		return
	}
	switch call := &d.calls[len(d.calls)-1]; {
	case kind == translate.FrameState:
		call.frames = append(call.frames, make([]float64, 0, int(value)))
	case len(call.frames) == 0:
		call.stack = append(call.stack, value)
	default:
		// A frame whose size varies is followed by slots that it does not have yet.
		if frame := &call.frames[len(call.frames)-1]; len(*frame) < cap(*frame) {
			*frame = append(*frame, value)
		}
	}
}

// snapshot puts the calls together, given where the module was stopped.
func (d *description) snapshot(stop vm.Location) (s vm.Snapshot) {
	s.Address, s.Calls = d.address, stop.Calls
	slices.Reverse(d.calls)
	for depth, call := range d.calls {
		if depth > 0 {
			s.Calls[depth-1].Frames = len(s.Frames)
		}
		slices.Reverse(call.stack)
		slices.Reverse(call.frames)
		s.Stack, s.Frames = append(s.Stack, call.stack...), append(s.Frames, call.frames...)
	}
	return s
}
