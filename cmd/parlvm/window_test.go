//go:build linux

package main

import (
	"encoding/binary"
	"fmt"
	"image"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parl/display/picture"
	"parl/internal/testkit/tooltest"
)

// The colours with which the status line shows a state.
const (
	runningLight  = 0x5fd38d
	pausedLight   = 0xf5c451
	finishedLight = 0x74b3ff
	errorLight    = 0xff7b7b
)

// The tests show 10 by 10 cells of 50 pixels, above a status line.
var (
	middlePixel = image.Pt(260, 260)
	lightPixel  = image.Pt(16, 515)
)

// desktop is an X server of the test's own, which keeps its screen in a file.
type desktop struct{ name, screenFile string }

// windowUser looks at a parlvm's window, and works its keys and pointer.
type windowUser struct {
	*process
	desktop
	id string
}

func (d desktop) open(t *testing.T, source string, flags ...string) *windowUser {
	return d.show(newProcess(t, source, append(flags, "--size=10x10", "--scale=50")...))
}

func (d desktop) useLayout(t *testing.T, layout string) {
	tooltest.Need(t, "setxkbmap")
	require.NoError(t, exec.CommandContext(t.Context(), "setxkbmap", "-display", d.name, layout).Run())
}

func (d desktop) show(p *process) *windowUser {
	u := &windowUser{process: p, desktop: d}
	u.Env = append(u.Env, "DISPLAY="+d.name)
	u.start()
	u.await("a window", func() bool {
		u.id, _ = u.xdotool("search", "--onlyvisible", "--name", "prog.parl")
		return u.id != ""
	})
	u.do("windowmove", u.id, "0", "0", "mousemove", "799", "699", "windowfocus", "--sync", u.id)
	return u
}

func (u *windowUser) xdotool(args ...string) (string, error) {
	command := exec.CommandContext(u.t.Context(), "xdotool", args...)
	command.Env = u.Env
	output, err := command.Output()
	return strings.TrimSpace(string(output)), err
}

func (u *windowUser) do(args ...string) {
	_, err := u.xdotool(args...)
	require.NoError(u.t, err, args)
}

// pixel reads the screen, which is in the XWD format: a header, a colour table, then rows.
func (u *windowUser) pixel(at image.Point) uint32 {
	shot, err := os.ReadFile(u.screenFile)
	require.NoError(u.t, err)
	field := func(index int) int { return int(binary.BigEndian.Uint32(shot[4*index:])) }
	headerSize, rowSize, colours := field(0), field(12), field(19)
	return binary.NativeEndian.Uint32(shot[headerSize+12*colours+at.Y*rowSize+4*at.X:]) & 0xffffff
}

func (u *windowUser) sees(at image.Point, colour uint32) {
	u.t.Helper()
	u.await(fmt.Sprintf("#%06x at %v", colour, at), func() bool { return u.pixel(at) == colour })
}

func TestWindow(t *testing.T) {
	var d desktop
	d.name, d.screenFile = tooltest.Desktop(t)

	t.Run("keys", func(t *testing.T) {
		u := d.open(t, `for (let i: int = 1; true; i = i + 1) {
			__clear i as colour; __write 0, 0, #ff8000; __delay 3600000;
		}`)
		u.sees(middlePixel, 1)
		u.sees(lightPixel, runningLight)
		u.sees(image.Pt(49, 450), 0xff8000) // cell 0, 0 is at the bottom left, and its edges are sharp
		u.sees(image.Pt(50, 450), 1)
		u.sees(image.Pt(49, 449), 1)

		u.do("mousemove", "20", "480")
		u.sees(image.Pt(419, 515), 0xff8000) // the status line's sample of the colour
		u.do("key", "space")
		u.sees(lightPixel, pausedLight)
		u.do("key", "n", "Right")
		u.sees(middlePixel, 3)
		u.do("key", "g")
		u.sees(image.Pt(50, 20), picture.GridColour)

		u.do("key", "s")
		u.awaitLog("saved prog-1.png")
		assert.EqualValues(t, 0xff8000, colourAt(u.png("prog-1.png"), 20, 480))
		u.do("key", "s")
		u.awaitLog("saved prog-2.png")

		u.do("key", "question")
		u.await("the list of keys", func() bool { return u.pixel(middlePixel) != 3 })
		u.do("key", "Escape")
		u.sees(middlePixel, 3)
		u.do("key", "r")
		u.sees(middlePixel, 1)
		u.sees(lightPixel, runningLight)

		u.do("windowsize", u.id, "600", "630")
		u.sees(image.Pt(59, 541), 0xff8000)
		u.do("key", "q")
		assert.Zero(t, u.exitCode())
	})

	t.Run("faster", func(t *testing.T) {
		u := d.open(t, "__clear #0000ff; __delay 40000; __clear #00ff00;")
		u.sees(middlePixel, 0x0000ff)
		u.do("type", "++++++")
		u.sees(middlePixel, 0x00ff00)
		u.sees(lightPixel, finishedLight)
		require.NoError(t, u.Process.Signal(os.Interrupt))
		assert.Equal(t, 130, u.exitCode())
	})

	t.Run("watch", func(t *testing.T) {
		u := d.open(t, "__clear nothing;", "--watch")
		u.sees(lightPixel, errorLight)
		u.save("__clear #0000ff; while (true) {}")
		u.sees(middlePixel, 0x0000ff)
		u.sees(lightPixel, runningLight)
		u.save("__clear #00ff00; let zero: int = 0; __print 1 / zero;")
		u.sees(middlePixel, 0x00ff00)
		u.sees(lightPixel, errorLight)
		u.do("key", "q")
		assert.Equal(t, 3, u.exitCode())
	})

	t.Run("size comment", func(t *testing.T) {
		p := newProcess(t, "// size: 10x10\n__clear #0000ff;", "--watch", "--scale=50")
		u := d.show(p)
		u.sees(middlePixel, 0x0000ff)
		u.save("// size: 20x20\n__clear #00ff00; __write 0, 0, #ff8000;")
		u.sees(image.Pt(24, 475), 0xff8000)
		u.sees(image.Pt(25, 475), 0x00ff00)
	})

	for _, layout := range []string{"ru", "gr"} {
		t.Run("layout "+layout, func(t *testing.T) {
			const keyS, keyQ = "39", "24" // by their places on the keyboard
			d.useLayout(t, layout)
			defer d.useLayout(t, "us")
			u := d.open(t, "__clear #0000ff;")
			u.sees(middlePixel, 0x0000ff)
			u.do("key", keyS)
			u.awaitLog("saved prog-1.png")
			u.do("key", keyQ)
			assert.Zero(t, u.exitCode())
		})
	}

	t.Run("ends by itself", func(t *testing.T) {
		exits := map[string]int{"__print 1;": 0, counterProgram: 0, "while (true) { __clear #0000ff; }": 4}
		for source, exit := range exits {
			p := newProcess(t, source, "--frames=2", "--max-steps=9999")
			p.Env = append(p.Env, "DISPLAY="+d.name)
			assert.Equal(t, exit, p.start().exitCode(), source)
			assert.NotContains(t, p.read("log"), "no screen")
		}
	})
}
