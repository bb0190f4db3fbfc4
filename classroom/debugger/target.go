package debugger

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"sort"
	"strings"

	"parl/astnodes"
	"parl/diag"
	"parl/parir"
	"parl/vm"
)

var errNoNames = errors.New("this listing has no variable names: give a slot, such as [0:1]")

// NotNowError says that something has no value at present, though it may have one later.
type NotNowError struct{ error }

func notNowf(format string, args ...any) error { return NotNowError{fmt.Errorf(format, args...)} }

// Target is something that can be printed or watched: a variable, an element, a slot or a pixel.
type Target struct {
	Name string
	Type astnodes.Type // unknown for a slot

	isPixel     bool
	x, y        int
	frame, slot int
	scope       *scope // for a variable: a frame of any other scope does not hold it
	variable    *variable
	declared    bool
}

// Declared reports whether a variable's let had run when the target was made.
func (t Target) Declared() bool { return t.variable == nil || t.declared }

// Line returns the source line on which a variable is declared, or 0.
func (t Target) Line() int32 {
	if t.variable == nil {
		return 0
	}
	return t.variable.line
}

// Element returns one element of an array.
func (t Target) Element(index int) (Target, error) {
	if !t.Type.IsArray() {
		return t, fmt.Errorf("`%s` is not an array", t.Name)
	}
	if index < 0 || index >= t.Type.Size() {
		return t, notNowf("index %d is out of range: `%s` has elements 0 to %d", index, t.Name, t.Type.Size()-1)
	}
	t.Name, t.Type, t.slot = fmt.Sprintf("%s[%d]", t.Name, index), t.Type.Scalar.Type(), t.slot+index
	return t, nil
}

// Pixel returns a cell of the display.
func (d *Debugger) Pixel(x, y int) (Target, error) {
	name, screen := fmt.Sprintf("pixel %d, %d", x, y), d.now.Screen()
	if x < 0 || x >= screen.Width || y < 0 || y >= screen.Height {
		return Target{}, fmt.Errorf("%s is outside the display, which is %d by %d", name, screen.Width, screen.Height)
	}
	return Target{Name: name, Type: astnodes.Colour.Type(), isPixel: true, x: x, y: y}, nil
}

// Slot returns the slot that [slot:level] names in the selected call. It stays that slot when more frames open.
func (d *Debugger) Slot(slot int, level parir.Level) (Target, error) {
	return slotIn(d.now.Machine, d.selectedIndex(), slot, level)
}

func slotIn(m *vm.Machine, index, slot int, level parir.Level) (Target, error) {
	count := activationAt(m, index).end
	frame := level.Frame(count)
	if frame < 0 || frame >= count {
		open := diag.Count(count, "frame")
		return Target{}, notNowf("there is no frame at level %s: the machine has %s open", level, open)
	}
	return Target{Name: fmt.Sprintf("[%d:%s]", slot, level), frame: frame, slot: slot}, nil
}

// Variable returns what a name means in the selected call, followed by the variables that it hides.
// One that is not declared yet hides nothing, and is returned only if there is no other.
func (d *Debugger) Variable(name string) ([]Target, error) {
	return d.variableIn(d.now.Machine, d.selectedIndex(), name)
}

func (d *Debugger) variableIn(m *vm.Machine, index int, name string) ([]Target, error) {
	if !d.HasSource() {
		return nil, errNoNames
	}
	var declared, coming []Target
	var known []string
	for _, t := range d.inScope(m, index) {
		switch known = append(known, t.Name); {
		case t.Name != name:
		case t.declared:
			declared = append(declared, t)
		default:
			coming = append(coming, t)
		}
	}
	switch {
	case len(declared) > 0:
		return declared, nil
	case len(coming) > 0:
		return coming[len(coming)-1:], nil
	}
	return nil, unknownError("variable in scope named", name, known)
}

// InScope returns the variables of the scopes around the selected call's place, latest first.
func (d *Debugger) InScope() []Target { return d.inScope(d.now.Machine, d.selectedIndex()) }

func (d *Debugger) inScope(m *vm.Machine, index int) []Target {
	current := activationAt(m, index)
	own := d.variablesOf(current)
	if index == 0 {
		return own
	}
	// A function sees the variables around its declaration, and not those around its call.
	main, line := activationAt(m, 0), SourceLine(d.program, max(0, current.entry-1))
	outer := slices.DeleteFunc(d.variablesOf(main), func(t Target) bool {
		inBlock := t.frame > 1
		return t.Line() > line || t.variable.endedBy(line) || inBlock && t.scope.lastLine < line
	})
	return append(own, outer...)
}

func (d *Debugger) variablesOf(a activation) (targets []Target) {
	for depth, scope := range slices.Backward(d.scopes.open(a)) {
		first := len(targets)
		for _, v := range scope.variables {
			if v.from != never && !v.endedBy(SourceLine(d.program, a.address)) {
				targets = append(targets, Target{
					Name: v.Name, Type: TypeOf(v.Symbol), frame: a.first + depth, slot: int(v.Slot),
					scope: scope, variable: v, declared: v.livesAt(d.program, a.address),
				})
			}
		}
		slices.SortFunc(targets[first:], func(a, b Target) int {
			return cmp.Or(cmp.Compare(b.variable.from, a.variable.from), cmp.Compare(b.slot, a.slot))
		})
	}
	return targets
}

// Read returns a target's values. They are valid until the next move.
func (d *Debugger) Read(t Target) ([]float64, error) { return t.read(d.now.Machine) }

func (t Target) read(m *vm.Machine) ([]float64, error) {
	if !t.Declared() {
		return nil, notNowf("`%s` has no value yet: it is declared on line %d", t.variable.Name, t.Line())
	}
	values := t.values(m)
	if values == nil {
		return nil, notNowf("%s does not exist: its frame has %s", t.Name, diag.Count(len(m.Frame(t.frame)), "slot"))
	}
	return values, nil
}

// values returns nil if the machine has no such slots.
func (t Target) values(m *vm.Machine) []float64 {
	switch {
	case t.isPixel:
		return []float64{float64(m.Screen().At(t.x, t.y))}
	case t.frame >= m.FrameCount() || t.slot > len(m.Frame(t.frame))-t.Type.Size():
		return nil
	}
	return m.Frame(t.frame)[t.slot:][:t.Type.Size()]
}

// holds reports whether a target's slots are its own at present, and not those of a later frame.
func (s *scopes) holds(m *vm.Machine, t Target) bool {
	if t.scope == nil {
		return true
	}
	a := activationAt(m, sort.Search(m.CallDepth(), func(i int) bool { return m.Call(i).Frames > t.frame }))
	open, depth := s.open(a), t.frame-a.first
	return 0 <= depth && depth < len(open) && open[depth] == t.scope
}

// TypeOf returns the type in a variable's or a function's mark.
func TypeOf(symbol *parir.Symbol) astnodes.Type {
	t := astnodes.Type{Length: symbol.Length}
	for scalar := astnodes.Int; scalar <= astnodes.Colour; scalar++ {
		if scalar.String() == symbol.Type {
			t.Scalar = scalar
		}
	}
	return t
}

// Format writes a value as PArL does. Of an array with more than most elements, it leaves out the middle.
func Format(t astnodes.Type, values []float64, most int) string {
	if !t.IsArray() {
		return formatScalar(t.Scalar, values[0])
	}
	var words []string
	for i := 0; i < len(values); i++ {
		if hidden := len(values) - most; i == most/2 && hidden > 1 {
			words = append(words, fmt.Sprintf("… %d more …", hidden))
			i += hidden
		}
		words = append(words, formatScalar(t.Scalar, values[i]))
	}
	return "[" + strings.Join(words, ", ") + "]"
}

// formatScalar shows the bare number where a faulty listing has stored what the type cannot hold.
func formatScalar(scalar astnodes.Scalar, value float64) string {
	fits := math.Abs(value) <= math.MaxFloat64
	switch scalar {
	case astnodes.Bool:
		fits = value == 0 || value == 1
	case astnodes.Colour:
		fits = fits && value == math.Trunc(value)
	case astnodes.Int, astnodes.Unknown:
		fits = false
	}
	if !fits {
		return vm.FormatNumber(value)
	}
	return scalar.Format(value + 0) // the sum turns -0 into 0, as the machine prints it
}
