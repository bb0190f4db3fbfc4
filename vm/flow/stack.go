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
	isTruth bool // a comparison or a logical operation made it
	number  float64
	length  int32
	origin  int32 // the address that pushed it
}

type knowledge uint8

const (
	unknown knowledge = iota
	exactly           // number
	index             // from number, and less than number+length
	offset            // number plus something unknown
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

// merge returns what two stacks of one height have in common. That is the first itself, if it can be.
func merge(old, other *Cell) *Cell {
	if old == other {
		return old
	}
	rest := max(old.below.Height(), other.below.Height())
	oldBelow, common := old.cut(rest), old.value
	below := merge(oldBelow, other.cut(rest))
	if common.knowledge != unknown && !common.sameAs(other.value) {
		common = value{}
	}
	if below == oldBelow && common == old.value {
		return old
	}
	return &Cell{below, old.height, common}
}

func (v value) sameAs(other value) bool {
	return v.knowledge == other.knowledge && v.number == other.number && v.length == other.length
}

// compute folds arithmetic on known values, and follows an index as it is added to an array's first slot.
func compute(word parir.Word, a, b value) value {
	isTruth := parir.Less <= word.Op && word.Op <= parir.Not
	switch {
	case word.Op == parir.Add && a.knowledge == exactly && b.knowledge == index:
		b.number += a.number
		return b
	case word.Op == parir.Add && a.knowledge == exactly && b.knowledge != exactly:
		return value{knowledge: offset, number: a.number}
	case word.Op == parir.Add && b.knowledge == exactly && a.knowledge != exactly:
		return value{knowledge: offset, number: b.number}
	case a.knowledge != exactly || b.knowledge != exactly:
		return value{isTruth: isTruth}
	}
	// A result that may fault is left unknown, so that nothing is judged by it.
	if result := word.Op.Apply(a.number, b.number); parir.FitsInt(result) {
		return value{knowledge: exactly, isTruth: isTruth, number: result, origin: None}
	}
	return value{}
}
