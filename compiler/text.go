package compiler

import (
	"io"
	"slices"

	"parl/diag"
	"parl/parir"
	"parl/visitors/codegen"
)

// Prepared is a program without errors, whose code has yet to be generated.
type Prepared struct{ *Unit }

// Prepare and Write together give the text of Compile's listing, in less time and memory.
func Prepare(source *diag.Source, options Options) (Prepared, error) {
	u := newUnit(source, options)
	u.finishTree()
	return Prepared{u}, u.finish()
}

// Write spells each piece of the code while the next is being generated, unless
// something needs to see the code whole.
func (p Prepared) Write(w io.Writer, options parir.WriteOptions) error {
	changesCode := func(t Transformer) bool { return t.Code != nil }
	if p.options.Optimise || slices.ContainsFunc(p.Dialect.Transformers, changesCode) {
		p.generate()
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
