package parir

// PArIR lacks two things that PArL needs, so the compiler spells them out.
// The spellings stand here, where the engines can recognise them too.

// TruncationLength is the number of instructions in a Truncation.
const TruncationLength = 8

// Truncation drops the fraction of the value on top, as v - v % 1.
// The machine has no swap, so v waits in a scratch slot of the top frame.
func Truncation(scratch int32) [TruncationLength]Instruction {
	slot := float64(scratch)
	return [...]Instruction{
		{Op: Push, Value: slot}, {Op: Push, Value: 0}, {Op: Store},
		{Op: Push, Value: 1}, {Op: PushSlot, Value: slot}, {Op: Mod},
		{Op: PushSlot, Value: slot}, {Op: Sub},
	}
}

// ReversalLength is the number of instructions in a Reversal.
const ReversalLength = 9

// Reversal turns the top n values round, by passing them through a scratch frame.
func Reversal(n int32) [ReversalLength]Instruction {
	count := float64(n)
	return [...]Instruction{
		{Op: Push, Value: count}, {Op: OpenFrame},
		{Op: Push, Value: count}, {Op: Push, Value: 0}, {Op: Push, Value: 0}, {Op: StoreArray},
		{Op: Push, Value: count}, {Op: PushArray},
		{Op: CloseFrame},
	}
}

// TruncatesAt reports whether a Truncation starts at an address.
// Its last instruction may have a check.
func (p *Program) TruncatesAt(address int) bool {
	if !p.endsWith(address, TruncationLength, Sub) {
		return false
	}
	idiom := Truncation(int32(p.Constants[p.Code[address].Arg]))
	return p.matches(address, idiom[:len(idiom)-1])
}

// ReversesAt reports whether a Reversal starts at an address.
func (p *Program) ReversesAt(address int) bool {
	if !p.endsWith(address, ReversalLength, CloseFrame) {
		return false
	}
	idiom := Reversal(int32(p.Constants[p.Code[address].Arg]))
	return p.matches(address, idiom[:])
}

func (p *Program) endsWith(address, length int, last Op) bool {
	return address+length <= len(p.Code) && p.Code[address].Op == Push && p.Code[address+length-1].Op == last
}

func (p *Program) matches(address int, idiom []Instruction) bool {
	for i, want := range idiom {
		got := p.Instruction(address + i)
		got.Mark = (Mark{})
		if got != want {
			return false
		}
	}
	return true
}
