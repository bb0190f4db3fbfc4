package views

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"parl/astnodes"
	"parl/diag"
	"parl/views/latex"
	"parl/views/spreadsheet"
)

// Past these, a deep scope or a long name no longer widens the lines around it.
const (
	deepestIndent      = 24
	deepestLaTeXIndent = 4
	widestName         = 24
)

// Symbols writes every scope of a checked program or function as it stood when it closed,
// each beneath the one that holds it.
func Symbols(w io.Writer, root astnodes.Node) error {
	out, scopes := bufio.NewWriter(w), scopesOf(root)
	for _, scope := range scopes {
		writeScope(out, scope, strings.Repeat("    ", min(scope.Depth-scopes[0].Depth, deepestIndent)))
	}
	return out.Flush()
}

func writeScope(out *bufio.Writer, scope *astnodes.Scope, margin string) {
	fmt.Fprintf(out, "%s%s %s\n", margin, title(scope), depthAndSize(scope))
	nameWidth, typeWidth := 0, 0
	for _, symbol := range scope.Symbols {
		nameWidth = max(nameWidth, min(len(symbol.Name), widestName))
		if symbol.Function == nil {
			typeWidth = max(typeWidth, len(typeOf(symbol)))
		}
	}
	for _, symbol := range symbolsOf(scope) {
		row := fmt.Sprintf("%-*s  %-*s  %s", nameWidth, symbol.Name, typeWidth, typeOf(symbol), storage(symbol))
		fmt.Fprintf(out, "%s  - %s\n", margin, strings.TrimRight(row, " "))
	}
}

// SymbolsCSV writes a row for each name, for a spreadsheet.
func SymbolsCSV(w io.Writer, root astnodes.Node) error {
	sheet := spreadsheet.New("scope", "depth", "name", "kind", "type", "slot", "size", "line")
	for _, scope := range scopesOf(root) {
		for _, symbol := range symbolsOf(scope) {
			kind, slot, size := "variable", decimal(symbol.Slot), decimal(symbol.Type.Size())
			if symbol.Function != nil {
				kind, slot, size = "function", "", ""
			} else if isParameter(symbol) {
				kind = "parameter"
			}
			line := decimal(scope.Source.Place(symbol.Span.Start).Line)
			sheet.Add(title(scope), decimal(scope.Depth), symbol.Name, kind, typeOf(symbol), slot, size, line)
		}
	}
	return sheet.Write(w)
}

const symbolsStart = `% This needs \usepackage{array,booktabs,longtable}.
\begingroup\small
\newcolumntype{C}[1]{>{\raggedright\arraybackslash}p{\dimexpr#1\linewidth-2\tabcolsep}}
\def\level#1{\leftskip=\dimexpr0.7em*#1\relax}
\begin{longtable}{C{0.33}C{0.4}C{0.26}}
\toprule name & type & place in the frame \\ \midrule \endhead
\bottomrule \endfoot
`

// SymbolsLaTeX writes a table that may run over several pages.
func SymbolsLaTeX(w io.Writer, root astnodes.Node) error {
	out, scopes := bufio.NewWriter(w), scopesOf(root)
	out.WriteString(symbolsStart)
	for _, scope := range scopes {
		indent := min(scope.Depth-scopes[0].Depth, deepestLaTeXIndent)
		heading := fmt.Sprintf(`\textbf{%s}`, scope.Kind)
		if scope.Kind == astnodes.FunctionScope {
			heading += " " + latex.Code(scope.Function.Name)
		}
		fmt.Fprintf(out, "\\multicolumn{3}{C{0.99}}{\\level{%d}%s%s %s} \\\\\n",
			indent, heading, linesOf(scope), depthAndSize(scope))
		for _, symbol := range symbolsOf(scope) {
			fmt.Fprintf(out, "  \\level{%d}%s & %s & %s \\\\\n",
				indent+1, latex.Code(symbol.Name), latex.Code(typeOf(symbol)), storage(symbol))
		}
	}
	out.WriteString("\\end{longtable}\\endgroup\n")
	return out.Flush()
}

// scopesOf lists the scopes in the order in which they open.
func scopesOf(root astnodes.Node) (scopes []*astnodes.Scope) {
	astnodes.Inspect(root, func(node astnodes.Node) bool {
		if scope := astnodes.ScopeOf(node); scope != nil {
			scopes = append(scopes, scope)
		}
		_, isExpr := node.(astnodes.Expr)
		return !isExpr
	})
	return scopes
}

// symbolsOf lists the names of a scope in the order of the text.
func symbolsOf(scope *astnodes.Scope) []*astnodes.Symbol {
	return slices.SortedStableFunc(slices.Values(scope.Symbols), func(a, b *astnodes.Symbol) int {
		return cmp.Compare(a.Span.Start, b.Span.Start)
	})
}

func title(scope *astnodes.Scope) string {
	if scope.Kind == astnodes.FunctionScope {
		return scope.Kind.String() + " " + scope.Function.Name + linesOf(scope)
	}
	return scope.Kind.String() + linesOf(scope)
}

func linesOf(scope *astnodes.Scope) string {
	if scope.Kind == astnodes.ProgramScope {
		return ""
	}
	lines := scope.Source.Range(scope.Span)
	return ", " + interval("line", int(lines.Start.Line), int(lines.End.Line))
}

func depthAndSize(scope *astnodes.Scope) string {
	return fmt.Sprintf("(depth %d, %s)", scope.Depth, diag.Count(scope.Slots, "slot"))
}

func typeOf(symbol *astnodes.Symbol) string {
	if symbol.Function != nil {
		return "fun" + symbol.Function.Signature()
	}
	return symbol.Type.String()
}

func isParameter(variable *astnodes.Symbol) bool {
	scope := variable.Scope
	return scope.Kind == astnodes.FunctionScope && variable.Span.Start < scope.Function.Body.Span.Start
}

// storage says where a variable is kept. A function takes no slot.
func storage(symbol *astnodes.Symbol) string {
	if symbol.Function != nil {
		return ""
	}
	text := interval("slot", symbol.Slot, symbol.Slot+symbol.Type.Size()-1)
	if isParameter(symbol) {
		text += ", parameter"
	}
	return text
}

func interval(noun string, first, last int) string {
	if first == last {
		return fmt.Sprintf("%s %d", noun, first)
	}
	return fmt.Sprintf("%ss %d-%d", noun, first, last)
}
