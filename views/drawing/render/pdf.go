package render

import (
	"bytes"
	"cmp"
	"image"
	"image/png"
	"io"
	"unicode/utf8"

	"github.com/signintech/gopdf"

	"parl/diag"
	"parl/views/drawing"
)

// WritePDF writes a drawing as one page of its own size.
func WritePDF(w io.Writer, d drawing.Drawing) error {
	if err := d.CheckSize(); err != nil {
		return err
	}
	document := NewPDF(d.Title, d.Width, d.Height)
	document.AddPage()
	d.Draw(document)
	return document.Write(w)
}

// PDF is a document whose last page is a drawing.Canvas. It keeps its first error for Write.
type PDF struct {
	file     gopdf.GoPdf
	embedded map[drawing.Style]bool
	err      error
}

// NewPDF starts a document with no pages.
func NewPDF(title string, width, height float64) *PDF {
	p := &PDF{embedded: map[drawing.Style]bool{}}
	p.file.Start(gopdf.Config{PageSize: gopdf.Rect{W: width, H: height}})
	p.file.SetInfo(gopdf.PdfInfo{Title: diag.Printable(title)})
	return p
}

func (p *PDF) keep(err error) { p.err = cmp.Or(p.err, err) }

// AddPage starts a page.
func (p *PDF) AddPage() {
	p.file.AddPage()
	p.file.SetLineWidth(drawing.LineWidth)
}

// Write ends the document.
func (p *PDF) Write(w io.Writer) error {
	if p.err == nil {
		_, p.err = p.file.WriteTo(w)
	}
	return p.err
}

// Box implements drawing.Canvas.
func (p *PDF) Box(area drawing.Rect, radius float64, fill, edge drawing.Colour) {
	p.file.SetFillColor(fill.RGB())
	p.file.SetStrokeColor(edge.RGB())
	p.keep(p.file.Rectangle(area.X, area.Y, area.Right(), area.Bottom(), "FD", radius, cornerSteps))
}

// Line implements drawing.Canvas.
func (p *PDF) Line(colour drawing.Colour, points ...drawing.Point) {
	p.file.SetStrokeColor(colour.RGB())
	for i, to := range points[1:] {
		p.file.Line(points[i].X, points[i].Y, to.X, to.Y)
	}
}

// Curve implements drawing.Canvas.
func (p *PDF) Curve(colour drawing.Colour, from, control1, control2, to drawing.Point) {
	p.file.SetStrokeColor(colour.RGB())
	p.file.Curve(from.X, from.Y, control1.X, control1.Y, control2.X, control2.Y, to.X, to.Y, "D")
}

// Triangle implements drawing.Canvas.
func (p *PDF) Triangle(fill drawing.Colour, a, b, c drawing.Point) {
	p.file.SetFillColor(fill.RGB())
	p.file.Polygon([]gopdf.Point{gopdf.Point(a), gopdf.Point(b), gopdf.Point(c)}, "F")
}

// Text implements drawing.Canvas. A character that the typeface lacks is shown as a question mark in a diamond.
func (p *PDF) Text(at drawing.Point, font drawing.Font, text string) {
	name, file := typeface(font.Style)
	if !p.embedded[font.Style] {
		p.embedded[font.Style] = true
		substitute := func(rune) rune { return utf8.RuneError }
		p.keep(p.file.AddTTFFontDataWithOption(name, file, gopdf.TtfOption{OnGlyphNotFoundSubstitute: substitute}))
	}
	p.keep(p.file.SetFont(name, "", font.Size))
	p.file.SetTextColor(font.Colour.RGB())
	p.file.SetXY(at.X, at.Y)
	p.keep(p.file.Text(diag.Printable(text)))
}

// Image fills an area with a picture. The document holds one copy of it, however many pages show it.
func (p *PDF) Image(area drawing.Rect, picture image.Image) {
	var encoded bytes.Buffer
	p.keep(png.Encode(&encoded, picture))
	holder, err := gopdf.ImageHolderByBytes(encoded.Bytes())
	if p.keep(err); err == nil {
		p.keep(p.file.ImageByHolder(holder, area.X, area.Y, &gopdf.Rect{W: area.Width, H: area.Height}))
	}
}
