package drawing

import (
	"bufio"
	"fmt"
	"io"
	"math"
	"strings"

	"parl/diag"
)

// WriteSVG uses attributes and no style sheet, which some word processors would drop.
func (d Drawing) WriteSVG(w io.Writer) error {
	const pixelsPerPoint = 96.0 / 72
	out := bufio.NewWriter(w)
	fmt.Fprintf(out, `<svg xmlns="http://www.w3.org/2000/svg" width="%.0f" height="%.0f" viewBox="0 0 %s %s"`,
		math.Ceil(d.Width*pixelsPerPoint), math.Ceil(d.Height*pixelsPerPoint), number(d.Width), number(d.Height))
	fmt.Fprintf(out, ` font-family="'DejaVu Sans Mono', Menlo, Consolas, monospace" text-anchor="middle"`+
		` stroke-width="%v" role="img">`+"\n", LineWidth)
	fmt.Fprintf(out, "<title>%s</title>\n", EscapeXML(d.Title))
	fmt.Fprintf(out, `<rect width="100%%" height="100%%" fill="%s"/>`+"\n", White)
	d.Draw(svg{out})
	out.WriteString("</svg>\n")
	return out.Flush()
}

type svg struct{ out *bufio.Writer }

func (s svg) Box(area Rect, radius float64, fill, edge Colour) {
	fmt.Fprintf(s.out, `<rect x="%s" y="%s" width="%s" height="%s" rx="%s" fill="%s" stroke="%s"/>`+"\n",
		number(area.X), number(area.Y), number(area.Width), number(area.Height), number(radius), fill, edge)
}

func (s svg) Line(colour Colour, points ...Point) {
	fmt.Fprintf(s.out, `<path d="M%s" fill="none" stroke="%s"/>`+"\n", svgPoints(points...), colour)
}

func (s svg) Curve(colour Colour, from, control1, control2, to Point) {
	fmt.Fprintf(s.out, `<path d="M%sC%s" fill="none" stroke="%s"/>`+"\n",
		svgPoints(from), svgPoints(control1, control2, to), colour)
}

func (s svg) Triangle(fill Colour, a, b, c Point) {
	fmt.Fprintf(s.out, `<path d="M%sZ" fill="%s"/>`+"\n", svgPoints(a, b, c), fill)
}

var svgStyles = [...]string{Bold: ` font-weight="bold"`, Italic: ` font-style="italic"`}

// Text is placed by its middle, because the reader's font may be narrower than ours.
func (s svg) Text(at Point, font Font, text string) {
	fmt.Fprintf(s.out, `<text x="%s" y="%s" font-size="%s"%s fill="%s">%s</text>`+"\n",
		number(at.X+font.Width(text)/2), number(at.Y), number(font.Size), svgStyles[font.Style], font.Colour,
		EscapeXML(text))
}

func svgPoints(points ...Point) string {
	words := make([]string, len(points))
	for i, p := range points {
		words[i] = number(p.X) + "," + number(p.Y)
	}
	return strings.Join(words, " ")
}

var xmlEscaper = strings.NewReplacer(
	"&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;", "\ufffe", "\ufffd", "\uffff", "\ufffd")

// EscapeXML keeps text as text in XML, and replaces the characters that XML cannot hold at all.
func EscapeXML(text string) string { return xmlEscaper.Replace(diag.Printable(text)) }
