package tree

import (
	"parl/views/drawing"
	"parl/visitors/printnodes"
)

const (
	padding = 4 // between a label and each side of its box
	margin  = 2 // around the picture
)

// box is a node in its place.
type box struct {
	drawing.Rect
	node     *printnodes.Node
	lines    []line
	branches [][2]drawing.Point // the lines to its children
	children []*box
}

// Drawing lays the tree out.
func (t Tree) Drawing() drawing.Drawing {
	layOut := layOutSideways
	if t.TopDown {
		layOut = layOutTopDown
	}
	root := layOut(t.Root)
	width, height := root.moveIntoView()
	return drawing.Drawing{Title: "Syntax tree of " + t.Source.Name, Width: width, Height: height, Draw: root.drawTree}
}

// each visits the boxes, parents first.
func (b *box) each(visit func(*box)) {
	visit(b)
	for _, child := range b.children {
		child.each(visit)
	}
}

func (b *box) addBranch(fromX, fromY, toX, toY float64) {
	b.branches = append(b.branches, [2]drawing.Point{{X: fromX, Y: fromY}, {X: toX, Y: toY}})
}

func (b *box) textWidth() (width float64) {
	for _, line := range b.lines {
		width = max(width, line.width())
	}
	return width
}

// moveIntoView moves a tree into the top left corner of a picture, whose size it returns.
func (b *box) moveIntoView() (width, height float64) {
	left, top := b.X, b.Y
	b.each(func(b *box) { left, top = min(left, b.X), min(top, b.Y) })
	across, down := margin-left, margin-top
	b.each(func(b *box) {
		b.X, b.Y = b.X+across, b.Y+down
		for i, branch := range b.branches {
			b.branches[i] = [2]drawing.Point{branch[0].Moved(across, down), branch[1].Moved(across, down)}
		}
		width, height = max(width, b.Right()+margin), max(height, b.Bottom()+margin)
	})
	return width, height
}

func (b *box) drawTree(canvas drawing.Canvas) {
	b.each(func(b *box) {
		for _, branch := range b.branches {
			canvas.Line(drawing.Grey, branch[:]...)
		}
	})
	b.each(func(b *box) { b.draw(canvas) })
}

func (b *box) draw(canvas drawing.Canvas) {
	look, radius := looks[b.node.Class], 1.5
	if look.rounded {
		radius = rowHeight / 2
	}
	canvas.Box(b.Rect, radius, look.fill, look.edge)
	centre := b.Centre()
	centre.Y -= float64(len(b.lines)-1) * lineHeight / 2
	for _, line := range b.lines {
		line.draw(canvas, centre)
		centre.Y += lineHeight
	}
}
