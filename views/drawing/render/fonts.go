// Package render writes drawings as PDF and PNG. These carry their own typeface, Go Mono.
package render

import (
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/gomonobold"
	"golang.org/x/image/font/gofont/gomonoitalic"
	"golang.org/x/image/font/opentype"

	"parl/views/drawing"
)

// typeface returns the name and the TrueType file of a style.
func typeface(style drawing.Style) (name string, file []byte) {
	switch style {
	case drawing.Bold:
		return "GoMono-Bold", gomonobold.TTF
	case drawing.Italic:
		return "GoMono-Italic", gomonoitalic.TTF
	}
	return "GoMono", gomono.TTF
}

// newFace prepares a font for a picture with scale pixels to a point.
// It cannot fail, because the files are a part of the program.
func newFace(f drawing.Font, scale float64) font.Face {
	_, file := typeface(f.Style)
	parsed, _ := opentype.Parse(file)
	face, _ := opentype.NewFace(parsed, &opentype.FaceOptions{Size: f.Size, DPI: 72 * scale})
	return face
}
