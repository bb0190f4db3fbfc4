package slides

import (
	"fmt"
	"image"
	"path/filepath"
	"strings"

	"parl/classroom/debugger"
	"parl/diag"
	"parl/parir"
	"parl/views/drawing"
)

const (
	margin    = 16
	gap       = 12 // between panels
	padding   = 6  // inside a row
	rowHeight = 25
	barHeight = 34

	stackWidth  = 124
	sharedWidth = 594 // by the code and the frames

	panelColour drawing.Colour = 0xf1f3f6
	ruleColour  drawing.Colour = 0x7d8794
	red         drawing.Colour = 0xa81e1e

	// These two mean the same all over a page.
	nextColour    = drawing.PaleBlue
	changedColour = drawing.Amber
)

var (
	plain    = drawing.Font{Size: 18, Colour: drawing.Black}
	strong   = drawing.Font{Size: 18, Colour: drawing.Black, Style: drawing.Bold}
	faint    = drawing.Font{Size: 18, Colour: drawing.Grey}
	small    = drawing.Font{Size: 16, Colour: drawing.Grey}
	reversed = drawing.Font{Size: 18, Colour: drawing.White, Style: drawing.Bold}
	heading  = drawing.Font{Size: 18, Colour: drawing.Navy, Style: drawing.Bold}
)

// page draws the pages, one after another.
type page struct {
	Document
	program     *parir.Program
	unit        debugger.Unit
	before, now *snapshot // the same on the first page

	firstLine, firstAddress int         // at the top of the source and of the code
	picture                 image.Image // of the display
}

func (p *page) draw() {
	p.AddPage()
	p.drawTitle()
	body := drawing.Rect{X: margin, Y: barHeight + gap/2, Width: Width - 2*margin}
	body.Height = Height - body.Y - gap/2
	p.drawNews(takeBottom(&body, 2*rowHeight, gap/2))
	sourceRows, codeWidth := 3.0, 282.0
	if p.unit == debugger.Line {
		sourceRows, codeWidth = 6, 224 // the source and the variables matter more than the instructions
	}
	if p.program.Source != nil {
		p.drawSource(takeTop(&body, sourceRows*rowHeight, gap/2))
	}
	p.drawCode(p.panel("code", takeLeft(&body, codeWidth)))
	p.drawStack(p.panel("stack", takeLeft(&body, stackWidth)))
	p.drawFrames(p.panel("frames, by level", takeLeft(&body, sharedWidth-codeWidth)))
	side := min(body.Width, body.Height-5.5*rowHeight)
	p.drawDisplay(takeTop(&body, rowHeight+side, gap/2))
	p.drawCalls(p.panel("calls", body))
}

func (p *page) drawTitle() {
	bar := drawing.Rect{Width: Width, Height: barHeight}
	p.fill(bar, 0, drawing.Navy)
	bar = drawing.Rect{X: margin - padding, Y: (barHeight - rowHeight) / 2, Width: Width, Height: rowHeight}
	p.write(takeLeft(&bar, 430), reversed, p.place())
	p.write(takeLeft(&bar, 240), reversed, "step "+diag.Thousands(p.now.Steps))
	p.label(takeLeft(&bar, 160), changedColour, plain, "just changed")
	p.label(takeLeft(&bar, 66), nextColour, plain, "next")
}

// place names the file and line of the next instruction.
func (p *page) place() string {
	file, line := p.program.Source, p.now.Place.SourceLine
	if file == nil {
		file, line = p.program.Text, p.now.Place.ListingLine
	}
	if line == 0 {
		return filepath.Base(file.Name)
	}
	return fmt.Sprintf("%s, line %d", filepath.Base(file.Name), line)
}

// drawNews says what the last step did and what has been printed, or else what has gone wrong.
func (p *page) drawNews(area drawing.Rect) {
	trouble := ""
	if fault := p.now.stop.Fault; fault != nil {
		trouble = "error: " + fault.Message
	} else if p.now.warning != nil {
		trouble = "warning: " + p.now.warning.Message
	}
	if trouble != "" {
		p.fill(area, 4, red)
		for i, text := range wrap(trouble, charactersIn(area, reversed), 2) {
			p.write(rowOf(area, i), reversed, text)
		}
		return
	}
	done, printed := rowOf(area, 0), rowOf(area, 1)
	p.write(takeLeft(&done, 90), heading, "done")
	p.write(done, plain, p.lastStep())
	p.write(takeLeft(&printed, 90), heading, "printed")
	p.drawPrinted(printed)
}

func (p *page) lastStep() string {
	switch from := p.before.Place; {
	case p.now.stop.Reason == debugger.Halted:
		return "the program has ended"
	case p.now == p.before:
		return ""
	case p.unit == debugger.Line && from.SourceLine != 0:
		return fmt.Sprintf("line %d: %s", from.SourceLine, strings.TrimSpace(p.program.Source.Line(from.SourceLine)))
	case p.before.Effect != "":
		effect := strings.ReplaceAll(p.before.Effect, "to *", "to ")
		return fmt.Sprintf("%s: %s", p.program.Instruction(from.Address), effect)
	default:
		return p.program.Instruction(from.Address).String()
	}
}

// drawPrinted shows as many of the latest values as there is room for.
func (p *page) drawPrinted(row drawing.Rect) {
	values, fresh := p.now.printed, p.now.prints-p.before.prints
	first, room := len(values), row.Width-cellWidth("…")-gap
	for ; first > 0 && cellWidth(values[first-1])+gap <= room; first-- {
		room -= cellWidth(values[first-1]) + gap
	}
	if len(values)-first < p.now.prints {
		p.write(takeLeft(&row, cellWidth("…")), faint, "…")
	}
	for i := first; i < len(values); i++ {
		p.cell(takeLeft(&row, cellWidth(values[i])), values[i], len(values)-i <= fresh)
	}
}
