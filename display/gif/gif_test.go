package gif_test

import (
	"bytes"
	"image"
	"image/draw"
	stdgif "image/gif"
	"io"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parl/display/gif"
	"parl/display/picture"
	"parl/vm"
)

const ms = time.Millisecond

// record makes a GIF of what play adds, and reads it with the standard decoder.
func record(t *testing.T, screen *vm.Screen, layout picture.Layout, play func(add func(time.Duration))) *stdgif.GIF {
	t.Helper()
	var encoded bytes.Buffer
	recorder, err := gif.NewRecorder(&encoded, screen.Width, screen.Height, layout)
	require.NoError(t, err)
	play(func(lasts time.Duration) { require.NoError(t, recorder.Add(screen, lasts)) })
	require.NoError(t, recorder.Close(screen, time.Second))
	decoded, err := stdgif.DecodeAll(&encoded)
	require.NoError(t, err)
	return decoded
}

// pictures returns what a viewer shows for each frame.
func pictures(animation *stdgif.GIF) (all [][]byte) {
	canvas := image.NewRGBA(image.Rect(0, 0, animation.Config.Width, animation.Config.Height))
	for _, frame := range animation.Image {
		draw.Draw(canvas, frame.Rect, frame, frame.Rect.Min, draw.Over)
		all = append(all, bytes.Clone(canvas.Pix))
	}
	return all
}

func TestFramesAreExact(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	for _, layout := range []picture.Layout{{Scale: 1}, {Scale: 3}, {Scale: 4, Grid: true}} {
		screen := vm.NewScreen(23, 17)
		var want [][]byte
		animation := record(t, screen, layout, func(add func(time.Duration)) {
			for range 200 {
				screen.WriteBox(float64(random.IntN(23)), float64(random.IntN(17)), float64(1+random.IntN(9)),
					float64(1+random.IntN(9)), float64(random.IntN(1<<24)))
				img, err := picture.Image(screen, layout)
				require.NoError(t, err)
				want = append(want, img.Pix)
				add(20 * ms)
			}
		})
		assert.Equal(t, want, pictures(animation), layout)
	}
}

func TestOnlyChangesAreStored(t *testing.T) {
	screen := vm.NewScreen(10, 10)
	animation := record(t, screen, picture.Layout{Scale: 2}, func(add func(time.Duration)) {
		add(50 * ms)
		add(50 * ms)
		screen.Write(3, 0, 1)
	})
	assert.Equal(t, []int{10, 100}, animation.Delay)
	assert.Equal(t, image.Rect(6, 18, 8, 20), animation.Image[1].Rect)
}

func TestPaceIsTrue(t *testing.T) {
	for _, delay := range []time.Duration{ms, 16 * ms, 33 * ms, 100 * time.Second} {
		screen := vm.NewScreen(1, 1)
		animation := record(t, screen, picture.Layout{Scale: 1}, func(add func(time.Duration)) {
			for frame := range 100 {
				screen.Write(0, 0, float64(frame/10))
				add(delay)
			}
		})
		var total time.Duration
		for _, ticks := range animation.Delay {
			assert.GreaterOrEqual(t, ticks, 2)
			total += time.Duration(ticks) * 10 * ms
		}
		assert.InDelta(t, 100*delay, total, float64(19*ms), delay)
	}
}

func TestManyColoursComeCloseAndDoNotLinger(t *testing.T) {
	screen := vm.NewScreen(256, 256)
	for i := range screen.Pixels {
		screen.Pixels[i] = uint32(i)<<8 | 0x40
	}
	gradient := screen.AppendRGBA(nil)
	shown := pictures(record(t, screen, picture.Layout{Scale: 1}, func(add func(time.Duration)) {
		add(20 * ms)
		// One row is left, unchanged: exactly 256 colours, with the one that fills the rest.
		screen.WriteBox(0, 1, 256, 255, 0x40)
	}))
	worst := 0
	for i, level := range gradient {
		worst = max(worst, int(level)-int(shown[0][i]), int(shown[0][i])-int(level))
	}
	assert.LessOrEqual(t, worst, 8)
	assert.True(t, bytes.Equal(screen.AppendRGBA(nil), shown[1]))
}

func TestGridLeavesAFullPaletteExact(t *testing.T) {
	screen := vm.NewScreen(256, 1)
	for i := range screen.Pixels {
		screen.Pixels[i] = uint32(i)
	}
	shown := pictures(record(t, screen, picture.Layout{Scale: 2, Grid: true}, func(func(time.Duration)) {}))[0]
	for x := range 256 {
		assert.Equal(t, []byte{0, 0, byte(x), 0xff}, shown[8*x+4:][:4])
	}
}

func BenchmarkFrame(b *testing.B) {
	for name, colour := range map[string]func(i int) uint32{
		"stripes":  func(i int) uint32 { return uint32(i / 32 % 200) },
		"gradient": func(i int) uint32 { return uint32(i%1024/4<<16 | i/4096%256<<8) },
		"noise":    func(int) uint32 { return rand.Uint32N(1 << 24) },
	} {
		b.Run(name, func(b *testing.B) {
			screens := [2]*vm.Screen{vm.NewScreen(1024, 1024), vm.NewScreen(1024, 1024)}
			for i := range screens[0].Pixels {
				screens[0].Pixels[i], screens[1].Pixels[i] = colour(i), colour(i+100)
			}
			recorder, err := gif.NewRecorder(io.Discard, 1024, 1024, picture.Layout{})
			require.NoError(b, err)
			for i := 0; b.Loop(); i++ {
				require.NoError(b, recorder.Add(screens[i%2], 20*ms))
			}
		})
	}
}
