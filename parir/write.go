package parir

import (
	"fmt"
	"io"
	"slices"

	"parl/diag"
)

const (
	markColumn = "                  " // marks line up after this much
	// A source line is shown again whenever the code comes back to it, unless it
	// is so long that the listing would grow faster than the source.
	longestRepeatedLine = 160
	writeChunk          = 1 << 13 // instructions
)

// WriteOptions says how a listing is written.
type WriteOptions struct {
	Bare bool // leave out all comments, and with them the marks
}

// Write writes the listing as text, with its marks as comments.
func (l *Listing) Write(w io.Writer, options WriteOptions) error {
	speller := l.NewSpeller(options)
	text := speller.AppendHeader(nil)
	for piece := range slices.Chunk(l.Code, writeChunk) {
		if _, err := w.Write(text); err != nil {
			return err
		}
		text = speller.Append(text[:0], piece)
	}
	_, err := w.Write(text)
	return err
}

// Speller turns a listing into text, a piece at a time.
type Speller struct {
	listing *Listing
	bare    bool
	marked  bool
	line    int32  // the source line of the last instruction
	shown   []bool // whether each source line has been written
}

// NewSpeller returns a speller for code that has the listing's source and size.
func (l *Listing) NewSpeller(options WriteOptions) *Speller {
	s := &Speller{listing: l, bare: options.Bare, marked: l.Source != nil && !options.Bare}
	if s.marked {
		s.shown = make([]bool, l.Source.LineCount()+1)
	}
	return s
}

// AppendHeader adds the comments with which a listing starts.
func (s *Speller) AppendHeader(text []byte) []byte {
	if s.marked {
		text = fmt.Appendf(text, "%s %s %d %q\n", markPrefix, marksHeader, MarksVersion, s.listing.Source.Name)
	}
	if s.listing.Size != (Size{}) && !s.bare {
		text = fmt.Appendf(text, "// size: %v\n", s.listing.Size)
	}
	return text
}

// Append adds the next instructions.
func (s *Speller) Append(text []byte, code []Instruction) []byte {
	for i := range code {
		in := &code[i]
		if s.marked && in.Place.Line != s.line {
			s.line = in.Place.Line
			text = s.appendSourceLine(text)
		}
		start := len(text)
		text = in.appendTo(text)
		if s.marked && in.hasMark() {
			text = append(text, markColumn[min(len(text)-start, len(markColumn)-1):]...)
			text = in.appendMark(append(text, markPrefix+" "...))
		}
		text = append(text, '\n')
	}
	return text
}

func (s *Speller) appendSourceLine(text []byte) []byte {
	text = append(text, "\n"+markPrefix+" "...)
	if s.line == 0 || int(s.line) >= len(s.shown) {
		return append(text, noSource+"\n"...)
	}
	text = append(appendInt(text, int64(s.line)), " |"...)
	source := s.listing.Source.Line(s.line)
	if source != "" && (!s.shown[s.line] || len(source) <= longestRepeatedLine) {
		text = append(append(text, ' '), diag.Printable(source)...)
	}
	s.shown[s.line] = true
	return append(text, '\n')
}
