package automaton

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"strings"

	"parl/lexer"
	"parl/views/drawing"
)

// WriteTable lists the transitions from each state.
func (f Family) WriteTable(w io.Writer) error {
	out := bufio.NewWriter(w)
	row := func(state, token, on, next string) {
		fmt.Fprintln(out, strings.TrimRight(fmt.Sprintf("%-15s %-15s %-15s %s", state, token, on, next), " "))
	}
	row("state", "accepts", "on", "next state")
	for _, state := range f.states() {
		name, token, edges := state.String(), cmp.Or(tokenOf(state), "-"), f.edgesFrom(state)
		if len(edges) == 0 {
			row(name, token, "", "")
		}
		for _, edge := range edges {
			row(name, token, edge.label(), edge.to.String())
			name, token = "", ""
		}
	}
	fmt.Fprintf(out, "\n%s\n", aboutLetters)
	return out.Flush()
}

const dotStart = `digraph lexer {
  graph [rankdir=LR, nodesep=0.16, ranksep=0.3, size="7.5,10.5", fontname="Helvetica", fontsize=11, label=%q];
  node [shape=box, style="rounded,filled", fillcolor="#ffffff", fontname="Helvetica", fontsize=12];
  node [width=0, height=0, margin="0.08,0.04"];
  edge [arrowsize=0.6, color="#5b6470", fontname="Courier-Bold", fontsize=12];
  entry [shape=point, width=0.08, fillcolor="#000000"];
  entry -> %q;
`

// WriteDOT writes a graph for Graphviz to lay out.
func (f Family) WriteDOT(w io.Writer) error {
	out := bufio.NewWriter(w)
	fmt.Fprintf(out, dotStart, aboutLetters+"\n"+aboutAccepting, lexer.Start)
	for _, state := range f.states() {
		if accepts(state) {
			fmt.Fprintf(out, "  %q [peripheries=2, fillcolor=%q];\n", state, drawing.PaleBlue)
		}
		for _, edge := range f.edgesFrom(state) {
			fmt.Fprintf(out, "  %q -> %q [label=%q];\n", state, edge.to, edge.label())
		}
	}
	if f == Whole {
		// In a row, the digits of a colour would make the graph wider than a page.
		out.WriteString("  { rank=same; hash; hex1; hex2; hex3; hex4; hex5; colour_literal }\n")
	}
	out.WriteString("}\n")
	return out.Flush()
}
