package diag

import "strings"

// Transcript is a source that grows a line at a time, as a REPL's does. Spans in
// it stay valid, so a message can cite a line that was typed long ago.
type Transcript struct {
	*Source
	text strings.Builder
}

// NewTranscript returns an empty transcript.
func NewTranscript(name string) *Transcript { return &Transcript{Source: NewSource(name, "")} }

// Add appends a line, in time that depends on that line alone. It returns its span, without the line end.
func (t *Transcript) Add(line string) Span {
	start, added := Pos(len(t.Text)), NewSource(t.Name, line+"\n")
	for _, pos := range added.lineStarts[1:] {
		t.lineStarts = append(t.lineStarts, start+pos)
	}
	for _, pos := range added.trailingBytes {
		t.trailingBytes = append(t.trailingBytes, start+pos)
	}
	t.text.WriteString(added.Text)
	t.Text = t.text.String()
	return Span{start, start + Pos(len(line))}
}
