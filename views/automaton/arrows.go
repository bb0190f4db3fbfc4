package automaton

import (
	"math"

	"parl/lexer"
	"parl/views/drawing"
)

const (
	loopHeight  = 11
	headLength  = 4.5
	wordHeight  = 9.5
	wordPadding = 1.2
	clearance   = 1.5 // between a word and whatever is next to it
)

// shape is the way that an arrow takes.
type shape uint8

const (
	branch      shape = iota // to the right, from the state before or from the line beneath a state
	back                     // beneath a row, to another of its states
	across                   // straight to another row
	loopAbove                // to the state itself
	loopBeneath              // the same for a wide box, which has arrows above it
)

func (p *panel) shapeOf(e edge) shape {
	from, to := p.nodes[e.from], p.nodes[e.to]
	switch {
	case from == to && to.parent == lexer.Stuck:
		return loopBeneath
	case from == to:
		return loopAbove
	case to.parent == e.from:
		return branch
	case from.row == to.row:
		return back
	}
	return across
}

// arrow is an edge in its place.
type arrow struct {
	points []drawing.Point // its corners, or the four points of a curve
	curved bool
	label  []word
}

// word is a class of characters in a label.
type word struct {
	drawing.Rect
	text string
}

func (p *panel) route(e edge) arrow {
	from, to := p.nodes[e.from], p.nodes[e.to]
	switch p.shapeOf(e) {
	case loopAbove:
		return loop(e, drawing.Point{X: to.X + trunkOffset + clearance, Y: to.Y}, -loopHeight)
	case loopBeneath:
		return loop(e, drawing.Point{X: to.Centre().X, Y: to.Bottom()}, loopHeight)
	case back:
		start, end := from.foot(), drawing.Point{X: to.Centre().X, Y: to.Bottom()}
		points := []drawing.Point{start, start.Moved(0, loopHeight), end.Moved(0, loopHeight), end}
		return arrow{points: points, label: wordsFrom(start.Moved(2*clearance, loopHeight*0.7), e.words())}
	case across:
		start, end := from.foot(), drawing.Point{Y: to.Y}
		if to.row < from.row {
			start.Y, end.Y = from.Y, to.Bottom()
		}
		end.X = min(max(start.X, to.X+trunkOffset), to.Right()-trunkOffset)
		middle := drawing.Point{X: (start.X+end.X)/2 + 2*clearance, Y: max(start.Y, end.Y) - wordHeight*0.8}
		return arrow{points: []drawing.Point{start, end}, label: wordsFrom(middle, e.words())}
	}
	return p.routeBranch(e)
}

func (p *panel) routeBranch(e edge) (a arrow) {
	from, to := p.nodes[e.from], p.nodes[e.to]
	y := to.Centre().Y
	switch {
	case e.from == lexer.Start:
		a.points = []drawing.Point{{X: p.X, Y: y}}
	case from.row == to.row:
		a.points = []drawing.Point{{X: from.Right(), Y: y}}
	default:
		a.points = []drawing.Point{from.foot(), {X: from.foot().X, Y: y}}
	}
	middle := (a.points[len(a.points)-1].X + to.X - clearance) / 2
	a.points = append(a.points, drawing.Point{X: to.X, Y: y})

	const offset = wordHeight/2 + clearance
	over, under := halves(e.words())
	a.label = append(
		wordsFrom(drawing.Point{X: middle - widthOf(over)/2, Y: y - offset}, over),
		wordsFrom(drawing.Point{X: middle - widthOf(under)/2, Y: y + offset}, under)...)
	return a
}

// halves shares a label between the two sides of an arrow, which can then be short.
func halves(words []string) (over, under []string) {
	half := (len(words) + 1) / 2
	return words[:half], words[half:]
}

// arrowLength returns the length that a branch needs for its label.
func arrowLength(e edge) float64 {
	over, under := halves(e.words())
	return max(widthOf(over), widthOf(under), 3*headLength) + 5*clearance
}

// loop leaves the side of a state, and comes back to it. It goes up if its height is negative.
func loop(e edge, at drawing.Point, height float64) arrow {
	const gap, bulge = 3.5, 11
	reach := height * 4 / 3 // a curve gets three quarters of the way to its control points
	curve := []drawing.Point{at.Moved(-gap, 0), at.Moved(-bulge, reach), at.Moved(bulge, reach), at.Moved(gap, 0)}
	return arrow{points: curve, curved: true, label: wordsFrom(at.Moved(8, height*0.65), e.words())}
}

// wordsFrom sets words in a row, from the middle of its left end.
func wordsFrom(at drawing.Point, texts []string) (words []word) {
	for _, text := range texts {
		width := labelFont.Width(text) + 2*wordPadding
		area := drawing.Rect{X: at.X, Y: at.Y - wordHeight/2, Width: width, Height: wordHeight}
		words = append(words, word{area, text})
		at.X += width + clearance
	}
	return words
}

func widthOf(texts []string) float64 {
	if len(texts) == 0 {
		return 0
	}
	return wordsFrom(drawing.Point{}, texts)[len(texts)-1].Right()
}

func (a arrow) draw(canvas drawing.Canvas) {
	if p := a.points; a.curved {
		canvas.Curve(drawing.Grey, p[0], p[1], p[2], p[3])
	} else {
		canvas.Line(drawing.Grey, p...)
	}
	before, tip := a.points[len(a.points)-2], a.points[len(a.points)-1]
	sin, cos := math.Sincos(math.Atan2(tip.Y-before.Y, tip.X-before.X))
	const barb = 1.8
	base := tip.Moved(-headLength*cos, -headLength*sin)
	canvas.Triangle(drawing.Grey, tip, base.Moved(barb*sin, -barb*cos), base.Moved(-barb*sin, barb*cos))

	for _, w := range a.label {
		font := noteFont
		if w.text != anyBut {
			font = labelFont
			canvas.Box(w.Rect, 1.5, wordFill, wordFill)
		}
		canvas.Text(font.Centred(w.Centre(), w.text).Moved(0, -0.3), font, w.text)
	}
}
