package diag

import (
	"cmp"
	"slices"
	"strings"
)

// Edit replaces a span of a source with text. An empty span inserts, and empty text deletes.
type Edit struct {
	Span Span
	Text string
}

// Fix is help that a program can apply, such as an editor's quick fix.
type Fix struct {
	Title string
	Edits []Edit // in the diagnostic's source; they do not overlap
}

// Replace makes the edit that writes text in place of a span.
func Replace(span Span, text string) Edit { return Edit{span, text} }

// Insert makes the edit that writes text at a position.
func Insert(at Pos, text string) Edit { return Edit{Span{at, at}, text} }

// Delete makes the edit that removes a span.
func Delete(span Span) Edit { return Edit{Span: span} }

// WithEdits gives the edits that carry out the help line, which must be set already.
func (d *Diagnostic) WithEdits(edits ...Edit) *Diagnostic {
	d.Fixes = append(d.Fixes, Fix{Title: d.Help, Edits: edits})
	return d
}

// Apply returns text as it is after the fix.
func (f Fix) Apply(text string) string {
	inOrder := slices.SortedStableFunc(slices.Values(f.Edits), func(a, b Edit) int {
		return cmp.Compare(a.Span.Start, b.Span.Start)
	})
	var fixed strings.Builder
	var copied Pos
	for _, edit := range inOrder {
		fixed.WriteString(text[copied:edit.Span.Start] + edit.Text)
		copied = edit.Span.End
	}
	return fixed.String() + text[copied:]
}
