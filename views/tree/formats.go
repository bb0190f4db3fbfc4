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
	"parl/visitors/printnodes"
)

// Format is a way to write a tree.
type Format string

// The formats.
const (
	Text Format = "text"
	JSON Format = "json"
	XML  Format = "xml"
	DOT  Format = "dot"
	SVG  Format = "svg"
)

// Formats lists the formats, the default first.
var Formats = []Format{Text, JSON, XML, DOT, SVG}

// Version is the version of the JSON and XML formats.
const Version = 1

// Write writes the tree beneath root, which describes a part of source.
func (f Format) Write(w io.Writer, source *diag.Source, root *printnodes.Node) error {
	out := writer{bufio.NewWriter(w), source}
	switch f {
	case Text:
		root.WriteText(out.Writer)
	case JSON:
		file, _ := json.Marshal(source.Name) // a string always has a JSON form
		fmt.Fprintf(out, "{\"version\": %d, \"file\": %s, \"tree\":\n", Version, file)
		out.json(root, 1)
		out.WriteString("\n}\n")
	case XML:
		fmt.Fprintf(out, "%s<tree version=\"%d\" file=\"%s\">\n", xmlDeclaration, Version, escapeXML(source.Name))
		out.xml(root, 1)
		out.WriteString("</tree>\n")
	case DOT:
		out.dot(root)
	case SVG:
		out.svg(root)
	default:
		return fmt.Errorf("unknown format %q", string(f))
	}
	return out.Flush()
}

// writer keeps the first error of its writes until it is flushed.
type writer struct {
	*bufio.Writer
	source *diag.Source
}

func indent(depth int) string { return strings.Repeat("  ", min(depth, printnodes.DeepestIndent)) }

func prefixed(prefix, text string) string {
	if text == "" {
		return ""
	}
	return prefix + text
}

func suffixed(text, suffix string) string {
	if text == "" {
		return ""
	}
	return text + suffix
}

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
	fmt.Fprintf(w, `, "range": {"start": {"line": %d, "column": %d}, "end": {"line": %d, "column": %d}}, "children": [`,
		r.Start.Line, r.Start.Column, r.End.Line, r.End.Column)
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
		fmt.Fprintf(w, ` %s="%s"`, pair[0], escapeXML(pair[1]))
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

const xmlDeclaration = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"

var xmlEscaper = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;", "\ufffe", "\ufffd", "\uffff", "\ufffd")

// escapeXML also replaces the characters that XML cannot hold at all.
func escapeXML(text string) string { return xmlEscaper.Replace(diag.Printable(text)) }
