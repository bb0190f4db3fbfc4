// Package diag holds what every stage needs in order to talk about a program:
// its text, positions in that text, diagnostics, and the way they are shown.
//
// A position is a byte offset, which is small enough to keep on every token
// and node. It becomes a line and a column only when someone has to read it.
package diag

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Pos is a byte offset into the text of a Source.
type Pos int32

// Span is the text from Start up to, but not including, End.
type Span struct{ Start, End Pos }

// To returns the span from the start of s to the end of last.
func (s Span) To(last Span) Span { return Span{s.Start, last.End} }

// Holds reports whether inner lies within s.
func (s Span) Holds(inner Span) bool { return s.Start <= inner.Start && inner.End <= s.End }

// Overlaps reports whether two spans have any text in common.
func (s Span) Overlaps(other Span) bool { return s.Start < other.End && other.Start < s.End }

// Place is a position as people count it: from 1, and in characters.
type Place struct {
	Line   int32 `json:"line"`
	Column int32 `json:"column"`
}

// Source is the text of one file.
type Source struct {
	Name string
	Text string
	// LinesOnly leaves columns out of messages, as suits a listing.
	LinesOnly bool

	lineStarts []Pos
	// trailingBytes lists the bytes that continue a character, so that finding
	// a column never has to walk along a line, however long it is.
	trailingBytes []Pos
}

// Decode turns the bytes of a file into text. A byte order mark selects UTF-16.
// Other bytes pass unchanged, because a comment may hold anything.
func Decode(raw string) (string, error) {
	text, _, err := transform.String(unicode.BOMOverride(transform.Nop), raw)
	return text, err
}

// EncodeLike is the inverse of Decode: it gives text the encoding and the byte
// order mark of the file whose bytes were raw.
func EncodeLike(raw, text []byte) ([]byte, error) {
	for mark, encoding := range map[string]encoding.Encoding{
		"\xff\xfe": unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		"\xfe\xff": unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	} {
		if bytes.HasPrefix(raw, []byte(mark)) {
			return encoding.NewEncoder().Bytes(text)
		}
	}
	if mark := []byte("\ufeff"); bytes.HasPrefix(raw, mark) {
		return append(mark, text...), nil
	}
	return text, nil
}

// NewSource indexes text, whose lines may end in LF, CRLF or CR.
func NewSource(name, text string) *Source {
	s := &Source{Name: name, Text: text}
	s.lineStarts = make([]Pos, 1, strings.Count(text, "\n")+1)
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c > '\r' && c < utf8.RuneSelf:
		case c == '\n', c == '\r' && !strings.HasPrefix(text[i+1:], "\n"):
			s.lineStarts = append(s.lineStarts, Pos(i+1))
		case c >= utf8.RuneSelf:
			for _, size := utf8.DecodeRuneInString(text[i:]); size > 1; size-- {
				i++
				s.trailingBytes = append(s.trailingBytes, Pos(i))
			}
		}
	}
	return s
}

// Whole returns the span of all the text.
func (s *Source) Whole() Span { return Span{End: Pos(len(s.Text))} }

// Slice returns the text of a span.
func (s *Source) Slice(span Span) string { return s.Text[span.Start:span.End] }

// LineCount returns the number of lines. The last one may be empty.
func (s *Source) LineCount() int32 { return int32(len(s.lineStarts)) }

// LineSpan returns the span of a line without its line end.
// A line that does not exist is empty.
func (s *Source) LineSpan(line int32) Span {
	if line < 1 || line > s.LineCount() {
		return Span{}
	}
	start, end := s.lineStarts[line-1], Pos(len(s.Text))
	if line < s.LineCount() {
		end = s.lineStarts[line]
	}
	for end > start && (s.Text[end-1] == '\n' || s.Text[end-1] == '\r') {
		end--
	}
	return Span{start, end}
}

// Line returns the text of a line without its line end.
func (s *Source) Line(line int32) string { return s.Slice(s.LineSpan(line)) }

// Place returns the line and column of a position.
func (s *Source) Place(pos Pos) Place { return s.placeOnLine(pos, s.lineOf(pos)) }

func (s *Source) lineOf(pos Pos) int32 {
	line, _ := slices.BinarySearch(s.lineStarts, pos+1)
	return int32(line)
}

// PlaceNear is Place for a caller that walks through the text, and was last on the given line.
func (s *Source) PlaceNear(pos Pos, line int32) Place {
	return s.placeOnLine(pos, s.LineNear(pos, line))
}

// LineNear returns the line of a position. It is quickest if that is the given line, or one soon after.
func (s *Source) LineNear(pos Pos, line int32) int32 {
	const soon = 32
	if line >= 1 && line <= s.LineCount() && s.lineStarts[line-1] <= pos {
		for last := min(line+soon, s.LineCount()); line < last; line++ {
			if pos < s.lineStarts[line] {
				return line
			}
		}
	}
	return s.lineOf(pos)
}

func (s *Source) placeOnLine(pos Pos, line int32) Place {
	start := s.lineStarts[line-1]
	column := int(pos-start) + 1
	if len(s.trailingBytes) > 0 {
		first, _ := slices.BinarySearch(s.trailingBytes, start)
		last, _ := slices.BinarySearch(s.trailingBytes, pos)
		column -= last - first
	}
	return Place{line, int32(column)}
}

// Pos is the inverse of Place. A column past the end of its line gives that end.
func (s *Source) Pos(place Place) Pos {
	line := s.LineSpan(place.Line)
	column := int32(1)
	for offset := range s.Slice(line) {
		if column >= place.Column {
			return line.Start + Pos(offset)
		}
		column++
	}
	return line.End
}
