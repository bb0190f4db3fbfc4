package lexer

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"parl/diag"
)

// explain says why the automaton could not accept the text at span, going by the
// state in which it stopped. The error's span may be longer: all of it is skipped.
func explain(source *diag.Source, state State, span diag.Span) *diag.Diagnostic {
	text := source.Quote(span)
	switch state {
	case inBlockComment, blockStar:
		span.End = span.Start + 2
		return diag.Errorf(source, span, "this comment is never closed").Helpf("end it with `*/`")
	case oneUnderscore, badName:
		return explainName(diag.Errorf(source, span, "a name must start with a letter, and `%s` does not", text), text)
	case afterPoint, badNumber:
		return explainNumber(diag.Errorf(source, span, "`%s` is not a number", text), text)
	case hash0, hash1, hash2, hash3, hash4, hash5, badColour:
		return explainColour(source, span)
	}
	return explainCharacter(source, span.Start)
}

func explainName(err *diag.Diagnostic, text string) *diag.Diagnostic {
	if lookUp("_"+text, Invalid) != Invalid {
		return err.Helpf("a builtin starts with two underscores: `_%s`", text)
	}
	return err
}

func explainNumber(err *diag.Diagnostic, text string) *diag.Diagnostic {
	suffix := strings.TrimLeft(text, "0123456789.")
	number := strings.TrimSuffix(text, suffix)
	switch {
	case strings.Count(text, ".") > 1:
		return err.Helpf("a float has one point")
	case text[0] == '.':
		return err.Helpf("a float has digits on both sides of its point: `0%s`", number)
	case strings.HasSuffix(number, "."):
		return err.Helpf("a float has digits on both sides of its point: `%s0`", number)
	case strings.HasPrefix(text, "0x") && len(text) == len("0xrrggbb"):
		return err.Helpf("a colour is written `#%s`", text[2:])
	case strings.HasPrefix(text, "0x"), strings.EqualFold(strings.TrimRight(suffix, "0123456789"), "e"), suffix[0] == '_':
		return err.Helpf("write the number out in decimal digits")
	case suffix == "f":
		return err.Helpf("a float has a point, and no suffix")
	}
	return err.Helpf("a name cannot start with a digit; to multiply, write `%s * %s`", number, suffix)
}

func explainColour(source *diag.Source, span diag.Span) *diag.Diagnostic {
	digits := source.Quote(span)[1:]
	isHex := strings.Trim(digits, classMembers[digit]+classMembers[hexLetter]) == ""
	if line := source.LineAt(span.Start); (digits == "" || !isHex) && source.StartsLine(span.Start) || digits == "" && followsStatement(source, span) {
		return diag.Errorf(source, span.To(line), "`#` starts a colour, not a comment").Helpf("a comment starts with `//`")
	}
	err := diag.Errorf(source, span, "`#%s` is not a colour", digits)
	switch {
	case isHex && len(digits) == 3:
		return err.Helpf("a colour has six hex digits: `#%[1]c%[1]c%[2]c%[2]c%[3]c%[3]c`", digits[0], digits[1], digits[2])
	case isHex:
		return err.Helpf("a colour has six hex digits, as in `#ff8000`, and this has %d", span.End-span.Start-1)
	}
	return err.Helpf("a colour has six hex digits (0-9 and a-f), as in `#ff8000`")
}

func followsStatement(source *diag.Source, span diag.Span) bool {
	before := strings.TrimRight(source.Text[:span.Start], " \t")
	return before != "" && strings.ContainsAny(before[len(before)-1:], ";{}")
}

// lookalikes are the characters that come with text copied from a PDF or a word processor.
var lookalikes = map[rune]struct{ name, typed string }{
	'−': {"minus sign", "-"}, '–': {"en dash", "-"}, '—': {"em dash", "-"}, '‐': {"hyphen", "-"}, '‑': {"non-breaking hyphen", "-"},
	'∗': {"asterisk operator", "*"}, '×': {"multiplication sign", "*"}, '÷': {"division sign", "/"}, '⁄': {"fraction slash", "/"},
	'≤': {"less-than or equal to", "<="}, '≥': {"greater-than or equal to", ">="}, '≠': {"not equal to", "!="},
	'→': {"rightwards arrow", "->"}, '\u037e': {"Greek question mark", ";"},
	'ﬀ': {"ligature", "ff"}, 'ﬁ': {"ligature", "fi"}, 'ﬂ': {"ligature", "fl"}, 'ﬃ': {"ligature", "ffi"}, 'ﬄ': {"ligature", "ffl"},
}

// foreignOperators says what PArL has in place of other languages' punctuation.
var foreignOperators = map[rune]string{
	'&': "write `and`", '|': "write `or`", '~': "write `not`",
	'^': "there is no power operator: multiply, or use a loop",
	'?': "there is no conditional operator: use `if` and `else`",
	'.': "values have no fields or methods; the length of an array is in its type",
}

const (
	quotes      = "\"'`" + curlyQuotes
	curlyQuotes = "“”‘’"
)

func explainCharacter(source *diag.Source, start diag.Pos) *diag.Diagnostic {
	rest := source.Text[start:source.LineAt(start).End]
	r, size := utf8.DecodeRuneInString(rest)
	errorf := func(length int, format string, args ...any) *diag.Diagnostic {
		return diag.Errorf(source, diag.Span{Start: start, End: start + diag.Pos(length)}, format, args...)
	}
	if lookalike, found := lookalikes[r]; found {
		return errorf(size, "unexpected character `%c` (%U, %s)", r, r, lookalike.name).
			Helpf("type `%s` in its place; text copied from a PDF often has these", lookalike.typed)
	}
	switch {
	case strings.ContainsRune(curlyQuotes, r):
		return errorf(quotedLength(rest, size), "unexpected character `%c` (%U, curly quote)", r, r).
			Helpf("PArL has no strings: type a number, a bool or a colour, with no quotes")
	case strings.ContainsRune(quotes, r):
		return errorf(quotedLength(rest, size), "PArL has no strings or characters").
			Helpf("type a number, a bool or a colour, with no quotes")
	case foreignOperators[r] != "":
		return errorf(size, "unexpected character `%c`", r).Helpf("%s", foreignOperators[r])
	case '！' <= r && r <= '～':
		return errorf(size, "unexpected character `%c` (%U, full width)", r, r).Helpf("type `%c` in its place", r-'！'+'!')
	case r == utf8.RuneError && size == 1:
		return errorf(wordLength(rest, size), "unexpected byte 0x%02X, which is not UTF-8", rest[0]).
			Helpf("outside comments, a program has only ASCII characters")
	case unicode.IsLetter(r):
		return errorf(wordLength(rest, size), "unexpected character %s", describe(r)).
			Helpf("a name has only the letters a-z and A-Z, digits and `_`")
	case !unicode.IsPrint(r):
		return errorf(size, "unexpected invisible character %U", r).Helpf("delete it")
	}
	return errorf(size, "unexpected character %s", describe(r))
}

func describe(r rune) string {
	if r < utf8.RuneSelf {
		return fmt.Sprintf("`%c`", r)
	}
	return fmt.Sprintf("`%c` (%U)", r, r)
}

// quotedLength takes in a whole string, so that its words cause no more errors.
func quotedLength(line string, opening int) int {
	closers := line[:opening]
	if opening > 1 {
		closers = curlyQuotes
	}
	closing := strings.IndexAny(line[opening:], closers)
	if closing < 0 {
		return opening
	}
	return opening + closing + opening
}

// wordLength takes in the rest of a word, so that it is one error.
func wordLength(line string, first int) int {
	return len(line) - len(strings.TrimLeftFunc(line[first:], func(r rune) bool {
		return unicode.IsLetter(r) || unicode.IsDigit(r) || r == '_' || r == utf8.RuneError
	}))
}
