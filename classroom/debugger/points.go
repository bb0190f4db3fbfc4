package debugger

import (
	"math"
	"slices"

	"parl/parir"
	"parl/vm"
)

// Point is a breakpoint or a watchpoint.
type Point struct {
	Number    int
	What      string      // for people
	Watched   *Target     // nil for a breakpoint
	Condition *Expression // if not nil, it stops the program only when this is true
	addresses []int       // of its traps, in order
}

// Change is what an instruction did to something watched: to an array, its first element that changed.
type Change struct{ Name, Old, New string }

// Points returns the breakpoints and watchpoints, oldest first.
func (d *Debugger) Points() []*Point { return d.points }

// Break stops the program before the instructions at some addresses.
func (d *Debugger) Break(what string, addresses ...int) *Point {
	return d.add(&Point{What: what, addresses: slices.Sorted(slices.Values(addresses))})
}

// Watch stops the program after each instruction that changes a target. A
// variable whose frame closes is watched again when that frame opens again.
func (d *Debugger) Watch(target Target) *Point {
	canChange := stores
	if target.isPixel {
		canChange = parir.Op.Draws
	}
	return d.add(&Point{What: target.Name, Watched: &target, addresses: AddressesOf(d.program, canChange)})
}

// AddressesOf returns the addresses of all instructions of some kind.
func AddressesOf(program *parir.Program, wanted func(parir.Op) bool) (addresses []int) {
	for address, word := range program.Code {
		if wanted(word.Op) {
			addresses = append(addresses, address)
		}
	}
	return addresses
}

func stores(op parir.Op) bool { return op == parir.Store || op == parir.StoreArray }

func (d *Debugger) add(point *Point) *Point {
	d.lastNumber++
	point.Number, d.points = d.lastNumber, append(d.points, point)
	for _, address := range point.addresses {
		d.traps.Add(address)
	}
	return point
}

// Delete removes a breakpoint or a watchpoint, and reports whether there was one with that number.
func (d *Debugger) Delete(number int) bool {
	index := slices.IndexFunc(d.points, func(point *Point) bool { return point.Number == number })
	if index < 0 {
		return false
	}
	for _, address := range d.points[index].addresses {
		d.traps.Remove(address)
	}
	d.points = slices.Delete(d.points, index, index+1)
	return true
}

// breakpointAt returns the zero Stop if no breakpoint stops a machine where it stands.
func (d *Debugger) breakpointAt(m *vm.Machine) Stop {
	for _, point := range d.points {
		if _, found := slices.BinarySearch(point.addresses, m.PC()); !found || point.Watched != nil {
			continue
		}
		if stops, err := d.test(point, m); stops {
			return Stop{Reason: AtBreakpoint, Point: point, Err: err}
		}
	}
	return Stop{}
}

// pendingWrite is the part of something watched that the next instruction may change.
type pendingWrite struct {
	point *Point
	first int // the element at which old starts
	old   []float64
}

func (d *Debugger) pendingWrites(m *vm.Machine) (writes []pendingWrite) {
	op := opAt(d.program, m.PC())
	for _, point := range d.points {
		switch t := point.Watched; {
		case t == nil:
		case t.isPixel:
			if op.Draws() {
				writes = append(writes, pendingWrite{point, 0, t.values(m)})
			}
		case stores(op):
			frame, slot, count := destination(m)
			from, to := max(slot, t.slot), min(slot+count, t.slot+t.Type.Size())
			if frame == t.frame && from < to && d.scopes.holds(m, *t) {
				old := make([]float64, to-from) // 0 for slots that the store will add
				if values := t.values(m); values != nil {
					copy(old, values[from-t.slot:])
				}
				writes = append(writes, pendingWrite{point, from - t.slot, old})
			}
		}
	}
	return writes
}

// destination returns the slots that the st or sta about to run will write.
func destination(m *vm.Machine) (frame, slot, count int) {
	stack := m.Stack()
	if len(stack) < 3 {
		return 0, 0, 0
	}
	operand := func(depth int) int { return int(min(max(stack[len(stack)-1-depth], -1), vm.MaxSlots)) }
	count = 1
	if opAt(m.Program(), m.PC()) == parir.StoreArray {
		count = operand(2)
	}
	return m.FrameCount() - 1 - operand(0), operand(1), count
}

func (t pendingWrite) change(m *vm.Machine) (Change, bool) {
	target := *t.point.Watched
	values := target.values(m)
	if values == nil {
		return Change{}, false
	}
	for i, old := range t.old {
		value := values[t.first+i]
		if value == old || math.IsNaN(value) && math.IsNaN(old) {
			continue
		}
		if element, err := target.Element(t.first + i); err == nil {
			target = element
		}
		return Change{target.Name, formatScalar(target.Type.Scalar, old), formatScalar(target.Type.Scalar, value)}, true
	}
	return Change{}, false
}
