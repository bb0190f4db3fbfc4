package views

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strings"

	"parl/lexer"
)

// edge stands for all the transitions from one state to another.
type edge struct {
	to lexer.State
	on []lexer.Class
}

// edgesFrom reads a row of the lexer's table, and merges the columns that agree.
func edgesFrom(state lexer.State) (edges []edge) {
	for class := range lexer.ClassCount {
		to := state.Next(class)
		if i := slices.IndexFunc(edges, func(e edge) bool { return e.to == to }); i >= 0 {
			edges[i].on = append(edges[i].on, class)
		} else if to != lexer.Stuck {
			edges = append(edges, edge{to, []lexer.Class{class}})
		}
	}
	return edges
}

// label names the classes of an edge, or those that it lacks if they are fewer.
func (e edge) label() string {
	var words []string
	most := len(e.on) > int(lexer.ClassCount)/2
	if most {
		words = []string{"any but"}
	}
	for class := range lexer.ClassCount {
		if slices.Contains(e.on, class) != most {
			words = append(words, class.String())
		}
	}
	return strings.Replace(strings.Join(words, " "), "a-f g-z", "a-z", 1)
}

const automatonKey = "Letters are of either case. A name or a builtin is then looked up among the reserved words."

// AutomatonTable writes the transition table that the lexer runs.
func AutomatonTable(w io.Writer) error {
	out := bufio.NewWriter(w)
	row := func(state, accepts, on, next string) {
		fmt.Fprintln(out, strings.TrimRight(fmt.Sprintf("%-15s %-15s %-15s %s", state, accepts, on, next), " "))
	}
	row("state", "accepts", "on", "next state")
	for state := lexer.Start; state < lexer.StateCount; state++ {
		name, accepts, edges := state.String(), "-", edgesFrom(state)
		if kind := state.Accepts(); kind != lexer.Invalid {
			accepts = kind.Name()
		}
		if len(edges) == 0 {
			row(name, accepts, "", "")
		}
		for _, edge := range edges {
			row(name, accepts, edge.label(), edge.to.String())
			name, accepts = "", ""
		}
	}
	fmt.Fprintf(out, "\n%s\n", automatonKey)
	return out.Flush()
}

// AutomatonDOT writes the same table as a graph for Graphviz.
func AutomatonDOT(w io.Writer) error {
	out := bufio.NewWriter(w)
	fmt.Fprintf(out, `digraph lexer {
  graph [rankdir=LR, nodesep=0.16, ranksep=0.3, size="7.5,10.5", fontname="Helvetica", fontsize=11, label="%s\nA double outline accepts. To stop in any other state is an error."];
  node [shape=box, style="rounded,filled", fillcolor="#ffffff", fontname="Helvetica", fontsize=12, width=0, height=0, margin="0.08,0.04"];
  edge [arrowsize=0.6, color="#5b6470", fontname="Courier-Bold", fontsize=12];
  entry [shape=point, width=0.08, fillcolor="#000000"];
  entry -> %q;
`, automatonKey, lexer.Start)
	for state := lexer.Start; state < lexer.StateCount; state++ {
		if state.Accepts() != lexer.Invalid {
			fmt.Fprintf(out, "  %q [peripheries=2, fillcolor=\"#cfe0f5\"];\n", state)
		}
		for _, edge := range edgesFrom(state) {
			fmt.Fprintf(out, "  %q -> %q [label=%q];\n", state, edge.to, edge.label())
		}
	}
	// In a row, the digits of a colour would make the graph wider than a page.
	out.WriteString("  { rank=same; hash; hex1; hex2; hex3; hex4; hex5; colour_literal }\n")
	out.WriteString("}\n")
	return out.Flush()
}
