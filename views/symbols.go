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
)

// Past these, a deep scope or a long name no longer widens the lines around it.
const (
	deepestIndent = 24
	widestName    = 24
)

// Symbols writes every scope of a checked program as it stood when it closed,
// each beneath the one that holds it.
func Symbols(w io.Writer, program *astnodes.Program) error {
	out := bufio.NewWriter(w)
	astnodes.Inspect(program, func(node astnodes.Node) bool {
		switch node := node.(type) {
		case astnodes.Expr:
			return false
		case *astnodes.Program:
			writeScope(out, node.Scope)
		case *astnodes.Block:
			writeScope(out, node.Scope)
		case *astnodes.For:
			writeScope(out, node.Scope)
		}
		return true
	})
	return out.Flush()
}

func writeScope(out *bufio.Writer, scope *astnodes.Scope) {
	margin := strings.Repeat("    ", min(scope.Depth-1, deepestIndent))
	fmt.Fprintf(out, "%s%s (depth %d, %s)\n", margin, title(scope), scope.Depth, diag.Count(scope.Slots, "slot"))

	symbols := slices.Clone(scope.Symbols)
	slices.SortStableFunc(symbols, func(a, b *astnodes.Symbol) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	nameWidth, typeWidth := 0, 0
	for _, symbol := range symbols {
		nameWidth = max(nameWidth, min(len(symbol.Name), widestName))
		if symbol.Function == nil {
			typeWidth = max(typeWidth, len(symbol.Type.String()))
		}
	}
	for _, symbol := range symbols {
		fmt.Fprintf(out, "%s  - %-*s  ", margin, nameWidth, symbol.Name)
		if symbol.Function != nil {
			fmt.Fprintf(out, "fun%s\n", symbol.Function.Signature())
		} else {
			fmt.Fprintf(out, "%-*s  %s\n", typeWidth, symbol.Type, storage(symbol))
		}
	}
}

func title(scope *astnodes.Scope) string {
	text := scope.Kind.String()
	switch scope.Kind {
	case astnodes.ProgramScope:
		return text
	case astnodes.FunctionScope:
		text += " " + scope.Function.Name
	}
	lines := scope.Source.Range(scope.Span)
	return text + ", " + interval("line", int(lines.Start.Line), int(lines.End.Line))
}

func storage(variable *astnodes.Symbol) string {
	text := interval("slot", variable.Slot, variable.Slot+variable.Type.Size()-1)
	if scope := variable.Scope; scope.Kind == astnodes.FunctionScope && variable.Span.Start < scope.Function.Body.Span.Start {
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
