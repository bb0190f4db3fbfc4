package tree

import (
	"slices"
	"unicode/utf8"

	"parl/visitors/printnodes"
)

// A tree drawn from the top down is as wide as all its leaves, and fits no page.
// Here statements hang beneath their parent, as they do in the program, and
// expressions branch to the right, so the picture has the shape of a page.
//
// As in Reingold and Tilford's tidy trees, each subtree is laid out by itself and
// then slid towards the one before until their outlines nearly touch.

// Sizes in pixels. A monospaced character is three fifths as wide as it is high.
const (
	fontSize      = 12
	smallFontSize = 10
	boxHeight     = 18
	boxPadding    = 6
	rolePadding   = 2
	rowGap        = 4
	branchLength  = 7
)

func textWidth(text string, size int) int { return (utf8.RuneCountInString(text)*size*61 + 99) / 100 }

// box is the place of a node, with its role if it has one.
type box struct {
	node     *printnodes.Node
	x, y     int // of the top left corner; during layout, y is relative to the parent
	width    int
	children []*box
}

func (b *box) hangs() bool { return b.node.Class == printnodes.Compound }

func (b *box) middle() int { return b.y + boxHeight/2 }

func (b *box) roleWidth() int {
	if b.node.Role == "" {
		return 0
	}
	return textWidth(b.node.Role, smallFontSize) + 3*rolePadding
}

// each visits the boxes, parents first.
func (b *box) each(visit func(*box)) {
	visit(b)
	for _, child := range b.children {
		child.each(visit)
	}
}

// layOut places every node within a picture of the size returned.
func layOut(root *printnodes.Node) (tree *box, width, height int) {
	tree, shape := place(root, 0)
	for _, step := range shape.top.steps {
		tree.y = max(tree.y, -step.y-shape.top.shift)
	}
	tree.each(func(b *box) {
		width, height = max(width, b.x+b.width), max(height, b.y+boxHeight)
		for _, child := range b.children {
			child.y += b.y
		}
	})
	return tree, width, height
}

// place lays out a subtree whose root has its top left corner at (x, 0).
func place(node *printnodes.Node, x int) (*box, outline) {
	b := &box{node: node, x: x}
	b.width = b.roleWidth() + textWidth(label(node), fontSize) + 2*boxPadding
	if node.Type != "" {
		b.width += textWidth(" ", fontSize) + textWidth(node.Type, smallFontSize)
	}
	right := x + b.width + rowGap
	var shape outline
	childX := x + b.width + 2*branchLength
	if b.hangs() || len(node.Children) == 0 {
		shape.addRoot(right)
		childX = x + 2*branchLength
	}
	for _, childNode := range node.Children {
		child, childShape := place(childNode, childX)
		child.y = shape.stack(childShape)
		b.children = append(b.children, child)
	}
	if !b.hangs() && len(b.children) > 0 {
		centre := b.children[len(b.children)-1].y / 2
		for _, child := range b.children {
			child.y -= centre
		}
		shape.move(-centre)
		shape.addRoot(right)
	}
	return b, shape
}

// outline is the upper and the lower edge of a subtree.
type outline struct{ top, bottom edge }

// edge is a staircase, listed from right to left so that a root can be appended.
// Each step reaches left as far as the next, and so covers the branches there.
type edge struct {
	steps []step
	shift int // added to every y, so that an edge moves in constant time
}

type step struct{ right, y int }

func (o *outline) addRoot(right int) {
	o.top.steps = append(o.top.steps, step{right, -o.top.shift})
	o.bottom.steps = append(o.bottom.steps, step{right, boxHeight - o.bottom.shift})
}

func (o *outline) move(down int) {
	o.top.shift += down
	o.bottom.shift += down
}

// stack adds a subtree as close beneath the outline as it will go, and returns how far down that is.
func (o *outline) stack(below outline) (down int) {
	if len(o.top.steps) == 0 {
		*o = below
		return 0
	}
	above, under := o.bottom.steps, below.top.steps
	for i, j := len(above)-1, len(under)-1; i >= 0 && j >= 0; {
		down = max(down, above[i].y+o.bottom.shift+rowGap-under[j].y-below.top.shift)
		if above[i].right < under[j].right {
			i--
		} else {
			j--
		}
	}
	below.move(down)
	o.top, o.bottom = o.top.over(below.top), below.bottom.over(o.bottom)
	return down
}

// over returns the edge that is seen when e hides far, as far to the right as e reaches.
// It takes time in step with the shorter of the two.
func (e edge) over(far edge) edge {
	reach := e.steps[0].right
	if far.steps[0].right <= reach {
		return e
	}
	for far.steps[len(far.steps)-1].right <= reach {
		far.steps = far.steps[:len(far.steps)-1]
	}
	far.steps = slices.Grow(far.steps, len(e.steps))
	for _, s := range e.steps {
		far.steps = append(far.steps, step{s.right, s.y + e.shift - far.shift})
	}
	return far
}
