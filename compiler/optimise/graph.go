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

// transform lets a pass work on the graph of a listing.
func transform(listing *parir.Listing, pass func(graph) graph) {
	listing.Code = pass(split(listing.Code)).join(listing.Code[:prologueLength])
}

// split cuts code into blocks.
func split(code []parir.Instruction) (g graph) {
	labels := map[*parir.Symbol]int{}
	for address, in := range code {
		if in.Op == parir.Label {
			labels[in.Symbol] = address
		}
	}
	starts := make([]*block, len(code)+1)
	at := func(address int) *block {
		if starts[address] == nil {
			starts[address] = &block{}
		}
		return starts[address]
	}
	// jumpAt returns the target of the jump whose address is pushed here, if there is one.
	jumpAt := func(address int, op parir.Op) *block {
		switch {
		case address+1 >= len(code) || code[address+1].Op != op:
			return nil
		case code[address].Op == parir.PushLabel:
			return at(labels[code[address].Symbol] + 1)
		}
		return at(address + int(code[address].Value))
	}
	for address := prologueLength; address < len(code); address++ {
		jumpAt(address, parir.Jump)
		jumpAt(address, parir.JumpIf)
	}

	condensed := make([]instruction, 0, len(code))
	for address := prologueLength; address < len(code); {
		var function *parir.Instruction
		if code[address].Op == parir.Label {
			function = &code[address]
			address++
		}
		b, first := at(address), len(condensed)
		if function != nil && function.Symbol.Name != "" {
			b.function, b.heading = function.Symbol, function.Place.Line
		}
		for {
			b.line = code[address].Place.Line
			b.taken = jumpAt(address, parir.JumpIf)
			if b.taken != nil {
				address += 2
			}
			if b.taken == nil || starts[address] == nil {
				b.next = jumpAt(address, parir.Jump)
				if b.next != nil {
					address += 2
					break
				}
			}
			if b.taken == nil {
				in, width := condense(code[address:])
				condensed, address = append(condensed, in), address+width
				if in.Op == parir.Return || in.Op == parir.Halt {
					break
				}
			}
			if b.taken != nil || starts[address] != nil {
				b.next = at(address)
				break
			}
		}
		b.code, b.index = slices.Clip(condensed[first:]), len(g)
		g = append(g, b)
	}
	return g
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
		b.index, addresses[i] = i, len(code)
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
