package slides

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"parl/views/drawing"
)

// A page is laid out by cutting pieces off a rectangle.

func takeLeft(area *drawing.Rect, width float64) drawing.Rect {
	piece := drawing.Rect{X: area.X, Y: area.Y, Width: width, Height: area.Height}
	area.X, area.Width = area.X+width+gap, area.Width-width-gap
	return piece
}

func takeRight(area *drawing.Rect, width float64) drawing.Rect {
	area.Width -= width
	return drawing.Rect{X: area.Right(), Y: area.Y, Width: width, Height: area.Height}
}

func takeTop(area *drawing.Rect, height, gap float64) drawing.Rect {
	piece := drawing.Rect{X: area.X, Y: area.Y, Width: area.Width, Height: height}
	area.Y, area.Height = area.Y+height+gap, area.Height-height-gap
	return piece
}

func takeBottom(area *drawing.Rect, height, gap float64) drawing.Rect {
	area.Height -= height + gap
	return drawing.Rect{X: area.X, Y: area.Bottom() + gap, Width: area.Width, Height: height}
}

func rowsIn(area drawing.Rect) int { return int(area.Height / rowHeight) }

func rowOf(area drawing.Rect, index int) drawing.Rect {
	return drawing.Rect{X: area.X, Y: area.Y + float64(index)*rowHeight, Width: area.Width, Height: rowHeight}
}

func charactersIn(area drawing.Rect, font drawing.Font) int {
	return int((area.Width - 2*padding + 0.01) / font.CharacterWidth())
}

// clip ends a text with an ellipsis if it has more than most characters.
func clip(text string, most int) string {
	if utf8.RuneCountInString(text) <= most {
		return text
	}
	return string([]rune(text)[:max(0, most-1)]) + "…"
}

// rounded makes a number fit. To clip one would hide how large it is.
func rounded(number string, most int) string {
	value, err := strconv.ParseFloat(number, 64)
	for digits := most; err == nil && digits > 0 && utf8.RuneCountInString(number) > most; digits-- {
		number = "≈" + strconv.FormatFloat(value, 'g', digits, 64)
	}
	return clip(number, most)
}

// wrap breaks a text into rows, at spaces where it can. It clips the last row that it is allowed.
func wrap(text string, width, mostRows int) (rows []string) {
	rest := []rune(text)
	for len(rest) > width && len(rows) < mostRows-1 {
		end := width
		for end > width/2 && rest[end] != ' ' {
			end--
		}
		rows, rest = append(rows, string(rest[:end])), []rune(strings.TrimLeft(string(rest[end:]), " "))
	}
	return append(rows, clip(strings.TrimRight(string(rest), " "), width))
}

func (p *page) fill(area drawing.Rect, radius float64, colour drawing.Colour) {
	p.Box(area, radius, colour, colour)
}

// write puts as much of a text in a row as fits.
func (p *page) write(row drawing.Rect, font drawing.Font, text string) {
	if text != "" {
		at := drawing.Point{X: row.X + padding, Y: font.Baseline(row.Centre().Y)}
		p.Text(at, font, clip(text, charactersIn(row, font)))
	}
}

func (p *page) label(area drawing.Rect, fill drawing.Colour, font drawing.Font, text string) {
	p.fill(area, 4, fill)
	p.Text(font.Centred(area.Centre(), text), font, text)
}

// panel draws a heading, and returns the area beneath it.
func (p *page) panel(title string, area drawing.Rect) drawing.Rect {
	p.write(takeTop(&area, rowHeight, 0), heading, title)
	p.fill(area, 4, panelColour)
	return area
}

func cellWidth(text string) float64 { return plain.Width(text) + 2*padding }

// cell draws a value in a box. One that has changed is bold as well as coloured, for the sake of a handout in grey.
func (p *page) cell(area drawing.Rect, text string, changed bool) {
	fill, font := drawing.White, plain
	if changed {
		fill, font = changedColour, strong
	}
	text = clip(text, charactersIn(area, font))
	p.Box(area.Inset(1.5), 3, fill, ruleColour)
	p.Text(font.Centred(area.Centre(), text), font, text)
}
