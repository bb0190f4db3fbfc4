package flow

import "parl/parir"

// Cell is the top of an abstract operand stack: one value, or a run of unknown
// ones. Cells never change, so states share all that lies beneath.
type Cell struct {
	below  *Cell
	height int
	value
}

type value struct {
	knowledge
	number float64
	length int32
	origin int32 // the address that pushed it
}

type knowledge uint8

const (
	unknown knowledge = iota
	exactly           // number
	index             // from number, and less than number+length
	level             // the level that parir.Level(number) names while length frames are open
)

// Height returns the number of values on the stack.
func (c *Cell) Height() int {
	if c == nil {
		return 0
	}
	return c.height
}

func (c *Cell) push(v value) *Cell { return &Cell{c, c.Height() + 1, v} }

func (c *Cell) pushUnknown(n int) *Cell {
	if n == 0 {
		return c
	}
	return &Cell{below: c, height: c.Height() + n}
}

// cut returns the bottom of the stack, up to a height.
func (c *Cell) cut(height int) *Cell {
	for c != nil && c.below.Height() >= height {
		c = c.below
	}
	if c.Height() == height {
		return c
	}
	return c.below.pushUnknown(height - c.below.Height())
}

// merge returns what two stacks of one height have in common, and whether that is less than the first.
func merge(old, other *Cell) (merged *Cell, changed bool) {
	if old == other {
		return old, false
	}
	rest := max(old.below.Height(), other.below.Height())
	below, changed := merge(old.cut(rest), other.cut(rest))
	common := old.value
	if common.knowledge != unknown && !common.sameAs(other.value) {
		common, changed = value{}, true
	}
	if !changed {
		return old, false
	}
	return &Cell{below, old.height, common}, true
}

func (v value) sameAs(other value) bool {
	other.origin = v.origin
	return v == other
}

// compute folds arithmetic on known values, and follows an index as it is added to an array's first slot.
func compute(word parir.Word, a, b value) value {
	switch {
	case word.Op == parir.Add && a.knowledge == exactly && b.knowledge == index:
		b.number += a.number
		return b
	case a.knowledge != exactly || b.knowledge != exactly:
		return value{}
	}
	// A result that may fault is left unknown, so that nothing is judged by it.
	if result := word.Op.Apply(a.number, b.number); parir.FitsInt(result) {
		return value{knowledge: exactly, number: result, origin: None}
	}
	return value{}
}
