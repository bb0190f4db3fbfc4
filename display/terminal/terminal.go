// Package terminal draws the display as text. A character is about twice as
// tall as it is wide, so each one holds two cells: a half block in the colour
// of the upper, on a background in the colour of the lower.
package terminal

import (
	"fmt"
	"io"
	"os"

	"golang.org/x/term"

	"parl/vm"
)

// Depth is the range of colours that a terminal shows.
type Depth uint8

// The depths.
const (
	Monochrome Depth = iota // no escape codes: a block for each cell that is not dark
	Colours256
	TrueColour
)

// Options says what the terminal can do.
type Options struct {
	Depth         Depth
	Columns, Rows int // the room for the picture, which shrinks to fit; 0 is no limit
}

// For returns the options that suit a file, leaving a line free for the cursor.
func For(file *os.File, colour bool) (options Options) {
	if columns, rows, err := term.GetSize(int(file.Fd())); err == nil && columns > 0 && rows > 1 {
		options.Columns, options.Rows = columns, rows-1
	}
	if colour {
		options.Depth = TrueColour
		if os.Getenv("TERM_PROGRAM") == "Apple_Terminal" && os.Getenv("COLORTERM") == "" {
			options.Depth = Colours256
		}
	}
	return options
}

// Draw writes the picture, top row first, as whole lines.
func Draw(w io.Writer, screen *vm.Screen, options Options) error {
	_, err := w.Write(appendPicture(nil, screen, options))
	return err
}

// The codes that select which half of a character a colour is for.
const (
	foreground = 38
	background = 48
)

const noColour = ^uint32(0)

func appendPicture(text []byte, screen *vm.Screen, options Options) []byte {
	screen = shrink(screen, options.Columns, 2*options.Rows)
	for y := screen.Height - 1; y >= 0; y -= 2 {
		ink, paper := noColour, noColour
		for x := range screen.Width {
			upper, lower := screen.At(x, y), noColour
			if y > 0 {
				lower = screen.At(x, y-1)
			}
			if options.Depth == Monochrome {
				text = append(text, blocks[lit(upper)][lit(lower)]...)
				continue
			}
			if upper != ink {
				text = appendColour(text, foreground, upper, options.Depth)
			}
			if lower != paper {
				text = appendColour(text, background, lower, options.Depth)
			}
			text, ink, paper = append(text, "▀"...), upper, lower
		}
		if options.Depth != Monochrome {
			text = append(text, "\x1b[0m"...)
		}
		text = append(text, '\n')
	}
	return text
}

var blocks = [2][2]string{{" ", "▄"}, {"▀", "█"}}

func lit(colour uint32) int {
	const bright = 0xc0c0c0 // a channel of 64 or more has one of these bits
	if colour != noColour && colour&bright != 0 {
		return 1
	}
	return 0
}

func appendColour(text []byte, half int, colour uint32, depth Depth) []byte {
	r, g, b := channels(colour)
	if depth == Colours256 {
		// The terminal's cube of colours has the levels 0, 95, 135, 175, 215 and 255.
		level := func(v int) int { return max((v-35)/40, min(v/48, 1)) }
		return fmt.Appendf(text, "\x1b[%d;5;%dm", half, 16+36*level(r)+6*level(g)+level(b))
	}
	return fmt.Appendf(text, "\x1b[%d;2;%d;%d;%dm", half, r, g, b)
}

func channels(colour uint32) (r, g, b int) {
	return int(colour >> 16 & 0xff), int(colour >> 8 & 0xff), int(colour & 0xff)
}

// shrink averages squares of cells until the picture fits, so that thin lines fade but stay.
func shrink(screen *vm.Screen, width, height int) *vm.Screen {
	side := 1
	if width > 0 {
		side = max(side, divideUp(screen.Width, width))
	}
	if height > 0 {
		side = max(side, divideUp(screen.Height, height))
	}
	if side == 1 {
		return screen
	}
	small := vm.NewScreen(divideUp(screen.Width, side), divideUp(screen.Height, side))
	for i := range small.Pixels {
		left, bottom := i%small.Width*side, i/small.Width*side
		var red, green, blue, count int
		for y := bottom; y < min(bottom+side, screen.Height); y++ {
			for x := left; x < min(left+side, screen.Width); x++ {
				r, g, b := channels(screen.At(x, y))
				red, green, blue, count = red+r, green+g, blue+b, count+1
			}
		}
		small.Pixels[i] = uint32(red/count<<16 | green/count<<8 | blue/count)
	}
	return small
}

func divideUp(a, b int) int { return (a + b - 1) / b }
