package flow

import (
	"parl/diag"
	"parl/parir"
)

// Scope stands for all the frames that one oframe, or the calls of one function, open.
type Scope struct {
	Function *Function
	// Varies says that a store may grow them, or that paths differ in their allocs.
	// The Size of such a Frame is the least that it can be.
	Varies bool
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

// Own returns the number of slots and of frames, up to this one, that belong to its function.
func (f *Frame) Own() (slots, frames int) { return f.ownSlots, f.ownFrames }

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
	return smaller(a, b)
}

// smaller takes two stacks of the same scopes, and gives each frame the smaller
// of its sizes. It returns the first stack itself, if it can.
func smaller(a, b *Frame) *Frame {
	if a == b {
		return a
	}
	if below := smaller(a.below, b.below); below != a.below || b.Size < a.Size {
		return below.open(a.Scope, min(a.Size, b.Size))
	}
	return a
}

// resize returns the same frames, but for the size of one of them.
func (f *Frame) resize(one *Frame, size int) *Frame {
	if f == one {
		return f.below.open(f.Scope, min(size, pastEveryLimit))
	}
	return f.below.resize(one, size).open(f.Scope, f.Size)
}

// Growing a frame copies those above it, so one that lies deeper than this is not followed.
const deepestGrowth = 64

// grow makes room for a store that is past the end of its frame.
func (a *analyser) grow(frame *Frame, size int) {
	const message = "this `%s` writes slot %d of a frame that has %s, so the frame grows"
	slots := diag.Count(frame.Size, "slot")
	if frame.Scope.Function != a.state.Function || a.state.Frame.count-frame.count > deepestGrowth {
		panic(a.doubtf(message, a.op(), size-1, slots))
	}
	a.habitf(GrowsFrame, message, a.op(), size-1, slots).
		helpf("either the level names the wrong frame, or that frame's `oframe` or `alloc` makes too few slots")
	frame.Scope.Varies, a.state.Frame = true, a.state.Frame.resize(frame, size)
}

// ownFrame returns the top frame, which must belong to the current function.
func (a *analyser) ownFrame() *Frame {
	top, f := a.state.Frame, a.state.Function
	if top == nil {
		panic(a.bugf("this `%s` finds no frame open", a.op()))
	}
	if top.Scope.Function != f {
		panic(a.bugf("this `%s` finds the frames of %s all closed, and works on its caller's", a.op(), a.name(f)))
	}
	return top
}

// frameAt finds the frame that a level names.
func (a *analyser) frameAt(level parir.Level) *Frame {
	open, f := a.state.Frame.Count(), a.state.Function
	if f.neverRuns && level < 0 {
		// Only a real call could tell what the outer frames are.
		return (*Frame)(nil).open(&Scope{Function: a.Functions[0]}, unknownSize)
	}
	index := level.Frame(open)
	if index < 0 || index >= open {
		panic(a.bugf("there is no frame at level %s: here the machine has %s open", level, diag.Count(open, "frame")).
			helpf("level 0 is the top frame; count only the scopes between this use and the declaration"))
	}
	frame := a.state.Frame.cut(index + 1)
	switch owner := frame.Scope.Function; {
	case f.IsMain(), f.neverRuns, owner == f && level >= 0:
	case owner.IsMain() && level < 0: // checkOuterFrames sees to these, once every call is known
	default:
		a.doubtLaterf("level %s depends on the frames of whoever calls %s", level, a.name(f))
	}
	return frame
}

// checkOuterFrames makes sure that ^d names the same frame, however a function was reached.
func (a *analyser) checkOuterFrames() {
	calls, settled := a.callsByCaller(), map[*Function]bool{}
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
		if frame.Count() < int(fact.outerDepth) || int(fact.Access.First+fact.Access.Count) > frame.Size {
			a.address = address
			a.doubtLaterf("the calls of %s do not all have this outer frame open", a.name(fact.Function))
		}
	}
}
