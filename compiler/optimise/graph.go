package optimise

import (
	"slices"

	"parl/parir"
)

// A block is a run of instructions that is entered only at its start. Its jumps
// are pointers, so a pass can change code without counting addresses.
type block struct {
	function *parir.Symbol // set if calls enter here
	code     []instruction
	// After the code, control goes to next; or, if there is a taken, a condition
	// is popped and control goes there unless it is 0. Both are nil after ret and halt.
	taken, next *block
	line        int32 // in the source, of those jumps
	heading     int32 // in the source, of the function's label
	index       int   // in the graph
}

// A graph is a program's blocks, in the order of the listing. It starts at the first.
type graph []*block

// Every listing starts `.main; push 4; jmp; halt`, which stays as it is.
const prologueLength = 4

// split cuts a listing into blocks.
func split(listing *parir.Listing) (g graph) {
	program, err := parir.Assemble(listing)
	if err != nil {
		panic(err) // code generation defines every label that it uses
	}
	code, starts := listing.Code, make([]*block, len(listing.Code)+1)
	at := func(address int) *block {
		if starts[address] == nil {
			starts[address] = &block{}
		}
		return starts[address]
	}
	for address := prologueLength; address < len(code); address++ {
		if sequence := program.Decode(address); sequence.Kind == parir.JumpTo || sequence.Kind == parir.BranchTo {
			at(int(sequence.Target))
		}
	}

	for address := prologueLength; address < len(code); {
		first := code[address]
		if first.Op == parir.Label {
			address++
		}
		b := at(address)
		if first.Op == parir.Label && first.Symbol.Name != "" {
			b.function, b.heading = first.Symbol, first.Place.Line
		}
		for !b.isComplete() {
			b.line = code[address].Place.Line
			sequence := program.Decode(address)
			switch sequence.Kind {
			case parir.JumpTo:
				b.next = at(int(sequence.Target))
			case parir.BranchTo:
				b.taken = at(int(sequence.Target))
			default:
				b.code = append(b.code, condense(sequence, code[address:][:sequence.Length]))
			}
			address += sequence.Length
			jumpFollows := program.Decode(address).Kind == parir.JumpTo
			if !b.isComplete() && (starts[address] != nil || b.taken != nil && !jumpFollows) {
				b.next = at(address)
			}
		}
		g = append(g, b)
	}
	return g.numbered()
}

// tidy joins each block to the one that it runs on into, unless a jump leads there too.
// Passes look at one block at a time, so longer blocks let them see more.
func (g graph) tidy() (tidied graph) {
	g.numbered()
	runsOn := func(b *block) bool { return b.taken == nil && b.next != nil && b.next.index == b.index+1 }
	// An empty block that runs on takes no instruction, so jumps to it go to the next.
	same := slices.Clone(g)
	for i, b := range slices.Backward(g) {
		if i > 0 && runsOn(b) && len(b.code) == 0 && b.function == nil {
			same[i] = same[i+1]
		}
	}
	g = slices.DeleteFunc(g, func(b *block) bool { return same[b.index] != b })
	for _, b := range g {
		for _, exit := range b.exits() {
			*exit = same[(*exit).index]
		}
	}
	entrances := make([]int, len(g))
	for _, b := range g.numbered() {
		for _, exit := range b.exits() {
			entrances[(*exit).index]++
		}
	}
	for i, b := range g {
		last := len(tidied) - 1
		if i == 0 || tidied[last].taken != nil || tidied[last].next != b || entrances[i] > 1 || b.function != nil {
			tidied = append(tidied, b)
			continue
		}
		before := tidied[last]
		before.code, before.taken, before.next, before.line = append(before.code, b.code...), b.taken, b.next, b.line
	}
	return tidied.numbered()
}

// join appends the blocks to code, with a jump wherever one does not run on into its next.
func (g graph) join(code []parir.Instruction) []parir.Instruction {
	type jump struct {
		address int
		target  *block
	}
	var jumps []jump
	addresses := make([]int, len(g))
	for i, b := range g {
		jumpTo := func(target *block, op parir.Op) {
			jumps = append(jumps, jump{len(code), target})
			code = append(code, onLine(b.line, parir.PushPC, 0), onLine(b.line, op, 0))
		}
		if b.function != nil {
			code = append(code, naming(b.function, onLine(b.heading, parir.Label, 0)))
		}
		addresses[i] = len(code)
		for _, in := range b.code {
			code = spell(code, in)
		}
		if b.taken != nil {
			jumpTo(b.taken, parir.JumpIf)
		}
		if b.next != nil && (i+1 == len(g) || b.next != g[i+1]) {
			jumpTo(b.next, parir.Jump)
		}
	}
	for _, j := range jumps {
		code[j.address].Value = float64(addresses[j.target.index] - j.address)
	}
	return code
}

// exits returns the pointers to a block's successors, so that a pass can redirect them.
func (b *block) exits() []**block {
	switch {
	case b.taken != nil:
		return []**block{&b.taken, &b.next}
	case b.next != nil:
		return []**block{&b.next}
	}
	return nil
}

func (b *block) endsWith(op parir.Op) bool { return len(b.code) > 0 && b.last().Op == op }

func (b *block) isComplete() bool {
	return b.next != nil || b.endsWith(parir.Return) || b.endsWith(parir.Halt)
}

func (b *block) last() *instruction { return &b.code[len(b.code)-1] }

func (b *block) dropLast() { b.code = slices.Clip(b.code[:len(b.code)-1]) }

func (b *block) swapExits() { b.taken, b.next = b.next, b.taken }

// functions maps the label of each function to its first block.
func (g graph) functions() map[*parir.Symbol]*block {
	entries := map[*parir.Symbol]*block{}
	for _, b := range g {
		if b.function != nil {
			entries[b.function] = b
		}
	}
	return entries
}

// reachable drops the blocks that no path of jumps and calls leads to.
func (g graph) reachable() graph {
	functions, seen := g.functions(), make([]bool, len(g))
	for work := []*block{g[0]}; len(work) > 0; {
		b := work[len(work)-1]
		work = work[:len(work)-1]
		if b == nil || seen[b.index] {
			continue
		}
		seen[b.index], work = true, append(work, b.taken, b.next)
		for _, in := range b.code {
			if in.Op == call {
				work = append(work, functions[in.Symbol])
			}
		}
	}
	return slices.DeleteFunc(g, func(b *block) bool { return !seen[b.index] }).numbered()
}

func (g graph) numbered() graph {
	for i, b := range g {
		b.index = i
	}
	return g
}
