package optimise

import (
	"slices"

	"parl/parir"
)

// Slots are zeroed whenever their frame opens, and a recursion holds a frame
// for each call, so merging has limits.
const (
	largestMergedScope = 32
	roomInFrame        = 128 // the deepest recursion has room for this many slots a call
	roomInProgram      = 4096
)

type frame struct {
	outer     *frame // nil for a call's or the program's
	root      *frame // that call's, or the program's
	opener    *instruction
	size      int
	calls     bool // a call is made while it is open
	isProgram bool
	lastLine  int32 // of the code that runs in it
	total     int   // in a root: the sizes of all its frames

	home   *frame // where its slots end up, which may be itself
	offset int    // of those slots in the home
	depth  int    // of the home, among the frames that are left
	room   int    // in a home: how many more slots it may take
}

// mergeFrames moves the slots of inner scopes into the frame of the function or
// the program, which saves opening and closing a frame on every turn of a loop.
// No two variables share a slot. A scope with a big array keeps its own frame.
func mergeFrames(g graph) graph {
	for _, b := range g {
		b.decide() // or `while (true)` would seem to lead off the end of its function
	}
	g = g.reachable()
	m := merger{opened: map[*instruction]*frame{}, owners: map[*parir.Symbol]*frame{}, atStart: make([]*frame, len(g))}
	m.survey(g)
	for _, f := range slices.Backward(m.frames) {
		if f.outer != nil {
			f.outer.lastLine = max(f.outer.lastLine, f.lastLine)
		}
	}
	for _, f := range m.frames {
		f.settle()
	}
	for _, b := range g {
		m.rewrite(b)
	}
	return g
}

type merger struct {
	frames  []*frame // outer before inner
	opened  map[*instruction]*frame
	owners  map[*parir.Symbol]*frame // of each variable
	atStart []*frame                 // the top frame as each block starts
}

// survey follows every path, to learn how the frames nest.
func (m *merger) survey(g graph) {
	parameters := map[*parir.Symbol]int{}
	for _, b := range g {
		for _, in := range b.code {
			if in.Op == call {
				parameters[in.Symbol] = int(in.Value)
			}
		}
	}
	// Each block comes after one that leads to it, so one sweep is enough.
	for _, b := range g {
		top := m.atStart[b.index]
		for i := range b.code {
			if top != nil {
				top.lastLine = max(top.lastLine, b.code[i].Place.Line)
			}
			switch in := &b.code[i]; in.Op {
			case alloc, openFrame:
				top = m.open(top, in, parameters[b.function])
			case parir.CloseFrame:
				top = top.outer
			case call:
				for f := top; f != nil && !f.calls; f = f.outer {
					f.calls = true
				}
			}
		}
		for _, exit := range b.exits() {
			m.atStart[(*exit).index] = top
		}
	}
}

func (m *merger) open(outer *frame, opener *instruction, parameters int) *frame {
	f := &frame{outer: outer, opener: opener, size: int(opener.Value)}
	switch {
	case opener.Op == alloc:
		f.root, f.size = f, f.size+parameters
	case outer == nil:
		f.root, f.isProgram = f, true
	default:
		f.root = outer.root
	}
	f.root.total += f.size
	if opener.Symbol == nil {
		opener.Symbol = &parir.Symbol{}
	}
	for _, variable := range opener.Symbol.Variables {
		m.owners[variable] = f
	}
	m.frames, m.opened[opener] = append(m.frames, f), f
	return f
}

// settle finds a home for the frame's slots.
func (f *frame) settle() {
	if f.outer == nil || f.size > min(largestMergedScope, f.outer.home.room) {
		f.home, f.depth = f, 1
		if f.outer != nil {
			f.depth += f.outer.depth
		}
		switch {
		case f.isProgram:
			f.room = roomInProgram
		case f.root.isProgram || !f.calls || f.root.total <= roomInFrame:
			f.room = roomInFrame
		}
		return
	}
	home := f.outer.home
	f.home, f.offset, f.depth = home, home.size, home.depth
	home.size, home.room = home.size+f.size, home.room-f.size
	home.opener.Value += float64(f.size)
	for _, variable := range f.opener.Symbol.Variables {
		variable.Slot, variable.Until = variable.Slot+int32(f.offset), f.lastLine
		home.opener.Symbol.Variables = append(home.opener.Symbol.Variables, variable)
	}
}

func (m *merger) rewrite(b *block) {
	top, kept := m.atStart[b.index], b.code[:0]
	for i, in := range b.code {
		keep := true
		switch {
		case in.Op == alloc && in.Value == 0:
			top, keep = m.opened[&b.code[i]], false
			b.function.Variables = in.Symbol.Variables
		case in.Op == alloc || in.Op == openFrame:
			top = m.opened[&b.code[i]]
			keep = top.home == top
		case in.Op == parir.CloseFrame:
			top, keep = top.outer, top.home == top
		case loads(in) || stores(in) || in.Op == truncate:
			m.move(&in, top)
		}
		if keep {
			kept = append(kept, in)
		}
	}
	b.code = kept
}

// move points an instruction at the new place of its slot.
func (m *merger) move(in *instruction, top *frame) {
	owner := top // of a scratch slot
	if in.Symbol != nil {
		owner = m.owners[in.Symbol]
	}
	in.Value += float64(owner.offset)
	if in.Level < 0 {
		in.Level = parir.AboveBottom(owner.depth)
	} else {
		in.Level = parir.Level(top.depth - owner.depth)
	}
}
