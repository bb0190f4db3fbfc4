package picture_test

import (
	"bytes"
	"image/png"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parl/display/picture"
	"parl/vm"
)

func TestPNG(t *testing.T) {
	const a, b, c, d, line = 0x102030, 0xff0000, 0x00ff00, 0x0000ff, picture.GridColour
	screen := &vm.Screen{Width: 2, Height: 2, Pixels: []uint32{c, d, a, b}}
	for layout, want := range map[picture.Layout][]uint32{
		{Scale: 1}:             {a, b, c, d},
		{Scale: 1, Grid: true}: {a, b, c, d},
		{Scale: 2}:             {a, a, b, b, a, a, b, b, c, c, d, d, c, c, d, d},
		{Scale: 2, Grid: true}: {a, a, line, b, a, a, line, b, line, line, line, line, c, c, line, d},
	} {
		var encoded bytes.Buffer
		require.NoError(t, picture.WritePNG(&encoded, screen, layout))
		img, err := png.Decode(&encoded)
		require.NoError(t, err)
		var got []uint32
		for y := range img.Bounds().Dy() {
			for x := range img.Bounds().Dx() {
				red, green, blue, _ := img.At(x, y).RGBA()
				got = append(got, red>>8<<16|green>>8<<8|blue>>8)
			}
		}
		assert.Equal(t, want, got, layout)
	}
}

func TestDefaultScale(t *testing.T) {
	for side, want := range map[int][2]int{36: {16, 16}, 500: {1, 4}, 4096: {1, 2}} {
		for i, grid := range []bool{false, true} {
			layout, err := picture.Layout{Grid: grid}.For(side, 1)
			require.NoError(t, err)
			assert.Equal(t, picture.Layout{Scale: want[i], Grid: grid}, layout)
		}
	}
}

func TestSizeLimit(t *testing.T) {
	_, err := picture.Layout{Scale: 8}.For(10, 1024)
	assert.NoError(t, err)
	for _, scale := range []int{9, math.MaxInt} {
		_, err = picture.Layout{Scale: scale}.For(10, 1024)
		assert.ErrorContains(t, err, "the largest scale for it is 8")
	}
}
