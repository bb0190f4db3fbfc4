package slides

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"parl/classroom/debugger"
	"parl/parir"
	"parl/vm"
)

const longestWord = 10 // characters of a variable's name, or of its value

// frame is a frame beside what it was on the page before.
type frame struct {
	now, before    debugger.Frame
	values, former []float64 // the second is empty if the frame is new
	isNew          bool
	slots          []int // those to show, the most interesting first
}

// entry is one thing in a frame: a slot, the name of its function, or a mark for slots that are left out.
type entry struct {
	slot, name, value string // the first two are empty for an element that follows the one before it
	changed           bool
}

func (p *page) frameAt(level int) frame {
	index := p.now.FrameCount - 1 - level
	f := frame{now: p.now.Frames[level], values: p.now.machine.Frame(index), isNew: index >= p.before.FrameCount}
	f.before = f.now
	if earlier := p.before.FrameCount - 1 - index; !f.isNew && earlier < len(p.before.Frames) {
		// Within one line, a frame may close and another open in its place.
		f.before = p.before.Frames[earlier]
		f.isNew = f.before.Function != f.now.Function || !reflect.DeepEqual(f.before.Opener, f.now.Opener)
	}
	if !f.isNew {
		f.former = p.before.machine.Frame(index)
	}
	f.chooseSlots()
	return f
}

// chooseSlots prefers a slot that has changed, then the first of each variable, then other changes, then the lowest.
func (f *frame) chooseSlots() {
	add := func(slot int) {
		if len(f.slots) < longestList && !slices.Contains(f.slots, slot) {
			f.slots = append(f.slots, slot)
		}
	}
	addChanged := func(most int) {
		for slot := 0; slot < len(f.values) && len(f.slots) < most; slot++ {
			if f.hasNewValue(slot) {
				add(slot)
			}
		}
	}
	addChanged(1)
	for _, variable := range f.now.Variables {
		add(variable.Slot)
	}
	addChanged(longestList)
	for slot := range min(len(f.values), longestList) {
		add(slot)
	}
}

func (f *frame) hasNewValue(slot int) bool {
	return slot >= len(f.former) || !same(f.former[slot], f.values[slot])
}

func (f *frame) entries() (entries []entry) {
	if f.now.Function != "" {
		entries = append(entries, entry{name: clip(f.now.Function, 2*longestWord)})
	}
	next := 0
	for _, slot := range slices.Sorted(slices.Values(f.slots)) {
		if slot != next {
			entries = append(entries, entry{name: "…"})
		}
		entries, next = append(entries, f.entry(slot, slot == next)), slot+1
	}
	if next < len(f.values) {
		entries = append(entries, entry{name: "…"})
	}
	return entries
}

func (f *frame) entry(slot int, followsLast bool) entry {
	value := f.values[slot]
	e := entry{slot: strconv.Itoa(slot) + ":", value: vm.FormatNumber(value), changed: f.hasNewValue(slot)}
	if variable := variableAt(f.now, slot); variable != nil {
		e.value = debugger.Format(debugger.TypeOf(variable), []float64{value}, 1)
		e.changed = e.changed || variableAt(f.before, slot) == nil // it has just been declared
		switch element := slot - int(variable.Slot); {
		case element == 0:
			e.name = clip(variable.Name, longestWord)
		case followsLast:
			e.slot = ""
		default:
			index := fmt.Sprintf("[%d]", element)
			e.name = clip(variable.Name, max(2, longestWord-len(index))) + index
		}
	}
	e.value = rounded(e.value, longestWord)
	return e
}

// variableAt returns the variable that a slot belongs to, with the type of that one slot, or nil.
func variableAt(frame debugger.Frame, slot int) *parir.Symbol {
	for _, variable := range frame.Variables {
		scalar, length, _ := strings.Cut(strings.TrimSuffix(variable.Type, "]"), "[")
		size, _ := strconv.Atoi(length)
		if variable.Slot <= slot && slot < variable.Slot+max(1, size) {
			return &parir.Symbol{Name: variable.Name, Type: scalar, Slot: int32(variable.Slot)}
		}
	}
	return nil
}
