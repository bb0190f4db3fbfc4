package repl

import (
	"parl/compiler"
	"parl/diag"
	"parl/lexer"
)

const commentStart = "/*"

// openings is what the lines of an entry have left open. It takes them one by
// one, so that a long entry is not scanned again for each.
type openings struct {
	brackets int
	comment  bool
}

// after takes a line, and reports whether the entry goes on.
func (o *openings) after(line string) bool {
	if o.comment {
		line = commentStart + line
	}
	source := diag.NewSource("", line)
	tokens, _, _ := lexer.Scan(source)
	o.comment = false
	for _, token := range tokens {
		o.brackets += compiler.Nesting(token.Kind)
		if o.brackets < 0 {
			return false
		}
		o.comment = o.comment || token.Kind == lexer.Invalid && source.Slice(token.Span) == commentStart
	}
	return o.brackets > 0 || o.comment
}
