package bridge

import (
	"parl/diag"
	"parl/editors/service"
)

// document is a work as the language service has analysed it.
type document struct {
	service.Document
	units
	work  Work
	input input
}

// open keeps the last document, because the editor asks many things of one text.
func (b *Bridge) open(work Work) (*document, error) {
	work.Listing = ""
	if b.document == nil || b.document.work != work {
		in, err := work.input()
		if err != nil {
			return nil, err
		}
		b.document = &document{service.Open(in.Source, in.loadOptions()), unitsOf(in.Text), work, in}
	}
	return b.document, nil
}

// Cursor is a place in a work's text.
type Cursor struct {
	Work Work   `json:"work"`
	At   int    `json:"at"`
	Name string `json:"name"` // the new one, in a request to rename
}

// atCursor makes a method of the bridge from one of a document.
func atCursor[Result any](b *Bridge, method func(*document, Cursor) (Result, error)) func(Cursor) (Result, error) {
	return func(cursor Cursor) (result Result, err error) {
		d, err := b.open(cursor.Work)
		if err != nil {
			return result, err
		}
		return method(d, cursor)
	}
}

// Hover describes a word.
type Hover struct {
	Range
	Code string `json:"code"`
	Text string `json:"text"`
}

func (d *document) hover(cursor Cursor) (*Hover, error) {
	if hover := d.Hover(d.pos(cursor.At)); hover != nil {
		return &Hover{d.rangeOf(hover.Span), hover.Code, hover.Text}, nil
	}
	return nil, nil
}

// Completions holds what could be typed in place of a word.
type Completions struct {
	From    int          `json:"from"`
	Options []Completion `json:"options"`
}

// Completion is a service.Completion under the names that the editor uses.
type Completion struct {
	Word        string       `json:"label"`
	Kind        service.Kind `json:"type"`
	Detail      string       `json:"detail"`
	Description string       `json:"description"`
}

func (d *document) completions(cursor Cursor) (Completions, error) {
	word, found := d.Completions(d.pos(cursor.At))
	options := each(found, func(c service.Completion) Completion { return Completion(c) })
	return Completions{d.offset(word.Start), options}, nil
}

// Signature is that of the call which is being typed, in three parts. The middle one is the argument at the cursor.
type Signature [3]string

func (d *document) signature(cursor Cursor) (*Signature, error) {
	help := d.SignatureHelp(d.pos(cursor.At))
	if help == nil {
		return nil, nil
	}
	best := help.Signatures[help.Active]
	if help.Argument >= len(best.Params) {
		return &Signature{best.Text}, nil
	}
	param := best.Params[help.Argument]
	return &Signature{best.Text[:param.Start], best.Text[param.Start:param.End], best.Text[param.End:]}, nil
}

func (d *document) definition(cursor Cursor) (*Range, error) {
	if span := d.Definition(d.pos(cursor.At)); span != nil {
		return new(d.rangeOf(*span)), nil
	}
	return nil, nil
}

func (d *document) references(cursor Cursor) ([]Range, error) {
	return each(d.References(d.pos(cursor.At)), d.rangeOf), nil
}

// Edit replaces a piece of text.
type Edit struct {
	Range
	Insert string `json:"insert"`
}

func (d *document) editOf(edit diag.Edit) Edit { return Edit{d.rangeOf(edit.Span), edit.Text} }

func (d *document) rename(cursor Cursor) ([]Edit, error) {
	edits, err := d.Rename(d.pos(cursor.At), cursor.Name)
	return each(edits, d.editOf), err
}

func (d *document) format(Cursor) ([]Edit, error) {
	edits, err := d.Format()
	return each(respace(d.input.Text, diag.Fix{Edits: edits}.Apply(d.input.Text)), d.editOf), err
}

// each converts a list. The result is never nil, which the page would get as null.
func each[From, To any](list []From, convert func(From) To) []To {
	converted := make([]To, len(list))
	for i, item := range list {
		converted[i] = convert(item)
	}
	return converted
}
