package slides

import (
	"fmt"
	"strconv"
	"strings"

	"parl/classroom/debugger"
	"parl/parir"
	"parl/views/drawing"
)

// scroll returns the first of the rows in a window, which moves only when the current one nears its edge.
// Text that stays still from page to page is easier to follow.
func scroll(first, current, rows int) int {
	if first <= current && current < first+rows-1 {
		return first
	}
	return current - (rows+2)/4
}

// highlight marks the row that comes next, or the one that has just run, and returns the font for it.
func (p *page) highlight(row drawing.Rect, isNext, hasRun bool) drawing.Font {
	switch {
	case isNext && p.now.stop.Reason != debugger.Halted:
		p.fill(row, 4, nextColour)
		tip := drawing.Point{X: row.X + 13, Y: row.Centre().Y}
		p.Triangle(drawing.Navy, tip, tip.Moved(-10, -7), tip.Moved(-10, 7))
		return strong
	case hasRun && p.now != p.before:
		p.fill(row, 4, changedColour)
	}
	return plain
}

// numbered writes the number of a row, and returns the rest of it. The largest number sets the width.
func (p *page) numbered(row drawing.Rect, number string, largest int) drawing.Rect {
	right := row.X + 16 + faint.Width(strconv.Itoa(largest))
	p.write(drawing.Rect{X: right - faint.Width(number) - padding, Y: row.Y, Width: row.Width, Height: rowHeight},
		faint, number)
	return drawing.Rect{X: right + padding, Y: row.Y, Width: row.Right() - right - padding, Height: row.Height}
}

func (p *page) drawSource(area drawing.Rect) {
	source, current, rows := p.program.Source, int(p.now.Place.SourceLine), rowsIn(area)
	lines := int(source.LineCount())
	if source.Line(int32(lines)) == "" {
		lines-- // it only follows the last line end
	}
	if current != 0 || p.now == p.before {
		// The window may go one row past the end, so that a long last line has room to wrap.
		p.firstLine = max(1, min(scroll(p.firstLine, current, rows), lines-rows+2))
	}
	p.fill(area, 4, panelColour)
	width := charactersIn(area, plain) - len(strconv.Itoa(lines)) - 2
	for line, row := p.firstLine, 0; row < rows && line <= lines; line++ {
		text, mostRows := strings.ReplaceAll(source.Line(int32(line)), "\t", "    "), 1
		if line == current {
			mostRows = rows - row
		}
		number := strconv.Itoa(line)
		for _, part := range wrap(text, width, mostRows) {
			hasRun := p.unit == debugger.Line && line == int(p.before.Place.SourceLine)
			font := p.highlight(rowOf(area, row), line == current, hasRun)
			p.write(p.numbered(rowOf(area, row), number, lines), font, part)
			row, number = row+1, ""
		}
	}
}

func (p *page) drawCode(area drawing.Rect) {
	current, size, rows := p.now.Place.Address, len(p.program.Code), rowsIn(area)
	p.firstAddress = max(0, min(scroll(p.firstAddress, current, rows), size-rows))
	for address := p.firstAddress; address < min(p.firstAddress+rows, size); address++ {
		row := rowOf(area, address-p.firstAddress)
		hasRun := p.unit == debugger.Instruction && address == p.before.Place.Address
		font := p.highlight(row, address == current, hasRun)
		row = p.numbered(row, strconv.Itoa(address), size-1)
		instruction := p.program.Instruction(address).String()
		p.write(row, font, instruction)
		if room := charactersIn(row, faint) - len(instruction) - 1; room >= 4 {
			remark := clip(p.remark(address), room)
			p.write(takeRight(&row, cellWidth(remark)), faint, remark)
		}
	}
}

// remark gives the address that an instruction pushes, or the variable that it uses.
func (p *page) remark(address int) string {
	switch in := p.program.Instruction(address); {
	case in.Op == parir.PushPC, in.Op == parir.PushLabel:
		target, _ := p.program.Constant(address)
		return fmt.Sprintf("→%d", int(target))
	case in.Op != parir.Label && in.Symbol != nil:
		return in.Symbol.Name
	}
	return ""
}
