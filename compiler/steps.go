package compiler

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"strings"

	"parl/diag"
	"parl/parir"
	"parl/parser"
	"parl/visitors/format"
)

// Steps compiles a program, and writes it as it stands at first and after each
// transformer that changes it: as PArL while it is a tree, and then as a listing.
func Steps(w io.Writer, source *diag.Source, options Options, listing parir.WriteOptions) error {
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

	var written bytes.Buffer
	for line := int32(1); line <= source.LineCount(); line++ {
		if text := source.Line(line); text != "" || line < source.LineCount() {
			written.WriteString(diag.Printable(text) + "\n")
		}
	}
	show("as written", written.Bytes())

	u := newUnit(source, options)
	u.observe = func(step string) {
		var text bytes.Buffer // to which no write fails
		if u.listing != nil {
			_ = u.listing.Write(&text, listing)
		} else if u.Program != nil {
			_ = format.Tree(&text, u.Program)
		} else if program, errs := parser.Parse(source, u.Tokens, u.Dialect.Operators); len(errs)+len(u.errs) == 0 {
			_ = format.Tree(&text, program)
		} else {
			return // the tokens need a later transformer before they parse
		}
		show(step, text.Bytes())
	}
	u.compile()
	return cmp.Or(u.finish(), writeErr)
}
