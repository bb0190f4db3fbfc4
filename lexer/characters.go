package lexer

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"parl/diag"
)

// lookalikes are the characters that come with text copied from a PDF or a word processor.
var lookalikes = map[rune]struct{ name, typed string }{
	'−':      {"minus sign", "-"},
	'–':      {"en dash", "-"},
	'—':      {"em dash", "-"},
	'‐':      {"hyphen", "-"},
	'‑':      {"non-breaking hyphen", "-"},
	'∗':      {"asterisk operator", "*"},
	'×':      {"multiplication sign", "*"},
	'÷':      {"division sign", "/"},
	'⁄':      {"fraction slash", "/"},
	'≤':      {"less-than or equal to", "<="},
	'≥':      {"greater-than or equal to", ">="},
	'≠':      {"not equal to", "!="},
	'→':      {"rightwards arrow", "->"},
	'\u037e': {"Greek question mark", ";"},
	'ﬀ':      {"ligature", "ff"},
	'ﬁ':      {"ligature", "fi"},
	'ﬂ':      {"ligature", "fl"},
	'ﬃ':      {"ligature", "ffi"},
	'ﬄ':      {"ligature", "ffl"},
}

const noBits = "there are no operators on bits: divide, and take remainders"

// foreignOperators says what PArL has in place of other languages' punctuation.
// The word is right if the operands are bools.
var foreignOperators = map[rune]struct{ help, word string }{
	'&': {noBits, "and"},
	'|': {noBits, "or"},
	'~': {noBits, "not"},
	'^': {help: "there is no power operator: multiply, or use a loop"},
	'?': {help: "there is no conditional operator: use `if` and `else`"},
	'.': {help: "values have no fields or methods; the length of an array is in its type"},
}

const (
	quotes      = "\"'`" + curlyQuotes
	curlyQuotes = "“”‘’"
)

// explainCharacter words the error for a character with which no token starts.
func explainCharacter(source *diag.Source, start diag.Pos) *diag.Diagnostic {
	rest := source.Text[start:source.LineAt(start).End]
	r, size := utf8.DecodeRuneInString(rest)
	first := func(length int) diag.Span { return span(int(start), int(start)+length) }
	errorf := func(length int, format string, args ...any) *diag.Diagnostic {
		return diag.Errorf(source, first(length), format, args...)
	}
	if lookalike, found := lookalikes[r]; found {
		return errorf(size, "unexpected character `%c` (%U, %s)", r, r, lookalike.name).
			Helpf("type `%s` in its place; text copied from a PDF often has these", lookalike.typed).
			WithEdits(diag.Replace(first(size), lookalike.typed))
	}
	if operator, found := foreignOperators[r]; found {
		err := errorf(size, "unexpected character `%c`", r).Helpf("%s", operator.help)
		if operator.word != "" {
			err.Guess("write `"+operator.word+"`", source.ReplaceWord(err.Span, operator.word))
		}
		return err
	}
	switch {
	case strings.ContainsRune(curlyQuotes, r):
		return errorf(quotedLength(rest, size), "unexpected character `%c` (%U, curly quote)", r, r).
			Helpf("PArL has no strings: its values are numbers, bools and colours")
	case strings.ContainsRune(quotes, r):
		return errorf(quotedLength(rest, size), "PArL has no strings or characters").
			Helpf("its values are numbers, bools and colours, which have no quotes")
	case '！' <= r && r <= '～':
		typed := string(r - '！' + '!')
		return errorf(size, "unexpected character `%c` (%U, full width)", r, r).
			Guess("type `"+typed+"` in its place", diag.Replace(first(size), typed))
	case r == utf8.RuneError && size == 1:
		return errorf(wordLength(rest, size), "unexpected byte 0x%02X, which is not UTF-8", rest[0]).
			Helpf("outside comments, a program has only ASCII characters")
	case unicode.IsLetter(r):
		return errorf(wordLength(rest, size), "unexpected character %s", describe(r)).
			Helpf("a name has only the letters a-z and A-Z, digits and `_`")
	case !unicode.IsPrint(r):
		return errorf(size, "unexpected invisible character %U", r).
			Guess("delete it", diag.Delete(first(size))).
			Guess("type a space in its place", diag.Replace(first(size), " "))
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
