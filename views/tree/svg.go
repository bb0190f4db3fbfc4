package tree

import (
	"io"

	"parl/diag"
	"parl/visitors/printnodes"
)

// SVG draws a tree for the web page.
var SVG svg

type svg struct{}

// Write writes the tree beneath root, which describes a part of source.
func (svg) Write(w io.Writer, source *diag.Source, root *printnodes.Node) error {
	return Tree{Source: source, Root: root}.Drawing().WriteSVG(w)
}
