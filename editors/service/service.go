// Package service answers an editor's questions about a PArL program or a listing.
//
// It has no parser or checker of its own: it asks the compiler's stages, the reader of
// listings and package flow. It knows no protocol either, and speaks in byte offsets.
// Package lsp serves it to editors, and the playground calls it directly.
package service

import (
	"cmp"

	"parl/diag"
	"parl/internal/load"
	"parl/parir"
)

// Document is one version of a text, which may be half typed. A position is where a cursor
// stands, between two characters. Where there is no answer, the result is nil.
type Document interface {
	// Messages returns the errors and warnings, with their fixes.
	Messages() diag.List
	Hover(diag.Pos) *Hover
	// Definition returns a name's declaration, or the place where a jump lands.
	Definition(diag.Pos) *diag.Span
	// References returns all mentions of a name, its declaration included, in order.
	References(diag.Pos) []diag.Span
	// Completions returns what could be typed in place of the word before the cursor.
	Completions(diag.Pos) (word diag.Span, completions []Completion)
	SignatureHelp(diag.Pos) *SignatureHelp
	// Rename returns an error that says why, if the new name would change the program.
	Rename(at diag.Pos, name string) ([]diag.Edit, error)
	Format() ([]diag.Edit, error)
	Colours() []Colour
	// Hints returns the notes to show at the ends of the lines in a span.
	Hints(diag.Span) []Hint
	Outline() []Entry
}

// Open analyses a text. Its name tells a listing from source.
func Open(text *diag.Source, options load.Options) Document {
	if load.IsListing(text) {
		return openListing(text, cmp.Or(options.Format, parir.PArIR))
	}
	return openProgram(text, options.Compile)
}

// Hover describes the word at a span.
type Hover struct {
	Span     diag.Span
	Language string // of Code: parl or parir
	Code     string // how it is declared or used
	Text     string // a sentence or two, with `backticks` around code
}

// Kind says what sort of thing a word is, for an editor to choose its icon.
type Kind string

// The kinds.
const (
	Variable    Kind = "variable"
	Function    Kind = "function"
	Keyword     Kind = "keyword"
	Type        Kind = "type"
	Builtin     Kind = "builtin"
	Instruction Kind = "instruction"
	Label       Kind = "label"
)

// Completion is a word that could be typed.
type Completion struct {
	Word        string
	Kind        Kind
	Detail      string // its type or its arguments
	Description string
}

// SignatureHelp describes the call that is being typed.
type SignatureHelp struct {
	Signatures []Signature
	Active     int // the signature that fits best
	Argument   int // the one that the cursor is in, from 0
}

// Signature is one way to call a function or a builtin.
type Signature struct {
	Text        string
	Params      []diag.Span // within Text, which is ASCII
	Description string
}

// Colour is a colour literal.
type Colour struct {
	Span diag.Span
	RGB  uint32
}

// Hint is a note that an editor shows within the text.
type Hint struct {
	At   diag.Pos
	Text string
}

// Entry is a line of an outline.
type Entry struct {
	Name     string
	Kind     Kind
	Detail   string
	Span     diag.Span // of the whole declaration
	NameSpan diag.Span
	Children []Entry
}

// touches reports whether a cursor is in a span, or at either end of it.
func touches(span diag.Span, pos diag.Pos) bool { return span.Start <= pos && pos <= span.End }
