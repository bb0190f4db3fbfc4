package flow

import (
	"fmt"
	"strings"

	"parl/diag"
	"parl/parir"
)

// describe words the advice for a mend that cures a symptom.
func (m *mender) describe(best []mend, before *analyser, symptom *Problem) *diag.Diagnostic {
	advice := m.advise(best)
	switch {
	case before.Problem == nil && before.Facts[best[0].push].Function == nil:
		advice.Notef("that does no harm here, because the jump never runs").Severity = diag.Warning
	case before.Problem == nil && m.isHarmless(best[0], before):
		advice.Notef("that does no harm here, but would in a function that is called while operands wait").
			Severity = diag.Warning
	default:
		advice.Notef("as it stands, at %s %s", m.original.Origin().Locate(symptom.Span.Start), symptom.Message)
	}
	return advice
}

// advise says what to write, for one mend or for two that are equally good.
func (m *mender) advise(best []mend) *diag.Diagnostic {
	program, first := m.original, best[0]
	advice := diag.Errorf(program.Origin(), program.Span(int(first.push)), "this jump lands outside the program")
	if m.has(first.from) {
		advice.Message = "this jump lands in the middle of a sequence"
		advice.NoteAtf(program.Span(int(first.from)), "it lands here")
	}
	if len(best) == 1 {
		advice.Message += ", " + first.miss()
	}
	var choices []string
	for i, mend := range best {
		choice, note := fmt.Sprintf("`%s`", m.rightPush(mend)), "it should land here"
		span := program.Span(int(mend.push))
		if mend.push != first.push {
			where := program.Origin().Locate(span.Start)
			choice, note = choice+" at "+where, "or else the jump at "+where+" should land here"
		} else if i > 0 {
			note = "or else here"
		}
		advice.NoteAtf(program.Span(int(max(0, mend.to))), "%s", note)
		choices = append(choices, choice)
		if program.Text != nil {
			edit := diag.Replace(span, m.rightPush(mend).String())
			advice.Fixes = append(advice.Fixes, diag.Fix{Title: "write " + choice, Edits: []diag.Edit{edit}})
		}
	}
	rule := "an offset counts from the push itself, and labels take an address"
	if program.Code[first.push].Op != parir.PushPC {
		rule = "addresses count from 0, and labels take one"
	}
	return advice.Helpf("write %s: %s", strings.Join(choices, " or "), rule)
}

// isHarmless reports whether a jump only lands on a st that finds nothing, or just after a count of 0.
func (m *mender) isHarmless(wrong mend, before *analyser) bool {
	if jump := &before.Facts[wrong.push+1]; jump.Habits == LandsOnStore {
		return jump.Target == wrong.to
	}
	count, isConstant := m.original.Constant(int(min(wrong.to, int32(len(m.code)-1))))
	return isConstant && count == 0 && wrong.from == wrong.to+1 && m.has(wrong.from) &&
		m.code[wrong.from].Op == parir.OpenFrame && before.Facts[wrong.from].Habits == LacksOperand
}

func (m *mender) rightPush(mend mend) parir.Instruction {
	right := m.original.Instruction(int(mend.push))
	right.Value += float64(mend.to - mend.from)
	return right
}

func (m mend) miss() string {
	if m.to > m.from {
		return fmt.Sprintf("%d too far back", m.to-m.from)
	}
	return fmt.Sprintf("%d too far on", m.from-m.to)
}
