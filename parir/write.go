package parir

import (
	"fmt"
	"io"

	"parl/diag"
)

const (
	markColumn = "                  " // marks line up after this much
	// A source line is shown again whenever the code comes back to it, unless it
	// is so long that the listing would grow faster than the source.
	longestRepeatedLine = 160
	writeChunk          = 1 << 16
)

// WriteOptions says how a listing is written.
type WriteOptions struct {
	Bare bool // leave out all comments, and with them the marks
}

// Write writes the listing as text, with its marks as comments.
func (l *Listing) Write(w io.Writer, options WriteOptions) error {
	marked := l.Source != nil && !options.Bare
	text := make([]byte, 0, 2*writeChunk)
	var line int32
	var shown []bool
	if marked {
		text = fmt.Appendf(text, "%s %s %d %q\n", markPrefix, marksHeader, MarksVersion, l.Source.Name)
		shown = make([]bool, l.Source.LineCount()+1)
	}
	if l.Size != (Size{}) && !options.Bare {
		text = fmt.Appendf(text, "// size: %v\n", l.Size)
	}
	for i := range l.Code {
		in := &l.Code[i]
		if marked && in.Place.Line != line {
			line = in.Place.Line
			text = l.appendSourceLine(text, line, shown)
		}
		start := len(text)
		text = in.appendTo(text)
		if marked && in.hasMark() {
			text = append(text, markColumn[min(len(text)-start, len(markColumn)-1):]...)
			text = in.appendMark(append(text, markPrefix+" "...))
		}
		if text = append(text, '\n'); len(text) >= writeChunk {
			if _, err := w.Write(text); err != nil {
				return err
			}
			text = text[:0]
		}
	}
	_, err := w.Write(text)
	return err
}

func (l *Listing) appendSourceLine(text []byte, line int32, shown []bool) []byte {
	text = append(text, "\n"+markPrefix+" "...)
	if line == 0 || int(line) >= len(shown) {
		return append(text, noSource+"\n"...)
	}
	text = append(appendInt(text, int64(line)), " |"...)
	if source := l.Source.Line(line); source != "" && (!shown[line] || len(source) <= longestRepeatedLine) {
		text = append(append(text, ' '), diag.Printable(source)...)
	}
	shown[line] = true
	return append(text, '\n')
}
