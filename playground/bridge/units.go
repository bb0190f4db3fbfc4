package bridge

import (
	"sort"
	"unicode/utf16"
	"unicode/utf8"

	"parl/diag"
)

// Range is a piece of text, in UTF-16 units.
type Range struct {
	From int `json:"from"`
	To   int `json:"to"`
}

// units translates between a text's byte offsets and its UTF-16 offsets.
// The two move apart only at characters beyond ASCII, so it notes both after each of those.
type units struct {
	size  int
	marks []offsets
}

type offsets struct{ bytes, units int }

func unitsOf(text string) units {
	marks, saved := []offsets{{}}, 0
	for at, r := range text {
		if size := utf8.RuneLen(r); size > 1 {
			saved += size - utf16.RuneLen(r)
			marks = append(marks, offsets{at + size, at + size - saved})
		}
	}
	return units{len(text), marks}
}

func (u units) offset(pos diag.Pos) int {
	mark := u.marks[sort.Search(len(u.marks), func(i int) bool { return u.marks[i].bytes > int(pos) })-1]
	return mark.units + int(pos) - mark.bytes
}

func (u units) pos(offset int) diag.Pos {
	offset = max(offset, 0)
	mark := u.marks[sort.Search(len(u.marks), func(i int) bool { return u.marks[i].units > offset })-1]
	return diag.Pos(min(mark.bytes+offset-mark.units, u.size))
}

func (u units) rangeOf(span diag.Span) Range { return Range{u.offset(span.Start), u.offset(span.End)} }
