package native

import (
	"slices"

	"parl/vm/native/wasm"
)

// wazero takes time that grows with the square of a function's size. So a large
// function is divided into parts of about partSize instructions, each a function
// of its own. A part that has to jump far returns the number of a door, and a
// dispatcher calls the part that has that door.
const (
	largeFunction = 5000
	partSize      = 500
	noDoor        = 0 // what a part returns when the whole function returns
)

// part is a run of a function's blocks. A small function has just one.
type part struct {
	blocks []*block
	doors  []*block
	index  int // in the module
}

func (f *function) isDivided() bool { return len(f.doors) > 0 }

// isFar reports whether a jump has to go through the dispatcher.
func isFar(from, to *block) bool {
	return from.part != to.part || to.position <= from.position && to.loopEnd == 0
}

// dissolveLargeLoops leaves the loops that would not fit a part to the dispatcher.
func dissolveLargeLoops(f *function) (isLarge bool) {
	sizeBefore := make([]int, 1, len(f.blocks)+1)
	for i, b := range f.blocks {
		sizeBefore = append(sizeBefore, sizeBefore[i]+b.end-b.start)
	}
	for _, b := range f.blocks {
		if b.loopEnd > 0 && sizeBefore[b.loopEnd]-sizeBefore[b.position] > largeFunction {
			b.loopEnd = 0
		}
	}
	return sizeBefore[len(f.blocks)] > largeFunction
}

// divide cuts a function where no loop is open and the operand stack is empty.
func (g *graph) divide(f *function, isLarge bool) {
	size := 0
	for _, b := range f.blocks {
		if b.position == 0 || isLarge && size >= partSize && b.loop == nil && g.Facts[b.start].Stack == nil {
			f.parts, size = append(f.parts, &part{}), 0
		}
		b.part, size = f.parts[len(f.parts)-1], size+b.end-b.start
		b.part.blocks = append(b.part.blocks, b)
	}
	if !isLarge {
		return
	}
	hasDoor := map[*block]bool{f.blocks[0]: true}
	for _, b := range f.blocks {
		for _, e := range b.edges() {
			if e.to != nil && isFar(b, e.to) {
				hasDoor[e.to] = true
			}
		}
	}
	for _, b := range f.blocks {
		if hasDoor[b] {
			g.addDoor(f, b)
		}
	}
	for _, p := range f.parts {
		p.index = int(hostCount) + g.functionCount
		g.functionCount++
	}
}

func (g *graph) addDoor(f *function, b *block) {
	fact := &g.Facts[b.start]
	if fact.Stack != nil {
		g.refusef(b.start, "values wait on the operand stack across too much code")
	}
	if b.loop != nil {
		g.refusef(b.start, "this long loop overlaps another")
	}
	f.doors, b.part.doors = append(f.doors, b), append(b.part.doors, b)
	b.door = len(f.doors)
	g.spanning[f.Scope] = true // its parameters arrive at the dispatcher
	for frame := fact.Frame; frame != nil && frame.Scope.Function == f.Function && (frame.Scope == f.Scope || !g.spanning[frame.Scope]); frame = frame.Below() {
		g.spanning[frame.Scope] = true
	}
}

// dispatch is the body of a divided function.
func (e *emitter) dispatch() {
	door := e.scratch[truth]
	e.I32(e.f.blocks[0].door).Set(door)
	e.Open(wasm.Loop, wasm.Void)
	labels := []int{noDoor: 0}
	for number, p := range e.f.parts {
		e.Open(wasm.Block, wasm.Void)
		labels = append(labels, slices.Repeat([]int{number}, len(p.doors))...)
	}
	e.Get(door).BrTable(labels)
	for number, p := range e.f.parts {
		e.Do(wasm.End).Get(depthLocal).Get(e.frame).Get(door).With(wasm.Call, p.index)
		e.With(wasm.LocalTee, door).With(wasm.BrIf, len(e.f.parts)-1-number).Do(wasm.Return)
	}
	e.Do(wasm.End, wasm.Unreachable)
}

// translatePart makes a function of the call depth, the frame and a door, which
// returns the result, if there is one yet, and the next door.
func (t *translator) translatePart(f *function, p *part) wasm.Function {
	e := t.newEmitter(f, p)
	e.frame = e.newLocal(wasm.I32)
	door := e.newLocal(wasm.I32)
	e.endParameters()
	e.body(func() {
		var labels []int
		for _, b := range p.doors {
			labels = append(labels, e.depth-e.labels[b])
		}
		e.Get(door).I32(p.doors[0].door).Do(wasm.I32Sub).BrTable(labels)
	})
	return e.finish(append(f.resultTypes(), wasm.I32))
}

func (e *emitter) leaveFor(to *block) {
	e.saveFuel()
	for _, t := range e.f.resultTypes() {
		e.Const(t, 0)
	}
	e.I32(to.door).Do(wasm.Return)
}
