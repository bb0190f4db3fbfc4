package slides

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"parl/classroom/debugger"
	"parl/parir"
	"parl/views/drawing"
	"parl/vm"
)

const (
	levelWidth = 26 // of the margin in which a frame has its level
	frameGap   = 3
	longest    = 10 // characters of a name or a value
)

// entry is one thing in a frame: a slot, the name of its function, or a mark for slots that are left out.
type entry struct {
	slot, name, value string // the first two are empty in an array, after its first element
	changed           bool
}

func (e entry) labelWidth() (width float64) {
	if e.slot != "" {
		width += small.Width(e.slot) + padding - 2
	}
	if e.name != "" {
		width += strong.Width(e.name) + padding
	}
	return width
}

func (e entry) width() float64 {
	if e.value == "" {
		return e.labelWidth() + padding
	}
	return e.labelWidth() + cellWidth(e.value)
}

// drawFrames piles the frames up. It leaves out more and more slots to fit them all in, and then the lowest frames.
func (p *page) drawFrames(area drawing.Rect) {
	area = area.Inset(frameGap)
	var frames [][][]entry // the rows of each, by level
	for _, mostSlots := range []int{32, 16, 8, 4} {
		frames = nil
		for level := range p.now.Frames {
			frames = append(frames, flow(p.entries(level, mostSlots), area.Width-levelWidth-padding))
		}
		if heightOf(frames) <= area.Height {
			break
		}
	}
	if heightOf(frames) > area.Height {
		note := takeBottom(&area, rowHeight, 0)
		for heightOf(frames) > area.Height {
			frames = frames[:len(frames)-1]
		}
		p.drawHiddenFrames(note, len(frames))
	}
	for level, rows := range slices.Backward(frames) {
		p.drawFrame(takeBottom(&area, float64(len(rows))*rowHeight+2, frameGap), level, rows)
	}
}

func heightOf(frames [][][]entry) (height float64) {
	for _, rows := range frames {
		height += float64(len(rows))*rowHeight + 2 + frameGap
	}
	return height - frameGap
}

func (p *page) drawHiddenFrames(row drawing.Rect, shown int) {
	hidden := p.now.FrameCount - shown
	for index := range min(hidden, p.before.FrameCount) {
		if !slices.EqualFunc(p.before.machine.Frame(index), p.now.machine.Frame(index), same) {
			p.fill(row, 4, changedColour)
			break
		}
	}
	p.write(row, small, fmt.Sprintf("%d more", hidden))
}

func (p *page) drawFrame(area drawing.Rect, level int, rows [][]entry) {
	p.Box(area, 4, drawing.White, ruleColour)
	tab, fill, font := area, drawing.Navy, drawing.Font{Size: 18, Colour: drawing.White, Style: drawing.Bold}
	if p.isNewFrame(level) {
		fill, font = changedColour, strong
	}
	tab.Width = levelWidth
	p.fill(tab, 4, fill)
	p.Text(font.Centred(tab.Centre(), strconv.Itoa(level)), font, strconv.Itoa(level))
	for i, entries := range rows {
		at := drawing.Point{X: tab.Right(), Y: area.Y + 1 + float64(i)*rowHeight}
		for _, e := range entries {
			p.drawEntry(at, e)
			at.X += e.width()
		}
	}
}

func (p *page) drawEntry(at drawing.Point, e entry) {
	baseline, valueX, font := plain.Baseline(at.Y+rowHeight/2), at.X+e.labelWidth(), heading
	if e.slot != "" {
		font = strong
		p.Text(drawing.Point{X: at.X + padding, Y: baseline}, small, e.slot)
	}
	if e.name != "" {
		p.Text(drawing.Point{X: valueX - font.Width(e.name) - 1, Y: baseline}, font, e.name)
	}
	if e.value != "" {
		p.cell(drawing.Rect{X: valueX, Y: at.Y, Width: cellWidth(e.value), Height: rowHeight}, e.value, e.changed)
	}
}

// flow breaks entries into rows, between variables where it can. There is always one, even if it is empty.
func flow(entries []entry, width float64) [][]entry {
	rows, used := [][]entry{nil}, 0.0
	for i, e := range entries {
		needed := e.width()
		if whole := variableWidth(entries[i:]); e.slot != "" && whole <= width {
			needed = whole
		}
		if used > 0 && used+needed > width {
			rows, used = append(rows, nil), 0
		}
		rows[len(rows)-1], used = append(rows[len(rows)-1], e), used+e.width()
	}
	return rows
}

// variableWidth returns the width of the first entry, with the elements that follow it.
func variableWidth(entries []entry) float64 {
	width := entries[0].width()
	for i := 1; i < len(entries) && entries[i].slot == ""; i++ {
		width += entries[i].width()
	}
	return width
}

// earlierLevel returns the level that a frame had on the page before. It is negative if the frame was not there.
func (p *page) earlierLevel(level int) int { return level - (p.now.FrameCount - p.before.FrameCount) }

func (p *page) isNewFrame(level int) bool {
	earlier := p.earlierLevel(level)
	if earlier < 0 || earlier >= len(p.before.Frames) {
		return earlier < 0
	}
	before, now := p.before.Frames[earlier], p.now.Frames[level]
	return before.Function != now.Function || !reflect.DeepEqual(before.Opener, now.Opener)
}

// entries describes a frame with at most so many of its slots, among which those that have changed come first.
func (p *page) entries(level, mostSlots int) (entries []entry) {
	frame := p.now.Frames[level]
	if frame.Function != "" {
		entries = append(entries, entry{name: clip(frame.Function, 2*longest)})
	}
	next := 0
	for _, slot := range p.slotsToShow(level, mostSlots) {
		if slot != next {
			entries = append(entries, entry{name: "…"})
		}
		entries, next = append(entries, p.entry(level, slot, slot == next)), slot+1
	}
	if next < frame.Size {
		entries = append(entries, entry{name: "…"})
	}
	return entries
}

// slotsToShow prefers the slots that have changed, then the first of each variable, and then the lowest.
func (p *page) slotsToShow(level, most int) (slots []int) {
	frame := p.now.Frames[level]
	add := func(slot int) {
		if len(slots) < most && !slices.Contains(slots, slot) {
			slots = append(slots, slot)
		}
	}
	for slot := 0; slot < frame.Size && len(slots) < most/2; slot++ {
		if p.hasChanged(level, slot) {
			add(slot)
		}
	}
	for _, variable := range frame.Variables {
		add(variable.Slot)
	}
	for slot := range min(frame.Size, most) {
		add(slot)
	}
	slices.Sort(slots)
	return slots
}

// hasChanged reports whether a slot is new, has a new value, or has just been given to a variable.
func (p *page) hasChanged(level, slot int) bool {
	if p.isNewFrame(level) {
		return true
	}
	index := p.now.FrameCount - 1 - level
	before := p.before.machine.Frame(index)
	if slot >= len(before) || !same(before[slot], p.now.machine.Frame(index)[slot]) {
		return true
	}
	if earlier := p.earlierLevel(level); earlier < len(p.before.Frames) {
		_, had := variableAt(p.before.Frames[earlier], slot)
		_, has := variableAt(p.now.Frames[level], slot)
		return has && !had
	}
	return false
}

// entry describes a slot. An element that follows the one before it needs no label.
func (p *page) entry(level, slot int, follows bool) entry {
	value := p.now.machine.Frame(p.now.FrameCount - 1 - level)[slot]
	e := entry{slot: strconv.Itoa(slot) + ":", value: vm.FormatNumber(value), changed: p.hasChanged(level, slot)}
	if variable, found := variableAt(p.now.Frames[level], slot); found {
		e.value = debugger.Format(debugger.TypeOf(&variable), []float64{value}, 1)
		switch element := slot - int(variable.Slot); {
		case element == 0:
			e.name = clip(variable.Name, longest)
		case follows:
			e.slot = ""
		default:
			index := fmt.Sprintf("[%d]", element)
			e.name = clip(variable.Name, max(2, longest-len(index))) + index
		}
	}
	e.value = clip(e.value, longest)
	return e
}

// variableAt returns the variable that a slot belongs to.
func variableAt(frame debugger.Frame, slot int) (symbol parir.Symbol, found bool) {
	for _, variable := range frame.Variables {
		scalar, length, _ := strings.Cut(strings.TrimSuffix(variable.Type, "]"), "[")
		size, _ := strconv.Atoi(length)
		if variable.Slot <= slot && slot < variable.Slot+max(1, size) {
			return parir.Symbol{Name: variable.Name, Type: scalar, Slot: int32(variable.Slot)}, true
		}
	}
	return symbol, false
}
