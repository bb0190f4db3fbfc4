// Package gif records the display as an animated GIF.
//
// The standard encoder wants every frame at once. This one writes each as it
// comes and stores only the rectangle that changed, so a recording of any length
// needs the memory of a few frames.
package gif

import (
	"bytes"
	"compress/lzw"
	"encoding/binary"
	"image"
	"io"
	"math"
	"math/bits"
	"slices"
	"time"

	"parl/display/picture"
	"parl/vm"
)

// A GIF counts time in ticks, and browsers slow down any frame of less than two.
const (
	tick     = 10 * time.Millisecond
	shortest = 2 * tick
	longest  = math.MaxUint16 * tick
)

// Recorder writes one animation, which loops for ever.
type Recorder struct {
	w      io.Writer
	err    error
	layout picture.Layout

	shown   *vm.Screen      // the picture that the frames so far add up to
	inexact image.Rectangle // where they only come close to its colours
	palette palette
	lzw     lzw.Writer

	// The latest frame is held back, because it lasts until the picture changes.
	frame      []byte
	lasts      time.Duration
	unassigned time.Duration // time too short for a frame, which goes to the next
}

// NewRecorder starts an animation of a display of the given size.
func NewRecorder(w io.Writer, width, height int, layout picture.Layout) (*Recorder, error) {
	layout, err := layout.For(width, height)
	if err != nil {
		return nil, err
	}
	r := &Recorder{w: w, layout: layout}
	r.write(appendWords([]byte("GIF89a"), width*layout.Scale, height*layout.Scale))
	r.write([]byte{0x70, 0, 0})                                    // 8 bits a channel, and no shared palette
	r.write([]byte("\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00")) // loop for ever
	return r, r.err
}

// Add appends a picture that lasts for a time. One too brief for browsers gives its time to the next.
func (r *Recorder) Add(screen *vm.Screen, lasts time.Duration) error {
	r.unassigned = min(r.unassigned+lasts, longest)
	if r.unassigned < shortest {
		return r.err
	}
	lasts = r.unassigned.Truncate(tick)
	r.unassigned -= lasts
	area := r.changed(screen)
	if area.Empty() && r.lasts+lasts > longest {
		area = image.Rect(0, 0, 1, 1) // a frame is needed only to hold more time
	}
	if !area.Empty() {
		r.flush()
		r.encode(screen, area)
	}
	r.lasts += lasts
	return r.err
}

// Empty reports whether the animation has no frame yet.
func (r *Recorder) Empty() bool { return r.shown == nil }

// Close ends the animation. If there is a last picture and it is a new one, it is held for a time.
func (r *Recorder) Close(last *vm.Screen, hold time.Duration) error {
	if last != nil && !r.changed(last).Empty() {
		_ = r.Add(last, max(hold, shortest-r.unassigned)) // its error stays in r.err
	}
	r.flush()
	r.write([]byte{0x3b})
	return r.err
}

// changed returns the cells in which a screen differs from the one shown, counted from the top left.
func (r *Recorder) changed(screen *vm.Screen) (area image.Rectangle) {
	if r.shown == nil {
		return bounds(screen)
	}
	for y := range screen.Height {
		old, now := row(r.shown, y), row(screen, y)
		left, right := 0, len(now)
		for left < right && old[left] == now[left] {
			left++
		}
		for left < right && old[right-1] == now[right-1] {
			right--
		}
		area = area.Union(image.Rect(left, y, right, y+1))
	}
	return area
}

func (r *Recorder) encode(screen *vm.Screen, area image.Rectangle) {
	if !r.inexact.Empty() && r.palette.fits(screen) {
		area, r.inexact = area.Union(r.inexact), image.Rectangle{}
	}
	colours, cells, exact := r.palette.choose(screen, area)
	if !exact {
		r.inexact = r.inexact.Union(area)
	}
	var line byte
	if r.layout.Grid {
		colours, line = include(colours, picture.GridColour)
	}
	if r.shown == nil {
		r.shown = screen.Clone()
	}
	copy(r.shown.Pixels, screen.Pixels)

	scale, depth := r.layout.Scale, max(2, bits.Len(uint(len(colours)-1)))
	corner, size := area.Min.Mul(scale), area.Size().Mul(scale)
	r.frame = appendWords(append(r.frame[:0], 0x2c), corner.X, corner.Y, size.X, size.Y)
	r.frame = append(r.frame, 0x80|byte(depth-1)) // a palette of its own follows
	for _, colour := range colours {
		r.frame = append(r.frame, byte(colour>>16), byte(colour>>8), byte(colour))
	}
	r.frame = append(r.frame, make([]byte, 3*(1<<depth-len(colours)))...)
	r.frame = append(r.frame, byte(depth))

	// Writing to memory cannot fail.
	var packed bytes.Buffer
	r.lzw.Reset(&packed, lzw.LSB, depth)
	for pixels := range r.layout.Rows(area, cells, []byte{line}) {
		_, _ = r.lzw.Write(pixels)
	}
	_ = r.lzw.Close()
	for block := range slices.Chunk(packed.Bytes(), math.MaxUint8) {
		r.frame = append(append(r.frame, byte(len(block))), block...)
	}
	r.frame = append(r.frame, 0)
}

func (r *Recorder) flush() {
	if r.shown != nil {
		const drawOverPrevious = 1 << 2
		r.write(append(appendWords([]byte{0x21, 0xf9, 4, drawOverPrevious}, int(r.lasts/tick)), 0, 0))
		r.write(r.frame)
		r.lasts = 0
	}
}

func (r *Recorder) write(data []byte) {
	if r.err == nil {
		_, r.err = r.w.Write(data)
	}
}

func appendWords(data []byte, words ...int) []byte {
	for _, word := range words {
		data = binary.LittleEndian.AppendUint16(data, uint16(word))
	}
	return data
}

func bounds(screen *vm.Screen) image.Rectangle { return image.Rect(0, 0, screen.Width, screen.Height) }

// row returns the cells that lie y rows below the top.
func row(screen *vm.Screen, y int) []uint32 {
	return screen.Pixels[(screen.Height-1-y)*screen.Width:][:screen.Width]
}
