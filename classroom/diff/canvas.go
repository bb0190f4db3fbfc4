package diff

import "parl/vm"

// canvas matches the drawings of two programs. A pixel that one of them
// changes is unmatched until the other changes it to the same colour, and
// meanwhile neither may change it to anything else. So drawings may be split,
// merged and reordered, yet one that is wrong cannot hide under a later one.
type canvas struct {
	agreed    *vm.Screen
	changes   []change // one for each pixel, made when first needed
	unmatched int
}

// change is a pixel that only one program has coloured so far.
type change struct {
	cells  int64 // the position of the drawing, within its stretch
	colour uint32
	side   uint8
	open   bool
}

// Pixel is a place on the display, and its colour in each program.
type Pixel struct {
	X, Y    int
	Colours [2]uint32
}

func newCanvas(width, height int) *canvas { return &canvas{agreed: vm.NewScreen(width, height)} }

// paintBoth is the short cut for a drawing that both programs make alike while nothing is unmatched.
func (c *canvas) paintBoth(e *event) {
	corner, size := e.cells.Min, e.cells.Size()
	c.agreed.WriteBox(float64(corner.X), float64(corner.Y), float64(size.X), float64(size.Y), float64(e.colour))
}

// paint takes as much of one program's drawing as it may, and reports whether that was all.
func (c *canvas) paint(side int, e *event) bool {
	if e.cells.Empty() {
		return true
	}
	if c.changes == nil {
		c.changes = make([]change, len(c.agreed.Pixels))
	}
	width := e.cells.Dx()
	for row, column := e.painted/width, e.painted%width; row < e.cells.Dy(); row, column = row+1, 0 {
		for start := (e.cells.Min.Y+row)*c.agreed.Width + e.cells.Min.X; column < width; column++ {
			if !c.paintPixel(start+column, uint8(side), e) {
				return false
			}
			e.painted++
		}
	}
	return true
}

func (c *canvas) paintPixel(index int, side uint8, e *event) bool {
	switch waiting, agreed := &c.changes[index], &c.agreed.Pixels[index]; {
	case !waiting.open:
		if e.colour != *agreed {
			*waiting = change{cells: e.position.cells, colour: e.colour, side: side, open: true}
			c.unmatched++
		}
	case waiting.side == side:
		return e.colour == waiting.colour
	case e.colour == waiting.colour:
		*agreed, waiting.open = e.colour, false
		c.unmatched--
	default:
		return e.colour == *agreed
	}
	return true
}

// firstUnmatched returns the pixel of the earliest open change by each program, or -1.
func (c *canvas) firstUnmatched() [2]int {
	first := [2]int{-1, -1}
	for index, waiting := range c.changes {
		if best := first[waiting.side]; waiting.open && (best < 0 || waiting.cells < c.changes[best].cells) {
			first[waiting.side] = index
		}
	}
	return first
}
