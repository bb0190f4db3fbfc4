package automaton

import (
	"maps"
	"slices"

	"parl/lexer"
	"parl/views/drawing"
)

const (
	pageWidth   = 450 // of A4 within margins of 2.5 cm
	margin      = 2
	entryLength = 11
	panelGap    = 14
	noteHeight  = 11

	wordFill drawing.Colour = 0xffecc2
)

var (
	stateFont = drawing.Font{Size: 8, Colour: drawing.Black}
	labelFont = drawing.Font{Size: 8, Colour: drawing.Black, Style: drawing.Bold}
	noteFont  = drawing.Font{Size: 8, Colour: drawing.Grey, Style: drawing.Italic}
)

// diagram is the start state, with the panels that hang from it.
type diagram struct {
	start  drawing.Rect
	panels []*panel
	notes  []string
	bottom float64 // of the lowest panel
}

// Drawing lays out the state diagram.
func (f Family) Drawing() drawing.Drawing {
	d := &diagram{start: drawing.Rect{X: entryLength, Y: margin, Width: stateWidth(lexer.Start), Height: stateHeight}}
	d.bottom = d.start.Bottom()
	for _, family := range Families {
		if f == Whole || f == family {
			d.add(newPanel(family))
		}
	}
	figure := drawing.Drawing{Title: "The lexer's automaton", Height: d.bottom + 2*margin, Draw: d.draw}
	for _, p := range d.panels {
		figure.Width = max(figure.Width, p.Right()+margin)
	}
	if f == Whole {
		d.notes = []string{aboutAccepting, aboutLetters}
		figure.Width = max(figure.Width, noteFont.Width(aboutLetters)+2*margin)
		figure.Height += rowGap + float64(len(d.notes))*noteHeight
	}
	return figure
}

func (d *diagram) trunk() float64 { return d.start.X + trunkOffset }

// add puts a panel beside the one before if there is room, and otherwise beneath all the others.
func (d *diagram) add(p *panel) {
	p.moveTo(d.trunk(), d.bottom+2*rowGap)
	if len(d.panels) > 0 {
		if last := d.panels[len(d.panels)-1]; last.Right()+panelGap+p.Width <= pageWidth && p.Height <= last.Height {
			p.moveTo(last.Right()+panelGap, last.Y)
		}
	}
	d.panels, d.bottom = append(d.panels, p), max(d.bottom, p.Bottom())
}

func (d *diagram) draw(canvas drawing.Canvas) {
	entry := drawing.Point{X: d.start.X, Y: d.start.Centre().Y}
	arrow{points: []drawing.Point{entry.Moved(margin-entryLength, 0), entry}}.draw(canvas)
	joint := drawing.Point{X: d.trunk(), Y: d.start.Bottom()}
	for _, p := range d.panels {
		if p.X == d.trunk() {
			canvas.Line(drawing.Grey, joint, p.lastBranch())
			joint = p.lastBranch()
		} else {
			corner := drawing.Point{X: p.X, Y: p.Y - rowGap/2}
			canvas.Line(drawing.Grey, drawing.Point{X: d.trunk(), Y: corner.Y}, corner, p.lastBranch())
		}
		p.draw(canvas)
	}
	drawState(canvas, lexer.Start, d.start)
	for i, note := range d.notes {
		canvas.Text(drawing.Point{X: margin, Y: d.bottom + rowGap + float64(i+1)*noteHeight}, noteFont, note)
	}
}

// lastBranch returns where the line from the start state ends.
func (p *panel) lastBranch() drawing.Point {
	end := drawing.Point{X: p.X}
	for _, n := range p.nodes {
		if n.parent == lexer.Start {
			end.Y = max(end.Y, n.Centre().Y)
		}
	}
	return end
}

func (p *panel) draw(canvas drawing.Canvas) {
	for _, e := range p.edges {
		p.route(e).draw(canvas)
	}
	for _, state := range slices.Sorted(maps.Keys(p.nodes)) {
		drawState(canvas, state, p.nodes[state].Rect)
	}
}

const secondOutline = 1.7

func stateWidth(state lexer.State) float64 {
	width := stateFont.Width(state.String()) + 7
	if accepts(state) {
		width += 2 * secondOutline
	}
	return width
}

func drawState(canvas drawing.Canvas, state lexer.State, area drawing.Rect) {
	const radius = 5
	canvas.Box(area, radius, drawing.White, drawing.Navy)
	if accepts(state) {
		canvas.Box(area.Inset(secondOutline), radius-secondOutline, drawing.PaleBlue, drawing.Navy)
	}
	canvas.Text(stateFont.Centred(area.Centre(), state.String()).Moved(0, -0.3), stateFont, state.String())
}
