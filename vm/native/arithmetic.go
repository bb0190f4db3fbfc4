package native

import (
	"math"
	"math/bits"

	"parl/parir"
	"parl/vm/native/wasm"
)

// opcodes gives the opcodes for integers and for floats.
var opcodes = map[parir.Op][2]wasm.Op{
	parir.Add: {wasm.I64Add, wasm.F64Add}, parir.Sub: {wasm.I64Sub, wasm.F64Sub}, parir.Mul: {wasm.I64Mul, wasm.F64Mul},
	parir.Max: {wasm.I64GtS, wasm.F64Max}, parir.Min: {wasm.I64LtS, wasm.F64Min},
}

// binary translates a op b, where a was the top of the stack.
func (e *emitter) binary(op parir.Op, a, b operand) {
	if a.isConstant() && b.isConstant() && (b.low != 0 || !op.Divides()) && parir.FitsInt(op.Apply(a.low, b.low)) {
		e.push(constant(op.Apply(a.low, b.low)))
		return
	}
	switch op {
	case parir.Add, parir.Sub, parir.Mul:
		e.arithmetic(op, a, b)
	case parir.Div, parir.DivWhole, parir.Mod:
		e.divide(op, a, b)
	case parir.Max, parir.Min:
		e.extreme(op, a, b)
	case parir.And:
		e.connect(wasm.I32And, a, b)
	case parir.Or:
		e.connect(wasm.I32Or, a, b)
	default:
		e.push(e.compare(op, a, b, e.height()))
	}
}

// arithmetic adds, subtracts or multiplies. It uses integers where the result is
// sure to fit one, or is checked or supposed to.
func (e *emitter) arithmetic(op parir.Op, a, b operand) {
	checked := e.Program.Code[e.address].Check != parir.NoCheck
	low, high := bounds(op, a, b)
	fits := parir.FitsInt(low) && parir.FitsInt(high)
	if max(a.kind, b.kind) == floating || !fits && !checked && !e.supposesInts {
		e.floatOp(op, a, b)
		if checked {
			e.With(wasm.LocalTee, e.scratch[floating])
			e.exitUnlessFits(a, b)
			e.Get(e.scratch[floating])
		}
		e.pushResult(anyOf(floating))
		return
	}
	if op == parir.Add && a.is(0) {
		e.pushValue(b)
		return
	}
	// Beyond this a product could wrap round, and seem to fit.
	const safe = 1 << 62
	if low < -safe || high > safe {
		e.checkProduct(a, b)
		fits = true
	}
	e.get(a, whole)
	e.get(b, whole).Do(opcodes[op][0])
	if !fits {
		e.With(wasm.LocalTee, e.scratch[whole])
		e.exitIfBeyond(parir.MaxInt, low, high, a, b)
		e.Get(e.scratch[whole])
	}
	e.pushResult(between(min(max(low, -parir.MaxInt), parir.MaxInt), max(min(high, parir.MaxInt), -parir.MaxInt)))
}

func (e *emitter) floatOp(op parir.Op, a, b operand) {
	e.get(a, floating)
	e.get(b, floating).Do(opcodes[op][1])
}

func bounds(op parir.Op, a, b operand) (low, high float64) {
	corners := [4]float64{op.Apply(a.low, b.low), op.Apply(a.low, b.high), op.Apply(a.high, b.low), op.Apply(a.high, b.high)}
	return min(corners[0], corners[1], corners[2], corners[3]), max(corners[0], corners[1], corners[2], corners[3])
}

// checkProduct exits unless the product fits an int, without multiplying integers.
func (e *emitter) checkProduct(a, b operand) {
	factor, other := a, b
	if b.isConstant() {
		factor, other = b, a
	}
	if factor.isConstant() {
		e.get(other, whole)
		e.exitIfBeyond(parir.MaxInt/int64(math.Abs(factor.low)), other.low, other.high, a, b)
		return
	}
	// Most factors are small, and converting them to floats is slow.
	const smallBits = 27
	e.get(a, whole).I64(1 << (smallBits - 1)).Do(wasm.I64Add)
	e.get(b, whole).I64(1<<(smallBits-1)).Do(wasm.I64Add, wasm.I64Or).I64(1<<smallBits - 1).Do(wasm.I64GtU)
	e.open(wasm.If, wasm.Void)
	e.floatOp(parir.Mul, a, b)
	e.Do(wasm.F64Abs).F64(parir.MaxInt).Do(wasm.F64Gt)
	e.exitIf(a, b)
	e.close()
}

// exitIfBeyond exits if the integer on the wasm stack, which lies from low to high, is beyond ±limit.
func (e *emitter) exitIfBeyond(limit int64, low, high float64, a, b operand) {
	switch {
	case low >= -float64(limit):
		e.I64(limit).Do(wasm.I64GtS)
	case high <= float64(limit):
		e.I64(-limit).Do(wasm.I64LtS)
	default:
		e.I64(limit).Do(wasm.I64Add).I64(2 * limit).Do(wasm.I64GtU)
	}
	e.exitIf(a, b)
}

// exitUnlessFits exits if the float on the wasm stack is beyond the range of an int, or NaN.
func (e *emitter) exitUnlessFits(a, b operand) {
	e.Do(wasm.F64Abs).F64(parir.MaxInt).Do(wasm.F64Le, wasm.I32Eqz)
	e.exitIf(a, b)
}

func (e *emitter) extreme(op parir.Op, a, b operand) {
	if max(a.kind, b.kind) == floating {
		e.floatOp(op, a, b)
		e.pushResult(anyOf(floating))
		return
	}
	for range 2 {
		e.get(a, whole)
		e.get(b, whole)
	}
	e.Do(opcodes[op][0], wasm.Select)
	e.pushResult(between(bounds(op, a, b)))
}

func (e *emitter) divide(op parir.Op, a, b operand) {
	if b.low <= 0 && 0 <= b.high {
		e.get(e.compare(parir.Equal, b, constant(0), a.height+1), truth)
		e.exitIf(a, b)
	}
	switch {
	case op != parir.Div && max(a.kind, b.kind) < floating:
		e.divideWhole(op, a, b)
		return
	case op == parir.Mod:
		e.remainder(a, b)
	default:
		e.get(a, floating)
		e.get(b, floating).Do(wasm.F64Div)
		if op == parir.DivWhole {
			e.Do(wasm.F64Trunc)
		}
	}
	e.pushResult(anyOf(floating))
}

// remainder finds |a| - q·|b| exactly, which WebAssembly has no instruction for.
// With b split into its high and low bits, neither product with a small q has to
// be rounded. The host takes the rest: a large q, or one that was rounded up.
func (e *emitter) remainder(a, b operand) {
	const smallBits = 26
	q, high, rest := e.local(operand{kind: floating, height: a.height + 1}), e.local(operand{kind: floating, height: a.height + 2}), e.scratch[floating]
	e.get(a, floating).Do(wasm.F64Abs)
	e.get(b, floating).Do(wasm.F64Abs, wasm.F64Div, wasm.F64Trunc).Set(q)
	e.get(b, floating).Do(wasm.F64Abs, wasm.I64ReinterpretF64).I64(-1<<(smallBits+1)).Do(wasm.I64And, wasm.F64ReinterpretI64).Set(high)
	e.get(a, floating).Do(wasm.F64Abs).Get(q).Get(high).Do(wasm.F64Mul, wasm.F64Sub).Get(q)
	e.get(b, floating).Do(wasm.F64Abs).Get(high).Do(wasm.F64Sub, wasm.F64Mul, wasm.F64Sub).With(wasm.LocalTee, rest)
	e.F64(0).Do(wasm.F64Ge).Get(q).F64(1<<smallBits).Do(wasm.F64Lt, wasm.I32And)
	e.open(wasm.If, wasm.F64)
	e.Get(rest)
	e.get(a, floating).Do(wasm.F64Copysign, wasm.Else)
	e.callHost(hostRemainder, a, b)
	e.close()
}

// divideWhole gives the same as dividing floats and truncating, for operands that fit an int.
func (e *emitter) divideWhole(op parir.Op, a, b operand) {
	if op == parir.Mod && b.isConstant() && b.low > 0 {
		e.get(a, whole)
		e.quotient(a, b)
		e.get(b, whole).Do(wasm.I64Mul, wasm.I64Sub)
	} else if op == parir.Mod {
		e.get(a, whole)
		e.get(b, whole).Do(wasm.I64RemS)
	} else {
		e.quotient(a, b)
	}
	size := max(-a.low, a.high)
	if op == parir.Mod {
		size = min(size, max(-b.low, b.high, 1)-1)
	} else if b.low > 0 {
		size = math.Floor(size / b.low)
	}
	if a.low >= 0 && (op == parir.Mod || b.low >= 0) {
		e.pushResult(between(0, size))
	} else {
		e.pushResult(between(-size, size))
	}
}

// quotient divides by a constant without the processor's slow division, which wazero would always use.
func (e *emitter) quotient(a, b operand) {
	const smallBits = 31
	slowly := func() {
		e.get(a, whole)
		e.get(b, whole).Do(wasm.I64DivS)
	}
	if !b.isConstant() || b.low < 2 {
		slowly()
		return
	}
	divisor := int64(b.low)
	shift := int64(bits.Len64(uint64(divisor - 1)))
	switch {
	case divisor == 1<<shift:
		e.get(a, whole)
		if a.low < 0 { // a shift rounds down, so a negative number first gains divisor-1
			e.get(a, whole).I64(63).Do(wasm.I64ShrS).I64(64-shift).Do(wasm.I64ShrU, wasm.I64Add)
		}
		e.I64(shift).Do(wasm.I64ShrS)
	case shift > smallBits:
		slowly()
	default:
		// For 0 ≤ a < 2^31, multiplying by a reciprocal that is rounded up is exact.
		e.get(a, whole).I64(smallBits).Do(wasm.I64ShrU, wasm.I64Eqz)
		e.open(wasm.If, wasm.I64)
		e.get(a, whole).I64(1<<(smallBits+shift)/divisor+1).Do(wasm.I64Mul).I64(smallBits+shift).Do(wasm.I64ShrU, wasm.Else)
		slowly()
		e.close()
	}
}

// truncation translates the idiom of that name.
func (e *emitter) truncation() {
	v, scratch := e.pop(), e.Facts[e.address+truncationStore].Access
	v.comparison = 0
	e.push(v)
	e.storeSlots(scratch)
	if v.kind != floating {
		e.push(v)
		return
	}
	e.address += parir.TruncationLength - 1
	e.get(v, floating)
	e.exitUnlessFits(v, operand{})
	e.get(v, floating).Do(wasm.I64TruncF64S)
	e.pushResult(anyOf(whole))
}
