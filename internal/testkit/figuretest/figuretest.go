// Package figuretest records what a figure draws, so that a test can measure it.
package figuretest

import (
	"math"
	"testing"

	"github.com/stretchr/testify/require"

	"parl/views/drawing"
)

// Figure is a canvas that keeps what is drawn on it.
type Figure struct {
	Page     drawing.Rect
	Boxes    []drawing.Rect
	Texts    []string
	TextArea []drawing.Rect // of each of Texts, from the top of a capital to the bottom of a `g`
	smallest float64
	lines    [][2]drawing.Point
}

// Record draws a figure.
func Record(d drawing.Drawing) *Figure {
	f := &Figure{Page: drawing.Rect{Width: d.Width, Height: d.Height}, smallest: math.Inf(1)}
	d.Draw(f)
	return f
}

// Box implements drawing.Canvas.
func (f *Figure) Box(area drawing.Rect, _ float64, _, _ drawing.Colour) {
	f.Boxes = append(f.Boxes, area)
}

// Line implements drawing.Canvas.
func (f *Figure) Line(_ drawing.Colour, points ...drawing.Point) {
	for i, to := range points[1:] {
		f.lines = append(f.lines, [2]drawing.Point{points[i], to})
	}
}

// Curve implements drawing.Canvas.
func (f *Figure) Curve(colour drawing.Colour, from, control1, control2, to drawing.Point) {
	f.Line(colour, drawing.AlongCurve(from, control1, control2, to)...)
}

// Triangle implements drawing.Canvas.
func (f *Figure) Triangle(fill drawing.Colour, a, b, c drawing.Point) { f.Line(fill, a, b, c, a) }

// Text implements drawing.Canvas.
func (f *Figure) Text(at drawing.Point, font drawing.Font, text string) {
	area := drawing.Rect{X: at.X, Y: at.Y - 0.75*font.Size, Width: font.Width(text), Height: 0.95 * font.Size}
	f.Texts, f.TextArea, f.smallest = append(f.Texts, text), append(f.TextArea, area), min(f.smallest, font.Size)
}

// SmallestText returns the size of the smallest text, in points.
func (f *Figure) SmallestText() float64 { return f.smallest }

// RequireReadableOnA4 requires text of 8 points or more, once the figure
// has shrunk to fit above a caption, within margins of 2.5 cm.
func (f *Figure) RequireReadableOnA4(t *testing.T) {
	const width, height = 453, 660
	t.Helper()
	require.GreaterOrEqual(t, f.smallest*min(1, width/f.Page.Width, height/f.Page.Height), 8.0, "on %v", f.Page)
}

// RequireClear requires that the areas are on the page, and that no line and no other of them enters one.
func (f *Figure) RequireClear(t *testing.T, areas []drawing.Rect) {
	t.Helper()
	for i, area := range areas {
		inside := area.Inset(0.01)
		if inside.X < 0 || inside.Y < 0 || inside.Right() > f.Page.Width || inside.Bottom() > f.Page.Height {
			t.Fatalf("%v is not within %v", area, f.Page)
		}
		for _, other := range areas[:i] {
			sharesColumns := other.X < inside.Right() && inside.X < other.Right()
			if sharesColumns && other.Y < inside.Bottom() && inside.Y < other.Bottom() {
				t.Fatalf("%v overlaps %v", area, other)
			}
		}
		for _, line := range f.lines {
			if crosses(line[0], line[1], inside.Inset(drawing.LineWidth/2)) {
				t.Fatalf("the line %v crosses %v", line, area)
			}
		}
	}
}

// crosses finds the part of a line that is within an area's columns, and the part within its rows.
func crosses(from, to drawing.Point, area drawing.Rect) bool {
	part := func(from, to, low, high float64) (enters, leaves float64) {
		a, b := (low-from)/(to-from), (high-from)/(to-from) // infinite if the line is parallel
		return min(a, b), max(a, b)
	}
	entersX, leavesX := part(from.X, to.X, area.X, area.Right())
	entersY, leavesY := part(from.Y, to.Y, area.Y, area.Bottom())
	return max(0, entersX, entersY) < min(1, leavesX, leavesY)
}
