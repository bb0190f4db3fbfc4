package service

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"parl/compiler"
	"parl/diag"
	"parl/parir"
	"parl/vm/flow"
)

// listing is the Document for PArIR.
type listing struct {
	*parir.Listing
	messages diag.List
	labels   map[string]int // the address of each label's first definition
	analysis *flow.Analysis // nil if the listing does not load
}

func openListing(text *diag.Source, format *parir.Format) *listing {
	l := &listing{Listing: &parir.Listing{Text: text}, labels: map[string]int{}}
	if len(text.Text) > compiler.MaxSourceSize {
		l.messages.Add(diag.TooLarge(text.Name, compiler.MaxSourceSize)).
			Notef("that is the editor's limit; `parlvm check` takes larger listings")
		return l
	}
	var program *parir.Program
	var err error
	if l.Listing, err = format.Read(text); err == nil {
		program, err = parir.Assemble(l.Listing)
	}
	if l.messages, _ = errors.AsType[diag.List](err); err == nil {
		l.messages, l.analysis = flow.Check(program).All(), flow.Survey(program)
	}
	l.messages = slices.Concat(l.messages, l.Warnings)
	for address, in := range slices.Backward(l.Code) {
		if in.Op == parir.Label {
			l.labels[in.Symbol.Label] = address
		}
	}
	return l
}

func (l *listing) Messages() diag.List { return l.messages }

func (l *listing) SignatureHelp(diag.Pos) *SignatureHelp { return nil }

// span returns the text of the instruction at an address.
func (l *listing) span(address int) diag.Span { return parir.CodeSpan(l.Text, l.Lines[address]) }

// addressAt finds the instruction that a cursor touches.
func (l *listing) addressAt(pos diag.Pos) (address int, found bool) {
	address, found = slices.BinarySearch(l.Lines, l.Text.Place(pos).Line)
	return address, found && touches(l.span(address), pos)
}

func (l *listing) Hover(pos diag.Pos) *Hover {
	address, found := l.addressAt(pos)
	if !found {
		return nil
	}
	span, in := l.span(address), l.Code[address]
	code := l.Text.Quote(span)
	if in.Op == parir.Nop && !strings.EqualFold(code, parir.Nop.String()) {
		return nil // the line has an error
	}
	effect := in.Op.Info().Effect
	text := fmt.Sprintf("%s%s. It has address %d.", strings.ToUpper(effect[:1]), effect[1:], address)
	if l.analysis != nil {
		if shape, reached := l.analysis.ShapeAt(address); reached {
			text += "\n\n" + describe(shape)
		}
	}
	return &Hover{span, "parir", code, text}
}

func describe(shape flow.Shape) string {
	var frames []string
	for level, slots := range shape.Frames {
		if slots == flow.None {
			frames = append(frames, fmt.Sprintf("level %d has the arguments", level))
		} else {
			frames = append(frames, fmt.Sprintf("level %d has %s", level, diag.Count(slots, "slot")))
		}
	}
	if frames == nil {
		frames = []string{"none is open"}
	}
	return fmt.Sprintf("Before it, the stack holds %s in %s. Frames: %s.",
		diag.Count(shape.Stack, "value"), shape.Function, strings.Join(frames, ", "))
}

func (l *listing) Completions(pos diag.Pos) (word diag.Span, completions []Completion) {
	word = wordBefore(l.Text, pos)
	start := l.Text.Text[l.Text.LineAt(pos).Start:word.Start]
	switch strings.ToLower(strings.Join(strings.Fields(start), " ")) {
	case "":
		for op := parir.Nop; op.InPArIR(); op++ {
			isNew := !slices.ContainsFunc(completions, func(c Completion) bool { return c.Word == op.String() })
			if op != parir.Label && isNew {
				completions = append(completions,
					Completion{Word: op.String(), Kind: Instruction, Description: op.Info().Effect})
			}
		}
	case "push .":
		word.Start--
		fallthrough
	case "push":
		for _, entry := range l.Outline() {
			completions = append(completions, Completion{Word: entry.Name, Kind: Label, Detail: entry.Detail})
		}
	}
	return word, completions
}

func (l *listing) Colours() (colours []Colour) {
	for address, in := range l.Code {
		if in.Op == parir.PushColour {
			colours = append(colours, Colour{l.operand(address, "#"), uint32(in.Value)})
		}
	}
	return colours
}

// operand returns the word that starts with a sign, in the instruction at an address.
func (l *listing) operand(address int, sign string) diag.Span {
	span := l.span(address)
	span.Start += diag.Pos(strings.Index(l.Text.Slice(span), sign))
	rest := strings.TrimLeftFunc(l.Text.Slice(span)[len(sign):], diag.IsWordCharacter)
	span.End -= diag.Pos(len(rest))
	return span
}

func (l *listing) Outline() (entries []Entry) {
	for address, in := range l.Code {
		if in.Op == parir.Label {
			span := l.span(address)
			entries = append(entries, Entry{
				Name: "." + in.Symbol.Label, Kind: Label, Detail: fmt.Sprintf("address %d", address),
				Span: span, NameSpan: span,
			})
		}
	}
	return entries
}
