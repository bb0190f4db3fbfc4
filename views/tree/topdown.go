package tree

import "parl/visitors/printnodes"

// The layout of textbooks has each parent centred above its children. Such a tree is nearly
// as wide as all its leaves, so a label is broken into lines to keep its box narrow.

const (
	siblingGap  = 5
	levelGap    = 14 // the least room for branches between two levels
	flattest    = 9  // a branch goes at most about this far across for each point that it goes down
	tallestGap  = 60
	linePadding = rowHeight - lineHeight
)

// level is the boxes that are equally deep. It is as high as the highest of them.
type level struct{ top, height, longestBranch float64 }

func layOutTopDown(root *printnodes.Node) *box {
	var levels []level
	tree, _ := placeTopDown(root, 0, &levels)
	for depth, above := range levels[:len(levels)-1] {
		gap := min(max(levelGap, above.longestBranch/flattest), tallestGap)
		levels[depth+1].top = levels[depth].top + above.height + gap
	}
	tree.settle(0, levels)
	return tree
}

// placeTopDown lays out a subtree whose root is centred on x = 0. The X of each box beneath it is
// relative to the centre of that box's parent. It notes what room each level needs.
func placeTopDown(node *printnodes.Node, depth int, levels *[]level) (*box, outline) {
	b := &box{node: node, lines: labelOf(node).stacked()}
	b.Width, b.Height = max(b.textWidth()+2*padding, rowHeight), float64(len(b.lines))*lineHeight+linePadding
	if depth == len(*levels) {
		*levels = append(*levels, level{})
	}

	var shape outline
	var span float64 // from the centre of the first child to that of the last
	for _, childNode := range node.Children {
		child, childShape := placeTopDown(childNode, depth+1, levels)
		span = shape.add(childShape, siblingGap)
		child.X += span
		b.children = append(b.children, child)
	}
	for _, child := range b.children {
		child.X -= span / 2
	}
	b.X = -b.Width / 2
	shape.move(-span / 2)
	shape.addRoot(float64(depth), b.X, b.Right())

	own := &(*levels)[depth]
	own.height = max(own.height, b.Height)
	own.longestBranch = max(own.longestBranch, span/2)
	return b, shape
}

// settle gives a subtree its final place, given the centre of its parent and the levels from its own on.
func (b *box) settle(parentX float64, levels []level) {
	b.X, b.Y = b.X+parentX, levels[0].top
	// The branches fork beneath the whole level, and so cross no neighbour that is higher.
	x, fork := b.Centre().X, levels[0].top+levels[0].height
	if len(b.children) > 0 && b.Bottom() < fork {
		b.addBranch(x, b.Bottom(), x, fork)
	}
	for _, child := range b.children {
		child.settle(x, levels[1:])
		b.addBranch(x, fork, child.Centre().X, child.Y)
	}
}
