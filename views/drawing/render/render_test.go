package render

import (
	"bytes"
	"image/color"
	"image/png"
	"io"
	"os/exec"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parl/internal/testkit/tooltest"
	"parl/views/drawing"
)

var sample = drawing.Drawing{Title: "a (title) \\ 漢", Width: 144, Height: 72, Draw: func(canvas drawing.Canvas) {
	canvas.Box(drawing.Rect{X: 4, Y: 4, Width: 40, Height: 20}, 10, 0xff0000, drawing.Black)
	canvas.Line(0x0000ff, drawing.Point{X: 72, Y: 0}, drawing.Point{X: 72, Y: 36}, drawing.Point{X: 144, Y: 36})
	canvas.Text(drawing.Point{X: 4, Y: 50}, drawing.Font{Size: 9}, `f(a) \ ħ 漢🙂`)
	canvas.Text(drawing.Point{X: 4, Y: 64}, drawing.Font{Size: 9, Style: drawing.Bold}, "bold")
}}

func written(t *testing.T, write func(io.Writer, drawing.Drawing) error) []byte {
	var out bytes.Buffer
	require.NoError(t, write(&out, sample))
	return out.Bytes()
}

func poppler(t *testing.T, tool string, args ...string) string {
	tooltest.Need(t, tool)
	command := exec.Command(tool, args...)
	command.Stdin = bytes.NewReader(written(t, WritePDF))
	out, err := command.CombinedOutput()
	require.NoError(t, err, string(out))
	return string(out)
}

func TestAPDFIsCroppedAndItsTextIsText(t *testing.T) {
	assert.Regexp(t, `Page size: +144 x 72 pts`, poppler(t, "pdfinfo", "-"))
	assert.Equal(t, "f(a) \\ ħ \ufffd\ufffd\nbold\n\n\f", poppler(t, "pdftotext", "-", "-"))
}

func TestAFigureAlwaysHasTheSameBytes(t *testing.T) {
	assert.Equal(t, written(t, WritePDF), written(t, WritePDF))
}

func TestAPNGHas300DotsToTheInch(t *testing.T) {
	file := written(t, WritePNG)
	assert.Contains(t, string(file), "pHYs\x00\x00\x2e\x23\x00\x00\x2e\x23\x01", "11,811 to the metre")
	picture, err := png.Decode(bytes.NewReader(file))
	require.NoError(t, err)
	assert.Equal(t, "(600,300)", picture.Bounds().Max.String())
	assert.Equal(t, color.RGBA{0xff, 0, 0, 0xff}, picture.At(100, 60), "in the box")
	assert.Equal(t, color.RGBA{0xff, 0xff, 0xff, 0xff}, picture.At(18, 18), "outside its rounded corner")
	assert.Equal(t, color.RGBA{0, 0, 0xff, 0xff}, picture.At(400, 150), "on the line")
}

func TestAFigureTooLargeToPrintIsRefused(t *testing.T) {
	long := drawing.Drawing{Width: 100, Height: 20_000}
	for _, err := range []error{WritePDF(io.Discard, long), WritePNG(io.Discard, long), long.WriteTikZ(io.Discard)} {
		assert.EqualError(t, err,
			"the figure would be 7.1 metres long, and the limit is 5: draw a part of it, or use SVG")
	}
	crowded := drawing.Drawing{Width: 144, Height: 72, Draw: func(canvas drawing.Canvas) {
		for range 2000 {
			sample.Draw(canvas)
		}
	}}
	assert.ErrorContains(t, crowded.WriteTikZ(io.Discard), "more shapes than TeX has memory for")
}
