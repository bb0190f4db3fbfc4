package parir

// PArIR has no swap and no way to drop a fraction, so the compiler spells them out.
// The spellings stand here, where Decode can recognise them too.

// The number of instructions in each idiom.
const (
	TruncationLength = 8
	ReversalLength   = 9
	QuotientLength   = 7
)

// Truncation drops the fraction of the value on top, as v - v % 1.
// The value is needed twice, so it waits in a scratch slot of the top frame.
func Truncation(scratch int32) [TruncationLength]Instruction {
	slot := float64(scratch)
	return [...]Instruction{
		{Op: Push, Value: slot}, {Op: Push, Value: 0}, {Op: Store},
		{Op: Push, Value: 1}, {Op: PushSlot, Value: slot}, {Op: Mod},
		{Op: PushSlot, Value: slot}, {Op: Sub},
	}
}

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

// Quotient divides the int that read pushes by a constant other than 0, as
// (a - a % b) / b. That is whole already, so -O uses it in place of a Truncation.
func Quotient(read Instruction, divisor float64) [QuotientLength]Instruction {
	push := Instruction{Op: Push, Value: divisor}
	return [...]Instruction{push, push, read, {Op: Mod}, read, {Op: Sub}, {Op: Div}}
}
