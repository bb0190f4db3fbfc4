package parir

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"parl/diag"
)

// Disassemble shows the bytecode: the constants, then each word with its
// address, its line in the listing, and what its operand resolved to.
func (p *Program) Disassemble(w io.Writer) error {
	out := bufio.NewWriter(w)
	fmt.Fprintf(out, "%d instructions, starting at address %d\n\nconstants\n", len(p.Code), p.Entry)
	for index, value := range p.Constants {
		fmt.Fprintf(out, "%7s  %s\n", fmt.Sprintf("k%d", index), appendDecimal(nil, value))
	}
	fmt.Fprintf(out, "\naddress    line  instruction\n")
	var sourceLine int32
	for address := range p.Code {
		in := p.Instruction(address)
		if in.Place.Line != sourceLine && in.Place.Line != 0 {
			excerpt := p.sourceExcerpt(in.Place.Line)
			fmt.Fprintf(out, "\n%s:%d: %s\n", diag.Printable(p.Source.Name), in.Place.Line, excerpt)
		}
		sourceLine = in.Place.Line
		line := "-"
		if p.Text != nil {
			line = fmt.Sprint(p.Lines[address])
		}
		row := fmt.Sprintf("%7d %7s  %-18s %-8s", address, line, in, p.resolved(address))
		if in.hasMark() {
			row += " " + string(in.appendMark(nil))
		}
		fmt.Fprintln(out, strings.TrimRight(row, " "))
	}
	return out.Flush()
}

func (p *Program) sourceExcerpt(line int32) string {
	text := p.Source.Line(line)
	if len(text) > longestRepeatedLine {
		text = strings.ToValidUTF8(text[:longestRepeatedLine], "") + "…"
	}
	return diag.Printable(trimSpace(text))
}

func (p *Program) resolved(address int) string {
	switch word := p.Code[address]; word.Op {
	case Push, PushColour:
		return fmt.Sprintf("k%d", word.Arg)
	case PushLabel, PushPC:
		return fmt.Sprintf("-> %d", word.Arg)
	}
	return ""
}
