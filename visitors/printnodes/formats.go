package printnodes

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"parl/diag"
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

// Indentation stops growing at this depth, or a long chain of operators would
// give output that grows with the square of its length.
const deepestIndent = 40

// Write writes the tree beneath root, which describes a part of source.
func (f Format) Write(w io.Writer, source *diag.Source, root *Node) error {
	out := writer{bufio.NewWriter(w), source}
	switch f {
	case Text:
		out.text(root, nil, "", 0)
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

func indent(depth int) string { return strings.Repeat("  ", min(depth, deepestIndent)) }

// text writes a node after its branch. Its margin holds the lines of its ancestors.
func (w writer) text(node *Node, margin []byte, branch string, depth int) {
	w.Write(margin)
	w.WriteString(branch)
	if depth > deepestIndent {
		fmt.Fprintf(w, "(depth %d) ", depth)
	}
	w.WriteString(suffixed(node.Role, ": ") + node.Kind + prefixed(" ", node.Text) + prefixed(" : ", node.Type) + "\n")
	if 0 < depth && depth < deepestIndent {
		if branch == lastBranch {
			margin = append(margin, "   "...)
		} else {
			margin = append(margin, "│  "...)
		}
	}
	for i, child := range node.Children {
		if branch = "├─ "; i == len(node.Children)-1 {
			branch = lastBranch
		}
		w.text(child, margin, branch, depth+1)
	}
}

const lastBranch = "└─ "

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

// attributes yields the parts of a label that a node may lack.
func (n *Node) attributes(yield func(key, value string) bool) {
	for _, pair := range [...][2]string{{"role", n.Role}, {"text", n.Text}, {"type", n.Type}} {
		if pair[1] != "" && !yield(pair[0], pair[1]) {
			return
		}
	}
}

// json is written out here because encoding/json would indent without limit.
// Tokens are ASCII, on which Go's quoting and JSON's agree.
func (w writer) json(node *Node, depth int) {
	fmt.Fprintf(w, `%s{"kind": %q`, indent(depth), node.Kind)
	for key, value := range node.attributes {
		fmt.Fprintf(w, ", %q: %q", key, value)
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

func (w writer) xml(node *Node, depth int) {
	w.WriteString(indent(depth) + "<" + node.Kind)
	for key, value := range node.attributes {
		fmt.Fprintf(w, ` %s="%s"`, key, escapeXML(value))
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
