// Package picture turns the display into an image, with a square of pixels for
// each cell, and saves it as a PNG.
package picture

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"io"
	"iter"
	"slices"

	"parl/vm"
)

const (
	// MaxSide is the most pixels that a picture may have across or down.
	MaxSide = 8192
	// GridColour is the colour of the lines between cells.
	GridColour = 0x383838

	defaultSide      = 576
	defaultGridScale = 4
)

// Layout says how cells become pixels.
type Layout struct {
	Scale int  // pixels a cell; 0 suits the display's size
	Grid  bool // lines between cells, if they are more than a pixel wide
}

// For completes the layout for a display, or says why its picture would be too large.
func (l Layout) For(width, height int) (Layout, error) {
	side := max(width, height)
	if l.Scale > MaxSide/side {
		return l, fmt.Errorf("at scale %d, a %dx%d display is larger than the limit of %d pixels a side; "+
			"the largest scale for it is %d", l.Scale, width, height, MaxSide, MaxSide/side)
	}
	if l.Scale < 1 {
		l.Scale = max(1, defaultSide/side)
		if l.Grid {
			l.Scale = max(l.Scale, min(defaultGridScale, MaxSide/side))
		}
	}
	l.Grid = l.Grid && l.Scale > 1
	return l, nil
}

// Rows enlarges an area of the display, and yields its rows of pixels. The area
// counts from the top left, and cells holds its colours in that order. A colour
// takes as many bytes as line, which is the colour of the grid.
func (l Layout) Rows(area image.Rectangle, cells, line []byte) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		ruled := bytes.Repeat(line, area.Dx()*l.Scale)
		wide := make([]byte, 0, len(ruled))
		y := area.Min.Y
		for row := range slices.Chunk(cells, area.Dx()*len(line)) {
			if l.Scale > 1 {
				row = l.widen(wide, row, line, area.Min.X)
			}
			for i := range l.Scale {
				pixels := row
				if l.Grid && i == 0 && y > 0 {
					pixels = ruled
				}
				if !yield(pixels) {
					return
				}
			}
			y++
		}
	}
}

func (l Layout) widen(pixels, cells, line []byte, x int) []byte {
	for cell := range slices.Chunk(cells, len(line)) {
		start := len(pixels)
		for range l.Scale {
			pixels = append(pixels, cell...)
		}
		if l.Grid && x > 0 {
			copy(pixels[start:], line)
		}
		x++
	}
	return pixels
}

// Image returns the picture of a display.
func Image(screen *vm.Screen, layout Layout) (*image.RGBA, error) {
	layout, err := layout.For(screen.Width, screen.Height)
	if err != nil {
		return nil, err
	}
	picture := image.NewRGBA(image.Rect(0, 0, screen.Width*layout.Scale, screen.Height*layout.Scale))
	line := []byte{GridColour >> 16, GridColour >> 8 & 0xff, GridColour & 0xff, 0xff}
	rest := picture.Pix
	for row := range layout.Rows(image.Rect(0, 0, screen.Width, screen.Height), screen.AppendRGBA(nil), line) {
		rest = rest[copy(rest, row):]
	}
	return picture, nil
}

// WritePNG writes the picture of a display as a PNG.
func WritePNG(w io.Writer, screen *vm.Screen, layout Layout) error {
	picture, err := Image(screen, layout)
	if err != nil {
		return err
	}
	var encoder png.Encoder
	if len(screen.Pixels) > defaultSide*defaultSide {
		encoder.CompressionLevel = png.BestSpeed
	}
	return encoder.Encode(w, picture)
}
