package parir

import (
	"errors"
	"strconv"
	"strings"

	"parl/diag"
)

// maxCount bounds slots, levels and offsets, so that sums of them fit an int32.
const maxCount = 1 << 29

// readOperand fills in the instruction from its operand, and returns the
// operand's form. It reports false for text that has none of the forms.
func readOperand(in *Instruction, text string) (form Operand, ok bool) {
	text, ok = squeeze(text)
	switch {
	case !ok:
		return NoOperand, false
	case text == "":
		return NoOperand, true
	case text[0] == '.':
		in.Symbol = &Symbol{Label: text[1:]}
		return LabelOperand, isName(text[1:])
	case len(text) >= 3 && strings.EqualFold(text[:3], "#PC"):
		return OffsetOperand, readOffset(in, text[3:])
	case text[0] == '#':
		colour, err := strconv.ParseUint(text[1:], 16, 24)
		in.Value = float64(colour)
		return ColourOperand, err == nil && len(text) == len("#rrggbb")
	case text[0] == '^':
		return LevelOperand, readLevel(in, text)
	case text[0] == '[':
		return SlotOperand, readSlot(in, text[1:])
	case strings.HasPrefix(text, "+["):
		return IndexedOperand, readSlot(in, text[2:])
	}
	return NumberOperand, readNumber(in, text)
}

func readNumber(in *Instruction, text string) bool {
	if n, ok := readCount(text); ok {
		in.Value = float64(n)
		return true
	}
	var err error
	in.Value, err = strconv.ParseFloat(text, 64)
	isDecimal := strings.Trim(text, "0123456789.eE+-") == ""
	return isDecimal && (err == nil || errors.Is(err, strconv.ErrRange))
}

func readOffset(in *Instruction, text string) bool {
	if text == "" {
		return true
	}
	offset, ok := readCount(text[1:])
	if text[0] == '-' {
		offset = -offset
	}
	in.Value = float64(offset)
	return ok && (text[0] == '+' || text[0] == '-')
}

func readSlot(in *Instruction, text string) bool {
	text, closed := strings.CutSuffix(text, "]")
	slotText, levelText, hasLevel := strings.Cut(text, ":")
	slot, ok := readCount(slotText)
	in.Value = float64(slot)
	return closed && ok && (!hasLevel || readLevel(in, levelText))
}

func readLevel(in *Instruction, text string) bool {
	text, fromBottom := strings.CutPrefix(text, "^")
	n, ok := readCount(text)
	in.Level = Level(n)
	if fromBottom {
		in.Level = AboveBottom(int(n))
	}
	return ok
}

// readCount reads plain digits.
func readCount(text string) (int32, bool) {
	var n int64
	for _, c := range text {
		if n = n*10 + int64(c-'0'); !isDigit(c) || n > maxCount {
			return 0, false
		}
	}
	return int32(n), text != ""
}

// squeeze takes the spaces out of an operand, unless that would make two
// words into one: "1 2" is not 12.
func squeeze(text string) (string, bool) {
	if !strings.ContainsFunc(text, diag.IsSpace) {
		return text, true
	}
	parts := strings.FieldsFunc(text, diag.IsSpace)
	for i := 1; i < len(parts); i++ {
		last, next := rune(parts[i-1][len(parts[i-1])-1]), rune(parts[i][0])
		if diag.IsWordCharacter(last) && (diag.IsWordCharacter(next) || next == '.') {
			return "", false
		}
	}
	return strings.Join(parts, ""), true
}

func isName(text string) bool {
	return text != "" && !strings.ContainsFunc(text, func(r rune) bool { return !diag.IsWordCharacter(r) })
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

func trimSpace(text string) string { return strings.TrimFunc(text, diag.IsSpace) }
