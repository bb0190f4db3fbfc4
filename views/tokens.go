// Package views shows what the stages of the compiler make, as plain text that
// can go into a report: the tokens, the lexer's automaton, the scopes, and each
// source line's instructions. The syntax tree has a visitor of its own, printnodes.
package views

import (
	"bufio"
	"fmt"
	"io"

	"parl/diag"
	"parl/lexer"
)

// Tokens writes the position, kind and text of each token.
func Tokens(w io.Writer, source *diag.Source, tokens []lexer.Token) error {
	out := bufio.NewWriter(w)
	const row = "%-9s %-15s %s\n"
	fmt.Fprintf(out, row, "position", "kind", "text")
	var place diag.Place
	for _, token := range tokens {
		place = source.PlaceNear(token.Span.Start, place.Line)
		position := fmt.Sprintf("%d:%d", place.Line, place.Column)
		if token.Kind == lexer.EOF {
			fmt.Fprintf(out, "%-9s %s\n", position, token.Kind.Name())
		} else {
			fmt.Fprintf(out, row, position, token.Kind.Name(), diag.Printable(source.Slice(token.Span)))
		}
	}
	return out.Flush()
}
