package diff

import (
	"fmt"
	"slices"

	"parl/diag"
	"parl/parir"
	"parl/vm"
)

// In this file, want belongs to the run that is right and got to the other.

const orderOfArrays = "`pusha` leaves the last element on top, but `call`, `sta` and `printa` take the top one " +
	"first: push the elements one by one, last first"

const orderOfOperands = "the first one is the top of the stack, so push the last one first"

// blamef makes a cause at an instruction of the listing.
func (a *alignment) blamef(name string, address int, format string, args ...any) *Cause {
	program := a.wrong.program
	d := diag.Errorf(program.Origin(), program.Span(address), format, args...)
	d.Severity = causeSeverity
	if name != "" {
		d.Message = name + ": " + d.Message
	}
	return &Cause{Diagnostic: d, Name: name}
}

// beside adds the place where the right run does the same work.
func (a *alignment) beside(cause *Cause, address int, format string, args ...any) *Cause {
	program := a.right.program
	note := diag.Note{Message: fmt.Sprintf(format, args...), Source: program.Origin(), Span: program.Span(address)}
	cause.Notes = append(cause.Notes, note)
	return cause
}

func (c *Cause) withHelp(help string) *Cause {
	c.Help = help
	return c
}

// explain finds why two milestones of one kind have different values.
func (a *alignment) explain(want, got milestone) *Cause {
	switch {
	case want.kind == deciding:
		return a.follow(a.right.condition(want), a.wrong.condition(got))
	case want.kind == calling && passesTooFew(want.values, got.values):
		cause := a.blamef(WrongCount, got.address, "this passes %s", diag.Count(len(got.values), "value"))
		return a.beside(cause, want.address, "it should pass %d", len(want.values)).
			withHelp("an array counts once for each of its elements")
	case len(want.values) != len(got.values):
		return nil
	case slices.EqualFunc(sorted(want.values), sorted(got.values), sameNumber):
		return a.wrongOrder(want, got)
	}
	for i, v := range want.values {
		if sameNumber(v, got.values[i]) {
			continue
		}
		// A call that comes out of turn is no mistake, so other arguments alone prove nothing.
		if cause := a.follow(v, got.values[i]); cause.Name != "" || want.kind != calling {
			return cause
		}
	}
	return nil
}

func passesTooFew(wants, gots []*value) bool {
	return len(gots) < len(wants) && matches(gots, wants) == len(gots)
}

func (a *alignment) wrongOrder(want, got milestone) *Cause {
	name, help := SwappedOperands, orderOfOperands
	if want.kind == printing {
		name, help = ReversedArray, orderOfArrays
	}
	op := a.wrong.program.Code[got.address].Op
	cause := a.blamef(name, got.address, "this `%s` takes %s", op, numbers(got.values))
	return a.beside(cause, want.address, "it should take %s", numbers(want.values)).withHelp(help)
}

func numbers(values []*value) string {
	all := make([]float64, len(values))
	for i, v := range values {
		all[i] = v.number
	}
	return vm.FormatValues(all)
}

// follow goes back from two values that differ to the first step that made them do so.
func (a *alignment) follow(want, got *value) *Cause {
	// Dropping a fraction takes parlc several instructions, which the listing may not have.
	if a.right.roles[want.address] == truncates {
		switch inner := want.operands[0]; {
		case a.wrong.roles[got.address] == truncates:
			want, got = inner, got.operands[0]
		case got.op == inner.op && !sameNumber(inner, got):
			want = inner
		}
	}
	switch {
	case want.read != nil && got.read != nil:
		return a.wrongRead(want, got)
	case isSize(want.op) && isSize(got.op):
		cause := a.blamef(SwappedSize, got.address, "this is `%s`", got.op)
		return a.beside(cause, want.address, "it should be `%s`", want.op)
	case want.op.IsBinary() && got.op.IsBinary():
		if cause := a.wrongOperation(want, got); cause != nil {
			return cause
		}
	case want.op == got.op && len(want.operands) > 0:
		if cause := a.followOperand(want.operands, got.operands); cause != nil {
			return cause
		}
	case want.op == parir.Not && got.op == parir.NotEqual:
		return a.follow(want.operands[0], &value{
			number: 1 - got.number, address: got.address, op: parir.Equal, operands: got.operands,
		})
	case got.op == parir.And || got.op == parir.Or:
		// The right run has kept only the side that settled the matter.
		for _, side := range got.operands {
			if !sameNumber(want, side) && side.op == want.op {
				return a.follow(want, side)
			}
		}
	}
	cause := a.blamef("", got.address, "this gives %s", describeValue(got))
	return a.beside(cause, want.address, "it should be %s", describeValue(want))
}

func isSize(op parir.Op) bool { return op == parir.Width || op == parir.Height }

func describeValue(v *value) string {
	if v.op.IsBinary() {
		left, right := vm.FormatNumber(v.operands[0].number), vm.FormatNumber(v.operands[1].number)
		return fmt.Sprintf("%s, which is `%s` of %s and %s", vm.FormatNumber(v.number), v.op, left, right)
	}
	return vm.FormatNumber(v.number)
}

// followOperand goes on into the operand that shows a bug, or else into the only one that differs.
func (a *alignment) followOperand(wants, gots []*value) (cause *Cause) {
	for i, want := range wants {
		if sameNumber(want, gots[i]) {
			continue
		}
		if cause = a.follow(want, gots[i]); cause.Name != "" {
			return cause
		}
	}
	if matches(wants, gots) < len(wants)-1 {
		return nil
	}
	return cause
}

func (a *alignment) wrongOperation(want, got *value) *Cause {
	crossed := []*value{got.operands[1], got.operands[0]}
	var name, help string
	switch {
	case slices.EqualFunc(want.operands, got.operands, sameNumber):
		name = WrongInstruction
	case isRegrouped(want, got):
		name, help = WrongGrouping, "check the parser's precedence, and that it groups from the left"
	case want.op == got.op && slices.EqualFunc(want.operands, crossed, sameNumber):
		name, help = SwappedOperands, "the left operand is the top of the stack, so emit the right one first"
	case want.op != got.op:
		return nil
	case matches(want.operands, crossed) > matches(want.operands, got.operands):
		return a.followOperand(want.operands, crossed)
	default:
		return a.followOperand(want.operands, got.operands)
	}
	cause := a.blamef(name, got.address, "this gives %s", describeValue(got))
	return a.beside(cause, want.address, "it should be %s", describeValue(want)).withHelp(help)
}

func matches(a, b []*value) (n int) {
	for i := range a {
		if sameNumber(a[i], b[i]) {
			n++
		}
	}
	return n
}

// isRegrouped reports whether one value is (x op y) op z and the other x op (y op z).
func isRegrouped(one, other *value) bool {
	leansLeft := func(left, right *value) bool {
		first, second := left.operands[0], right.operands[1]
		return first.op == right.op && second.op == left.op && slices.EqualFunc(
			[]*value{first.operands[0], first.operands[1], left.operands[1]},
			[]*value{right.operands[0], second.operands[0], second.operands[1]}, sameNumber)
	}
	return leansLeft(one, other) || leansLeft(other, one)
}
