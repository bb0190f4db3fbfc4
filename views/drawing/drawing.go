// Package drawing is the small language in which every figure is drawn: boxes,
// lines and text. A figure is laid out once, and a Canvas for each format writes it.
//
// SVG and TikZ are here. PDF and PNG need fonts, so they are in package render,
// which the web page does not load.
package drawing

import (
	"fmt"
	"math"
	"strconv"
	"unicode/utf8"
)

// Drawing is a figure that has been laid out.
type Drawing struct {
	Title         string
	Width, Height float64
	Draw          func(Canvas)
}

// Canvas is what a figure is drawn on. Lengths are in points, from the top left corner.
type Canvas interface {
	Box(area Rect, radius float64, fill, edge Colour)
	Line(colour Colour, points ...Point)
	Curve(colour Colour, from, control1, control2, to Point)
	Triangle(fill Colour, a, b, c Point)
	// Text writes one line, whose baseline starts at a point.
	Text(at Point, font Font, text string)
}

// LineWidth is the width of every line and edge.
const LineWidth = 0.7

// Point is a place on a canvas.
type Point struct{ X, Y float64 }

// Moved returns the point that lies some way to the right and down.
func (p Point) Moved(across, down float64) Point { return Point{p.X + across, p.Y + down} }

// AlongCurve returns enough points of a Bézier curve for straight lines between them to pass for it.
func AlongCurve(from, control1, control2, to Point) (points []Point) {
	const steps = 16
	for step := range steps + 1 {
		t := float64(step) / steps
		a, b, c, d := (1-t)*(1-t)*(1-t), 3*(1-t)*(1-t)*t, 3*(1-t)*t*t, t*t*t
		points = append(points, Point{
			X: a*from.X + b*control1.X + c*control2.X + d*to.X,
			Y: a*from.Y + b*control1.Y + c*control2.Y + d*to.Y,
		})
	}
	return points
}

// Rect is an area of a canvas.
type Rect struct{ X, Y, Width, Height float64 }

// Right returns the x of the right edge.
func (r Rect) Right() float64 { return r.X + r.Width }

// Bottom returns the y of the bottom edge.
func (r Rect) Bottom() float64 { return r.Y + r.Height }

// Centre returns the middle of the area.
func (r Rect) Centre() Point { return Point{r.X + r.Width/2, r.Y + r.Height/2} }

// Inset returns the area without a margin on each side. A negative margin makes it larger.
func (r Rect) Inset(margin float64) Rect {
	return Rect{r.X + margin, r.Y + margin, r.Width - 2*margin, r.Height - 2*margin}
}

// Colour is 0xRRGGBB.
type Colour uint32

// The colours that the figures share.
const (
	White    Colour = 0xffffff
	Black    Colour = 0x14181d
	Grey     Colour = 0x525b67
	Navy     Colour = 0x274a78
	PaleBlue Colour = 0xcfe0f5
	Amber    Colour = 0xffd98a
)

func (c Colour) String() string { return fmt.Sprintf("#%06x", uint32(c)) }

// RGB returns the three parts of a colour.
func (c Colour) RGB() (red, green, blue uint8) { return uint8(c >> 16), uint8(c >> 8), uint8(c) }

// Style is a variant of the typeface.
type Style uint8

// The styles.
const (
	Regular Style = iota
	Bold
	Italic
)

// Font is how text looks. The typeface is monospaced, so a layout needs no font file to measure text.
type Font struct {
	Size   float64
	Style  Style
	Colour Colour
}

// CharacterWidth returns the width of any one character.
func (f Font) CharacterWidth() float64 { return 0.6 * f.Size }

// Width returns the width of a line of text.
func (f Font) Width(text string) float64 {
	return float64(utf8.RuneCountInString(text)) * f.CharacterWidth()
}

// Baseline returns the baseline that centres a line of text on a height.
func (f Font) Baseline(middle float64) float64 { return middle + 0.32*f.Size }

// Centred returns where text starts if it is centred on a point.
func (f Font) Centred(centre Point, text string) Point {
	return Point{centre.X - f.Width(text)/2, f.Baseline(centre.Y)}
}

// largestSide is the largest page that PDF allows. It is also near the longest length in TeX.
const largestSide = 14400

// CheckSize refuses a drawing that is too large to print.
func (d Drawing) CheckSize() error {
	const metresPerPoint = 0.0254 / 72
	if side := max(d.Width, d.Height); side > largestSide {
		return fmt.Errorf("the figure would be %.1f metres long, and the limit is %.0f: draw a part of it, or use SVG",
			side*metresPerPoint, largestSide*metresPerPoint)
	}
	return nil
}

// number writes a length to a hundredth of a point.
func number(length float64) string {
	const nudge = 1e-6 // so that a half rounds alike on processors that differ in the last bit
	return strconv.FormatFloat(math.Round(length*100+nudge)/100, 'f', -1, 64)
}
