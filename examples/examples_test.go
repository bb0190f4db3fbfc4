package examples_test

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parl/compiler"
	"parl/diag"
	"parl/display/picture"
	"parl/examples"
	"parl/internal/testkit/golden"
	"parl/parir"
	"parl/vm"
	"parl/vm/player"
)

// portraitFrame is the frame at which an example is pictured. The others run to their end.
var portraitFrame = map[string]int64{
	"fire": 110, "life": 20, "plasma": 3, "race": 55, "raycaster": 40, "sort": 50, "sunset": 3, "tunnel": 3,
}

func build(example examples.Example, dialect *compiler.Dialect) (*parir.Program, error) {
	return compiler.Build(diag.NewSource(example.Name+".parl", example.Text), compiler.Options{Dialect: dialect})
}

func run(t *testing.T, example examples.Example, width, height int, frames int64) *vm.Screen {
	t.Helper()
	program, err := build(example, nil)
	require.NoError(t, err)
	require.Empty(t, program.Warnings)
	return play(t, program, width, height, frames)
}

func play(t *testing.T, program *parir.Program, width, height int, frames int64) *vm.Screen {
	t.Helper()
	machine := vm.New(program, vm.Options{Width: width, Height: height, Seed: 1, Strict: vm.AnySloppiness})
	err := player.Play(t.Context(), machine, player.Options{MaxFrames: frames, MaxSteps: 1e10})
	if !errors.Is(err, player.ErrFrameLimit) {
		require.NoError(t, err)
	}
	return machine.Screen()
}

func imageOf(t *testing.T, screen *vm.Screen, scale int) *image.RGBA {
	t.Helper()
	img, err := picture.Image(screen, picture.Layout{Scale: scale})
	require.NoError(t, err)
	return img
}

// assertPicture compares pixels, because the bytes of a PNG may change with the release of Go.
func assertPicture(t *testing.T, path string, got *image.RGBA) {
	t.Helper()
	if golden.Updating() {
		var encoded bytes.Buffer
		require.NoError(t, png.Encode(&encoded, got))
		golden.Equal(t, path, encoded.String())
	}
	encoded, err := os.ReadFile(path)
	require.NoError(t, err)
	decoded, err := png.Decode(bytes.NewReader(encoded))
	require.NoError(t, err)
	want := image.NewRGBA(decoded.Bounds())
	draw.Draw(want, want.Rect, decoded, image.Point{}, draw.Src)
	assert.True(t, want.Rect == got.Rect && bytes.Equal(want.Pix, got.Pix), "the picture differs from %s", path)
}

func TestGoldenPictures(t *testing.T) {
	for _, example := range examples.All() {
		t.Run(example.Name, func(t *testing.T) {
			assert.Regexp(t, `^[A-Z].*\.$`, example.Summary)
			screen := run(t, example, vm.DefaultSize, vm.DefaultSize, portraitFrame[example.Name])
			assertPicture(t, "testdata/"+example.Name+".png", imageOf(t, screen, 4))
		})
	}
}

// The two dialects group operators differently, so to compile in both is not enough.
func TestThePageSaysWhichExamplesAreInTheCoursesLanguage(t *testing.T) {
	page, err := os.ReadFile("../docs/examples.md")
	require.NoError(t, err)
	for _, example := range examples.All() {
		program, err := build(example, compiler.Course)
		if err != nil {
			assert.Contains(t, string(page), example.Name+".parl) | no |")
			continue
		}
		assert.Contains(t, string(page), example.Name+".parl) | yes |")
		assert.Empty(t, program.Warnings)
		frame := portraitFrame[example.Name]
		assert.Equal(t, run(t, example, 30, 20, frame), play(t, program, 30, 20, frame), example.Name)
	}
}

func TestExamplesAdaptToTheDisplay(t *testing.T) {
	for _, example := range examples.All() {
		for _, size := range []image.Point{{1, 1}, {2, 3}, {130, 9}, {9, 130}} {
			t.Run(fmt.Sprint(example.Name, size), func(t *testing.T) {
				screen := run(t, example, size.X, size.Y, 20)
				if len(screen.Pixels) > 100 {
					assert.Greater(t, len(slices.Compact(screen.Pixels)), 1, "the display is blank")
				}
			})
		}
	}
}

// TestGallery keeps the README's picture true. Remake it with: UPDATE_GOLDEN=1 go test ./examples
func TestGallery(t *testing.T) {
	const cells, scale, gap, columns = 72, 2, 6, 7
	const step = cells*scale + gap
	order := []string{
		"raycaster", "raycaster", "maze", "rainbow", "mandelbrot", "tree", "race",
		"life", "plasma", "sierpinski", "fire", "sunset", "tunnel", "sort",
	}
	all := examples.All()
	require.Len(t, order, len(all)+1)
	gallery := image.NewRGBA(image.Rect(0, 0, columns*step-gap, len(order)/columns*step-gap))
	for _, example := range all {
		place, frame := slices.Index(order, example.Name), portraitFrame[example.Name]
		require.GreaterOrEqual(t, place, 0, example.Name)
		if example.Name == "sort" {
			frame *= 4 // twice the bars take four times as long
		}
		width := cells
		if example.Name == "raycaster" {
			width += step / scale
		}
		tile := imageOf(t, run(t, example, width, cells, frame), scale)
		corner := image.Pt(place%columns, place/columns).Mul(step)
		draw.Draw(gallery, tile.Rect.Add(corner), tile, image.Point{}, draw.Src)
	}
	assertPicture(t, "../docs/images/gallery.png", gallery)
}
