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

var negations = map[parir.Op]parir.Op{
	parir.Less: parir.GreaterEqual, parir.GreaterEqual: parir.Less,
	parir.Greater: parir.LessEqual, parir.LessEqual: parir.Greater,
	parir.Equal: parir.NotEqual, parir.NotEqual: parir.Equal,
}

// test is the comparison `a op b`. It is made only where its truth is
// used, because wazero joins it with a branch only if that comes next.
type test struct {
	op   parir.Op
	a, b operand
	kind kind
	// An ordering of floats has no opposite, because NaN fails them all.
	isNegated bool
}

func (t *test) negated() *test {
	if t == nil {
		return nil
	}
	opposite := *t
	if t.kind == whole || t.op == parir.Equal || t.op == parir.NotEqual {
		opposite.op = negations[t.op]
	} else {
		opposite.isNegated = !t.isNegated
	}
	return &opposite
}

// compare returns the truth of a comparison, for a height of the stack.
func (e *emitter) compare(op parir.Op, a, b operand, height int) operand {
	k := max(a.kind, b.kind, whole)
	e.get(a, k)
	e.get(b, k)
	// The operands move to locals of their own, which later pushes leave alone.
	setAside := func(v operand, side int) operand {
		v.kind, v.height, v.side, v.test = k, height, side, nil
		return e.keep(v)
	}
	b, a = setAside(b, 2), setAside(a, 1)
	result := anyOf(truth)
	result.height, result.test = height, &test{op: op, a: a, b: b, kind: k}
	return result
}

func (e *emitter) getTest(t *test) {
	e.get(t.a, t.kind)
	e.get(t.b, t.kind).Do(comparisons[t.op][t.kind-whole])
	if t.isNegated {
		e.Do(wasm.I32Eqz)
	}
}

// branchIf leaves so many blocks if a truth holds.
func (e *emitter) branchIf(v operand, distance int) {
	if v.test == nil || !v.test.isNegated {
		e.get(v, truth).With(wasm.BrIf, distance)
		return
	}
	e.Open(wasm.Block, wasm.Void)
	e.getTest(v.test.negated())
	e.With(wasm.BrIf, 0).With(wasm.Br, distance+1).Do(wasm.End)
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

func (e *emitter) negate(v operand) operand {
	if v.test == nil {
		return e.compare(parir.Equal, v, constant(0), v.height)
	}
	v.test = v.test.negated()
	return v
}

func (e *emitter) connect(op wasm.Op, a, b operand) {
	a, b = e.isOne(a), e.isOne(b)
	e.get(a, truth)
	e.get(b, truth).Do(op)
	e.pushResult(anyOf(truth))
}
