package service

import (
	"errors"
	"fmt"
	"strings"

	"parl/diag"
	"parl/parir"
)

// Format starts each instruction at the margin, with one space between its words.
func (l *listing) Format() (edits []diag.Edit, err error) {
	if l.analysis == nil {
		return nil, nil
	}
	for address, line := range l.Lines {
		code := l.span(address)
		indented := diag.Span{Start: l.Text.LineSpan(line).Start, End: code.End}
		if tidy := strings.Join(strings.Fields(l.Text.Slice(code)), " "); tidy != l.Text.Slice(indented) {
			edits = append(edits, diag.Replace(indented, tidy))
		}
	}
	return edits, nil
}

// Rename changes a label, where it is defined and wherever it is pushed.
func (l *listing) Rename(pos diag.Pos, name string) (edits []diag.Edit, err error) {
	name = strings.TrimPrefix(name, ".")
	at, found := l.addressAt(pos)
	if !found || labelOf(l.Code[at]) == "" {
		return nil, errors.New("there is no label here to rename")
	}
	old := labelOf(l.Code[at])
	switch taken, isTaken := l.labels[name]; {
	case l.analysis == nil:
		return nil, errors.New("mend the errors first: they may hide a use of the label")
	case old == parir.EntryLabel:
		return nil, fmt.Errorf("`.%s` must keep its name, because the program starts there", old)
	case name == "" || strings.TrimFunc(name, diag.IsWordCharacter) != "":
		return nil, fmt.Errorf("`%s` cannot be a label", diag.Shorten(name))
	case isTaken && name != old:
		return nil, fmt.Errorf("`.%s` is already defined, on line %d", diag.Shorten(name), l.Lines[taken])
	}
	for address, in := range l.Code {
		if labelOf(in) == old {
			dot := l.operand(address, ".").Start
			start := dot + diag.Pos(strings.Index(l.Text.Text[dot:], old))
			edits = append(edits, diag.Replace(diag.Span{Start: start, End: start + diag.Pos(len(old))}, name))
		}
	}
	return edits, nil
}

// labelOf returns the label that an instruction defines or pushes, if any.
func labelOf(in parir.Instruction) string {
	if in.Op.Info().Operand != parir.LabelOperand {
		return ""
	}
	return in.Symbol.Label
}
