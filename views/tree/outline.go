package tree

import "slices"

// Both layouts make tidy trees as Reingold and Tilford do: each subtree is laid out by
// itself, and then slid towards the one before until their outlines nearly touch.
//
// Here depth is the direction from a parent to its children, and breadth is
// the direction from one child to the next.

// outline is the two sides of a subtree: the one that faces its earlier siblings, and the other.
type outline struct{ near, far side }

// side is a staircase, listed from its deepest step so that a root can be appended.
// Each step reaches back as far as the next, and so covers the branches there.
type side struct {
	steps []step
	shift float64 // added to every breadth, so that a side moves in constant time
}

type step struct{ depth, breadth float64 }

// addRoot adds a box that ends at a depth, and reaches from one breadth to another.
func (o *outline) addRoot(depth, from, to float64) {
	o.near.steps = append(o.near.steps, step{depth, from - o.near.shift})
	o.far.steps = append(o.far.steps, step{depth, to - o.far.shift})
}

func (o *outline) move(by float64) {
	o.near.shift += by
	o.far.shift += by
}

// add puts a subtree after the outline, with a gap between them, and returns how far it had to move.
func (o *outline) add(next outline, gap float64) (moved float64) {
	if len(o.near.steps) == 0 {
		*o = next
		return 0
	}
	before, after := o.far.steps, next.near.steps
	for i, j := len(before)-1, len(after)-1; i >= 0 && j >= 0; {
		moved = max(moved, before[i].breadth+o.far.shift+gap-after[j].breadth-next.near.shift)
		depthBefore, depthAfter := before[i].depth, after[j].depth
		if depthBefore <= depthAfter {
			i--
		}
		if depthAfter <= depthBefore {
			j--
		}
	}
	next.move(moved)
	o.near, o.far = o.near.over(next.near), next.far.over(o.far)
	return moved
}

// over returns what is seen when s stands in front of another side, and hides it as deep as s reaches.
// It takes time in step with the shorter of the two.
func (s side) over(behind side) side {
	reach := s.steps[0].depth
	if behind.steps[0].depth <= reach {
		return s
	}
	for behind.steps[len(behind.steps)-1].depth <= reach {
		behind.steps = behind.steps[:len(behind.steps)-1]
	}
	behind.steps = slices.Grow(behind.steps, len(s.steps))
	for _, each := range s.steps {
		behind.steps = append(behind.steps, step{each.depth, each.breadth + s.shift - behind.shift})
	}
	return behind
}
