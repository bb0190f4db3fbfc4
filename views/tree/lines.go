package tree

import (
	"parl/diag"
	"parl/visitors/printnodes"
)

// Only returns the part of a tree that touches a span of the source, so that a long
// program can be shown a page at a time. A statement that holds no others is kept whole.
func (t Tree) Only(span diag.Span) Tree {
	var keep func(*printnodes.Node) *printnodes.Node
	keep = func(node *printnodes.Node) *printnodes.Node {
		if node.Class != printnodes.Compound {
			return node
		}
		kept := *node
		kept.Children = nil
		for _, child := range node.Children {
			if child.Span.Start < span.End && span.Start < child.Span.End {
				kept.Children = append(kept.Children, keep(child))
			}
		}
		return &kept
	}
	t.Root = keep(t.Root)
	return t
}
