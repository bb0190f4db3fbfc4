// Package views shows what the stages of the compiler make, as tables for a report: the tokens,
// the scopes, and each source line's instructions. Each comes as plain text, CSV and LaTeX.
// The packages beneath it show the syntax tree, the lexer's automaton and the running machine.
package views

import (
	"bufio"
	"fmt"
	"io"
	"iter"
	"strconv"
	"strings"

	"parl/diag"
	"parl/lexer"
	"parl/views/latex"
	"parl/views/spreadsheet"
)

// Tokens writes the position, kind and text of each token.
func Tokens(w io.Writer, source *diag.Source, tokens []lexer.Token) error {
	out := bufio.NewWriter(w)
	const row = "%-9s %-15s %s\n"
	fmt.Fprintf(out, row, "position", "kind", "text")
	for place, token := range placed(source, tokens) {
		position := fmt.Sprintf("%d:%d", place.Line, place.Column)
		if token.Kind == lexer.EOF {
			fmt.Fprintf(out, "%-9s %s\n", position, token.Kind.Name())
		} else {
			fmt.Fprintf(out, row, position, token.Kind.Name(), diag.Printable(source.Slice(token.Span)))
		}
	}
	return out.Flush()
}

// TokensCSV writes the same for a spreadsheet.
func TokensCSV(w io.Writer, source *diag.Source, tokens []lexer.Token) error {
	sheet := spreadsheet.New("line", "column", "kind", "text")
	for place, token := range placed(source, tokens) {
		sheet.Add(decimal(place.Line), decimal(place.Column), token.Kind.Name(), source.Slice(token.Span))
	}
	return sheet.Write(w)
}

const tokensStart = `% This needs \usepackage{xcolor}, which tikz also loads.
\begingroup\fontsize{8}{9}\selectfont\raggedright\parskip=0pt \lineskip=2.5pt \fboxsep=1pt
\def\sourceline#1{\par\hangindent=4em \noindent\makebox[2em][r]{#1\enspace}}
\def\token#1#2{\colorbox{black!7}{\vtop{\offinterlineskip\halign{\hfil##\hfil\cr
  \rule[-0.3em]{0pt}{1em}\smash{\texttt{#2}}\cr\fontsize{7}{8}\sffamily\vphantom{kp}#1\cr}}}\hskip2pt}
`

// TokensLaTeX writes the tokens of each line side by side, each above its kind. A row for
// each token would take a page for every six lines of a program.
func TokensLaTeX(w io.Writer, source *diag.Source, tokens []lexer.Token) error {
	out := bufio.NewWriter(w)
	out.WriteString(tokensStart)
	var line int32
	for place, token := range placed(source, tokens) {
		if place.Line != line && token.Kind != lexer.EOF {
			line = place.Line
			fmt.Fprintf(out, "\\sourceline{%d}%%\n", line)
		}
		kind, text := strings.ReplaceAll(token.Kind.Name(), "_", `\_`), diag.Shorten(source.Slice(token.Span))
		fmt.Fprintf(out, "  \\token{%s}{%s}%%\n", kind, latex.Escape(text))
	}
	out.WriteString("\\par\\endgroup\\medskip\n")
	return out.Flush()
}

// placed yields each token with its line and column.
func placed(source *diag.Source, tokens []lexer.Token) iter.Seq2[diag.Place, lexer.Token] {
	return func(yield func(diag.Place, lexer.Token) bool) {
		var place diag.Place
		for _, token := range tokens {
			if place = source.PlaceNear(token.Span.Start, place.Line); !yield(place, token) {
				return
			}
		}
	}
}

func decimal[T int | int32](n T) string { return strconv.Itoa(int(n)) }
