package main

import (
	"image"
	"image/gif"
	"image/png"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const counterProgram = "for (let i: int = 1; true; i = i + 1) { __clear i as colour; __delay 50; }"

func colourAt(img image.Image, x, y int) uint32 {
	r, g, b, _ := img.At(x, y).RGBA()
	return r>>8<<16 | g>>8<<8 | b>>8
}

func (p *process) png(name string) image.Image {
	img, err := png.Decode(strings.NewReader(p.read(name)))
	require.NoError(p.t, err)
	return img
}

func (p *process) gif(name string) *gif.GIF {
	animation, err := gif.DecodeAll(strings.NewReader(p.read(name)))
	require.NoError(p.t, err)
	return animation
}

func TestPicturesAreSavedHoweverARunEnds(t *testing.T) {
	for rest, exit := range map[string]int{"": 0, "let zero: int = 0; __print 1 / zero;": 3, "while (true) {}": 4} {
		p := newProcess(t, "__write 0, 0, #123456;"+rest, "--png=a.png", "--gif=a.gif", "--scale=1", "--size=3x2",
			"--max-steps=999").start()
		require.Equal(t, exit, p.exitCode())
		for _, img := range []image.Image{p.png("a.png"), p.gif("a.gif").Image[0]} {
			assert.Equal(t, image.Rect(0, 0, 3, 2), img.Bounds())
			assert.EqualValues(t, 0x123456, colourAt(img, 0, 1))
		}
	}
}

func TestGIFLength(t *testing.T) {
	for flag, frames := range map[string]int{"--headless": 1000, "--frames=3": 3, "--frames=1001": 1001} {
		p := newProcess(t, counterProgram, "--gif=a.gif", "--scale=1", flag).start()
		require.Zero(t, p.exitCode())
		animation := p.gif("a.gif")
		require.Len(t, animation.Image, frames)
		assert.EqualValues(t, frames, colourAt(animation.Image[frames-1], 0, 0))
		assert.Equal(t, 5, animation.Delay[frames-1])
		assert.Equal(t, frames == 1000, strings.Contains(p.read("log"), "stops at 1,000 frames"))
	}
}

func TestPNGStopsOnlyAProgramThatGoesOn(t *testing.T) {
	for condition, frame := range map[string]int{"true": 1000, "i <= 1296": 1296, "i > 0": 100_000} {
		p := newProcess(t, strings.Replace(counterProgram, "true", condition, 1), "--png=a.png", "--size=1x1").start()
		require.Zero(t, p.exitCode())
		assert.EqualValues(t, frame, colourAt(p.png("a.png"), 0, 0))
		assert.Equal(t, frame != 1296, strings.Contains(p.read("log"), "choose another with --frames"))
	}
}

func TestGIFRecordsADrawingAtItsSpeed(t *testing.T) {
	p := newProcess(t, "for (let x: int = 0; x < 10; x = x + 1) { __write x, 0, #ffffff; }", "--gif=a.gif",
		"--speed=5").start()
	require.Zero(t, p.exitCode())
	assert.Len(t, p.gif("a.gif").Image, 11)
}

func TestPrintsStayOutOfAPictureOnStandardOutput(t *testing.T) {
	var picture strings.Builder
	p := newProcess(t, "__print 7; __clear #ff0000;", "--png=-")
	p.Stdout = &picture
	require.Zero(t, p.start().exitCode())
	assert.True(t, strings.HasPrefix(picture.String(), "\x89PNG"))
	assert.Equal(t, "7\n", p.read("log"))
}

func TestPrintsAndFaultsKeepTheirOrder(t *testing.T) {
	p := newProcess(t, "for (let i: int = 30000; true; i = i - 1) { __print i / i; }").start()
	require.Equal(t, 3, p.exitCode())
	assert.True(t, strings.HasPrefix(p.read("log"), strings.Repeat("1\n", 30000)+"prog.parl:1:"))
}
