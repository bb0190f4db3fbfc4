package terminal

import (
	"bytes"
	"fmt"
	"io"

	"parl/vm"
)

// Live is an animation at the foot of a terminal. Each picture takes the place
// of the last, and other text scrolls away above it.
type Live struct {
	w       io.Writer
	picture []byte
	options Options
}

// NewLive returns an animation that starts at the cursor.
func NewLive(w io.Writer) *Live { return &Live{w: w} }

// Show replaces the picture.
func (l *Live) Show(screen *vm.Screen, options Options) error {
	picture := appendPicture(nil, screen, options)
	if bytes.Equal(picture, l.picture) {
		return nil
	}
	start := hideCursor + l.toTop()
	// Erasing flickers, so the old picture is drawn over unless the terminal has been resized.
	if options != l.options {
		start += eraseBelow
	}
	l.picture, l.options = picture, options
	_, err := fmt.Fprint(l.w, start+string(picture)+showCursor)
	return err
}

// Above lets write put whole lines of text above the picture.
func (l *Live) Above(write func()) error {
	if _, err := io.WriteString(l.w, l.toTop()+eraseBelow); err != nil {
		return err
	}
	write()
	_, err := l.w.Write(l.picture)
	return err
}

const (
	hideCursor = "\x1b[?25l"
	showCursor = "\x1b[?25h"
	eraseBelow = "\x1b[J"
)

func (l *Live) toTop() string {
	if lines := bytes.Count(l.picture, []byte("\n")); lines > 0 {
		return fmt.Sprintf("\r\x1b[%dA", lines)
	}
	return "\r"
}
