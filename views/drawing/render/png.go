package render

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"io"
	"math"
	"slices"

	"golang.org/x/image/font"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"

	"parl/views/drawing"
)

const (
	printScale  = 300.0 / 72 // pixels to a point, which is sharp on paper
	mostPixels  = 50e6       // a larger figure has fewer pixels to a point
	cornerSteps = 8          // a rounded corner is drawn as this many straight lines
)

// WritePNG writes a drawing on a white ground.
func WritePNG(w io.Writer, d drawing.Drawing) error {
	if err := d.CheckSize(); err != nil {
		return err
	}
	scale := min(printScale, math.Sqrt(mostPixels/(d.Width*d.Height)))
	picture := image.NewRGBA(image.Rect(0, 0, int(math.Ceil(d.Width*scale)), int(math.Ceil(d.Height*scale))))
	draw.Draw(picture, picture.Rect, image.White, image.Point{}, draw.Src)
	d.Draw(&raster{picture: picture, scale: scale, faces: map[drawing.Font]font.Face{}})

	var encoded bytes.Buffer
	if err := png.Encode(&encoded, picture); err != nil {
		return err
	}
	_, err := w.Write(withResolution(encoded.Bytes(), scale))
	return err
}

// withResolution adds the chunk from which Word and LaTeX learn the size of a PNG on paper.
func withResolution(file []byte, scale float64) []byte {
	const endOfHeader, pointsPerMetre, unitIsMetre = 33, 72 / 0.0254, 1
	perMetre := binary.BigEndian.AppendUint32(nil, uint32(math.Round(scale*pointsPerMetre)))
	body := slices.Concat([]byte("pHYs"), perMetre, perMetre, []byte{unitIsMetre})
	length := binary.BigEndian.AppendUint32(nil, uint32(len(body)-len("pHYs")))
	checksum := binary.BigEndian.AppendUint32(nil, crc32.ChecksumIEEE(body))
	return slices.Concat(file[:endOfHeader], length, body, checksum, file[endOfHeader:])
}

// raster is a canvas of pixels. It draws every shape as a filled polygon.
type raster struct {
	picture *image.RGBA
	scale   float64
	faces   map[drawing.Font]font.Face
	outline vector.Rasterizer
}

func (r *raster) Box(area drawing.Rect, radius float64, fill, edge drawing.Colour) {
	const half = drawing.LineWidth / 2
	r.fill(edge, roundedOutline(area.Inset(-half), radius+half)...)
	r.fill(fill, roundedOutline(area.Inset(half), max(0, radius-half))...)
}

// roundedOutline goes clockwise, from the bottom right corner.
func roundedOutline(area drawing.Rect, radius float64) (points []drawing.Point) {
	inner := area.Inset(radius)
	xs := [4]float64{inner.Right(), inner.X, inner.X, inner.Right()}
	ys := [4]float64{inner.Bottom(), inner.Bottom(), inner.Y, inner.Y}
	for corner := range 4 {
		for step := range cornerSteps + 1 {
			sin, cos := math.Sincos((float64(corner) + float64(step)/cornerSteps) * math.Pi / 2)
			points = append(points, drawing.Point{X: xs[corner] + radius*cos, Y: ys[corner] + radius*sin})
		}
	}
	return points
}

func (r *raster) Line(colour drawing.Colour, points ...drawing.Point) {
	for i, to := range points[1:] {
		from := points[i]
		// Each piece reaches a little past its ends, so that corners are closed.
		sin, cos := math.Sincos(math.Atan2(to.Y-from.Y, to.X-from.X))
		x, y := cos*drawing.LineWidth/2, sin*drawing.LineWidth/2
		r.fill(colour,
			drawing.Point{X: from.X - x + y, Y: from.Y - y - x}, drawing.Point{X: to.X + x + y, Y: to.Y + y - x},
			drawing.Point{X: to.X + x - y, Y: to.Y + y + x}, drawing.Point{X: from.X - x - y, Y: from.Y - y + x})
	}
}

func (r *raster) Curve(colour drawing.Colour, from, control1, control2, to drawing.Point) {
	r.Line(colour, drawing.AlongCurve(from, control1, control2, to)...)
}

func (r *raster) Triangle(fill drawing.Colour, a, b, c drawing.Point) { r.fill(fill, a, b, c) }

func (r *raster) fill(colour drawing.Colour, polygon ...drawing.Point) {
	var bounds image.Rectangle
	for _, p := range polygon {
		x, y := int(p.X*r.scale), int(p.Y*r.scale)
		bounds = bounds.Union(image.Rect(x, y, x+1, y+1))
	}
	bounds = bounds.Intersect(r.picture.Rect)
	within := func(p drawing.Point) (x, y float32) {
		return float32(p.X*r.scale - float64(bounds.Min.X)), float32(p.Y*r.scale - float64(bounds.Min.Y))
	}
	r.outline.Reset(bounds.Dx(), bounds.Dy())
	r.outline.MoveTo(within(polygon[0]))
	for _, p := range polygon[1:] {
		r.outline.LineTo(within(p))
	}
	r.outline.ClosePath()
	r.outline.Draw(r.picture, bounds, ink(colour), image.Point{})
}

func (r *raster) Text(at drawing.Point, f drawing.Font, text string) {
	if r.faces[f] == nil {
		r.faces[f] = newFace(f, r.scale)
	}
	start := fixed.Point26_6{X: fixed.Int26_6(at.X * r.scale * 64), Y: fixed.Int26_6(at.Y * r.scale * 64)}
	drawer := font.Drawer{Dst: r.picture, Src: ink(f.Colour), Face: r.faces[f], Dot: start}
	drawer.DrawString(text)
}

func ink(colour drawing.Colour) image.Image {
	red, green, blue := colour.RGB()
	return image.NewUniform(color.RGBA{R: red, G: green, B: blue, A: 0xff})
}
