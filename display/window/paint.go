package window

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"
	"strings"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// Colours.
const (
	backdrop = 0x16181d
	panel    = 0x23262e
	edge     = 0x3d424f
	ink      = 0xe8eaf0
	faintInk = 0x9aa1b2
	green    = 0x5fd38d
	amber    = 0xf5c451
	blue     = 0x74b3ff
	red      = 0xff7b7b
	darkRed  = 0x2e1a1e
)

// Sizes, in the units of the desktop.
const (
	fontSize   = 13
	barHeight  = 30
	lineHeight = 18
	keyHeight  = 26
	margin     = 12
	swatchSide = 10
)

// A status line of this many characters has room for everything at once.
const roomyColumns = 70

var states = [...]struct {
	name   string
	colour uint32
}{
	Running: {"running", green}, Paused: {"paused", amber}, Finished: {"finished", blue},
	Stopped: {"stopped", amber}, Faulted: {"fault", red}, Rejected: {"error", red},
}

// bar is what the status line says.
type bar struct {
	Status
	notice   string
	pointing bool
	cell     image.Point
	colour   uint32
}

// progress describes the run, beside its state.
func (b bar) progress() string {
	if b.notice != "" {
		return b.notice
	}
	var parts []string
	if b.Pace > 1 {
		parts = append(parts, fmt.Sprintf("%g×", b.Pace))
	} else if b.Pace < 1 {
		parts = append(parts, fmt.Sprintf("1/%g×", 1/b.Pace))
	}
	if b.Frames > 0 {
		parts = append(parts, fmt.Sprintf("frame %d", b.Frames))
	}
	return strings.Join(parts, "  ")
}

// painter draws the parts of the window that hold text, at the screen's own density.
type painter struct {
	density float64
	face    font.Face
	column  int // the width of a character
}

func newPainter(density float64) *painter {
	// Neither call can fail on the font that is built in.
	typeface, _ := opentype.Parse(gomono.TTF)
	options := &opentype.FaceOptions{Size: fontSize * density, DPI: 72, Hinting: font.HintingFull}
	face, _ := opentype.NewFace(typeface, options)
	return &painter{density, face, max(1, font.MeasureString(face, "0").Round())}
}

func (p *painter) bar(b bar, width int) *image.RGBA {
	canvas := newCanvas(width, p.pixels(barHeight), panel)
	fill(canvas, image.Rect(0, 0, width, p.pixels(1)), edge)
	middle, state := canvas.Rect.Dy()/2, states[b.State]
	left := p.swatch(canvas, p.pixels(margin), middle, state.colour, state.colour)
	left = p.text(canvas, left, middle, state.name, state.colour) + 2*p.column

	right := width - p.pixels(margin)
	if hint := "? keys"; b.notice == "" && (!b.pointing || width/p.column >= roomyColumns) {
		right -= len(hint) * p.column
		p.text(canvas, right, middle, hint, faintInk)
		right -= 3 * p.column
	}
	if b.pointing && b.notice == "" {
		place, colour := fmt.Sprintf("%d, %d  ", b.cell.X, b.cell.Y), fmt.Sprintf("#%06x", b.colour)
		right -= (len(place)+len(colour)+1)*p.column + p.pixels(swatchSide)
		x := p.text(canvas, right, middle, place, ink)
		p.text(canvas, p.swatch(canvas, x, middle, b.colour, faintInk), middle, colour, ink)
	}
	p.text(canvas, left, middle, shorten(b.progress(), (right-left)/p.column-1), faintInk)
	return canvas
}

// problem shows as much of a message as fits in two fifths of the window.
func (p *painter) problem(message string, window image.Point) *image.RGBA {
	if message == "" {
		return &image.RGBA{}
	}
	pad, step := p.pixels(margin), p.pixels(lineHeight)
	columns := max(1, (window.X-2*pad)/p.column)
	headline, details, _ := strings.Cut(strings.ReplaceAll(message, "\t", " "), "\n")
	lines := wrap(headline, columns)
	headlines := len(lines)
	for line := range strings.Lines(details) {
		lines = append(lines, shorten(strings.TrimSuffix(line, "\n"), columns))
	}
	lines = lines[:min(len(lines), max(1, window.Y*2/5/step))]

	canvas := newCanvas(window.X, len(lines)*step+pad, darkRed)
	fill(canvas, image.Rect(0, 0, window.X, p.pixels(1)), red)
	for i, line := range lines {
		colour := uint32(ink)
		if i < headlines {
			colour = red
		}
		p.text(canvas, pad, pad/2+i*step+step/2, line, colour)
	}
	return canvas
}

func (p *painter) help() *image.RGBA {
	const keyColumns, meaningColumns = 12, 23
	pad, step, thin := p.pixels(2*margin), p.pixels(keyHeight), p.pixels(1)
	canvas := newCanvas(2*pad+(keyColumns+meaningColumns)*p.column, len(bindings)*step+3*pad/2, edge)
	fill(canvas, canvas.Rect.Inset(thin), panel)
	for i, b := range bindings {
		x, middle := pad, 3*pad/4+i*step+step/2
		for key := range strings.FieldsSeq(b.label) {
			keyCap := image.Rect(x, middle-step*2/5, x+(len([]rune(key))+2)*p.column-p.column/2, middle+step*2/5)
			fill(canvas, keyCap, edge)
			p.text(canvas, x+p.column*3/4, middle, key, ink)
			x = keyCap.Max.X + p.column/2
		}
		p.text(canvas, pad+keyColumns*p.column, middle, b.meaning, ink)
	}
	return canvas
}

// text writes a line whose middle is at the given height, and returns where it ends.
func (p *painter) text(canvas *image.RGBA, x, middle int, line string, colour uint32) (end int) {
	drawer := font.Drawer{Dst: canvas, Src: image.NewUniform(rgb(colour)), Face: p.face}
	drawer.Dot = fixed.P(x, middle+p.pixels(fontSize*0.36))
	drawer.DrawString(line)
	return drawer.Dot.X.Round()
}

// swatch draws a small square of colour, and returns where the text after it starts.
func (p *painter) swatch(canvas *image.RGBA, x, middle int, colour, border uint32) (end int) {
	side := p.pixels(swatchSide)
	square := image.Rect(x, middle-side/2, x+side, middle-side/2+side)
	fill(canvas, square, border)
	fill(canvas, square.Inset(p.pixels(1)), colour)
	return square.Max.X + p.column
}

func (p *painter) pixels(units float64) int { return max(1, int(math.Round(units*p.density))) }

func newCanvas(width, height int, colour uint32) *image.RGBA {
	canvas := image.NewRGBA(image.Rect(0, 0, width, height))
	fill(canvas, canvas.Rect, colour)
	return canvas
}

func fill(canvas *image.RGBA, area image.Rectangle, colour uint32) {
	draw.Draw(canvas, area, image.NewUniform(rgb(colour)), image.Point{}, draw.Src)
}

func rgb(colour uint32) color.RGBA {
	return color.RGBA{R: byte(colour >> 16), G: byte(colour >> 8), B: byte(colour), A: 0xff}
}

func shorten(line string, columns int) string {
	characters := []rune(line)
	if len(characters) <= columns {
		return line
	}
	return string(characters[:max(0, columns-1)]) + "…"
}

// wrap breaks a line between words, and inside a word that is longer than a line.
func wrap(line string, columns int) (lines []string) {
	for word := range strings.FieldsSeq(line) {
		for piece := range slices.Chunk([]rune(word), columns) {
			if last := len(lines) - 1; last >= 0 && len([]rune(lines[last]))+1+len(piece) <= columns {
				lines[last] += " " + string(piece)
			} else {
				lines = append(lines, string(piece))
			}
		}
	}
	return lines
}
