package optimise

import (
	"parl/parir"
)

// Within a block, an instruction is PArIR's own or one of those below.
type instruction = parir.Instruction

// PArIR passes slots, levels and counts on the stack. The passes see each such
// sequence as one instruction, with the number in Value and the level in Level.
const (
	store        = parir.OpCount + iota // push slot; push level; st
	storeElement                        // push slot; add; push level; st
	storeFromTop                        // push level; st, for an array that starts at slot 0
	storeArray                          // push slot; push level; sta
	truncate                            // parir.Truncation, by way of a slot
	reverse                             // parir.Reversal of some values
	openFrame                           // push size; oframe
	alloc                               // push size; alloc
	call                                // push count; push .function; call
)

// condense returns the instruction with which code starts, and how many it stands for.
func condense(code []parir.Instruction) (in instruction, width int) {
	first := code[0]
	is := func(i int, op parir.Op) bool { return i < len(code) && code[i].Op == op }
	// as takes its marks from the last instruction of the sequence.
	as := func(op parir.Op, width int, level parir.Level) (instruction, int) {
		last := code[width-1]
		return instruction{Op: op, Value: first.Value, Level: level, Check: last.Check, Mark: last.Mark}, width
	}
	switch {
	case first.Op != parir.Push && first.Op != parir.PushLevel:
	case first.Check == parir.IndexCheck && is(1, parir.Store):
		return instruction{Op: storeFromTop, Level: levelOf(first), Check: first.Check, Mark: first.Mark}, 2
	case first.Check == parir.IndexCheck:
		first.Op, first.Level = storeElement, levelOf(code[2])
		return first, 4
	case is(parir.TruncationLength-1, parir.Sub) && isTruncation(code):
		return as(truncate, parir.TruncationLength, 0)
	case is(parir.ReversalLength-1, parir.CloseFrame) && isReversal(code):
		return as(reverse, parir.ReversalLength, 0)
	case is(2, parir.Store) && code[1].Check == parir.NoCheck:
		return as(store, 3, levelOf(code[1]))
	case is(2, parir.StoreArray):
		return as(storeArray, 3, levelOf(code[1]))
	case is(1, parir.OpenFrame):
		return as(openFrame, 2, 0)
	case is(1, parir.Alloc):
		return as(alloc, 2, 0)
	case is(2, parir.Call):
		in, width = as(call, 3, 0)
		return naming(code[1].Symbol, in), width
	}
	return first, 1
}

func isTruncation(code []parir.Instruction) bool {
	idiom := parir.Truncation(int32(code[0].Value))
	return startsWith(code, idiom[:])
}

func isReversal(code []parir.Instruction) bool {
	idiom := parir.Reversal(int32(code[0].Value))
	return startsWith(code, idiom[:])
}

// startsWith is not misled by a user's own `x - x % 1`, because an idiom names no variable.
func startsWith(code, idiom []parir.Instruction) bool {
	for i, want := range idiom {
		if got := code[i]; got.Op != want.Op || got.Value != want.Value || got.Symbol != nil {
			return false
		}
	}
	return true
}

func levelOf(push parir.Instruction) parir.Level {
	if push.Op == parir.PushLevel {
		return push.Level
	}
	return parir.Level(push.Value)
}

// spell appends the PArIR that an instruction stands for.
func spell(code []parir.Instruction, in instruction) []parir.Instruction {
	if in.Op < parir.OpCount {
		return append(code, in)
	}
	plain := func(op parir.Op) parir.Instruction { return onLine(in.Place.Line, op, 0) }
	named := func(op parir.Op) parir.Instruction { return naming(in.Symbol, plain(op)) }
	checked := func(part parir.Instruction) parir.Instruction {
		part.Check, part.Mark = in.Check, in.Mark
		return part
	}
	number, level := onLine(in.Place.Line, parir.Push, in.Value), onLine(in.Place.Line, parir.Push, float64(in.Level))
	if in.Level < 0 {
		level.Op, level.Value, level.Level = parir.PushLevel, 0, in.Level
	}
	switch in.Op {
	case store:
		return append(code, number, level, named(parir.Store))
	case storeElement:
		return append(code, checked(number), plain(parir.Add), level, named(parir.Store))
	case storeFromTop:
		return append(code, checked(level), named(parir.Store))
	case storeArray:
		return append(code, number, level, named(parir.StoreArray))
	case openFrame:
		return append(code, number, named(parir.OpenFrame))
	case alloc:
		return append(code, number, named(parir.Alloc))
	case call:
		return append(code, number, named(parir.PushLabel), naming(nil, checked(plain(parir.Call))))
	case truncate:
		idiom := parir.Truncation(int32(in.Value))
		return appendIdiom(code, idiom[:], in)
	}
	idiom := parir.Reversal(int32(in.Value))
	return appendIdiom(code, idiom[:], in)
}

func appendIdiom(code, idiom []parir.Instruction, in instruction) []parir.Instruction {
	for i := range idiom {
		idiom[i].Place.Line = in.Place.Line
	}
	last := &idiom[len(idiom)-1]
	last.Check, last.Mark = in.Check, in.Mark
	return append(code, idiom...)
}

func onLine(line int32, op parir.Op, value float64) (in instruction) {
	in.Op, in.Value, in.Place.Line = op, value, line
	return in
}

func naming(symbol *parir.Symbol, in instruction) instruction {
	in.Symbol = symbol
	return in
}

func isConstant(in instruction) bool { return in.Op == parir.Push || in.Op == parir.PushColour }

func loads(in instruction) bool {
	return in.Op == parir.PushSlot || in.Op == parir.PushIndexed || in.Op == parir.PushArray
}

func stores(in instruction) bool { return store <= in.Op && in.Op <= storeArray }

// effect counts the values that an instruction pops and pushes. It is not
// known for one that moves a whole array, nor for one that changes the frames.
func effect(in instruction) (pops, pushes int, known bool) {
	switch in.Op {
	case store:
		return 1, 0, true
	case storeElement, storeFromTop:
		return 2, 0, true
	case truncate:
		return 1, 1, true
	case call:
		return int(in.Value), 1, in.Symbol.Length == 0
	case storeArray, reverse, openFrame, alloc, parir.CloseFrame, parir.PushArray, parir.PrintArray:
		return 0, 0, false
	}
	return in.Op.Info().Pops, in.Op.Info().Pushes, true
}

// operands names, by their indexes in the block, the instructions that pushed
// the top two values that another pops.
type operands struct{ top, under int }

// elsewhere stands for a value that comes from another block, or that is not known.
const elsewhere = -1

// trace finds the operands of each instruction, by running the code on indexes in place of values.
func trace(code []instruction) []operands {
	found := make([]operands, len(code))
	var stack []int
	for i, in := range code {
		pops, pushes, known := effect(in)
		if !known {
			stack, pushes = stack[:0], 0
		}
		found[i] = operands{elsewhere, elsewhere}
		if n := len(stack); pops >= 1 && n >= 1 {
			found[i].top = stack[n-1]
			if pops >= 2 && n >= 2 {
				found[i].under = stack[n-2]
			}
		}
		stack = stack[:max(0, len(stack)-pops)]
		for range pushes {
			stack = append(stack, i)
		}
	}
	return found
}
