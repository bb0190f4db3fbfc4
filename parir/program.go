package parir

import (
	"maps"
	"math"
	"slices"

	"parl/diag"
)

// Word is one instruction of bytecode.
type Word struct {
	Op    Op
	Check Check
	Level Level
	// Arg is an index into the constants, an address or a slot, as the operand's form says.
	Arg int32
}

// Program is bytecode, with the tables that lead back to its listing and source.
type Program struct {
	Code      []Word
	Constants []float64
	Entry     int // the address at which it starts

	Marks  []Mark       // one for each word
	Source *diag.Source // as in Listing
	Text   *diag.Source
	Lines  []int32

	Size     Size // as in Listing
	Warnings diag.List

	labels map[string]int32
	pool   map[uint64]int32 // the index of each constant, by its bits
}

// Assemble turns a listing into bytecode.
func Assemble(listing *Listing) (*Program, error) {
	p := &Program{
		Size: listing.Size, Warnings: listing.Warnings,
		labels: map[string]int32{}, pool: map[uint64]int32{},
	}
	errors := p.assemble(listing)
	entry, found := p.labels[EntryLabel]
	if !found {
		var start diag.Span
		if len(p.Code) > 0 {
			start = p.Span(0)
		}
		errors.Add(diag.Errorf(p.Origin(), start, "this listing has no `.%s` label", EntryLabel)).
			Helpf("a program starts on the line after `.%s`", EntryLabel)
	}
	if err := errors.Err(); err != nil {
		return nil, err
	}
	p.Entry = int(entry) + 1
	return p, nil
}

// Append adds more code, which may use the labels so far, and returns its first address.
func (p *Program) Append(listing *Listing) (start int, err error) {
	start = len(p.Code)
	return start, p.assemble(listing).Err()
}

func (p *Program) assemble(listing *Listing) (errors diag.List) {
	start := len(p.Code)
	p.Source, p.Text, p.Lines = listing.Source, listing.Text, append(p.Lines, listing.Lines...)
	p.Code, p.Marks = slices.Grow(p.Code, len(listing.Code)), slices.Grow(p.Marks, len(listing.Code))
	var uses, repeats []int // the addresses of pushed labels, and of labels that are defined again
	for i := range listing.Code {
		in, address := &listing.Code[i], start+i
		word := Word{Op: in.Op, Check: in.Check, Level: in.Level, Arg: int32(in.Value)}
		p.Marks = append(p.Marks, in.Mark)
		switch in.Op {
		case Push, PushColour:
			word.Arg = p.intern(in.Value)
		case PushPC:
			word.Arg += int32(address)
		case PushLabel:
			uses = append(uses, address)
		case Label:
			if _, defined := p.labels[in.Symbol.Label]; defined {
				repeats = append(repeats, address)
			} else {
				p.labels[in.Symbol.Label] = int32(address)
			}
		}
		p.Code = append(p.Code, word)
	}
	for _, address := range repeats[:min(len(repeats), diag.MaxErrors+1)] {
		first := p.labels[p.Marks[address].Symbol.Label]
		errors.Add(p.labelError(address, "is defined twice")).NoteAtf(p.Span(int(first)), "first defined here")
	}
	for _, address := range uses {
		name := p.Marks[address].Symbol.Label
		if label, found := p.labels[name]; found {
			p.Code[address].Arg += label + 1
		} else if !errors.Full() {
			problem := errors.Add(p.labelError(address, "is never defined"))
			if closest, found := diag.Closest(name, slices.Values(slices.Sorted(maps.Keys(p.labels)))); found {
				problem.Helpf("did you mean `.%s`?", closest)
			}
		}
	}
	return errors
}

func (p *Program) labelError(address int, problem string) *diag.Diagnostic {
	label := quote("." + p.Marks[address].Symbol.Label)
	return diag.Errorf(p.Origin(), p.Span(address), "the label %s %s", label, problem)
}

func (p *Program) intern(value float64) int32 {
	index, known := p.pool[math.Float64bits(value)]
	if !known {
		index = int32(len(p.Constants))
		p.pool[math.Float64bits(value)] = index
		p.Constants = append(p.Constants, value)
	}
	return index
}

// Instruction turns the word at an address back into an instruction.
func (p *Program) Instruction(address int) Instruction {
	word := p.Code[address]
	in := Instruction{
		Op: word.Op, Check: word.Check, Level: word.Level, Value: float64(word.Arg), Mark: p.Marks[address],
	}
	switch word.Op {
	case Push, PushColour:
		in.Value = p.Constants[word.Arg]
	case PushPC:
		in.Value -= float64(address)
	case PushLabel:
		in.Value -= float64(p.labels[in.Symbol.Label] + 1)
	}
	return in
}

// Listing turns the whole program back into a listing.
func (p *Program) Listing() *Listing {
	code := make([]Instruction, len(p.Code))
	for address := range code {
		code[address] = p.Instruction(address)
	}
	return &Listing{Code: code, Source: p.Source, Text: p.Text, Lines: p.Lines, Size: p.Size}
}

// Constant returns the value that the word at an address pushes, if it is always the same.
func (p *Program) Constant(address int) (value float64, ok bool) {
	switch word := p.Code[address]; word.Op {
	case Push, PushColour:
		return p.Constants[word.Arg], true
	case PushLabel, PushPC:
		return float64(word.Arg), true
	}
	return 0, false
}

// FunctionAt returns the label of the function that a call to entry enters, or nil if it has none.
func (p *Program) FunctionAt(entry int) *Symbol {
	for _, address := range []int{entry - 1, entry} {
		if 0 <= address && address < len(p.Code) && p.Code[address].Op == Label {
			return p.Marks[address].Symbol
		}
	}
	return nil
}

// Draws reports whether the program has any instruction that draws.
func (p *Program) Draws() bool {
	return slices.ContainsFunc(p.Code, func(word Word) bool { return word.Op.Draws() })
}
