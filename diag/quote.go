package diag

import (
	"strconv"
	"strings"
	"unicode"
)

// A quotation longer than this many bytes loses its middle.
const longestQuote = 60

// Quote returns the text of a span as it should stand within a message: on one
// line, and short.
func (s *Source) Quote(span Span) string { return Shorten(s.Slice(span)) }

// Shorten is Quote for text that is already in hand, such as a name.
func Shorten(text string) string {
	if len(text) > longestQuote {
		text = strings.ToValidUTF8(text[:longestQuote/2]+"…"+text[len(text)-longestQuote/2:], "")
	}
	return strings.Join(strings.Fields(text), " ")
}

// LineAt returns the span of the line that holds pos, without its line end.
func (s *Source) LineAt(pos Pos) Span { return s.LineSpan(s.Place(pos).Line) }

// IsSpace reports whether a character separates words: any Unicode space, or a stray byte order mark.
func IsSpace(r rune) bool {
	return r == ' ' || (r < ' ' || r > '~') && (unicode.IsSpace(r) || r == '\ufeff')
}

// IsWordCharacter reports whether a character can be part of a name or a number.
func IsWordCharacter(r rune) bool {
	return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' || r == '_'
}

// StartsLine reports whether only spaces stand before pos on its line.
func (s *Source) StartsLine(pos Pos) bool {
	before := strings.TrimRightFunc(s.Text[:pos], func(r rune) bool {
		return r != '\n' && r != '\r' && IsSpace(r)
	})
	return before == "" || before[len(before)-1] == '\n' || before[len(before)-1] == '\r'
}

// Count writes a number with its noun: "1 argument", "2 arguments".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Thousands(int64(n)) + " " + noun
}

// Thousands writes a number that is not negative with commas: "1,048,576".
func Thousands(n int64) string {
	digits := strconv.FormatInt(n, 10)
	for at := len(digits) - 3; at > 0; at -= 3 {
		digits = digits[:at] + "," + digits[at:]
	}
	return digits
}
