package flow

import (
	"parl/diag"
	"parl/parir"
)

// Scope stands for all the frames that one oframe, or the calls of one function, open.
type Scope struct {
	Function *Function
}

// Frame is the top of an abstract stack of frames. Like cells, frames never change.
// Beneath a function's own frames lie those of its first caller.
type Frame struct {
	Scope *Scope
	Size  int

	below *Frame
	skip  *Frame // further down, so that a deep level is found in a few hops
	count int
	// The totals for this frame's function, up to here.
	ownSlots, ownFrames int
}

// Count returns the number of open frames.
func (f *Frame) Count() int {
	if f == nil {
		return 0
	}
	return f.count
}

// Below returns the frames beneath the top one.
func (f *Frame) Below() *Frame { return f.below }

func (f *Frame) open(scope *Scope, size int) *Frame {
	opened := &Frame{Scope: scope, Size: size, below: f, skip: f, count: f.Count() + 1, ownSlots: size, ownFrames: 1}
	if f == nil {
		return opened
	}
	if f.skip != nil && f.count-f.skip.count == f.skip.count-f.skip.skip.Count() {
		opened.skip = f.skip.skip
	}
	if f.Scope.Function == scope.Function {
		opened.ownSlots, opened.ownFrames = f.ownSlots+size, f.ownFrames+1
	}
	return opened
}

// cut returns the bottom count frames.
func (f *Frame) cut(count int) *Frame {
	for f.Count() > count {
		if f.skip.Count() >= count {
			f = f.skip
		} else {
			f = f.below
		}
	}
	return f
}

// common returns the frames that two stacks share, each at its smaller size.
func common(a, b *Frame) *Frame {
	a, b = a.cut(b.Count()), b.cut(a.Count())
	for a != nil && a.Scope != b.Scope {
		a, b = a.below, b.below
	}
	if a != nil && b.Size < a.Size {
		return b
	}
	return a
}

// frameAt finds the frame that a level names.
func (a *analyser) frameAt(level parir.Level) *Frame {
	open := a.state.Frame.Count()
	index := level.Frame(open)
	if index < 0 || index >= open {
		panic(a.bugf("there is no frame at level %s: here the machine has %s open", level, diag.Count(open, "frame")).
			helpf("level 0 is the top frame; count only the scopes between this use and the declaration"))
	}
	frame, f := a.state.Frame.cut(index+1), a.state.Function
	switch owner := frame.Scope.Function; {
	case f.IsMain(), owner == f && level >= 0:
	case owner.IsMain() && level < 0: // checkOuterFrames sees to these, once every call is known
	default:
		a.doubtLaterf("level %s depends on the frames of whoever calls %s", level, a.name(f))
	}
	return frame
}

// checkOuterFrames makes sure that ^d names the same frame, however a function was reached.
func (a *analyser) checkOuterFrames() {
	calls := map[*Function][]int{}
	for _, f := range a.Functions {
		for _, site := range f.Callers {
			caller := a.Facts[site].Function
			calls[caller] = append(calls[caller], site)
		}
	}
	settled := map[*Function]bool{}
	for queue := []*Function{a.Functions[0]}; len(queue) > 0; queue = queue[1:] {
		for _, site := range calls[queue[0]] {
			callee, outer := a.CalleeAt(site), queue[0].outer
			if queue[0].IsMain() {
				outer = a.Facts[site].Frame
			}
			if settled[callee] {
				outer = common(callee.outer, outer)
			}
			if !settled[callee] || outer != callee.outer {
				callee.outer, settled[callee] = outer, true
				queue = append(queue, callee)
			}
		}
	}
	for address := range a.Facts {
		fact := &a.Facts[address]
		if fact.outerDepth == 0 || fact.Function.IsMain() {
			continue
		}
		frame := fact.Function.outer.cut(int(fact.outerDepth))
		if access := fact.Access; frame.Count() < int(fact.outerDepth) || int(access.First+access.Count) > frame.Size {
			a.address = address
			a.doubtLaterf("the calls of %s do not all have this outer frame open", a.name(fact.Function))
		}
	}
}
