package automaton

import (
	"slices"

	"parl/lexer"
	"parl/views/drawing"
)

// The automaton is nearly a tree, and is laid out as one. A state's first successor follows it
// in its row, and each other one starts a row beneath. An error that several states lead to
// is a wide box beneath them, so that their arrows can go straight down.

const (
	stateHeight = 14
	rowGap      = 6
	arrowRoom   = 22 // between two rows, for an arrow with its label
	trunkOffset = 9  // from the left of a state to the line from which the rows beneath it start
)

// node is a state in its place.
type node struct {
	drawing.Rect
	row    int
	parent lexer.State // the state that it branches from, or Stuck if it is a wide box
}

// foot is where arrows leave a state downwards.
func (n *node) foot() drawing.Point { return drawing.Point{X: n.X + trunkOffset, Y: n.Bottom()} }

// panel is the layout of one family. Its left edge is a line that comes from the start state.
type panel struct {
	drawing.Rect
	edges []edge
	nodes map[lexer.State]*node
	rows  int
}

func newPanel(family Family) *panel {
	p := &panel{nodes: map[lexer.State]*node{}}
	for _, state := range family.states() {
		p.edges = append(p.edges, family.edgesFrom(state)...)
	}
	p.startRows(p.branches(lexer.Start), 0)
	p.spaceRows()
	for _, n := range p.nodes {
		p.Width = max(p.Width, n.Right())
	}
	for _, e := range p.edges {
		for _, word := range p.route(e).label {
			p.Width = max(p.Width, word.Right())
		}
	}
	return p
}

// branches returns the edges from a state to those that have no place yet, with the errors last.
func (p *panel) branches(state lexer.State) []edge {
	var onward, errors []edge
	for _, e := range p.edges {
		switch {
		case e.from != state || p.nodes[e.to] != nil || p.isSharedError(e.to):
		case p.isError(e.to):
			errors = append(errors, e)
		default:
			onward = append(onward, e)
		}
	}
	return append(onward, errors...)
}

// isError reports whether a state neither accepts nor leads to another.
func (p *panel) isError(state lexer.State) bool {
	leadsOn := func(e edge) bool { return e.from == state && e.to != state }
	return !accepts(state) && !slices.ContainsFunc(p.edges, leadsOn)
}

func (p *panel) isSharedError(state lexer.State) bool {
	ways := 0
	for _, e := range p.edges {
		if e.to == state && e.from != state {
			ways++
		}
	}
	return ways > 1 && p.isError(state)
}

// startRows gives each branch a row, which starts from a line at x.
func (p *panel) startRows(branches []edge, x float64) {
	length := 0.0
	for _, e := range branches {
		length = max(length, arrowLength(e))
	}
	for _, e := range branches {
		if p.nodes[e.to] == nil {
			p.rows++
			p.place(e, x+length)
		}
	}
}

// place puts the state that an edge leads to in the last row, and then all that it leads to.
func (p *panel) place(e edge, x float64) {
	n := &node{Rect: drawing.Rect{X: x, Width: stateWidth(e.to), Height: stateHeight}, row: p.rows - 1, parent: e.from}
	p.nodes[e.to] = n
	if branches := p.branches(e.to); len(branches) > 0 {
		p.widenForLoop(e.to)
		p.place(branches[0], n.Right()+arrowLength(branches[0]))
		p.startRows(branches[1:], n.foot().X)
	}
	p.placeSharedErrors(e.to)
}

// widenForLoop keeps the label of a state's loop from reaching over the arrow that follows the state.
func (p *panel) widenForLoop(state lexer.State) {
	for _, e := range p.edges {
		if n := p.nodes[state]; e.from == state && e.to == state {
			label := p.route(e).label
			n.Width = max(n.Width, label[len(label)-1].Right()-n.X)
		}
	}
}

// placeSharedErrors gives a row to each such error that a state leads to, or stretches it to reach beneath that state.
func (p *panel) placeSharedErrors(state lexer.State) {
	above := p.nodes[state]
	for _, e := range p.edges {
		if e.from != state || !p.isSharedError(e.to) {
			continue
		}
		if p.nodes[e.to] == nil {
			p.nodes[e.to] = &node{Rect: above.Rect, row: p.rows}
			p.rows++
		}
		wide := p.nodes[e.to]
		left, right := min(wide.X, above.X), max(wide.Right(), above.Right())
		wide.X, wide.Width = left, max(right-left, stateWidth(e.to))
	}
}

// spaceRows leaves room between the rows for the arrows that go there.
func (p *panel) spaceRows() {
	// Each of these is indexed by the row that comes after the room.
	above, below, between := make([]float64, p.rows+1), make([]float64, p.rows+1), make([]float64, p.rows+1)
	for _, e := range p.edges {
		from, to := p.nodes[e.from], p.nodes[e.to]
		switch p.shapeOf(e) {
		case loopAbove:
			above[to.row] = loopHeight
		case loopBeneath, back:
			below[to.row+1] = loopHeight
		case across:
			between[max(from.row, to.row)] = arrowRoom
		}
	}
	tops := make([]float64, p.rows)
	for row := range tops {
		tops[row] = p.Height + max(below[row]+rowGap+above[row], between[row])
		p.Height = tops[row] + stateHeight
	}
	p.Height += below[p.rows]
	for _, n := range p.nodes {
		n.Y = tops[n.row]
	}
}

func (p *panel) moveTo(x, y float64) {
	for _, n := range p.nodes {
		n.X, n.Y = n.X+x-p.X, n.Y+y-p.Y
	}
	p.X, p.Y = x, y
}
