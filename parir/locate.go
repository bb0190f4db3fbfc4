package parir

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"parl/diag"
)

// Origin returns the file that the user gave: the listing, or else the source.
func (p *Program) Origin() *diag.Source {
	if p.Text != nil {
		return p.Text
	}
	return p.Source
}

// Span returns the place of an instruction in Origin. The address after the
// last instruction counts as the last.
func (p *Program) Span(address int) diag.Span {
	address = min(address, len(p.Code)-1)
	if p.Text != nil {
		return CodeSpan(p.Text, p.Lines[address])
	}
	span, _ := p.SourceSpan(address)
	return span
}

// SourceSpan returns the place in Source that an instruction was compiled
// from: a word or an operator if its mark has a column, and else the line.
func (p *Program) SourceSpan(address int) (span diag.Span, ok bool) {
	if address >= len(p.Marks) || p.Marks[address].Place.Line == 0 {
		return span, false
	}
	place := p.Marks[address].Place
	if place.Column == 0 {
		return CodeSpan(p.Source, place.Line), true
	}
	start := p.Source.Pos(place)
	rest := p.Source.Text[start:p.Source.LineSpan(place.Line).End]
	length := len(rest) - len(strings.TrimLeftFunc(rest, diag.IsWordCharacter))
	if length == 0 {
		_, length = utf8.DecodeRuneInString(rest)
	}
	return diag.Span{Start: start, End: start + diag.Pos(length)}, true
}

// FunctionName names the function that a call to entry enters, as its author knows it.
func (p *Program) FunctionName(entry int) string {
	switch label := p.FunctionAt(entry); {
	case label == nil:
		return fmt.Sprintf("the code at address %d", entry)
	case label.Name != "":
		return label.Name
	default:
		return "." + label.Label
	}
}
