package translate

import (
	"math"
	"slices"

	"parl/parir"
	"parl/vm/native/wasm"
)

// opcodes gives the opcodes for integers and for floats.
var opcodes = map[parir.Op][2]wasm.Op{
	parir.Add: {wasm.I64Add, wasm.F64Add}, parir.Sub: {wasm.I64Sub, wasm.F64Sub},
	parir.Mul: {wasm.I64Mul, wasm.F64Mul},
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
// sure to fit one, or is checked or guessed to.
func (e *emitter) arithmetic(op parir.Op, a, b operand) {
	checked := e.Program.Code[e.address].Check != parir.NoCheck
	low, high := bounds(op, a, b)
	fits := parir.FitsInt(low) && parir.FitsInt(high)
	if max(a.kind, b.kind) == floating || !fits && !checked && !e.guessesInt() {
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
	result := between(interval{low, high}.clamp(anyInt))
	result.reading = readingOf(op, a, b)
	e.pushResult(result)
}

// guessesInt reports whether a result that has no check is taken for an int. With marks, it never is one.
func (e *emitter) guessesInt() bool {
	return e.Program.Source == nil && e.options.Guesses.isInt(e.address)
}

func (e *emitter) floatOp(op parir.Op, a, b operand) {
	e.get(a, floating)
	e.get(b, floating).Do(opcodes[op][1])
}

func bounds(op parir.Op, a, b operand) (low, high float64) {
	corners := []float64{
		op.Apply(a.low, b.low), op.Apply(a.low, b.high), op.Apply(a.high, b.low), op.Apply(a.high, b.high),
	}
	return slices.Min(corners), slices.Max(corners)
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
	const factorBits = 27
	e.get(a, whole).I64(1 << (factorBits - 1)).Do(wasm.I64Add)
	e.get(b, whole).I64(1<<(factorBits-1)).Do(wasm.I64Add, wasm.I64Or).I64(1<<factorBits - 1).Do(wasm.I64GtU)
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
	low, high := bounds(op, a, b)
	e.pushResult(between(interval{low, high}))
}
