package diff

import (
	"cmp"
	"slices"

	"parl/parir"
	"parl/vm"
)

// value is a number on the operand stack, with the way in which it was worked out.
type value struct {
	number   float64
	address  int // of the instruction that pushed it
	op       parir.Op
	operands []*value // top of the stack first
	read     *cell    // where it came from, if that was a slot
	level    int      // of that cell
	stored   *store   // the store that had put it there, if any had
}

// cell is one slot of one frame. Each oframe and each call makes new cells.
type cell struct {
	frame   *frame
	slot    int
	first   *store
	latest  *store
	scratch *value // what it holds if it is a scratch slot, which a value passes through unchanged
}

type frame struct {
	index int // from the bottom
	cells map[int]*cell
}

// store is one number that was put in a cell, by a st, a sta or a call.
type store struct {
	number  float64
	address int
	cell    *cell
	level   int
	twin    *store // the same store in the other run
	// shuffle numbers the values that were stored together, if the other run stored them in
	// another order. That is no bug until one of them is read in the place of another.
	shuffle int
}

// milestone is something that any translation of a program has to do, at the same point and with the same values.
type milestone struct {
	kind    milestoneKind
	address int
	values  []*value
	stores  []*store // one for each value, if they are stored
}

type milestoneKind uint8

const (
	storing milestoneKind = iota
	calling
	returning
	deciding
	printing
	drawing
	delaying
)

// recorder runs a program one instruction at a time, and keeps beside the
// machine's stack and frames a second set that says where each number came from.
type recorder struct {
	program *parir.Program
	machine *vm.Machine
	steps   int64 // at which the runs differed
	budget  int64 // the instructions and values that it may still look at
	stack   []*value
	frames  []*frame
	floors  []int  // the height of the stack at the start of each open call
	roles   []role // by address
	ran     []bool // by address
	ahead   []milestone
}

// role marks the instructions that parlc writes for its own purposes, which another compiler need not have.
type role uint8

const (
	ordinary  role = iota
	scratch        // a store or a cjmp that is no milestone
	truncates      // the end of a truncation
)

// A run is followed for this many instructions at most.
const longestRecording = 3_000_000

func newRecorder(program *parir.Program, options Options, steps int64) *recorder {
	return &recorder{
		program: program,
		machine: vm.New(program, options.machine()),
		steps:   steps,
		budget:  longestRecording,
		frames:  []*frame{{cells: map[int]*cell{}}},
		roles:   rolesIn(program),
		ran:     make([]bool, len(program.Code)),
	}
}

func rolesIn(program *parir.Program) []role {
	code, roles := program.Code, make([]role, len(program.Code))
	for address, word := range code {
		switch sequence := program.Decode(address); {
		case sequence.Kind == parir.Truncate:
			roles[address+2], roles[address+sequence.Length-1] = scratch, truncates
		case sequence.Kind == parir.Reverse:
			for i := range sequence.Length {
				roles[address+i] = scratch
			}
		case sequence.Kind == parir.BranchTo && address > 0 && code[address-1].Op == parir.Dup:
			roles[address+1] = scratch // a short circuit
		case sequence.Kind == parir.BranchTo && isFill(program, int(sequence.Target), address):
			roles[sequence.Target-1], roles[sequence.Target+6], roles[address+1] = scratch, scratch, scratch
		case isStore(word.Op) && program.Source != nil && program.Marks[address].Symbol == nil:
			roles[address] = scratch
		}
	}
	return roles
}

// isFill recognises the loop with which parlc fills a long array. It starts by counting down in a scratch slot.
func isFill(program *parir.Program, start, end int) bool {
	countDown := []parir.Op{parir.Dup, parir.PushSlot, parir.Dec, parir.Dup, parir.Push, parir.Push, parir.Store}
	return start > 0 && start+len(countDown) < end &&
		slices.EqualFunc(program.Code[start:start+len(countDown)], countDown,
			func(word parir.Word, op parir.Op) bool { return word.Op == op })
}

func isStore(op parir.Op) bool { return op == parir.Store || op == parir.StoreArray }

// peek returns the milestone that lies so many ahead, or nil if the run does not get that far.
func (r *recorder) peek(n int) *milestone {
	for len(r.ahead) <= n && r.budget > 0 {
		r.step()
	}
	if len(r.ahead) <= n {
		return nil
	}
	return &r.ahead[n]
}

func (r *recorder) skip(n int) { r.ahead = r.ahead[n:] }

func (r *recorder) step() {
	address := r.machine.PC()
	if address == len(r.program.Code) || r.machine.Steps() >= r.steps {
		r.budget = 0
		return
	}
	word, depth := r.program.Code[address], r.machine.CallDepth()
	kept := max(0, len(r.stack)-taken(word.Op, r.machine.Stack()))
	operands := slices.Clone(r.stack[kept:])
	slices.Reverse(operands)
	r.ran[address] = true
	if r.machine.Run(1).Ended() {
		r.budget = 0
		return
	}
	r.stack = r.stack[:kept]
	for _, number := range r.machine.Stack()[kept:] {
		r.stack = append(r.stack, &value{number: number, address: address, op: word.Op})
	}
	r.budget -= int64(1 + len(operands) + len(r.stack) - kept)
	r.matchFrames()
	if r.machine.CallDepth() < depth {
		r.leave(address)
	} else {
		r.record(address, operands, r.stack[kept:])
	}
}

// taken returns the number of values that an instruction is about to pop.
func taken(op parir.Op, stack []float64) int {
	n := op.Info().Pops
	switch op {
	case parir.StoreArray, parir.Call, parir.PrintArray, parir.ReturnArray:
		if len(stack) >= n {
			n += int(min(max(0, stack[len(stack)-n]), float64(len(stack)))) // the last of its own operands is a count
		}
	}
	return n
}

func (r *recorder) matchFrames() {
	r.frames = r.frames[:min(len(r.frames), r.machine.FrameCount())]
	for len(r.frames) < r.machine.FrameCount() {
		r.frames = append(r.frames, &frame{index: len(r.frames), cells: map[int]*cell{}})
	}
}

// record notes what an instruction has done, given the values that it popped and pushed.
func (r *recorder) record(address int, operands, results []*value) {
	word := r.program.Code[address]
	reach := func(kind milestoneKind, values []*value, stores []*store) {
		if r.roles[address] != scratch && len(values) > 0 {
			r.ahead = append(r.ahead, milestone{kind, address, values, stores})
		}
	}
	after := func(n int) []*value { return operands[min(n, len(operands)):] }
	switch op := word.Op; {
	case op == parir.PushSlot, op == parir.PushArray, op == parir.PushArrayInOrder:
		r.load(word, 0, results)
	case op == parir.PushIndexed:
		results[0].operands = operands
		r.load(word, int(operands[0].number), results)
	case op == parir.Store && len(operands) == 3:
		reach(storing, after(2), r.store(address, int(operands[0].number), int(operands[1].number), after(2)))
	case op == parir.StoreArray:
		reach(storing, after(3), r.store(address, int(operands[0].number), int(operands[1].number), after(3)))
	case op == parir.Call:
		r.floors = append(r.floors, len(r.stack))
		reach(calling, after(2), r.store(address, 0, 0, after(2)))
	case op == parir.Dup:
		results[0], results[1] = operands[0], operands[0]
	case op == parir.JumpIf:
		reach(deciding, after(1), nil)
	case op == parir.JumpIfSwapped:
		reach(deciding, operands[:1], nil)
	case op == parir.Print:
		reach(printing, operands, nil)
	case op == parir.PrintArray:
		reach(printing, after(1), nil)
	case op.Draws():
		reach(drawing, operands, nil)
	case op == parir.Delay:
		reach(delaying, operands, nil)
	case len(results) == 1:
		results[0].operands = operands
	}
}

// leave makes a milestone of a single result. Its history ends there, or a recursion would keep all of its own.
func (r *recorder) leave(address int) {
	floor := r.floors[len(r.floors)-1]
	r.floors = r.floors[:len(r.floors)-1]
	if len(r.stack) == floor+1 {
		result := r.stack[floor]
		r.ahead = append(r.ahead, milestone{kind: returning, address: address, values: []*value{result}})
		r.stack[floor] = &value{number: result.number, address: address, op: parir.Return}
	}
}

func (r *recorder) cellAt(level parir.Level, slot int) *cell {
	f := r.frames[level.Frame(len(r.frames))]
	if f.cells[slot] == nil {
		f.cells[slot] = &cell{frame: f, slot: slot}
	}
	return f.cells[slot]
}

func (r *recorder) load(word parir.Word, offset int, results []*value) {
	for i := range results {
		if word.Op == parir.PushArrayInOrder {
			i = len(results) - 1 - i
		}
		read := r.cellAt(word.Level, int(word.Arg)+offset)
		offset++
		if read.scratch != nil {
			results[i] = read.scratch
		} else {
			results[i].read, results[i].stored = read, read.latest
			results[i].level = len(r.frames) - 1 - read.frame.index
		}
	}
}

func (r *recorder) store(address, level, first int, values []*value) []*store {
	stores := make([]*store, len(values))
	for i, v := range values {
		c := r.cellAt(parir.Level(level), first+i)
		if r.roles[address] == scratch {
			c.scratch = v
			continue
		}
		stores[i] = &store{number: v.number, address: address, cell: c, level: level}
		c.first, c.latest, c.scratch = cmp.Or(c.first, stores[i]), stores[i], nil
	}
	return stores
}
