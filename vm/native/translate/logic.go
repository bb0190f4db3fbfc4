package translate

import (
	"parl/parir"
	"parl/vm/native/wasm"
)

// comparisons gives the opcodes for integers and for floats.
var comparisons = map[parir.Op][2]wasm.Op{
	parir.Less: {wasm.I64LtS, wasm.F64Lt}, parir.LessEqual: {wasm.I64LeS, wasm.F64Le},
	parir.Greater: {wasm.I64GtS, wasm.F64Gt}, parir.GreaterEqual: {wasm.I64GeS, wasm.F64Ge},
	parir.Equal: {wasm.I64Eq, wasm.F64Eq}, parir.NotEqual: {wasm.I64Ne, wasm.F64Ne},
}

// opposites has no orderings of floats, because NaN fails them both ways.
var opposites = map[wasm.Op]wasm.Op{
	wasm.I64LtS: wasm.I64GeS, wasm.I64GeS: wasm.I64LtS, wasm.I64GtS: wasm.I64LeS, wasm.I64LeS: wasm.I64GtS,
	wasm.I64Eq: wasm.I64Ne, wasm.I64Ne: wasm.I64Eq, wasm.F64Eq: wasm.F64Ne, wasm.F64Ne: wasm.F64Eq,
}

// compare leaves the truth of a comparison in the local for a height.
func (e *emitter) compare(op parir.Op, a, b operand, height int) operand {
	k := max(a.kind, b.kind, whole)
	e.get(a, k)
	e.get(b, k).Do(comparisons[op][k-whole])
	result := anyOf(truth)
	result.height, result.comparison = height, len(e.Bytes)
	if k == whole {
		result.test = &test{op, a, b}
	}
	return e.keep(result)
}

// isTrue is the test of cjmp.
func (e *emitter) isTrue(v operand) operand {
	if v.kind == truth {
		return v
	}
	return e.compare(parir.NotEqual, v, constant(0), v.height)
}

// isOne is the test of and, or and not.
func (e *emitter) isOne(v operand) operand {
	if v.kind == truth {
		return v
	}
	return e.compare(parir.Equal, v, constant(1), v.height)
}

// negate turns a fresh comparison into its opposite, which wazero can still join with the branch on it.
func (e *emitter) negate(v operand) operand {
	v.test = v.test.negated()
	if v.comparison > 0 {
		if opposite, has := opposites[wasm.Op(e.Bytes[v.comparison-1])]; has {
			e.Bytes[v.comparison-1] = byte(opposite)
			return v
		}
	}
	e.get(v, truth).Do(wasm.I32Eqz)
	return e.keep(operand{kind: truth, height: v.height, interval: anyOf(truth).interval, test: v.test})
}

func (e *emitter) connect(op wasm.Op, a, b operand) {
	a, b = e.isOne(a), e.isOne(b)
	e.get(a, truth)
	e.get(b, truth).Do(op)
	e.pushResult(anyOf(truth))
}
