package translate

import (
	"math"
	"math/bits"

	"parl/parir"
	"parl/vm/native/wasm"
)

func (e *emitter) divide(op parir.Op, a, b operand) {
	e.requireDivisor(a, b)
	switch {
	case op != parir.Div && max(a.kind, b.kind) < floating:
		e.divideWhole(op, a, b)
		return
	case op == parir.Mod:
		e.get(a, floating).Do(wasm.F64Abs)
		e.get(b, floating).Do(wasm.F64Abs).With(wasm.Call, int(remainderRoutine))
		e.get(a, floating).Do(wasm.F64Copysign)
	default:
		e.get(a, floating)
		e.get(b, floating).Do(wasm.F64Div)
		if op == parir.DivWhole {
			e.Do(wasm.F64Trunc)
		}
	}
	e.pushResult(anyOf(floating))
}

func (e *emitter) requireDivisor(a, b operand) {
	if b.low <= 0 && 0 <= b.high {
		e.get(e.compare(parir.Equal, b, constant(0), a.height+1), truth)
		e.exitIf(a, b)
		e.narrow(e.known, b, satisfying(b.interval, parir.NotEqual, interval{}))
	}
}

// divideWhole gives the same as dividing floats and truncating, for operands that fit an int.
func (e *emitter) divideWhole(op parir.Op, a, b operand) {
	size := max(-a.low, a.high)
	if op == parir.Mod {
		e.remainder(a, b)
		size = min(size, max(-b.low, b.high, 1)-1)
	} else {
		e.quotient(a, b)
		size = math.Floor(size / max(b.low, 1))
	}
	if a.low >= 0 && (op == parir.Mod || b.low >= 0) {
		e.pushResult(between(interval{0, size}))
	} else {
		e.pushResult(between(interval{-size, size}))
	}
}

// The processor's division is slow, and wazero uses it even for a constant. For a
// number below 2^smallBits, multiplying by a reciprocal that is rounded up is exact.
const smallBits = 31

var smallNumbers = interval{0, 1<<smallBits - 1}

// hasShortCut reports whether dividing by b can be done by shifting or multiplying.
func hasShortCut(b operand) bool { return b.isConstant() && 2 <= b.low && b.low <= smallNumbers.high }

func isPowerOfTwo(b operand) bool {
	return b.isConstant() && b.low >= 2 && bits.OnesCount64(uint64(b.low)) == 1
}

func (e *emitter) remainder(a, b operand) {
	switch {
	case isPowerOfTwo(b) && a.low >= 0:
		e.get(a, whole).I64(int64(b.low) - 1).Do(wasm.I64And)
	case isPowerOfTwo(b), hasShortCut(b):
		e.get(a, whole)
		e.quotient(a, b)
		e.get(b, whole).Do(wasm.I64Mul, wasm.I64Sub)
	default:
		e.divideSlowly(wasm.I64RemS, wasm.I64RemU, a, b)
	}
}

func (e *emitter) quotient(a, b operand) {
	if !e.isFresh(a) || a.plus != 0 || !hasShortCut(b) {
		e.computeQuotient(a, b)
		return
	}
	e.getDerived(derivation{a.variable, b.low}, wasm.I64, func(local int) {
		e.computeQuotient(a, b)
		e.Set(local)
	})
}

func (e *emitter) computeQuotient(a, b operand) {
	divisor := int64(b.low)
	shift := int64(bits.Len64(uint64(divisor - 1)))
	multiply := func() {
		e.get(a, whole).I64(1<<(smallBits+shift)/divisor + 1).Do(wasm.I64Mul).I64(smallBits + shift).Do(wasm.I64ShrU)
	}
	switch {
	case isPowerOfTwo(b):
		e.get(a, whole)
		if a.low < 0 { // a shift rounds down, so a negative number first gains divisor-1
			e.get(a, whole).I64(63).Do(wasm.I64ShrS).I64(64-shift).Do(wasm.I64ShrU, wasm.I64Add)
		}
		e.I64(shift).Do(wasm.I64ShrS)
	case !hasShortCut(b):
		e.divideSlowly(wasm.I64DivS, wasm.I64DivU, a, b)
	case smallNumbers.contains(a.interval):
		multiply()
	default:
		e.get(a, whole).I64(int64(smallNumbers.high)).Do(wasm.I64LeU)
		e.open(wasm.If, wasm.I64)
		multiply()
		e.Do(wasm.Else)
		e.divideSlowly(wasm.I64DivS, wasm.I64DivU, a, b)
		e.close()
	}
}

// divideSlowly prefers unsigned division, around which wazero puts fewer checks.
func (e *emitter) divideSlowly(signed, unsigned wasm.Op, a, b operand) {
	e.get(a, whole)
	e.get(b, whole)
	if a.low >= 0 && b.low >= 0 {
		e.Do(unsigned)
	} else {
		e.Do(signed)
	}
}

// truncation translates the idiom of that name.
func (e *emitter) truncation() {
	v := e.pop()
	e.push(v)
	e.storeSlots(e.Facts[e.address+truncationStore].Access)
	e.address += parir.TruncationLength - 1
	switch {
	case v.kind != floating:
		e.push(v)
	case e.Program.Code[e.address].Check == parir.NoCheck && !e.options.Guesses.isInt(e.address):
		// v - v turns an infinity into NaN, as the idiom does.
		e.get(v, floating).Do(wasm.F64Trunc)
		e.get(v, floating)
		e.get(v, floating).Do(wasm.F64Sub, wasm.F64Add)
		e.pushResult(anyOf(floating))
	default:
		e.get(v, floating)
		e.exitUnlessFits(v, operand{})
		e.get(v, floating).Do(wasm.I64TruncF64S)
		e.pushResult(anyOf(whole))
	}
}

// truncatedDivision translates a div of whole numbers and the truncation after it.
func (e *emitter) truncatedDivision(a, b operand) {
	e.requireDivisor(a, b)
	scratch := e.Facts[e.address+1+truncationStore].Access
	for _, s := range e.accessed(scratch) { // only a description of the machine shows it
		e.put(s.holder, anyOf(floating))
		at := e.placeOf(s, int(scratch.First))
		e.Get(at.base)
		e.get(a, floating)
		e.get(b, floating).Do(wasm.F64Div).Memory(wasm.F64Store, at.offset)
	}
	e.divideWhole(parir.DivWhole, a, b)
}
