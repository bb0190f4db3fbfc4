package lexer

import (
	"fmt"
	"strconv"
	"strings"

	"parl/diag"
)

// explain says why the automaton could not accept the text at span, going by the
// state in which it stopped. The error's span may be longer: all of it is skipped.
func explain(source *diag.Source, state State, span diag.Span) *diag.Diagnostic {
	switch state {
	case inBlockComment, blockStar:
		span.End = span.Start + 2
		return diag.Errorf(source, span, "this comment is never closed").
			Helpf("a comment like this ends with `*/`")
	case oneUnderscore, badName:
		return explainName(source, span)
	case afterPoint, badNumber:
		return explainNumber(source, span)
	case hash0, hash1, hash2, hash3, hash4, hash5, badColour:
		return explainColour(source, span)
	}
	return explainCharacter(source, span.Start)
}

// guess offers other text for the whole span of an error.
func guess(err *diag.Diagnostic, reason, text string) *diag.Diagnostic {
	return err.Guess(reason+": `"+diag.Shorten(text)+"`", diag.Replace(err.Span, text))
}

func explainName(source *diag.Source, span diag.Span) *diag.Diagnostic {
	text := source.Quote(span)
	err := diag.Errorf(source, span, "a name must start with a letter, and `%s` does not", text)
	if _, found := reserved["_"+text]; found {
		return guess(err, "a builtin starts with two underscores", "_"+text)
	}
	return err
}

func explainNumber(source *diag.Source, span diag.Span) *diag.Diagnostic {
	const (
		bothSides = "a float has digits on both sides of its point"
		noSuffix  = "a float has a point, and no suffix"
		decimal   = "write the number out in decimal digits"
	)
	text := source.Slice(span)
	suffix := strings.TrimLeft(text, "0123456789.")
	number := strings.TrimSuffix(text, suffix)
	whole, wholeErr := strconv.ParseInt(text, 0, 64) // reads 0x1f, 0b101 and 1_000
	value, floatErr := strconv.ParseFloat(text, 64)  // reads 1e6

	err := diag.Errorf(source, span, "`%s` is not a number", diag.Shorten(text))
	switch {
	case strings.Count(text, ".") > 1:
		return err.Helpf("a float has one point")
	case floatErr == nil && suffix != "" && wholeErr != nil:
		digits := strconv.FormatFloat(value, 'f', -1, 64)
		return guess(guess(err.Helpf(decimal), decimal, digits+".0"), decimal, digits)
	case text[0] == '.':
		return guess(err.Helpf(bothSides), bothSides, "0"+number)
	case strings.HasSuffix(number, "."):
		return guess(err.Helpf(bothSides), bothSides, number+"0")
	case wholeErr == nil:
		if strings.HasPrefix(text, "0x") && len(text) == len("0xrrggbb") {
			guess(err, "a colour starts with `#`", "#"+text[2:])
		}
		return guess(err.Helpf(decimal), decimal, strconv.FormatInt(whole, 10))
	case suffix == "f" && strings.Contains(number, "."):
		return guess(err.Helpf(noSuffix), noSuffix, number)
	case suffix == "f":
		return guess(err.Helpf(noSuffix), noSuffix, number+".0")
	}
	return guess(err.Helpf("a name cannot start with a digit"), "to multiply", number+" * "+suffix)
}

func explainColour(source *diag.Source, span diag.Span) *diag.Diagnostic {
	const sixDigits = "a colour has six hex digits"
	digits := source.Quote(span)[1:]
	isHex := strings.Trim(digits, classMembers[digit]+classMembers[hexLetter]) == ""
	standsAlone := digits == "" && followsStatement(source, span)
	if standsAlone || (digits == "" || !isHex) && source.StartsLine(span.Start) {
		hash := diag.Span{Start: span.Start, End: span.Start + 1}
		line := span.To(source.LineAt(span.Start))
		return diag.Errorf(source, line, "`#` starts a colour, not a comment").
			Helpf("a comment starts with `//`").WithEdits(diag.Replace(hash, "//"))
	}
	err := diag.Errorf(source, span, "`#%s` is not a colour", digits)
	if !isHex {
		return err.Helpf("%s (0-9 and a-f), as in `#ff8000`", sixDigits)
	}
	if len(digits) == 3 {
		doubled := fmt.Sprintf("#%[1]c%[1]c%[2]c%[2]c%[3]c%[3]c", digits[0], digits[1], digits[2])
		guess(err, sixDigits, doubled)
	}
	return err.Helpf("%s, as in `#ff8000`, and this has %d", sixDigits, span.End-span.Start-1)
}

func followsStatement(source *diag.Source, span diag.Span) bool {
	before := strings.TrimRight(source.Text[:span.Start], " \t")
	return before != "" && strings.ContainsAny(before[len(before)-1:], ";{}")
}
