package debugger

import (
	"math"
	"slices"

	"parl/parir"
	"parl/vm"
)

// The machine does not record which instruction opened a frame, and to note it
// on the way would slow every run down. But in a sound listing the same frames
// are open whenever an instruction is reached, so one walk over the code tells.

// scope is a frame as the code shows it.
type scope struct {
	opener    int    // the address of its oframe, or the entry of its function
	outer     *scope // nil for the frame of a call, and for the one that the machine starts with
	root      *scope // the last of the outer ones, or itself
	depth     int    // the number of outer ones
	variables []*variable
	bySlot    map[slotName]*variable
}

type slotName struct {
	slot int32
	name string
}

// variable adds to a variable's mark the addresses at which its name means it.
type variable struct {
	*parir.Symbol
	from, to int
	line     int32 // of its declaration
}

const never = math.MaxInt

func (v *variable) size() int { return max(1, int(v.Length)) }

func (v *variable) livesAt(address int) bool { return v.from <= address && address < v.to }

type scopes struct {
	program *parir.Program
	at      []*scope // the innermost one before each instruction, if the walk came there
	main    *scope
}

func findScopes(program *parir.Program) *scopes {
	s := &scopes{program: program, at: make([]*scope, len(program.Code)+1)}
	s.main = newScope(program.Entry, nil)
	s.walk()
	if program.Source != nil {
		s.findLifetimes()
	}
	return s
}

func newScope(opener int, outer *scope) *scope {
	s := &scope{opener: opener, outer: outer}
	if s.root = s; outer != nil {
		s.root, s.depth = outer.root, outer.depth+1
	}
	return s
}

// describe adds the variables of an oframe or alloc. Those in the first few slots are parameters.
func (s *scope) describe(mark parir.Mark, parameterSlots int) {
	if mark.Symbol == nil {
		return
	}
	if s.bySlot == nil {
		s.bySlot = map[slotName]*variable{}
	}
	for _, symbol := range mark.Symbol.Variables {
		v := &variable{Symbol: symbol, from: never, to: never}
		if int(symbol.Slot) < parameterSlots {
			v.from, v.line = 0, mark.Place.Line
		}
		s.variables, s.bySlot[slotName{symbol.Slot, symbol.Name}] = append(s.variables, v), v
	}
}

// walk follows every jump and call whose address is pushed just before it.
func (s *scopes) walk() {
	var pending []int
	reach := func(address int, open *scope) {
		if open != nil && address < len(s.at) && s.at[address] == nil {
			s.at[address], pending = open, append(pending, address)
		}
	}
	parameterSlots := map[*scope]int{}
	for reach(s.program.Entry, s.main); len(pending) > 0; {
		address := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		open := s.at[address]
		target, known := s.count(address - 1)
		switch op := opAt(s.program, address); op {
		case parir.Halt, parir.Return, parir.ReturnArray, parir.ReturnArrayInOrder:
			continue
		case parir.Jump, parir.JumpIf:
			if known {
				reach(target, open)
			}
			if op == parir.Jump {
				continue
			}
		case parir.Call:
			if known && target < len(s.at) && s.at[target] == nil {
				function := newScope(target, nil)
				parameterSlots[function], _ = s.count(address - 2)
				if opAt(s.program, target-1) == parir.Label { // it has the marks of an alloc that was optimised away
					function.describe(s.program.Marks[target-1], parameterSlots[function])
				}
				reach(target, function)
			}
		case parir.OpenFrame:
			open = newScope(address, open)
			open.describe(s.program.Marks[address], 0)
		case parir.Alloc:
			open.describe(s.program.Marks[address], parameterSlots[open])
		case parir.CloseFrame:
			open = open.outer
		}
		reach(address+1, open)
	}
}

// count returns the address, slot or level that an instruction pushes, if that is constant.
func (s *scopes) count(address int) (int, bool) {
	if address < 0 || address >= len(s.program.Code) {
		return 0, false
	}
	value, constant := s.program.Constant(address)
	if !constant || value < 0 || value > math.MaxInt32 {
		return 0, false
	}
	return int(value), true
}

// findLifetimes starts each variable at the first store that names it, which is
// its let. A frame may hold the variables of several blocks, whose ends are not
// marked. So a variable ends where that shows: another takes its slot, or a line
// uses one that it had hidden.
func (s *scopes) findLifetimes() {
	type place struct {
		scope *scope
		slot  int32
	}
	type meaning struct {
		function *scope
		name     string
	}
	tenants, nested, lineStart := map[place]*variable{}, map[meaning][]*variable{}, 0
	for address, mark := range s.program.Marks {
		if mark.Place.Line != s.program.Marks[lineStart].Place.Line {
			lineStart = address
		}
		if mark.Symbol == nil || s.at[address] == nil {
			continue
		}
		owner, v, stores := s.accessedAt(address)
		name := meaning{s.at[address].root, mark.Symbol.Name}
		switch {
		case owner == nil:
		case v != nil && v.from == never && stores:
			v.from, v.line = address+1, mark.Place.Line
			if tenant := tenants[place{owner, v.Slot}]; tenant != nil {
				tenant.to = min(tenant.to, v.from)
			}
			tenants[place{owner, v.Slot}], nested[name] = v, append(nested[name], v)
		default:
			inner := nested[name]
			for ; len(inner) > 0 && inner[len(inner)-1] != v; inner = inner[:len(inner)-1] {
				ended := inner[len(inner)-1]
				if lineStart < ended.from {
					ended.to = min(ended.to, address)
				} else {
					ended.to = min(ended.to, lineStart)
				}
			}
			nested[name] = inner
		}
	}
}

// accessedAt finds the variable that an instruction reads or writes. For one
// from outside the function, it gives just the main scope.
func (s *scopes) accessedAt(address int) (owner *scope, v *variable, stores bool) {
	word := s.program.Code[address]
	slot, level := int(word.Arg), word.Level
	switch word.Op {
	case parir.PushSlot, parir.PushIndexed, parir.PushArray:
	case parir.Store, parir.StoreArray:
		stores = true
		if opAt(s.program, address-1) == parir.PushLevel {
			return s.main, nil, stores
		}
		above, _ := s.count(address - 1)
		level = parir.Level(above)
		if slot, _ = s.count(address - 2); opAt(s.program, address-2) == parir.Add {
			slot, _ = s.count(address - 3)
		}
	default:
		return nil, nil, false
	}
	if level < 0 {
		return s.main, nil, stores
	}
	for owner = s.at[address]; owner != nil && level > 0; level-- {
		owner = owner.outer
	}
	if owner != nil {
		v = owner.bySlot[slotName{int32(slot), s.program.Marks[address].Symbol.Name}]
	}
	if v == nil {
		return nil, nil, false
	}
	return owner, v, stores
}

// activation is the main program, or one call that has not returned.
type activation struct {
	entry      int
	address    int // of its next instruction, or of the call that it waits for
	first, end int // its frames
}

// activationAt returns the main program for 0, and the calls from 1 on.
func activationAt(m *vm.Machine, index int) activation {
	a := activation{entry: m.Program().Entry, address: m.PC(), end: m.FrameCount()}
	if index > 0 {
		call := m.Call(index - 1)
		a.entry, a.first = call.Entry, call.Frames
	}
	if index < m.CallDepth() {
		call := m.Call(index)
		a.address, a.end = call.Site, min(a.end, call.Frames)
	}
	return a
}

// open returns the scopes of an activation's frames, bottom one first. If the
// run has not kept to what the code shows, only those of the first can be told.
func (s *scopes) open(a activation) (open []*scope) {
	for inner := s.at[a.address]; inner != nil; inner = inner.outer {
		open = append(open, inner)
	}
	slices.Reverse(open)
	if frames := max(0, a.end-a.first); len(open) != frames {
		certain := 1
		if a.first == 0 {
			certain = 2 // the frame that the machine starts with, and the program's
		}
		return open[:min(certain, frames, len(open))]
	}
	return open
}

// around returns the innermost scope of the main program in which a function is declared.
func (s *scopes) around(entry int) *scope {
	const jumpOver = 2 // the jmp stands before the label, and that before the entry
	for entry >= jumpOver {
		outer := s.at[entry-jumpOver]
		if outer == nil || outer.root.opener >= entry && outer.root != s.main {
			break
		}
		if outer.root == s.main {
			return outer
		}
		entry = outer.root.opener
	}
	return nil
}
