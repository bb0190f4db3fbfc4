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
	opener         int    // the address of its oframe, or the entry of its function
	outer          *scope // nil for the frame of a call, and for the one that the machine starts with
	root           *scope // that of its function, or of the main program
	lastLine       int32  // of the source
	parameterSlots int    // of a function
	variables      []*variable
	bySlot         map[slotName]*variable
}

func newRoot(entry int) *scope {
	s := &scope{opener: entry}
	s.root = s
	return s
}

type slotName struct {
	slot int32
	name string
}

// variable adds to a variable's mark where it is declared.
type variable struct {
	*parir.Symbol
	from int // the address after its let
	line int32
}

const never = math.MaxInt

func (v *variable) size() int { return max(1, int(v.Length)) }

func (v *variable) isParameter() bool { return v.from == 0 }

// endedBy reports whether its scope ends before a line, as it may in a frame that the optimiser has merged.
func (v *variable) endedBy(line int32) bool { return v.Until != 0 && v.Until < line }

// livesAt asks of the line too, because optimised code is not in the order of its source.
func (v *variable) livesAt(program *parir.Program, address int) bool {
	line := SourceLine(program, address)
	return v.from <= address && (line == 0 || v.line <= line && !v.endedBy(line))
}

type scopes struct {
	program    *parir.Program
	at         []*scope // the innermost one before each instruction, if the walk came there
	mainScopes []*scope // those outside all functions
}

func findScopes(program *parir.Program) *scopes {
	s := &scopes{program: program, at: make([]*scope, len(program.Code)+1)}
	s.walk()
	for address, mark := range program.Marks {
		if open := s.at[address]; open != nil {
			open.lastLine = max(open.lastLine, mark.Place.Line)
			// The first store that names a variable is its let.
			if v := s.storedAt(address); v != nil && v.from == never {
				v.from, v.line = address+1, mark.Place.Line
			}
		}
	}
	return s
}

// describe adds the variables of an oframe or alloc. Those in the first few slots are parameters.
func (s *scope) describe(mark parir.Mark) {
	if mark.Symbol == nil {
		return
	}
	if s.bySlot == nil {
		s.bySlot = map[slotName]*variable{}
	}
	for _, symbol := range mark.Symbol.Variables {
		v := &variable{Symbol: symbol, from: never}
		if int(symbol.Slot) < s.parameterSlots {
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
	for reach(s.program.Entry, newRoot(s.program.Entry)); len(pending) > 0; {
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
				function := newRoot(target)
				function.parameterSlots, _ = s.count(address - 2)
				if opAt(s.program, target-1) == parir.Label { // it has the marks of an alloc that was optimised away
					function.describe(s.program.Marks[target-1])
				}
				reach(target, function)
			}
		case parir.OpenFrame:
			open = &scope{opener: address, outer: open, root: open.root}
			if open.root.opener == s.program.Entry {
				s.mainScopes = append(s.mainScopes, open)
			}
			open.describe(s.program.Marks[address])
		case parir.Alloc:
			open.describe(s.program.Marks[address])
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

// storedAt returns the variable that an instruction writes, if it says so and the variable is its function's own.
func (s *scopes) storedAt(address int) *variable {
	level, known := s.count(address - 1)
	symbol := s.program.Marks[address].Symbol
	if !stores(opAt(s.program, address)) || symbol == nil || !known {
		return nil
	}
	slot, _ := s.count(address - 2)
	if s.program.Code[address-1].Check == parir.IndexCheck {
		slot = 0 // the index is the slot
	} else if opAt(s.program, address-2) == parir.Add {
		slot, _ = s.count(address - 3)
	}
	owner := s.at[address]
	for ; owner != nil && level > 0; level-- {
		owner = owner.outer
	}
	if owner == nil {
		return nil
	}
	return owner.bySlot[slotName{int32(slot), symbol.Name}]
}

// visibleAt returns the variables that code at an address may use, innermost first. For a function it may
// return too many outer ones, because only a run shows which blocks of the main program are open.
func (s *scopes) visibleAt(address int) (visible []*variable) {
	add := func(open *scope, wanted func(*variable) bool) {
		for _, v := range slices.Backward(open.variables) {
			if v.from != never && wanted(v) {
				visible = append(visible, v)
			}
		}
	}
	for open := s.at[address]; open != nil; open = open.outer {
		add(open, func(v *variable) bool { return v.livesAt(s.program, address) })
	}
	if s.at[address] == nil || s.at[address].root.opener == s.program.Entry {
		return visible
	}
	line := SourceLine(s.program, max(0, s.at[address].root.opener-1))
	for _, open := range slices.Backward(s.mainScopes) {
		if inBlock := open.outer != open.root; !inBlock || open.lastLine >= line {
			add(open, func(v *variable) bool { return v.line <= line })
		}
	}
	return visible
}

// parametersOf returns the parameters of the function at an address, if the marks name them all.
func (s *scopes) parametersOf(entry int) (parameters []*variable, known bool) {
	function, label := s.at[entry], s.program.FunctionAt(entry)
	if function == nil || function.opener != entry || label == nil || label.Type == "" {
		return nil, false
	}
	slots := 0
	for _, v := range function.variables {
		if v.isParameter() {
			parameters, slots = append(parameters, v), slots+v.size()
		}
	}
	return parameters, slots == function.parameterSlots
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
