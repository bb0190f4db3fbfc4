package translate

import (
	"math"

	"parl/parir"
	"parl/vm/native/wasm"
)

// kind is how a value is held. Each can hold all that the ones before it can.
type kind uint8

const (
	truth    kind = iota // 0 or 1, in an i32
	whole                // within ±parir.MaxInt, in an i64
	floating             // anything, in an f64
)

func (k kind) wasmType() wasm.Type { return [...]wasm.Type{wasm.I32, wasm.I64, wasm.F64}[k] }

// declaredKind saves a round where a mark already says that something is a float.
func declaredKind(symbol *parir.Symbol) kind {
	if symbol != nil && symbol.Type == "float" {
		return floating
	}
	return truth
}

// interval is the numbers from low to high.
type interval struct{ low, high float64 }

var (
	noNumber  = interval{math.Inf(1), math.Inf(-1)}
	anyInt    = interval{-parir.MaxInt, parir.MaxInt}
	anyNumber = interval{math.Inf(-1), math.Inf(1)}
)

func (i interval) isEmpty() bool { return i.low > i.high }

func (i interval) contains(other interval) bool { return i.low <= other.low && other.high <= i.high }

func (i interval) union(other interval) interval {
	return interval{min(i.low, other.low), max(i.high, other.high)}
}

// clamp returns the part of i that lies within limits or, if none does, the nearest limit.
func (i interval) clamp(limits interval) interval {
	return interval{min(max(i.low, limits.low), limits.high), max(min(i.high, limits.high), limits.low)}
}

// stretch returns an interval that contains other, with each end that has to move moved far.
func (i interval) stretch(other interval) interval {
	if other.low < i.low {
		i.low = anyInt.low
		if other.low >= 0 {
			i.low = 0
		}
	}
	if other.high > i.high {
		i.high = anyInt.high
	}
	return i
}

// holder is something that keeps values: a variable, an array, a function's result,
// or a place where paths meet. Code that reads it relies on an estimate of those values.
type holder struct {
	kind     kind
	estimate interval
	seen     interval // what the code of this round puts in
	misses   int      // how often the estimate has proved too narrow
}

// value returns what reading the holder gives.
func (h *holder) value() operand {
	switch {
	case h.kind != whole:
		return anyOf(h.kind)
	case h.estimate.isEmpty(): // either no run comes here, or another round follows
		return constant(0)
	}
	return between(h.estimate)
}

// array returns what reading n values from the holder gives.
func (h *holder) array(n int, at place) operand {
	v := h.value()
	v.kind, v.count, v.place = max(v.kind, whole), n, at
	return v
}

// estimates works out what every holder keeps, by translating the program in rounds.
//
// The first round supposes that all values are whole and that holders are empty. A round is
// right only if its code puts nothing into a holder that the estimate left out. Otherwise
// the estimates grow, and there is another. Then they shrink to what was really seen, which
// finds that `seed = seed * 5 % 7` stays small, and that too is checked by a round.
type estimates struct {
	holders      []*holder
	tracksRanges bool
	revised      bool // something else has been learned that the code of this round did not know
	round        int
	shrinkings   int
	effort       int // the instructions translated and the ranges copied
}

const (
	missesBeforeStretching = 3
	mostShrinkings         = 2
	// These keep the time that translation takes in step with the program.
	longestWithRanges = 20_000 // instructions
	mostEffort        = 500_000
	roundsWithInts    = 12 // once ranges are no longer tracked
)

func newEstimates(instructions int) *estimates {
	return &estimates{tracksRanges: instructions <= longestWithRanges}
}

func (s *estimates) newHolder(k kind) *holder {
	h := &holder{kind: k, estimate: anyInt, seen: noNumber}
	if s.tracksRanges {
		h.estimate = noNumber
	}
	s.holders = append(s.holders, h)
	return h
}

// widen makes a holder's kind fit a value.
func (s *estimates) widen(h *holder, v operand) {
	if v.kind > h.kind && !v.is(0) && !v.is(1) {
		h.kind, s.revised = v.kind, true
	}
}

// put notes that a value goes into a holder.
func (s *estimates) put(h *holder, v operand) {
	s.widen(h, v)
	h.seen = h.seen.union(v.clamp(anyInt))
}

// revise ends a round, and reports whether another is needed.
func (s *estimates) revise() bool {
	s.round++
	for _, h := range s.holders {
		if h.kind == whole && !h.estimate.contains(h.seen) {
			h.grow()
			s.revised = true
		}
	}
	if !s.revised && s.tracksRanges && s.shrinkings < mostShrinkings {
		s.shrink()
	}
	if s.revised {
		s.giveUpIfSlow()
	}
	for _, h := range s.holders {
		h.seen = noNumber
	}
	again := s.revised
	s.revised = false
	return again
}

func (h *holder) grow() {
	if h.misses++; h.misses > missesBeforeStretching {
		h.estimate = h.estimate.stretch(h.seen)
	} else {
		h.estimate = h.seen
	}
}

func (s *estimates) shrink() {
	s.shrinkings++
	for _, h := range s.holders {
		if h.kind == whole && h.estimate != h.seen {
			h.estimate, s.revised = h.seen, true
		}
	}
}

// giveUpIfSlow ends a long chain of revisions in one step.
func (s *estimates) giveUpIfSlow() {
	switch {
	case s.tracksRanges && s.effort > mostEffort:
		s.tracksRanges, s.round = false, 0
		for _, h := range s.holders {
			h.estimate = anyInt
		}
	case !s.tracksRanges && s.round == roundsWithInts:
		for _, h := range s.holders {
			h.kind = floating
		}
	}
}
