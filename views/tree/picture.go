package tree

import (
	"fmt"
	"strings"

	"parl/diag"
	"parl/visitors/printnodes"
)

// look is how a class of node is drawn. The classes differ in shape and in
// lightness as well as in hue, so that they stay apart in greyscale.
type look struct {
	fill, stroke, ink string
	rounded           bool
}

var looks = [...]look{
	printnodes.Compound:  {fill: "#274a78", stroke: "#274a78", ink: "#ffffff"},
	printnodes.Statement: {fill: "#cfe0f5", stroke: "#274a78", ink: "#10233d"},
	printnodes.Operator:  {fill: "#ffd98a", stroke: "#8a5a00", ink: "#2e1e00", rounded: true},
	printnodes.Name:      {fill: "#ffffff", stroke: "#3d4652", ink: "#14181d", rounded: true},
	printnodes.Literal:   {fill: "#e6f6e4", stroke: "#2f7036", ink: "#12330f"},
}

// caption is the label of a node in a picture. There an expression needs no
// kind: it reads as it does in the program.
func caption(n *printnodes.Node) (kind, text string) {
	text = diag.Shorten(n.Text)
	switch {
	case n.Class <= printnodes.Statement:
		return n.Kind, text
	case n.Kind == "Call", n.Kind == "Paren":
		return "", text + "( )"
	case n.Kind == "Index", n.Kind == "List":
		return "", text + "[ ]"
	case n.Kind == "Cast":
		return "", "as " + text
	}
	return "", text
}

// label is the caption in one piece.
func label(n *printnodes.Node) string {
	kind, text := caption(n)
	return strings.TrimSpace(kind + " " + text)
}

func (w writer) dot(root *printnodes.Node) {
	w.WriteString(`digraph tree {
  graph [rankdir=LR, ordering=out, nodesep=0.08, ranksep=0.2];
  node [shape=box, fontname="Courier", fontsize=11, width=0, height=0, margin="0.08,0.04"];
  edge [arrowhead=none, color="#5b6470", fontname="Helvetica", fontsize=9];
`)
	count := 0
	var write func(*printnodes.Node)
	write = func(node *printnodes.Node) {
		id, look, style := count, looks[node.Class], "filled"
		count++
		if look.rounded {
			style = "filled,rounded"
		}
		// Graphviz reads entities even in a plain label.
		text := strings.ReplaceAll(label(node)+prefixed(" : ", node.Type), "&", "&amp;")
		fmt.Fprintf(w, "  n%d [label=%q, style=%q, fillcolor=%q, color=%q, fontcolor=%q];\n", id, text, style, look.fill, look.stroke, look.ink)
		for _, child := range node.Children {
			fmt.Fprintf(w, "  n%d -> n%d%s;\n", id, count, prefixed(` [label="`, suffixed(child.Role, `"]`)))
			write(child)
		}
	}
	write(root)
	w.WriteString("}\n")
}

const pageMargin = 8

// svg uses attributes and no style sheet, which some word processors would drop.
func (w writer) svg(root *printnodes.Node) {
	tree, width, height := layOut(root)
	width, height = width+2*pageMargin, height+2*pageMargin
	fmt.Fprintf(w, `<svg xmlns="http://www.w3.org/2000/svg" width="%[1]d" height="%[2]d" viewBox="-%[3]d -%[3]d %[1]d %[2]d" role="img"`+
		` font-family="'DejaVu Sans Mono', Menlo, Consolas, monospace" font-size="%[4]d">`+"\n", width, height, pageMargin, fontSize)
	fmt.Fprintf(w, "<title>Syntax tree of %s</title>\n", escapeXML(w.source.Name))
	fmt.Fprintf(w, `<rect x="-%[1]d" y="-%[1]d" width="%d" height="%d" fill="#ffffff"/>`+"\n", pageMargin, width, height)
	w.WriteString(`<g fill="none" stroke="#5b6470">` + "\n")
	tree.each(w.edges)
	w.WriteString("</g>\n")
	tree.each(w.box)
	w.WriteString("</svg>\n")
}

// edges draws a trunk, and from it a branch to each child.
func (w writer) edges(parent *box) {
	if len(parent.children) == 0 {
		return
	}
	first, last := parent.children[0], parent.children[len(parent.children)-1]
	trunk := parent.x + parent.width + branchLength
	if parent.hangs() {
		trunk = parent.x + branchLength
		fmt.Fprintf(w, `<path d="M%d %dV%d`, trunk, parent.y+boxHeight, last.middle())
	} else {
		fmt.Fprintf(w, `<path d="M%d %dH%dM%[3]d %dV%d`, parent.x+parent.width, parent.middle(), trunk, first.middle(), last.middle())
	}
	for _, child := range parent.children {
		fmt.Fprintf(w, "M%d %dH%d", trunk, child.middle(), child.x)
	}
	w.WriteString("\"/>\n")
}

func (w writer) box(b *box) {
	node, look, radius := b.node, looks[b.node.Class], 2
	if look.rounded {
		radius = boxHeight / 2
	}
	// A role stands before its box, unless the box must reach back over a trunk.
	left, width := b.x+b.roleWidth(), b.width-b.roleWidth()
	boxLeft, roleLeft, roleInk := left, b.x+rolePadding, "#3d4652"
	if b.hangs() {
		boxLeft, roleLeft, roleInk = b.x, b.x+boxPadding, look.ink
	}
	fmt.Fprintf(w, `<rect x="%d" y="%d" width="%d" height="%d" rx="%d" fill="%s" stroke="%s"/>`,
		boxLeft, b.y, left+width-boxLeft, boxHeight, radius, look.fill, look.stroke)
	baseline := b.middle() + fontSize/3
	if node.Role != "" {
		fmt.Fprintf(w, `<text x="%d" y="%d" font-size="%d" font-style="italic" fill="%s">%s</text>`, roleLeft, baseline, smallFontSize, roleInk, node.Role)
	}
	fmt.Fprintf(w, `<text x="%d" y="%d" text-anchor="middle" fill="%s">`, left+width/2, baseline, look.ink)
	kind, text := caption(node)
	if kind != "" {
		fmt.Fprintf(w, `<tspan font-weight="bold">%s</tspan>`, kind)
		text = prefixed(" ", text)
	}
	w.WriteString(escapeXML(text))
	if node.Type != "" {
		fmt.Fprintf(w, ` <tspan font-size="%d" font-style="italic">%s</tspan>`, smallFontSize, node.Type)
	}
	w.WriteString("</text>\n")
}
