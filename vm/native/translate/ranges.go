package translate

import (
	"maps"
	"math"

	"parl/parir"
	"parl/vm/native/wasm"
)

// ranges holds what is known of a call's variables at one place in its code.
// That is often more than their holders know: within `if (i < 10)`, i is below 10.
type ranges map[*storage]interval

// turn names a variable at the head of a loop. Its holder keeps what the turns bring back.
type turn struct {
	head     Point
	variable *storage
}

// reading says that an operand is the value of a variable plus a constant, until another assignment is made.
type reading struct {
	variable    *storage
	plus        float64
	assignments int // made before it
}

var mirrors = map[parir.Op]parir.Op{
	parir.Less: parir.Greater, parir.Greater: parir.Less,
	parir.LessEqual: parir.GreaterEqual, parir.GreaterEqual: parir.LessEqual,
	parir.Equal: parir.Equal, parir.NotEqual: parir.NotEqual,
}

// follows reports whether e.known has the range of a variable. The main program follows its
// outer variables too, so that functions never see the zero that each starts with.
func (e *emitter) follows(s *storage) bool {
	return e.tracksRanges && (s.home == inLocal || s.home == inGlobal && e.f.IsMain() && !e.f.isDivided())
}

// valueOf returns what reading a variable gives.
func (e *emitter) valueOf(s *storage) operand {
	if s.kind != whole || !e.follows(s) {
		return s.value()
	}
	v := anyOf(whole)
	if known, has := e.known[s]; has {
		v.interval = known
	}
	v.reading = reading{variable: s, assignments: e.assignments}
	return v
}

// assigned notes the new value of a variable.
func (e *emitter) assigned(s *storage, v operand) {
	if !e.follows(s) {
		e.put(s.holder, v)
		return
	}
	e.widen(s.holder, v)
	e.noteAssignment(s, v)
	e.known[s] = v.clamp(anyInt)
	maps.DeleteFunc(e.derived, func(d derivation, _ int) bool { return d.variable == s })
	e.assignments++
}

// shareRanges is for a call, which may read and write the outer variables.
func (e *emitter) shareRanges() {
	for _, s := range e.shared {
		if known, has := e.known[s]; has {
			e.put(s.holder, between(known))
			if s.writtenByCalls {
				e.assigned(s, between(known.union(s.estimate)))
			}
		}
	}
}

// narrow notes in known that an operand lies within limits, if it is still the value of a variable.
func (e *emitter) narrow(known ranges, v operand, limits interval) {
	if e.isFresh(v) && !limits.isEmpty() {
		narrowed := v.clamp(limits)
		now := interval{narrowed.low - v.plus, narrowed.high - v.plus}
		if before, has := known[v.variable]; has {
			now = now.clamp(before)
		}
		known[v.variable] = now.clamp(anyInt)
	}
}

func (e *emitter) isFresh(v operand) bool { return v.variable != nil && v.assignments == e.assignments }

// readingOf follows a variable through the addition of a small constant.
func readingOf(op parir.Op, a, b operand) reading {
	if op == parir.Add && a.isConstant() {
		a, b = b, a
	}
	if op == parir.Mul || !b.isConstant() || math.Abs(op.Apply(a.plus, b.low)) > largestPlus {
		return reading{}
	}
	a.plus = op.Apply(a.plus, b.low)
	return a.reading
}

const largestPlus = 4096

// knownIf returns what is known on a path where a test holds. There may be none.
func (e *emitter) knownIf(t *test) ranges {
	known := maps.Clone(e.known)
	e.effort += len(known)
	if t != nil && t.kind == whole {
		e.narrow(known, t.a, satisfying(t.a.interval, t.op, t.b.interval))
		e.narrow(known, t.b, satisfying(t.b.interval, mirrors[t.op], t.a.interval))
	}
	return known
}

// satisfying returns limits on a, given that `a op b` holds.
func satisfying(a interval, op parir.Op, b interval) interval {
	switch isOneValue := b.low == b.high; {
	case op == parir.Less:
		return interval{anyInt.low, b.high - 1}
	case op == parir.LessEqual:
		return interval{anyInt.low, b.high}
	case op == parir.Greater:
		return interval{b.low + 1, anyInt.high}
	case op == parir.GreaterEqual:
		return interval{b.low, anyInt.high}
	case op == parir.Equal:
		return b
	case isOneValue && a.low == b.low:
		return interval{a.low + 1, anyInt.high}
	case isOneValue && a.high == b.low:
		return interval{anyInt.low, a.high - 1}
	}
	return anyInt
}

// bringRanges takes what is known along an edge.
func (e *emitter) bringRanges(from, to *block, known ranges) {
	arrived, isFirst := e.knownAt[to], e.knownAt[to] == nil
	if to.entrances == 1 && to.entryNumber == 0 {
		e.derivedAt[to] = maps.Clone(e.derived)
	}
	switch {
	case to.entryNumber > 0: // the dispatcher brings runs of which nothing is known
	case to.position <= from.position:
		e.bringBack(to, known)
		if e.watch != nil && e.watch.head == to {
			e.watch.noteTurn()
		}
	case isFirst:
		e.knownAt[to] = known
	default:
		for s, one := range arrived {
			if other, has := known[s]; has {
				arrived[s] = one.union(other)
			} else {
				delete(arrived, s)
			}
		}
	}
}

// bringBack notes the variables that a turn of a loop leaves outside the range that they came in with.
func (e *emitter) bringBack(head *block, known ranges) {
	for s, onEntry := range e.knownAt[head] {
		key := turn{e.pointAt(head.start), s}
		if e.turns[key] == nil && s.kind == whole && !onEntry.contains(known[s]) {
			// A variable that grows at all is most likely a counter, so waiting would only cost rounds.
			e.turns[key] = e.newHolder(whole)
			e.turns[key].estimate, e.turns[key].misses = onEntry.stretch(known[s]), missesBeforeStretching
			e.revised = true
		}
		if h := e.turns[key]; h != nil {
			e.put(h, between(known[s]))
		}
	}
}

// rangesAt returns what is known as a block starts.
func (e *emitter) rangesAt(b *block) ranges {
	known := ranges{}
	for s, onEntry := range e.knownAt[b] {
		known[s] = onEntry
		if b.loopEnd == 0 {
			continue
		}
		if h := e.turns[turn{e.pointAt(b.start), s}]; h != nil {
			known[s] = onEntry.union(h.estimate)
		}
	}
	return known
}

// derivation names a value that is worth keeping until its variable changes: its
// quotient by a constant, which `n % 10` and `n / 10` share, or else its offset as an index.
type derivation struct {
	variable *storage
	divisor  float64
}

// getDerived pushes such a value. If it is not in a local yet, compute has to put it there.
func (e *emitter) getDerived(d derivation, t wasm.Type, compute func(local int)) {
	if _, has := e.derived[d]; !has {
		e.derived[d] = e.newLocal(t)
		compute(e.derived[d])
	}
	e.Get(e.derived[d])
}
