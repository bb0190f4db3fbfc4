package translate

import (
	"slices"

	"parl/vm/native/wasm"
)

// wazero takes time and memory that grow with the square of a function's size. So a
// large function is divided into parts of about partSize instructions, each a function
// of its own. A part that has to jump far returns the number of an entry point, and
// a dispatcher calls the part that has that entry point.
const (
	largeFunction = 3000
	partSize      = 400
	noEntryPoint  = 0 // what a part returns when the whole function returns
)

// part is a run of a large function's blocks.
type part struct {
	blocks      []*block
	entryPoints []*block
}

func (f *function) isDivided() bool { return f.entryPoints > 0 }

// isFar reports whether a jump has to go through the dispatcher.
func isFar(from, to *block) bool {
	return from.part != to.part || to.position <= from.position && to.loopEnd == 0
}

// isTimeToCut reports whether code of some size should end before an address.
// It waits a while for the operand stack to empty, because operands cross in memory.
func (g *graph) isTimeToCut(size, address int) bool {
	return size >= partSize && g.Facts[address].Stack == nil || size >= 2*partSize
}

// dissolveLargeLoops leaves the loops that would not fit a part to the dispatcher.
func dissolveLargeLoops(f *function) {
	sizeBefore := make([]int, 1, len(f.blocks)+1)
	for i, b := range f.blocks {
		sizeBefore = append(sizeBefore, sizeBefore[i]+b.size)
	}
	for _, b := range f.blocks {
		if b.loopEnd > 0 && sizeBefore[b.loopEnd]-sizeBefore[b.position] > largeFunction {
			b.loopEnd = 0
		}
	}
}

// divide cuts a large function where no loop is open.
func (g *graph) divide(f *function) {
	dissolveLargeLoops(f)
	g.nestLoops(f)
	if f.size <= largeFunction {
		return
	}
	size := 0
	for _, b := range f.blocks {
		if b.position == 0 || b.loop == nil && g.isTimeToCut(size, b.start) {
			f.parts, size = append(f.parts, &part{}), 0
		}
		b.part, size = f.parts[len(f.parts)-1], size+b.size
		b.part.blocks = append(b.part.blocks, b)
	}
	isEntryPoint := map[*block]bool{f.blocks[0]: true}
	for _, b := range f.blocks {
		for _, e := range b.edges() {
			if e.to != nil && isFar(b, e.to) {
				isEntryPoint[e.to] = true
			}
		}
	}
	for _, b := range f.blocks {
		if isEntryPoint[b] {
			g.addEntryPoint(f, b)
		}
	}
	g.spanning[f.Scope] = true // its parameters arrive at the dispatcher
}

func (g *graph) addEntryPoint(f *function, b *block) {
	if b.loop != nil {
		g.refusef(b.start, "this long loop overlaps another")
	}
	f.entryPoints++
	b.entryNumber, b.part.entryPoints = f.entryPoints, append(b.part.entryPoints, b)
	frame := g.Facts[b.start].Frame
	for ; frame != nil && frame.Scope.Function == f.Function && !g.spanning[frame.Scope]; frame = frame.Below() {
		g.spanning[frame.Scope] = true
	}
}

// dispatch is the body of a divided function.
func (e *emitter) dispatch() {
	next := e.scratch[truth]
	e.I32(e.f.blocks[0].entryNumber).Set(next)
	e.Open(wasm.Loop, wasm.Void)
	labels := []int{noEntryPoint: 0}
	for number, p := range e.f.parts {
		e.Open(wasm.Block, wasm.Void)
		labels = append(labels, slices.Repeat([]int{number}, len(p.entryPoints))...)
	}
	e.Get(next).BrTable(labels)
	for number := range e.f.parts {
		e.Do(wasm.End).Get(depthLocal).Get(e.frame).Get(next).With(wasm.Call, e.indexOf(e.f)+1+number)
		e.With(wasm.LocalTee, next).With(wasm.BrIf, len(e.f.parts)-1-number).Do(wasm.Return)
	}
	e.Do(wasm.End, wasm.Unreachable)
}

// translatePart makes a function of the call depth, the frame and an entry point,
// which returns the result, if there is one yet, and the next entry point.
func (t *translator) translatePart(f *function, p *part) wasm.Function {
	e := t.newOutput(f).newEmitter(f)
	e.frame = e.newLocal(wasm.I32)
	entryPoint := e.newLocal(wasm.I32)
	e.endParameters()
	e.address = p.blocks[0].start
	e.payOnEntry(p.blocks, Busy)
	e.body(p.blocks, func() {
		var labels []int
		for _, b := range p.entryPoints {
			labels = append(labels, e.depth-e.labels[b])
		}
		e.Get(entryPoint).I32(p.entryPoints[0].entryNumber).Do(wasm.I32Sub).BrTable(labels)
	})
	return e.finish(append(f.resultTypes(), wasm.I32))
}

// stackAtEntryPoint returns the operands that cross from one part to another, as one array.
func (e *emitter) stackAtEntryPoint(b *block) []operand {
	height := e.Facts[b.start].Stack.Height()
	if height == 0 {
		return nil
	}
	return []operand{e.joinAt(join{Point(b.start), 0}, whole).array(height, e.stackPlace(height))}
}

func (e *emitter) leaveFor(to *block) {
	e.saveFuel()
	e.returnNothing(to.entryNumber)
}
