package compiler

import (
	"io"
	"slices"

	"parl/diag"
	"parl/parir"
	"parl/visitors/codegen"
)

// Prepared is a program without errors, ready to be written as a listing.
type Prepared struct{ *Unit }

// Prepare and Write together give the text of Compile's listing, in less time and memory.
func Prepare(source *diag.Source, options Options) (Prepared, error) {
	u := newUnit(source, options)
	u.finishTree()
	changesCode := func(t Transformer) bool { return t.Code != nil }
	needsWholeCode := options.Optimise || slices.ContainsFunc(u.Dialect.Transformers, changesCode)
	if len(u.errs) == 0 && needsWholeCode {
		u.generate()
	}
	return Prepared{u}, u.finish()
}

// Write spells each piece of the code while the next is being generated.
func (p Prepared) Write(w io.Writer, options parir.WriteOptions) error {
	if p.listing != nil {
		return p.listing.Write(w, options)
	}

	pieces := make(chan []parir.Instruction)
	go func() {
		defer close(pieces)
		codegen.Stream(p.Source, p.Program, pieces)
	}()
	speller := (&parir.Listing{Source: p.Source, Size: p.Size}).NewSpeller(options)
	text := speller.AppendHeader(nil)
	var err error
	for piece := range pieces {
		if err == nil { // otherwise the rest is only taken, so that the generator can end
			text = speller.Append(text, piece)
			_, err = w.Write(text)
			text = text[:0]
		}
	}
	return err
}
