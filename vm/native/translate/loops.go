package translate

import (
	"maps"
	"math"

	"parl/vm/native/wasm"
)

// An innermost loop that is known to be short does not burn fuel as it turns. On entry it pays for
// a share of its most turns, which is never far too much for a loop that is left early, nor far too little.
const (
	longestShortLoop = 512
	turnsPerPayment  = 24
)

// loopWatch notes what the code of a loop does, to learn whether it is short.
type loopWatch struct {
	head     *block
	onEntry  ranges
	hasInner bool
	steps    map[*storage]float64 // the constant that each assignment adds, or NaN
	// counters holds the variables that every block which turns the loop has stepped, once one has been seen.
	counters map[*storage]bool
	stepped  map[*storage]bool // in the current block
}

// noteAssignment sees whether a variable is stepped by a constant.
func (e *emitter) noteAssignment(s *storage, v operand) {
	w := e.watch
	if w == nil {
		return
	}
	step := math.NaN()
	if before, has := w.steps[s]; e.isFresh(v) && v.variable == s && (!has || before == v.plus) {
		step = v.plus
	}
	w.steps[s], w.stepped[s] = step, true
}

// noteTurn is for the current block, which goes back to the head of a loop.
func (w *loopWatch) noteTurn() {
	if w.counters == nil {
		w.counters = maps.Clone(w.stepped)
	}
	maps.DeleteFunc(w.counters, func(s *storage, _ bool) bool { return !w.stepped[s] })
}

// mostTurns returns 0 unless the loop is short.
func (w *loopWatch) mostTurns() int {
	most := math.Inf(1)
	for s := range w.counters {
		known, has := w.onEntry[s]
		if turns := (known.high-known.low)/math.Abs(w.steps[s]) + 1; has && s.kind == whole && turns < most {
			most = turns
		}
	}
	if w.hasInner || most > longestShortLoop {
		return 0
	}
	return int(most)
}

// openLoop wraps a long loop in a second one, which turns only to refuel.
// A call inside the real loop would slow every turn, taken or not.
func (e *emitter) openLoop(head *block) {
	for outer := e; outer != nil; outer = outer.caller {
		if outer.watch != nil {
			outer.watch.hasInner = true
		}
	}
	e.watch = &loopWatch{
		head: head, onEntry: maps.Clone(e.known), steps: map[*storage]float64{}, stepped: map[*storage]bool{},
	}
	weight := e.f.weightBefore[head.loopEnd] - e.f.weightBefore[head.position]
	if turns := e.shortLoops[e.pointAt(head.start)]; turns > 0 {
		if turns > turnsPerPayment {
			e.Get(e.fuel).I32(min(weight*(turns/turnsPerPayment), fuelPerTick)).Do(wasm.I32Sub).Set(e.fuel)
			e.needsFuel = true
		}
		e.loopLabels[head] = e.open(wasm.Loop, wasm.Void)
		return
	}
	e.needsFuel = true
	e.open(wasm.Loop, wasm.Void)
	e.open(wasm.Block, wasm.Void)
	e.loopLabels[head] = e.open(wasm.Loop, wasm.Void)
	e.burnFuel(head.position, head.loopEnd)
	e.With(wasm.BrIf, 1)
}

func (e *emitter) closeLoop(head *block) {
	key, turns := e.pointAt(head.start), 0
	e.close()
	if e.shortLoops[key] == 0 {
		e.Do(wasm.Unreachable)
		e.close()
		e.address, e.stack = head.start, e.stackAt(head)
		e.refuel(Tick)
		e.With(wasm.Br, 0)
		e.close()
	}
	e.Do(wasm.Unreachable)
	if e.watch != nil && e.watch.head == head {
		turns = e.watch.mostTurns()
	}
	if e.watch = nil; turns != e.shortLoops[key] {
		e.shortLoops[key], e.revised = turns, true
	}
}
