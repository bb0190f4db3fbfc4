package compiler

import (
	"io"
	"slices"
	"sync"

	"parl/diag"
	"parl/parir"
	"parl/visitors/codegen"
)

// With this many pieces of code in hand, neither the generator nor the speller has to wait for the other.
const piecesInHand = 8

// Prepared is a program without errors, ready to be written as a listing.
type Prepared struct {
	unit     *Unit
	warnings func() diag.List
}

// Prepare and Write together give the text of Compile's listing, in less time and memory.
func Prepare(source *diag.Source, options Options) (*Prepared, error) {
	u := newUnit(source, options)
	u.checkInSections()
	if u.wellTyped && !options.Optimise && len(u.Dialect.Transformers) == 0 {
		// Nothing will change the tree, so the warnings can be found while the code is written.
		return &Prepared{u, sync.OnceValue(func() diag.List {
			u.warn()
			u.settleHelp()
			return u.Warnings
		})}, nil
	}

	u.finishTree()
	changesCode := func(t Transformer) bool { return t.Code != nil }
	needsWholeCode := options.Optimise || slices.ContainsFunc(u.Dialect.Transformers, changesCode)
	if len(u.errs) == 0 && needsWholeCode {
		u.generate()
	}
	return &Prepared{u, func() diag.List { return u.Warnings }}, u.finish()
}

// Warnings returns those of the program.
func (p *Prepared) Warnings() diag.List { return p.warnings() }

// Write spells each piece of the code while the next is being generated.
func (p *Prepared) Write(w io.Writer, options parir.WriteOptions) error {
	u := p.unit
	if u.listing != nil {
		return u.listing.Write(w, options)
	}

	empty, full := make(chan []parir.Instruction, piecesInHand), make(chan []parir.Instruction, piecesInHand)
	for range piecesInHand {
		empty <- nil
	}
	go codegen.Stream(u.Source, u.Program, empty, full)
	go p.Warnings()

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
