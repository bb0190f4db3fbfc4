package vm

import (
	"image"
	"math"
	"slices"

	"parl/parir"
)

// The sides of the display.
const (
	DefaultSize = 36
	MaxSize     = parir.MaxSide
)

// ColourMask keeps the bits of a colour that the display shows.
const ColourMask = 0xffffff

// Screen is the display. (0, 0) is its bottom left corner.
type Screen struct {
	Width, Height int
	// Pixels holds a colour 0xRRGGBB for each cell, bottom row first.
	Pixels []uint32
}

// NewScreen returns a black display.
func NewScreen(width, height int) *Screen {
	return &Screen{width, height, make([]uint32, width*height)}
}

// Clone returns a copy that shares nothing.
func (s *Screen) Clone() *Screen { return &Screen{s.Width, s.Height, slices.Clone(s.Pixels)} }

// At returns the colour of a cell that is on the display.
func (s *Screen) At(x, y int) uint32 { return s.Pixels[y*s.Width+x] }

// AppendRGBA appends the picture as images hold it: four bytes a pixel, top row first.
func (s *Screen) AppendRGBA(bytes []byte) []byte {
	bytes = slices.Grow(bytes, 4*len(s.Pixels))
	for y := s.Height - 1; y >= 0; y-- {
		for _, colour := range s.Pixels[y*s.Width:][:s.Width] {
			bytes = append(bytes, byte(colour>>16), byte(colour>>8), byte(colour), 0xff)
		}
	}
	return bytes
}

// Read does the read instruction.
func (s *Screen) Read(x, y float64) float64 {
	if !s.contains(x, y) {
		return 0
	}
	return float64(s.At(int(x), int(y)))
}

// Write does the write instruction, and returns the cells that it coloured.
func (s *Screen) Write(x, y, colour float64) image.Rectangle {
	if !s.contains(x, y) || !isFinite(colour) {
		return image.Rectangle{}
	}
	column, row := int(x), int(y)
	s.Pixels[row*s.Width+column] = lowBits(colour)
	return image.Rect(column, row, column+1, row+1)
}

// WriteBox does the writebox instruction, and returns the cells that it coloured.
func (s *Screen) WriteBox(x, y, width, height, colour float64) image.Rectangle {
	if !isFinite(x) || !isFinite(y) || !isFinite(width) || !isFinite(height) || !isFinite(colour) {
		return image.Rectangle{}
	}
	left, right := clip(x, width, s.Width)
	bottom, top := clip(y, height, s.Height)
	if left >= right || bottom >= top {
		return image.Rectangle{}
	}
	first, bits := s.Pixels[bottom*s.Width:][left:right], lowBits(colour)
	for i := range first {
		first[i] = bits
	}
	for row := bottom + 1; row < top; row++ {
		copy(s.Pixels[row*s.Width+left:], first)
	}
	return image.Rect(left, bottom, right, top)
}

// Clear does the clear instruction, and returns the cells that it coloured.
func (s *Screen) Clear(colour float64) image.Rectangle {
	return s.WriteBox(0, 0, float64(s.Width), float64(s.Height), colour)
}

func (s *Screen) contains(x, y float64) bool {
	return x >= 0 && x < float64(s.Width) && y >= 0 && y < float64(s.Height)
}

func clip(start, length float64, side int) (from, to int) {
	start = math.Floor(start)
	return clamp(start, side), clamp(start+math.Floor(length), side)
}

func clamp(v float64, side int) int {
	switch {
	case v < 0:
		return 0
	case v > float64(side):
		return side
	}
	return int(v)
}

func lowBits(colour float64) uint32 {
	if !parir.FitsInt(colour) {
		colour = math.Mod(colour, ColourMask+1)
	}
	return uint32(int64(math.Floor(colour)) & ColourMask)
}

func isFinite(v float64) bool { return math.Abs(v) <= math.MaxFloat64 }
