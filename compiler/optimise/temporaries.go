package optimise

import (
	"slices"

	"parl/parir"
)

// A value is followed for at most this many instructions, which keeps the pass linear.
const longestWait = 64

// keepOnStack does without the store of a value that is never read, or is read
// just once soon after: that value waits on the operand stack.
func keepOnStack(g graph) graph {
	live, gone := g.liveness(), map[*parir.Symbol]bool{}
	for _, b := range g {
		b.dupRepeatedReads()
		final, out := live.finalUses(b), b.code[:0]
		for i, in := range b.code {
			switch {
			case final[i] && in.Op == store:
				out, gone[in.Symbol] = append(out, onLine(in.Place.Line, parir.Drop, 0)), true
			case final[i] && live.leaveOnTop(out, in.Symbol):
				out, gone[in.Symbol] = out[:len(out)-1], true
			default:
				out = append(out, in)
			}
		}
		b.code = out
	}
	g.forget(gone)
	return g
}

// dupRepeatedReads makes one read of the two in `x * x`.
func (b *block) dupRepeatedReads() {
	for i := len(b.code) - 1; i > 0; i-- {
		in, before := b.code[i], b.code[i-1]
		if in.Op == parir.PushSlot && before.Op == in.Op && isScalar(in.Symbol) && before.Symbol == in.Symbol {
			b.code[i] = onLine(in.Place.Line, parir.Dup, 0)
		}
	}
}

// leaveOnTop tries to rearrange code so that it ends with the value that it
// stores in the variable on top of the stack. The code is then one shorter.
//
//	value  store  statements  operands   becomes   operands  value  statements
//
// The operands are what is pushed after the store and is still there at the end.
func (l liveness) leaveOnTop(code []instruction, variable *parir.Symbol) bool {
	code = code[max(0, len(code)-longestWait):]
	at := len(code) - 1
	for at >= 0 && code[at].Symbol != variable {
		at--
	}
	if at < 0 || code[at].Op != store {
		return false
	}
	depth, operandsAt := 0, at+1
	for i := at + 1; i < len(code); i++ {
		pops, pushes, known := effect(code[i])
		if !known || pops > depth {
			return false
		}
		depth += pushes - pops
		if depth == 0 {
			operandsAt = i + 1
		}
	}
	if operands := slices.Clone(code[operandsAt:]); len(operands) > 0 {
		start, found := startOfValue(code[:at])
		if !found || !l.canMoveBefore(operands, code[start:operandsAt]) {
			return false
		}
		copy(code[start+len(operands):], code[start:operandsAt])
		at += copy(code[start:], operands)
	}
	copy(code[at:], code[at+1:])
	return true
}

// startOfValue finds where code starts to compute the value that it leaves on top.
func startOfValue(code []instruction) (start int, found bool) {
	needed := 1
	for i, in := range slices.Backward(code) {
		pops, pushes, known := effect(in)
		if !known || pushes > needed {
			break
		}
		needed += pops - pushes
		if needed == 0 {
			return i, true
		}
	}
	return 0, false
}

// canMoveBefore reports whether moved neither fails, nor has an effect, nor reads what passed may write.
func (l liveness) canMoveBefore(moved, passed []instruction) bool {
	for _, in := range moved {
		switch {
		case isConstant(in), in.Op == parir.Width, in.Op == parir.Height:
		case (in.Op.IsBinary() || in.Op.IsUnary()) && !in.Op.Divides() && in.Check == parir.NoCheck:
		case in.Op != parir.PushSlot:
			return false
		case slices.ContainsFunc(passed, func(other instruction) bool { return l.mayWrite(other, in.Symbol) }):
			return false
		}
	}
	return true
}

// forget takes variables out of the marks of their frames, so that a debugger does not show a stale slot.
func (g graph) forget(gone map[*parir.Symbol]bool) {
	prune := func(marks *parir.Symbol) {
		if marks != nil {
			marks.Variables = slices.DeleteFunc(marks.Variables, func(v *parir.Symbol) bool { return gone[v] })
		}
	}
	for _, b := range g {
		prune(b.function)
		for _, in := range b.code {
			if in.Op == openFrame || in.Op == alloc {
				prune(in.Symbol)
			}
		}
	}
}
