package parir

import (
	"strings"

	"parl/diag"
)

// People copy a listing from a console, or save all that their compiler prints.
// This file tells the code from the console text before and after it.

// CodeLines returns the first and the last line of the listing within a text.
// Console text may lie outside them, but everything between them must be code.
// So that a slip at either end is still an error, a line that nearly is code counts as code.
func CodeLines(text *diag.Source) (first, last int32) {
	first, last = 1, text.LineCount()
	for first <= last && !opensCode(codeOn(text, first)) {
		first++
	}
	if first > last {
		return 1, last
	}
	for !closesCode(codeOn(text, last)) {
		last--
	}
	for first > 1 && mayBeCode(codeOn(text, first-1), false) {
		first--
	}
	for wouldRun := fallsThrough(codeOn(text, last)); last < text.LineCount(); last++ {
		if !mayBeCode(codeOn(text, last+1), wouldRun) {
			break
		}
	}
	return first, last
}

// opensCode accepts only a label or a push, which no banner holds.
// A dump of tokens or of a tree may well have a line that says `and` or `print`.
func opensCode(code string) bool {
	op, ok := opOf(code)
	return ok && op.Info().Operand != NoOperand
}

// closesCode accepts any instruction, unless it is capitalised as a word of prose would be.
func closesCode(code string) bool {
	_, ok := opOf(code)
	return opensCode(code) || ok && (code == strings.ToLower(code) || code == strings.ToUpper(code))
}

func fallsThrough(code string) bool {
	op, _ := opOf(code)
	return op != Halt && op != Jump && op != Return && op != ReturnArray
}

// mayBeCode judges a line next to the code. It is stricter with one that the machine would run into.
func mayBeCode(code string, wouldRun bool) bool {
	if _, ok := opOf(code); ok || code == "" {
		return true
	}
	if code[0] == '.' {
		return len(code) > 1 && diag.IsWordCharacter(rune(code[1]))
	}
	word, operand := splitMnemonic(code)
	mnemonic := strings.ToLower(word)
	isLowerCase := word == mnemonic && word != "" && !isDigit(rune(word[0]))
	if spellings[mnemonic] != nil && (isLowerCase || wouldRun) {
		return word == "push" || len(strings.Fields(operand)) <= 1
	}
	if _, isOperand := readOperand(new(Instruction), operand); !isOperand {
		return false
	}
	isSlip := adviseOn(word) != ""
	if wouldRun {
		return isLowerCase || isSlip
	}
	return isLowerCase && isSlip && len(word) > len("ok")
}

// opOf returns the operation on a line of code, if it is a valid one.
func opOf(code string) (Op, bool) {
	var in Instruction
	word, operand := splitMnemonic(code)
	ok := parseInstruction(&in, strings.ToLower(word), operand)
	return in.Op, ok
}

// lineRange is the lines from first to last.
type lineRange struct{ first, last int32 }

func (l lineRange) holds(line int32) bool { return l.first <= line && line <= l.last }

// skipConsoleText warns of the text on some lines outside the code. It returns
// those lines, less the blank ones and comments at either end.
func (r *reader) skipConsoleText(first, last int32, where string) lineRange {
	text := r.listing.Text
	for first <= last && codeOn(text, first) == "" {
		first++
	}
	for first <= last && codeOn(text, last) == "" {
		last--
	}
	if first <= last {
		lines := diag.Count(int(last-first+1), "line")
		warning := diag.Errorf(text, CodeSpan(text, first), "skipped %s of other text %s the listing", lines, where)
		r.listing.Warnings.Add(warning).Severity = diag.Warning
	}
	return lineRange{first, last}
}
