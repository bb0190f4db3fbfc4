package diag

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// MaxErrors is the number of errors that one run shows.
const MaxErrors = 20

// Severity is the word that follows the position in a message.
type Severity string

// The severities.
const (
	Error        Severity = "error"
	Warning      Severity = "warning"
	RuntimeError Severity = "runtime error"
)

// Diagnostic is one message about one place.
type Diagnostic struct {
	Severity Severity
	Source   *Source
	Span     Span
	Message  string
	Notes    []Note
	Help     string // what to do, where the cause can be guessed
	Fixes    []Fix  // the help as edits; of several, each is enough by itself
	Guesses  []Fix  // fixes that are not shown until a trial has found one of them right
}

// Note adds to a diagnostic. If it has a Source, it points at a second place.
type Note struct {
	Message string
	Source  *Source
	Span    Span
}

// Errorf makes an error about a span of source.
func Errorf(source *Source, span Span, format string, args ...any) *Diagnostic {
	return &Diagnostic{Severity: Error, Source: source, Span: span, Message: fmt.Sprintf(format, args...)}
}

// Notef adds a note that points nowhere.
func (d *Diagnostic) Notef(format string, args ...any) *Diagnostic {
	d.Notes = append(d.Notes, Note{Message: fmt.Sprintf(format, args...)})
	return d
}

// NoteAtf adds a note that points at another span of the same source.
func (d *Diagnostic) NoteAtf(span Span, format string, args ...any) *Diagnostic {
	d.Notes = append(d.Notes, Note{fmt.Sprintf(format, args...), d.Source, span})
	return d
}

// Helpf sets the suggested fix.
func (d *Diagnostic) Helpf(format string, args ...any) *Diagnostic {
	d.Help = fmt.Sprintf(format, args...)
	return d
}

// Error returns the whole message, without colour.
func (d *Diagnostic) Error() string { return strings.TrimSuffix(d.Render(Plain), "\n") }

// List holds the diagnostics of one run.
type List []*Diagnostic

// Add appends a diagnostic and returns it, ready for notes.
func (l *List) Add(d *Diagnostic) *Diagnostic {
	*l = append(*l, d)
	return d
}

// Full reports whether the list already holds more than will be shown.
// A stage that goes through the text in order can stop there.
func (l List) Full() bool { return len(l) > MaxErrors }

// Err returns the list as an error, in order of position, or nil if it is empty.
func (l List) Err() error {
	if len(l) == 0 {
		return nil
	}
	l.Sort()
	return l
}

// Sort puts the list in order of position.
func (l List) Sort() {
	slices.SortStableFunc(l, func(a, b *Diagnostic) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
}

// Error returns the messages, without colour.
func (l List) Error() string { return strings.TrimSuffix(l.Render(Plain), "\n") }

func (l List) shown() List { return l[:min(len(l), MaxErrors)] }

// TooLarge rejects a file of more than limit bytes.
func TooLarge(name string, limit int64) *Diagnostic {
	return Errorf(NewSource(name, ""), Span{}, "the file is larger than the limit of %d MiB", limit>>20)
}
