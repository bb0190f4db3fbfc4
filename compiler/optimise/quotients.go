package optimise

import "parl/parir"

// shortenDivisions uses a parir.Quotient, which needs no truncation, to divide an int variable by a constant.
func shortenDivisions(g graph) graph {
	for _, b := range g {
		out := make([]instruction, 0, len(b.code))
		for _, in := range b.code {
			out = append(out, in)
			if endsWithWholeDivision(out) {
				start := len(out) - 4
				quotient := parir.Quotient(out[start+1], out[start].Value)
				for i := range quotient {
					quotient[i].Place.Line = in.Place.Line
				}
				out = append(out[:start], quotient[:]...)
			}
		}
		b.code = out
	}
	return g
}

// endsWithWholeDivision looks for `push 10; push [a]; div` and a truncation that is no cast.
func endsWithWholeDivision(code []instruction) bool {
	if len(code) < 4 {
		return false
	}
	code = code[len(code)-4:]
	return code[3].Op == truncate && code[3].Check == parir.NoCheck && code[2].Op == parir.Div &&
		code[1].Op == parir.PushSlot && isConstant(code[0]) && code[0].Value != 0
}
