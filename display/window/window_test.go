package window

import (
	"image"
	"testing"

	"github.com/stretchr/testify/assert"

	"parl/display/picture"
)

// The real window is tested through the command, in cmd/parlvm.

func TestFit(t *testing.T) {
	room := image.Rect(0, 0, 500, 400)
	assert.Equal(t, image.Rect(52, 2, 448, 398), fit(image.Pt(36, 36), room), "whole pixels")
	assert.Equal(t, image.Rect(0, 75, 500, 325), fit(image.Pt(2000, 1000), room), "more cells than pixels")
	assert.Equal(t, image.Pt(500, 1), fit(image.Pt(4096, 1), room).Size())
}

func TestCellAtCountsFromTheBottomLeft(t *testing.T) {
	cells, place := image.Pt(4, 2), image.Rect(10, 10, 50, 30)
	for point, want := range map[image.Point]image.Point{{10, 29}: {0, 0}, {49, 10}: {3, 1}, {20, 19}: {1, 1}} {
		cell, found := cellAt(point, cells, place)
		assert.True(t, found)
		assert.Equal(t, want, cell)
	}
	_, found := cellAt(image.Pt(50, 10), cells, place)
	assert.False(t, found)
}

func TestFirstSizeFitsTheMonitor(t *testing.T) {
	size := func(side, scale int) image.Point {
		w := Window{options: Options{Width: side, Height: side, Layout: picture.Layout{Scale: scale}}}
		return w.firstSize(image.Pt(1600, 1000))
	}
	assert.Equal(t, image.Pt(720, 720+barHeight), size(36, 0))
	assert.Equal(t, image.Pt(864, 864+barHeight), size(36, 100))
	assert.Equal(t, image.Pt(870, 900), size(4096, 0))
	assert.Equal(t, image.Pt(smallestWidth, smallestHeight), size(36, 1))
}

func TestProgress(t *testing.T) {
	assert.Empty(t, bar{Status: Status{Pace: 1}}.progress())
	assert.Equal(t, "1/4×  frame 7", bar{Status: Status{Pace: 0.25, Frames: 7}}.progress())
}

func TestWrap(t *testing.T) {
	assert.Equal(t, []string{"an é", "lengt", "hy b"}, wrap("an é lengthy b", 5))
}

func TestPaintingFollowsTheDensity(t *testing.T) {
	for _, density := range []float64{1, 1.25, 2} {
		p := newPainter(density)
		assert.InDelta(t, barHeight*density, p.bar(bar{Status: Status{Pace: 1}, pointing: true}, 1).Rect.Dy(), 0.5)
		assert.True(t, p.help().Rect.In(image.Rect(0, 0, p.pixels(smallestWidth), p.pixels(smallestHeight-barHeight))),
			"the keys fit the smallest window")
	}
}
