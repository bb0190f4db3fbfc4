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

	listing := &parir.Listing{Source: p.Source, Size: p.Size}
	pieces := make(chan []parir.Instruction)
	go func() {
		defer close(pieces)
		listing.Code = codegen.Stream(p.Source, p.Program, pieces)
	}()
	var text []byte
	var rest [][]byte
	speller := listing.NewSpeller(options)
	for piece := range pieces {
		text = speller.Append(text[:0], piece)
		rest = append(rest, slices.Clone(text))
	}

	err := listing.Write(w, options)
	for i := 0; i < len(rest) && err == nil; i++ {
		_, err = w.Write(rest[i])
	}
	return err
}
