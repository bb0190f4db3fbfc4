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

// Wrap makes the edits that write text on each side of a span.
func Wrap(span Span, before, after string) []Edit {
	return []Edit{Insert(span.Start, before), Insert(span.End, after)}
}

// ReplaceWord is Replace with a space on any side where the text would run into a word.
func (s *Source) ReplaceWord(span Span, word string) Edit {
	if runTogether(s.Text[:span.Start], word) {
		word = " " + word
	}
	if runTogether(word, s.Text[span.End:]) {
		word += " "
	}
	return Replace(span, word)
}

func runTogether(left, right string) bool {
	return left != "" && right != "" && IsWordCharacter(rune(left[len(left)-1])) && IsWordCharacter(rune(right[0]))
}

// Guess adds a fix that may not suit the rest of the program. The compiler tries the guesses
// in order, and the first that removes the error and adds none becomes the help line.
func (d *Diagnostic) Guess(help string, edits ...Edit) *Diagnostic {
	d.Guesses = append(d.Guesses, Fix{Title: help, Edits: edits})
	return d
}

// WithEdits gives the edits that carry out the help line, which must be set already.
func (d *Diagnostic) WithEdits(edits ...Edit) *Diagnostic {
	return d.Offer(d.Help, edits...)
}

// Offer adds a fix with a title of its own.
func (d *Diagnostic) Offer(title string, edits ...Edit) *Diagnostic {
	d.Fixes = append(d.Fixes, Fix{Title: title, Edits: edits})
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

// Extent returns the span from the first edit to the last, in the text after the fix.
func (f Fix) Extent() Span {
	extent := f.Edits[0].Span
	var growth Pos
	for _, edit := range f.Edits {
		extent = Span{min(extent.Start, edit.Span.Start), max(extent.End, edit.Span.End)}
		growth += Pos(len(edit.Text)) - (edit.Span.End - edit.Span.Start)
	}
	extent.End += growth
	return extent
}
