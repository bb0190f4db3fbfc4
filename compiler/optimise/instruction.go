package optimise

import "parl/parir"

// Within a block, an instruction is PArIR's own or one of those below.
type instruction = parir.Instruction

// The passes see each parir.Sequence as one instruction, with its number in Value and its level in Level.
const (
	store        = parir.OpCount + parir.Op(parir.StoreSlot)
	storeElement = parir.OpCount + parir.Op(parir.StoreElement)
	storeFromTop = parir.OpCount + parir.Op(parir.StoreFromTop)
	storeArray   = parir.OpCount + parir.Op(parir.StoreSlots)
	openFrame    = parir.OpCount + parir.Op(parir.OpenScope)
	alloc        = parir.OpCount + parir.Op(parir.GrowScope)
	call         = parir.OpCount + parir.Op(parir.CallFunction)
	truncate     = parir.OpCount + parir.Op(parir.Truncate)
	reverse      = parir.OpCount + parir.Op(parir.Reverse)
)

// condense makes one instruction of a sequence, whose parts are in code.
func condense(sequence parir.Sequence, code []parir.Instruction) instruction {
	if sequence.Kind == parir.Single {
		return code[0]
	}
	in := code[len(code)-1] // for its marks
	switch sequence.Kind {
	case parir.StoreElement, parir.StoreFromTop:
		in = code[0] // which has the check on the index
	case parir.CallFunction:
		in.Symbol = code[1].Symbol
	}
	in.Op, in.Value, in.Level = parir.OpCount+parir.Op(sequence.Kind), float64(sequence.Number), sequence.Level
	return in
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
	number := onLine(in.Place.Line, parir.Push, in.Value)
	level := onLine(in.Place.Line, parir.Push, float64(in.Level))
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
