package parir

// QuotientLength is the number of instructions in a Quotient.
const QuotientLength = 7

// Quotient divides the int that read pushes by a constant other than 0, as
// (a - a % b) / b. That is whole already, so -O uses it in place of a Truncation.
func Quotient(read Instruction, divisor float64) [QuotientLength]Instruction {
	push := Instruction{Op: Push, Value: divisor}
	return [...]Instruction{push, push, read, {Op: Mod}, read, {Op: Sub}, {Op: Div}}
}

// QuotientAt reports whether a Quotient starts at an address.
func (p *Program) QuotientAt(address int) bool {
	if address < 0 || !p.endsWith(address, QuotientLength, Div) {
		return false
	}
	read, divisor := p.Code[address+2], p.Constants[p.Code[address].Arg]
	idiom := Quotient(Instruction{Op: PushSlot, Value: float64(read.Arg), Level: read.Level}, divisor)
	return divisor != 0 && p.matches(address, idiom[:])
}
