package tree

import (
	"parl/views/drawing"
	"parl/visitors/printnodes"
)

// In the usual layout statements hang beneath their parent, as they do in the program,
// and expressions branch to the right. So the picture has the shape of a page.

const (
	rowHeight    = 12.5
	rowGap       = 2.5
	branchLength = 5.5
)

func layOutSideways(root *printnodes.Node) *box {
	tree, _ := placeSideways(root, 0)
	tree.each(func(b *box) {
		for _, child := range b.children {
			child.Y += b.Y
		}
		b.joinSideways()
	})
	return tree
}

// placeSideways lays out a subtree whose root has its top left corner at (x, 0).
// The Y of each box beneath it is relative to that box's parent.
func placeSideways(node *printnodes.Node, x float64) (*box, outline) {
	b := &box{node: node, lines: []line{labelOf(node)}}
	b.Rect = drawing.Rect{X: x, Width: b.textWidth() + 2*padding, Height: rowHeight}
	childX, branchesRight := x+2*branchLength, !b.hangs() && len(node.Children) > 0

	var shape outline
	if branchesRight {
		childX += b.Width
	} else {
		shape.addRoot(b.Right()+rowGap, 0, rowHeight)
	}
	for _, childNode := range node.Children {
		child, childShape := placeSideways(childNode, childX)
		child.Y = shape.add(childShape, rowGap)
		b.children = append(b.children, child)
	}
	if branchesRight {
		middle := b.children[len(b.children)-1].Y / 2
		for _, child := range b.children {
			child.Y -= middle
		}
		shape.move(-middle)
		shape.addRoot(b.Right()+rowGap, 0, rowHeight)
	}
	return b, shape
}

func (b *box) hangs() bool { return b.node.Class == printnodes.Compound }

// joinSideways adds a trunk from a parent, and from the trunk a branch to each child.
func (b *box) joinSideways() {
	if len(b.children) == 0 {
		return
	}
	first, last := b.children[0], b.children[len(b.children)-1]
	trunk, top := first.X-branchLength, b.Bottom()
	if !b.hangs() {
		top = first.Centre().Y
		b.addBranch(b.Right(), b.Centre().Y, trunk, b.Centre().Y)
	}
	if bottom := last.Centre().Y; bottom > top {
		b.addBranch(trunk, top-drawing.LineWidth/2, trunk, bottom+drawing.LineWidth/2)
	}
	for _, child := range b.children {
		b.addBranch(trunk, child.Centre().Y, child.X, child.Centre().Y)
	}
}
