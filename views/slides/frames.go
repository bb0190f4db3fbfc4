package slides

import (
	"fmt"
	"slices"
	"strconv"

	"parl/views/drawing"
)

const (
	levelWidth = 26 // of the tab that shows a frame's level
	frameGap   = 3

	// A frame may be squeezed into this many rows. Those of the current call matter most, and keep a few more.
	leastRows, leastRowsInCall = 2, 4
)

// frameBox is a frame, broken into rows.
type frameBox struct {
	frame
	rows [][]entry
}

func (b *frameBox) height() float64 { return float64(len(b.rows))*rowHeight + 2 }

func heightOf(boxes []*frameBox) float64 {
	height := -float64(frameGap)
	for _, box := range boxes {
		height += box.height() + frameGap
	}
	return height
}

// drawFrames piles the frames up. To make room it gives each fewer and fewer rows, and then leaves out the lowest.
func (p *page) drawFrames(area drawing.Rect) {
	area = area.Inset(frameGap)
	var boxes []*frameBox // by level
	for level := range min(len(p.now.Frames), rowsIn(area)+1) {
		box := &frameBox{frame: p.frameAt(level)}
		box.rows = flow(box.entries(), area.Width)
		boxes = append(boxes, box)
	}
	call := max(0, slices.IndexFunc(boxes, func(b *frameBox) bool { return b.now.Function != "" }))
	for mostRows := rowsIn(area); mostRows >= leastRows && heightOf(boxes) > area.Height; mostRows-- {
		for level, box := range boxes {
			if level > call || mostRows >= leastRowsInCall {
				box.squeeze(mostRows, area.Width)
			}
		}
	}
	if heightOf(boxes) > area.Height {
		note := takeBottom(&area, rowHeight, 0)
		for heightOf(boxes) > area.Height {
			boxes = boxes[:len(boxes)-1]
		}
		p.drawHiddenFrames(note, p.now.FrameCount-len(boxes))
	}
	for level, box := range slices.Backward(boxes) {
		p.drawFrame(takeBottom(&area, box.height(), frameGap), level, box)
	}
}

// squeeze leaves out the least interesting slots until a frame has at most so many rows.
func (b *frameBox) squeeze(mostRows int, width float64) {
	for len(b.rows) > mostRows && len(b.slots) > 1 {
		b.slots = b.slots[:len(b.slots)-1]
		b.rows = flow(b.entries(), width)
	}
}

// flow breaks entries into rows, between variables where it can. There is always a row, even if it is empty.
func flow(entries []entry, frameWidth float64) [][]entry {
	rows, width, used := [][]entry{nil}, frameWidth-levelWidth-frameGap, 0.0
	for i, e := range entries {
		needed := e.width()
		if e.slot != "" && variableWidth(entries[i:]) <= width {
			needed = variableWidth(entries[i:])
		}
		if used > 0 && used+needed > width {
			rows, used = append(rows, nil), 0
		}
		rows[len(rows)-1], used = append(rows[len(rows)-1], e), used+e.width()
	}
	return rows
}

// variableWidth returns the width of the first entry, with the elements that follow it.
func variableWidth(entries []entry) float64 {
	width := entries[0].width()
	for i := 1; i < len(entries) && entries[i].slot == ""; i++ {
		width += entries[i].width()
	}
	return width
}

func (e entry) labelWidth() (width float64) {
	if e.slot != "" {
		width += padding + small.Width(e.slot) - 2 // its colon has room to spare
	}
	if e.name != "" {
		width += padding + strong.Width(e.name)
	}
	return width
}

func (e entry) width() float64 {
	if e.value == "" {
		return e.labelWidth() + padding
	}
	return e.labelWidth() + cellWidth(e.value)
}

func (p *page) drawHiddenFrames(row drawing.Rect, hidden int) {
	for index := range min(hidden, p.before.FrameCount) {
		if !slices.EqualFunc(p.before.machine.Frame(index), p.now.machine.Frame(index), same) {
			p.fill(row, 4, changedColour)
			break
		}
	}
	p.write(row, small, fmt.Sprintf("%d more", hidden))
}

func (p *page) drawFrame(area drawing.Rect, level int, box *frameBox) {
	p.Box(area, 4, drawing.White, ruleColour)
	tab, fill, font := area, drawing.Navy, reversed
	if box.isNew {
		fill, font = changedColour, strong
	}
	tab.Width = levelWidth
	p.label(tab, fill, font, strconv.Itoa(level))
	for i, row := range box.rows {
		at := drawing.Point{X: tab.Right(), Y: area.Y + 1 + float64(i)*rowHeight}
		for _, e := range row {
			p.drawEntry(at, e)
			at.X += e.width()
		}
	}
}

func (p *page) drawEntry(at drawing.Point, e entry) {
	baseline, valueX, font := plain.Baseline(at.Y+rowHeight/2), at.X+e.labelWidth(), heading
	if e.slot != "" {
		font = strong
		p.Text(drawing.Point{X: at.X + padding, Y: baseline}, small, e.slot)
	}
	if e.name != "" {
		p.Text(drawing.Point{X: valueX - font.Width(e.name) - 1, Y: baseline}, font, e.name)
	}
	if e.value != "" {
		p.cell(drawing.Rect{X: valueX, Y: at.Y, Width: cellWidth(e.value), Height: rowHeight}, e.value, e.changed)
	}
}
