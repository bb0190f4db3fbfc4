package compiler

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"parl/astnodes"
	"parl/diag"
	"parl/parir"
	"parl/parser"
	"parl/visitors/format"
)

// Steps compiles a program, and writes it as it stands at first and after each
// transformer that changes it: as PArL while it is a tree, and then as a listing.
func Steps(w io.Writer, source *diag.Source, options Options, listing parir.WriteOptions) error {
	return StepsOf(w, source, nil, options, listing)
}

// StepsOf is Steps for one function of the source, or for all of it if that is nil.
func StepsOf(
	w io.Writer, source *diag.Source, only *astnodes.Function, options Options, listing parir.WriteOptions,
) error {
	var last []byte
	var count int
	var writeErr error
	show := func(heading string, text []byte) {
		if writeErr != nil || count > 0 && bytes.Equal(text, last) {
			return
		}
		gap := strings.Repeat("\n", min(count, 1))
		last, count = text, count+1
		_, writeErr = fmt.Fprintf(w, "%s// ==== step %d: %s ====\n%s", gap, count, heading, text)
	}

	part := part{only, 1, source.LineCount()}
	if only != nil {
		part.first, part.last = source.Place(only.Span.Start).Line, source.Place(only.Span.End).Line
	}
	var written bytes.Buffer
	for line := part.first; line <= part.last; line++ {
		if text := source.Line(line); text != "" || line < source.LineCount() {
			written.WriteString(diag.Printable(text) + "\n")
		}
	}
	show("as written", written.Bytes())

	u := newUnit(source, options)
	u.observe = func(step string) {
		var text bytes.Buffer // to which no write fails
		if u.listing != nil {
			_ = part.ofListing(u.listing).Write(&text, listing)
		} else if u.Program != nil {
			_ = format.Tree(&text, part.ofTree(u.Program))
		} else if program, errs := parser.Parse(source, u.Tokens, u.Dialect.Operators); len(errs)+len(u.errs) == 0 {
			_ = format.Tree(&text, part.ofTree(program))
		} else {
			return // the tokens need a later transformer before they parse
		}
		show(step, text.Bytes())
	}
	u.compile()
	return cmp.Or(u.finish(), writeErr)
}

// part is a function as it was written, with its lines, or else the whole program.
type part struct {
	function    *astnodes.Function
	first, last int32
}

// ofTree returns what the transformers have made of the part, which may be nothing.
func (p part) ofTree(program *astnodes.Program) *astnodes.Program {
	if p.function == nil {
		return program
	}
	found := &astnodes.Program{}
	astnodes.Inspect(program, func(node astnodes.Node) bool {
		if function, ok := node.(*astnodes.Function); ok && function.Span == p.function.Span {
			found.Stmts = []astnodes.Stmt{function}
		}
		return true
	})
	return found
}

func (p part) ofListing(listing *parir.Listing) *parir.Listing {
	if p.function == nil {
		return listing
	}
	code := slices.DeleteFunc(slices.Clone(listing.Code), func(in parir.Instruction) bool {
		return in.Place.Line < p.first || in.Place.Line > p.last
	})
	return &parir.Listing{Code: code, Source: listing.Source}
}
