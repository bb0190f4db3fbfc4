package slides

import (
	"cmp"
	"fmt"
	"image"
	"image/color"

	"parl/classroom/debugger"
	"parl/views/drawing"
	"parl/vm"
)

// drawPile draws a list whose first entry is on top. It grows upwards, so that what stays
// in it stays in its place. If it is too long, its bottom row says how many are not shown.
func (p *page) drawPile(area drawing.Rect, size int, drawEntry func(index int, row drawing.Rect)) {
	area = area.Inset(2)
	shown := size
	if size > rowsIn(area) {
		shown = rowsIn(area) - 1
		p.write(takeBottom(&area, rowHeight, 0), small, fmt.Sprintf("%d more", size-shown))
	}
	for index := shown - 1; index >= 0; index-- {
		drawEntry(index, takeBottom(&area, rowHeight, 0))
	}
}

func (p *page) drawStack(area drawing.Rect) {
	fresh := p.freshOperands()
	p.drawPile(area, p.now.StackSize, func(index int, row drawing.Rect) {
		p.cell(row, rounded(p.now.Stack[index], charactersIn(row, plain)), index < fresh)
	})
}

// freshOperands returns how many values on top of the stack are new.
func (p *page) freshOperands() int {
	before, now := p.before.machine.Stack(), p.now.machine.Stack()
	kept := 0
	for kept < min(len(before), len(now)) && same(before[kept], now[kept]) {
		kept++
	}
	if p.now.Steps == p.before.Steps+1 && p.before.Place.Address < len(p.program.Code) {
		// A result is new even if it equals the operand whose place it takes.
		results := p.program.Code[p.before.Place.Address].Op.Info().Pushes
		return max(len(now)-kept, min(results, 1))
	}
	return len(now) - kept
}

// same is ==, except that it holds for two values that are not numbers.
func same(a, b float64) bool { return cmp.Compare(a, b) == 0 }

func (p *page) drawCalls(area drawing.Rect) {
	p.drawPile(area, p.now.CallCount, func(index int, row drawing.Rect) {
		call, back := p.now.Calls[index], fmt.Sprintf(" →%d", p.now.Calls[index].Site.Address+1)
		p.cell(row, clip(call.Function, charactersIn(row, plain)-len([]rune(back)))+back, p.isNewCall(index, call))
	})
}

func (p *page) isNewCall(index int, call debugger.Call) bool {
	earlier := index - (p.now.CallCount - p.before.CallCount)
	return earlier < 0 || earlier < len(p.before.Calls) && p.before.Calls[earlier] != call
}

func (p *page) drawDisplay(area drawing.Rect) {
	p.write(takeTop(&area, rowHeight, 0), heading, "display")
	screen := p.now.machine.Screen()
	cell := min(area.Width/float64(screen.Width), area.Height/float64(screen.Height))
	area.Width, area.Height = cell*float64(screen.Width), cell*float64(screen.Height)
	changed := changedCells(p.before.machine.Screen(), screen)
	if p.picture == nil || !changed.Empty() {
		p.picture = pictureOf(screen)
	}
	p.Image(area, p.picture)
	if !changed.Empty() {
		p.outline(drawing.Rect{
			X: area.X + cell*float64(changed.Min.X), Y: area.Bottom() - cell*float64(changed.Max.Y),
			Width: cell * float64(changed.Dx()), Height: cell * float64(changed.Dy()),
		})
	}
}

// outline draws a thick line around an area.
func (p *page) outline(area drawing.Rect) {
	const thickness = 3
	outer := area.Inset(-1 - thickness)
	for _, side := range []drawing.Rect{
		{X: outer.X, Y: outer.Y, Width: outer.Width, Height: thickness},
		{X: outer.X, Y: outer.Bottom() - thickness, Width: outer.Width, Height: thickness},
		{X: outer.X, Y: outer.Y, Width: thickness, Height: outer.Height},
		{X: outer.Right() - thickness, Y: outer.Y, Width: thickness, Height: outer.Height},
	} {
		p.fill(side, 0, changedColour)
	}
}

// pictureOf returns a picture of about the same size for any display. Viewers of PDF
// would blur one that had a pixel for each cell.
func pictureOf(screen *vm.Screen) image.Image {
	const side = 432
	longest := max(screen.Width, screen.Height)
	width, height := max(1, screen.Width*side/longest), max(1, screen.Height*side/longest)
	picture := image.NewRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			red, green, blue := drawing.Colour(screen.At(x*screen.Width/width, y*screen.Height/height)).RGB()
			picture.SetRGBA(x, height-1-y, color.RGBA{R: red, G: green, B: blue, A: 0xff})
		}
	}
	return picture
}

func changedCells(before, now *vm.Screen) (changed image.Rectangle) {
	for i, colour := range now.Pixels {
		if colour != before.Pixels[i] {
			x, y := i%now.Width, i/now.Width
			changed = changed.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	return changed
}
