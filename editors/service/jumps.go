package service

import (
	"fmt"
	"slices"

	"parl/diag"
	"parl/parir"
)

// target returns the address that an instruction names, which may lie outside the code.
func (l *listing) target(address int) (target int, isJump bool) {
	switch in := l.Code[address]; in.Op {
	case parir.Label, parir.PushLabel:
		target, isJump = l.labels[in.Symbol.Label]
		return target, isJump
	case parir.PushPC:
		return address + int(in.Value), true
	case parir.Push:
		return int(in.Value), l.takesAddress(address + 1)
	}
	return 0, false
}

func (l *listing) takesAddress(address int) bool {
	return l.has(address) && slices.Contains([]parir.Op{parir.Jump, parir.JumpIf, parir.Call}, l.Code[address].Op)
}

func (l *listing) has(address int) bool { return 0 <= address && address < len(l.Code) }

// targetAt is target for a cursor, which may also be on the jump that follows the push.
func (l *listing) targetAt(pos diag.Pos) (target int, isJump bool) {
	address, found := l.addressAt(pos)
	if !found {
		return 0, false
	}
	if address > 0 && l.takesAddress(address) && l.Code[address-1].Op != parir.Label {
		address--
	}
	return l.target(address)
}

func (l *listing) Definition(pos diag.Pos) *diag.Span {
	if target, isJump := l.targetAt(pos); isJump && l.has(target) {
		return new(l.span(target))
	}
	return nil
}

// References finds a label and its uses or, for any other instruction, the jumps that land on it.
func (l *listing) References(pos diag.Pos) (spans []diag.Span) {
	wanted, found := l.targetAt(pos)
	if !found {
		wanted, found = l.addressAt(pos)
	}
	for address := range l.Code {
		if target, isJump := l.target(address); found && (address == wanted || isJump && target == wanted) {
			spans = append(spans, l.span(address))
		}
	}
	return spans
}

func (l *listing) Hints(span diag.Span) (hints []Hint) {
	first, _ := slices.BinarySearch(l.Lines, l.Text.Place(span.Start).Line)
	end, _ := slices.BinarySearch(l.Lines, l.Text.Place(span.End).Line+1)
	for address := first; address < end; address++ {
		target, isJump := l.target(address)
		if !isJump || l.Code[address].Op == parir.Label {
			continue
		}
		text := "→ outside the code"
		if l.has(target) {
			text = fmt.Sprintf("→ line %d", l.Lines[target])
		}
		hints = append(hints, Hint{l.span(address).End, text})
	}
	return hints
}
