package drawing

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"parl/views/latex"
)

// The picture shrinks if it is wider than the line, or leaves no room on the page for a caption.
// It names its typeface, which every LaTeX has, since the layout relies on the width of a character.
const tikzStart = `%% This needs \usepackage{tikz}.
\noindent\begingroup
\pgfmathsetmacro\fit{min(1, 0.999*\linewidth/%[1]sbp, 0.93*\textheight/%[2]sbp)}%%
\scalebox{\fit}{\begin{tikzpicture}[x=1bp, y=-1bp, line width=%[3]vbp,
  every node/.style={anchor=base west, inner sep=0pt, outer sep=0pt},
  regular/.style={font=\fontsize{10}{10}\usefont{OT1}{cmtt}{m}{n}},
  slanted/.style={font=\fontsize{10}{10}\usefont{OT1}{cmtt}{m}{sl}}]
\useasboundingbox (0,0) rectangle (%[1]s,%[2]s);
`

const (
	typewriterWidth = 5.23 // of a character in that typeface
	mostShapes      = 4000 // pdfLaTeX runs out of memory before 10,000
)

// WriteTikZ writes a picture for \input in a LaTeX document.
func (d Drawing) WriteTikZ(w io.Writer) error {
	if err := d.CheckSize(); err != nil {
		return err
	}
	var shapes bytes.Buffer
	d.Draw(tikz{&shapes, map[Colour]bool{}})
	if bytes.Count(shapes.Bytes(), []byte("\n")) > mostShapes {
		return errors.New("the figure has more shapes than TeX has memory for: draw a part of it, or use PDF")
	}
	start := fmt.Sprintf(tikzStart, number(d.Width), number(d.Height), LineWidth)
	_, err := io.WriteString(w, start+shapes.String()+"\\end{tikzpicture}}\\endgroup\n")
	return err
}

type tikz struct {
	out     *bytes.Buffer
	defined map[Colour]bool
}

// colour returns the name of a colour, which it defines on first use.
func (t tikz) colour(c Colour) string {
	name := fmt.Sprintf("c%06X", uint32(c))
	if !t.defined[c] {
		t.defined[c] = true
		fmt.Fprintf(t.out, "\\definecolor{%s}{HTML}{%s}\n", name, name[1:])
	}
	return name
}

func (t tikz) Box(area Rect, radius float64, fill, edge Colour) {
	fmt.Fprintf(t.out, "\\path[fill=%s, draw=%s, rounded corners=%sbp] %s;\n", t.colour(fill), t.colour(edge),
		number(radius), tikzPoints(" rectangle ", Point{area.X, area.Y}, Point{area.Right(), area.Bottom()}))
}

func (t tikz) Line(colour Colour, points ...Point) {
	fmt.Fprintf(t.out, "\\draw[%s] %s;\n", t.colour(colour), tikzPoints(" -- ", points...))
}

func (t tikz) Curve(colour Colour, from, control1, control2, to Point) {
	fmt.Fprintf(t.out, "\\draw[%s] %s .. controls %s .. %s;\n",
		t.colour(colour), tikzPoint(from), tikzPoints(" and ", control1, control2), tikzPoint(to))
}

func (t tikz) Triangle(fill Colour, a, b, c Point) {
	fmt.Fprintf(t.out, "\\fill[%s] %s -- cycle;\n", t.colour(fill), tikzPoints(" -- ", a, b, c))
}

// LaTeX's typewriter has no bold.
var tikzStyles = [...]string{Regular: "regular", Bold: "regular", Italic: "slanted"}

func (t tikz) Text(at Point, font Font, text string) {
	fmt.Fprintf(t.out, "\\node[%s, scale=%.3f, text=%s] at %s {%s};\n", tikzStyles[font.Style],
		font.CharacterWidth()/typewriterWidth, t.colour(font.Colour), tikzPoint(at), latex.Escape(text))
}

func tikzPoint(p Point) string { return "(" + number(p.X) + "," + number(p.Y) + ")" }

func tikzPoints(separator string, points ...Point) string {
	words := make([]string, len(points))
	for i, p := range points {
		words[i] = tikzPoint(p)
	}
	return strings.Join(words, separator)
}
