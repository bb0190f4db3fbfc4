package compiler

import (
	"io"
	"slices"
	"sync"

	"parl/diag"
	"parl/parir"
	"parl/visitors/codegen"
)

const (
	piecesInHand = 8       // enough that neither the generator nor the speller has to wait for the other
	pieceLength  = 1 << 11 // in instructions
)

// Prepared is a program without errors, ready to be written as a listing.
type Prepared struct {
	unit         *Unit
	findWarnings func()             // does nothing once they have been found
	rehearsal    *codegen.Rehearsal // nil if that is still to do
}

// Prepare and Write together give the text of Compile's listing, in less time and memory.
func Prepare(source *diag.Source, options Options) (*Prepared, error) {
	u := newUnit(source, options)
	p := &Prepared{unit: u, findWarnings: func() {}, rehearsal: u.checkInSections()}
	if u.wellTyped && !options.Optimise && len(u.Dialect.Transformers) == 0 {
		// Nothing will change the tree, so the warnings can be found while the code is written.
		p.findWarnings = sync.OnceFunc(func() {
			u.warn()
			u.settleHelp()
		})
		return p, nil
	}

	u.finishTree()
	changesCode := func(t Transformer) bool { return t.Code != nil }
	needsWholeCode := options.Optimise || slices.ContainsFunc(u.Dialect.Transformers, changesCode)
	if len(u.errs) == 0 && needsWholeCode {
		u.generate()
	}
	return p, u.finish()
}

// Warnings returns those of the program.
func (p *Prepared) Warnings() diag.List {
	p.findWarnings()
	return p.unit.Warnings
}

// Write spells each piece of the code while the next is being generated.
func (p *Prepared) Write(w io.Writer, options parir.WriteOptions) error {
	u := p.unit
	if u.listing != nil {
		return u.listing.Write(w, options)
	}

	go p.findWarnings() // The caller asks for them as soon as the code is written.
	if p.rehearsal == nil {
		p.rehearsal = codegen.NewRehearsal(u.Source)
		p.rehearsal.Add(u.Program)
	}

	empty, full := make(chan []parir.Instruction, piecesInHand), make(chan []parir.Instruction, piecesInHand)
	for range piecesInHand {
		empty <- make([]parir.Instruction, 0, pieceLength)
	}
	go p.rehearsal.Stream(u.Program, empty, full)

	speller := (&parir.Listing{Source: u.Source, Size: u.Size}).NewSpeller(options)
	text := speller.AppendHeader(nil)
	var err error
	for piece := range full {
		if err == nil { // otherwise the rest is only taken, so that the generator can end
			text = speller.Append(text, piece)
			_, err = w.Write(text)
			text = text[:0]
		}
		empty <- piece[:0]
	}
	return err
}
