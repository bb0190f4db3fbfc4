package tree

import (
	"slices"

	"parl/diag"
	"parl/views/drawing"
	"parl/visitors/printnodes"
)

// look is how a class of node is drawn. The classes differ in shape and in
// lightness as well as in hue, so that they stay apart in greyscale.
type look struct {
	fill, edge, ink drawing.Colour
	rounded         bool
}

var looks = [...]look{
	printnodes.Compound:  {fill: drawing.Navy, edge: drawing.Navy, ink: drawing.White},
	printnodes.Statement: {fill: drawing.PaleBlue, edge: drawing.Navy, ink: drawing.Black},
	printnodes.Operator:  {fill: drawing.Amber, edge: 0x8a5a00, ink: drawing.Black, rounded: true},
	printnodes.Name:      {fill: drawing.White, edge: drawing.Grey, ink: drawing.Black, rounded: true},
	printnodes.Literal:   {fill: 0xe6f6e4, edge: 0x2f7036, ink: drawing.Black},
}

const (
	fontSize      = 9
	smallFontSize = 8
	lineHeight    = 9.5
	wordGap       = 4
)

// word is a part of a label that is all in one font.
type word struct {
	text string
	font drawing.Font
}

type line []word

// labelOf returns the role, the caption and the type of a node, as far as it has them.
func labelOf(n *printnodes.Node) line {
	ink := looks[n.Class].ink
	small := drawing.Font{Size: smallFontSize, Style: drawing.Italic, Colour: ink}
	kind, text := caption(n)
	return slices.DeleteFunc(line{
		{affixed("", n.Role, ":"), small},
		{kind, drawing.Font{Size: fontSize, Style: drawing.Bold, Colour: ink}},
		{text, drawing.Font{Size: fontSize, Colour: ink}},
		{n.Type, small},
	}, func(w word) bool { return w.text == "" })
}

// caption is what a picture calls a node. There an expression needs no kind: it reads as it does in the program.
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
	case text == "":
		return n.Kind, ""
	}
	return "", text
}

// stacked gives each word a line of its own.
func (l line) stacked() []line { return slices.Collect(slices.Chunk(l, 1)) }

func (l line) width() float64 {
	width := float64(len(l)-1) * wordGap
	for _, w := range l {
		width += w.font.Width(w.text)
	}
	return width
}

func (l line) draw(canvas drawing.Canvas, centre drawing.Point) {
	at := drawing.Point{X: centre.X - l.width()/2, Y: drawing.Font{Size: fontSize}.Baseline(centre.Y)}
	for _, w := range l {
		canvas.Text(at, w.font, w.text)
		at.X += w.font.Width(w.text) + wordGap
	}
}

// affixed returns text between a prefix and a suffix, or nothing if there is no text.
func affixed(prefix, text, suffix string) string {
	if text == "" {
		return ""
	}
	return prefix + text + suffix
}
