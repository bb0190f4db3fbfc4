package translate

import (
	"parl/parir"
	"parl/vm/flow"
)

// block is a run of instructions that is entered only at its start.
type block struct {
	start, end int
	// It leaves by taken if its condition holds or it has none, and else by
	// otherwise. Both are empty if it returns or halts.
	taken, otherwise edge
	entrances        int
	size             int   // in instructions, with those that are inlined
	weight           int   // roughly what running it costs
	calls            []int // their addresses

	position    int // in its function's order
	isInLoop    bool
	loopEnd     int    // if it heads a loop: the position after the loop's last block
	loop        *block // the head of the innermost loop around it, other than its own
	part        *part
	entryNumber int // from 1, if the dispatcher can send a run here
}

type edge struct {
	to    *block
	drops int // values that the jumps which were skipped would have popped
}

// graph cuts the program into blocks, with jumps to jumps taken in one.
type graph struct {
	*translator
	isTarget       []bool
	idioms         []uint8 // see idiomAt
	forward        []int32 // the first instruction from each address on that does anything
	blocks         map[int]*block
	inliningBudget int
	inlined        map[int]bool // the calls that are
}

const (
	longestShortCircuit = 8   // how many tests of one value a jump is followed through
	callWeight          = 100 // a function that weighs less, and has no loop or call, uses no fuel
)

func newGraph(t *translator) *graph {
	code := t.Program.Code
	g := &graph{
		translator: t, isTarget: make([]bool, len(code)), forward: make([]int32, len(code)+1),
		idioms: make([]uint8, len(code)), blocks: map[int]*block{}, inlined: map[int]bool{},
	}
	for address := range code {
		if fact := &t.Facts[address]; fact.Function != nil && fact.Target != flow.None {
			g.isTarget[fact.Target] = true
		}
	}
	for address := len(code); address >= 0; address-- {
		g.forward[address] = int32(address)
		sequence := t.Program.Decode(address)
		isIdiom := sequence.Kind == parir.Truncate || sequence.Kind == parir.Reverse
		if isIdiom && g.isStraight(address, sequence.Length) {
			g.idioms[address] = uint8(sequence.Length)
		}
		switch {
		case address == len(code) || t.Facts[address].Function == nil || t.Facts[address].Habits != 0:
		case code[address].Op == parir.Nop, code[address].Op == parir.Label, code[address].Op == parir.CloseFrame:
			g.forward[address] = g.forward[address+1]
		case sequence.Kind == parir.JumpTo && t.Facts[address+1].Habits == 0 &&
			int(t.Facts[address+1].Target) > address:
			g.forward[address] = g.forward[t.Facts[address+1].Target]
		}
	}
	for address := range code {
		if fact := &t.Facts[address]; fact.Function != nil && isJump(code[address].Op) {
			g.jumpEdges(address)
		}
	}
	for _, f := range t.Functions {
		g.blockAt(f.Entry).entrances++
	}
	seen := make([]bool, len(code))
	for _, f := range t.Functions {
		g.order(t.functions[f], seen)
	}
	g.chooseInlining()
	for _, f := range t.Functions {
		g.divide(t.functions[f])
	}
	return g
}

func isJump(op parir.Op) bool {
	return op == parir.Jump || op == parir.JumpIf || op == parir.JumpIfSwapped
}

func (g *graph) blockAt(address int) *block {
	start := int(g.forward[address])
	if g.blocks[start] == nil {
		g.blocks[start] = &block{start: start}
	}
	return g.blocks[start]
}

func (g *graph) jumpEdges(address int) (taken, otherwise edge) {
	fact := &g.Facts[address]
	switch {
	case fact.Next == flow.None:
		return edge{to: g.blockAt(int(fact.Target))}, edge{}
	case fact.Target == flow.None:
		return edge{to: g.blockAt(int(fact.Next))}, edge{}
	case address >= 2 && g.Program.Code[address-2].Op == parir.Dup &&
		g.Program.Decode(address-1).Kind == parir.BranchTo && g.isStraight(address-2, 3):
		return g.follow(fact.Target, true), g.follow(fact.Next, false)
	}
	return edge{to: g.blockAt(int(fact.Target))}, edge{to: g.blockAt(int(fact.Next))}
}

// follow takes a short circuit past the further tests of a value whose truth is now known.
func (g *graph) follow(address int32, holds bool) edge {
	for range longestShortCircuit {
		test := int(g.forward[address])
		keeps := g.Program.Code[test].Op == parir.Dup
		if keeps {
			test++
		}
		if g.Program.Decode(test).Kind != parir.BranchTo || g.Facts[test+1].Habits != 0 {
			break
		}
		next := g.Facts[test+1].Next
		if holds {
			next = g.Facts[test+1].Target
		}
		if next == flow.None {
			break
		}
		address = next
		if !keeps {
			return edge{g.blockAt(int(address)), 1}
		}
	}
	return edge{to: g.blockAt(int(address))}
}

// isStraight reports whether n instructions can be entered only at the first, and none after it is sloppy.
func (g *graph) isStraight(address, n int) bool {
	for i := address + 1; i < address+n; i++ {
		if g.isTarget[i] || g.Facts[i].Habits != 0 {
			return false
		}
	}
	return true
}

// idiomAt returns the length of the truncation or reversal that starts at an address, or 0.
func (g *graph) idiomAt(address int) int { return int(g.idioms[address]) }

// forEachInstruction visits the instructions that can run, but not what an idiom does inside.
func (g *graph) forEachInstruction(visit func(address int)) {
	for address := 0; address < len(g.Facts); address++ {
		if g.Facts[address].Function == nil {
			continue
		}
		length := g.idiomAt(address)
		switch length {
		case parir.TruncationLength:
			visit(address + truncationStore)
		case 0:
			visit(address)
		}
		address += max(0, length-1)
	}
}

// truncationStore is where in a truncation the st stands.
const truncationStore = 2

// scan finds where a block ends, and where it leads.
func (g *graph) scan(b *block) {
	for b.end = b.start; ; {
		address := b.end
		fact, op := &g.Facts[address], g.Program.Code[address].Op
		length := max(1, g.idiomAt(address))
		b.end += length
		b.size += length
		b.weight += length + min(int(fact.Count), longestUnrolled)
		if op == parir.Call {
			b.weight, b.calls = b.weight+callWeight, append(b.calls, address)
		}
		if isJump(op) {
			b.taken, b.otherwise = g.jumpEdges(address)
			return
		}
		if fact.Next == flow.None {
			return
		}
		// Calls count for more, because they may be inlined. A level stays with its store.
		canCut := op != parir.PushLevel && int(g.forward[b.end]) == b.end
		if canCut && g.isTimeToCut(b.size+len(b.calls)*callWeight, b.end) {
			g.blockAt(b.end)
		}
		b.taken.to = g.blocks[b.end]
		if b.taken.to != nil {
			return
		}
	}
}

// order sorts a function's blocks so that every jump goes forwards, or else
// back to the head of a loop that it is in. WebAssembly has no other jumps.
func (g *graph) order(f *function, seen []bool) {
	successors := func(start int32) (next [2]int32) {
		b := g.blocks[int(start)]
		if b.end == 0 {
			g.scan(b)
		}
		for i, e := range b.edges() {
			next[i] = flow.None
			if e.to != nil {
				next[i] = int32(e.to.start)
			}
		}
		return next
	}
	for position, start := range flow.ReversePostorder(g.forward[f.Entry], seen, successors) {
		b := g.blocks[int(start)]
		b.position = position
		f.blocks, f.size = append(f.blocks, b), f.size+b.size
	}
	for _, b := range f.blocks {
		for _, e := range b.edges() {
			if e.to == nil {
				continue
			}
			e.to.entrances++
			if e.to.position <= b.position {
				e.to.loopEnd, f.hasLoop = b.position+1, true
			}
		}
	}
	loopsEnd := 0
	for _, b := range f.blocks {
		loopsEnd = max(loopsEnd, b.loopEnd)
		b.isInLoop = b.position < loopsEnd
	}
}

func (f *function) addUpWeights() {
	f.weightBefore = make([]int, len(f.blocks)+1)
	for i, b := range f.blocks {
		f.weightBefore[i+1] = f.weightBefore[i] + b.weight
	}
	f.usesFuel = f.hasLoop || f.weight() > callWeight
}

func (f *function) weight() (total int) {
	for _, b := range f.blocks {
		total += b.weight
	}
	return total
}

func (b *block) edges() [2]edge { return [2]edge{b.taken, b.otherwise} }

func (g *graph) nestLoops(f *function) {
	var loop *block
	for _, b := range f.blocks {
		for loop != nil && loop.loopEnd <= b.position {
			loop = loop.loop
		}
		b.loop = loop
		if b.loopEnd == 0 {
			continue
		}
		// An outer loop may have its last jump back from inside this one.
		for outer := loop; outer != nil && outer.loopEnd < b.loopEnd; outer = outer.loop {
			outer.loopEnd = b.loopEnd
		}
		loop = b
	}
	for _, b := range f.blocks {
		for _, e := range b.edges() {
			if e.to != nil && e.to.loop != nil && b.position < e.to.loop.position {
				g.refusef(b.end-1, "this jump enters a loop in its middle")
			}
		}
	}
}
