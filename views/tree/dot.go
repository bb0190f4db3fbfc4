package tree

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"parl/visitors/printnodes"
)

const dotStart = `digraph tree {
  graph [rankdir=%s, ordering=out, nodesep=0.08, ranksep=0.2];
  node [shape=box, fontname="Courier", fontsize=11, width=0, height=0, margin="0.08,0.04"];
  edge [arrowhead=none, color="#5b6470", fontname="Helvetica", fontsize=9];
`

// WriteDOT writes a graph for Graphviz to lay out.
func (t Tree) WriteDOT(w io.Writer) error {
	out, direction := bufio.NewWriter(w), "LR"
	if t.TopDown {
		direction = "TB"
	}
	fmt.Fprintf(out, dotStart, direction)
	count := 0
	var write func(*printnodes.Node)
	write = func(node *printnodes.Node) {
		id := count
		count++
		fmt.Fprintf(out, "  n%d [%s];\n", id, dotAttributes(node))
		for _, child := range node.Children {
			fmt.Fprintf(out, "  n%d -> n%d%s;\n", id, count, affixed(` [label="`, child.Role, `"]`))
			write(child)
		}
	}
	write(t.Root)
	out.WriteString("}\n")
	return out.Flush()
}

func dotAttributes(node *printnodes.Node) string {
	look, style := looks[node.Class], "filled"
	if look.rounded {
		style = "filled,rounded"
	}
	kind, text := caption(node)
	label := strings.TrimSpace(kind+" "+text) + affixed(" : ", node.Type, "")
	label = strings.ReplaceAll(label, "&", "&amp;") // Graphviz reads entities even in a plain label
	return fmt.Sprintf("label=%q, style=%q, fillcolor=%q, color=%q, fontcolor=%q",
		label, style, look.fill, look.edge, look.ink)
}
