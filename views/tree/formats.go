// Package tree writes the description of a syntax tree, which the PrintNodes visitor
// makes, in each of the formats that a report or a script may want.
package tree

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	"parl/diag"
	"parl/views/drawing"
	"parl/visitors/printnodes"
)

// Tree is the description of a part of a source file.
type Tree struct {
	Source  *diag.Source
	Root    *printnodes.Node
	TopDown bool // in pictures, children stand side by side beneath their parent
}

// Version is the version of the JSON and XML formats.
const Version = 1

// WriteText writes a node to a line.
func (t Tree) WriteText(w io.Writer) error {
	out := bufio.NewWriter(w)
	t.Root.WriteText(out)
	return out.Flush()
}

// WriteASCII is WriteText for where there are no characters to draw lines with, as in pdfLaTeX.
func (t Tree) WriteASCII(w io.Writer) error {
	var text strings.Builder
	if err := t.WriteText(&text); err != nil {
		return err
	}
	_, err := strings.NewReplacer("├─", "+-", "└─", `\-`, "│", "|").WriteString(w, text.String())
	return err
}

// WriteJSON writes the tree for scripts.
func (t Tree) WriteJSON(w io.Writer) error {
	out := writer{bufio.NewWriter(w), t.Source}
	file, _ := json.Marshal(t.Source.Name) // a string always has a JSON form
	fmt.Fprintf(out, "{\"version\": %d, \"file\": %s, \"tree\":\n", Version, file)
	out.json(t.Root, 1)
	out.WriteString("\n}\n")
	return out.Flush()
}

// WriteXML writes the tree for scripts.
func (t Tree) WriteXML(w io.Writer) error {
	out := writer{bufio.NewWriter(w), t.Source}
	out.WriteString("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n")
	fmt.Fprintf(out, "<tree version=\"%d\" file=\"%s\">\n", Version, drawing.EscapeXML(t.Source.Name))
	out.xml(t.Root, 1)
	out.WriteString("</tree>\n")
	return out.Flush()
}

// writer keeps the first error of its writes until it is flushed.
type writer struct {
	*bufio.Writer
	source *diag.Source
}

func indent(depth int) string { return strings.Repeat("  ", min(depth, printnodes.DeepestIndent)) }

// attributes returns the parts of a label that a node may lack.
func attributes(n *printnodes.Node) [][2]string {
	all := [][2]string{{"role", n.Role}, {"text", n.Text}, {"type", n.Type}}
	return slices.DeleteFunc(all, func(pair [2]string) bool { return pair[1] == "" })
}

// json is written out here because encoding/json would indent without limit.
// Tokens are ASCII, on which Go's quoting and JSON's agree.
func (w writer) json(node *printnodes.Node, depth int) {
	fmt.Fprintf(w, `%s{"kind": %q`, indent(depth), node.Kind)
	for _, pair := range attributes(node) {
		fmt.Fprintf(w, ", %q: %q", pair[0], pair[1])
	}
	r := w.source.Range(node.Span)
	fmt.Fprintf(w, `, "range": {"start": {"line": %d, "column": %d}, "end": {"line": %d, "column": %d}}`,
		r.Start.Line, r.Start.Column, r.End.Line, r.End.Column)
	w.WriteString(`, "children": [`)
	separator := "\n"
	for _, child := range node.Children {
		w.WriteString(separator)
		w.json(child, depth+1)
		separator = ",\n"
	}
	if len(node.Children) > 0 {
		w.WriteString("\n" + indent(depth))
	}
	w.WriteString("]}")
}

func (w writer) xml(node *printnodes.Node, depth int) {
	w.WriteString(indent(depth) + "<" + node.Kind)
	for _, pair := range attributes(node) {
		fmt.Fprintf(w, ` %s="%s"`, pair[0], drawing.EscapeXML(pair[1]))
	}
	r := w.source.Range(node.Span)
	fmt.Fprintf(w, ` start="%d:%d" end="%d:%d"`, r.Start.Line, r.Start.Column, r.End.Line, r.End.Column)
	if len(node.Children) == 0 {
		w.WriteString("/>\n")
		return
	}
	w.WriteString(">\n")
	for _, child := range node.Children {
		w.xml(child, depth+1)
	}
	w.WriteString(indent(depth) + "</" + node.Kind + ">\n")
}
