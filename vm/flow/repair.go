package flow

import (
	"fmt"
	"slices"

	"parl/diag"
	"parl/parir"
)

// skippedClose finds a jump out of a loop that lands just past the cframe that
// follows it, which nothing else reaches. The shapes still agree, but every later level is wrong.
func (a *analyser) skippedClose() *Problem {
	for address := 2; address < len(a.Facts); address++ {
		landing, closer, back := &a.Facts[address], &a.Facts[address-1], &a.Facts[address-2]
		skipped := landing.Function != nil && closer.Function == nil && a.Program.Code[address-1].Op == parir.CloseFrame
		if skipped && back.Function != nil && a.Program.Code[address-2].Op == parir.Jump && back.Target <= landing.from && int(landing.from) < address-2 {
			a.address, a.state = address-1, landing.State
			return a.bugf("this `cframe` never runs, so the frame of the loop stays open")
		}
	}
	return nil
}

// repairJump looks for the one offset that, moved a little, makes the problem go away.
func (c *checker) repairJump(a *analyser) (bug *diag.Diagnostic, best *analyser, isSure bool) {
	shifts := []int32{-1, 1}
	if a.Problem.stackFault {
		shifts = append(shifts, -2, 2, -3, 3)
	}
	var bestPush, bestShift int32
	for _, shift := range shifts {
		for _, push := range a.suspects() {
			if c.budget < 0 || best != nil && best.Problem == nil {
				break
			}
			landing := c.program.Code[push].Arg
			c.program.Code[push].Arg += shift
			tried := c.analyse()
			c.program.Code[push].Arg = landing
			if tried.improvesOn(a) && tried.isHonest(a, push, landing, shift) && (best == nil || tried.improvesOn(best)) {
				best, bestPush, bestShift = tried, push, shift
			}
		}
	}
	if best == nil {
		return nil, nil, false
	}
	bug = wrongOffset(c.program, int(bestPush), int(bestShift), a.Problem)
	landing := int(c.program.Code[bestPush].Arg)
	c.program.Code[bestPush].Arg += bestShift
	// Nothing else explains an instruction that lacks its operands right where a jump lands.
	isSure = a.Problem.isUnderflow && a.Problem.Address == landing && a.Facts[landing].via == bestPush
	return bug, best, isSure
}

// suspects returns the #PC offsets of the last few jumps on the way to the problem.
func (a *analyser) suspects() (pushes []int32) {
	for _, push := range a.Problem.suspects {
		for range suspectsPerPath {
			if push == None || slices.Contains(pushes, push) {
				break
			}
			if a.Program.Code[push].Op == parir.PushPC {
				pushes = append(pushes, push)
			}
			if a.Facts[push].Function == nil {
				break
			}
			push = a.Facts[push].via
		}
	}
	return pushes
}

func (a *analyser) improvesOn(other *analyser) bool {
	const margin = 4 // any shift may move a problem along by an instruction or two
	switch {
	case a.Problem == nil:
		return true
	case a.Problem.IsDoubt && !a.Problem.stackFault && a.Problem == a.doubt:
		return other.Problem != other.doubt
	}
	return a.Problem.Address != other.Problem.Address && a.reached > other.reached+margin
}

// isHonest reports whether moving a jump has mended it, and has not just hidden
// the problem: by making the jump pointless, by leaving what a loop leaks outside
// that loop, by borrowing the dead cframe after a ret, or by going round some of the work.
func (a *analyser) isHonest(before *analyser, push, landing, shift int32) bool {
	moved := landing + shift
	if moved == push+2 || moved < 0 || int(moved) >= len(a.Facts) {
		return false
	}
	if carries := a.Facts[moved].Stack.Height() > 0; carries && (before.Problem.isLeak || shift*shift > 1) {
		return false
	}
	if code := a.Program.Code; shift < 0 && moved > 0 && code[moved-1].Op == parir.Return && code[moved].Op == parir.CloseFrame {
		return false
	}
	for address := range a.Facts {
		skipped := int(landing) <= address && address < int(moved)
		if a.Facts[address].Function != nil || !skipped && (before.Facts[address].Function == nil || a.Problem != nil) {
			continue
		}
		if op := a.Program.Code[address].Op; !slices.Contains(sequenceEnders, op) {
			return false
		}
	}
	return true
}

// Compilers often leave these where nothing reaches them, such as after a ret.
var sequenceEnders = []parir.Op{parir.CloseFrame, parir.PushPC, parir.Jump, parir.Return, parir.Halt, parir.Label}

func wrongOffset(program *parir.Program, push, shift int, consequence *Problem) *diag.Diagnostic {
	right := program.Instruction(push)
	right.Value += float64(shift)
	landing := int(program.Code[push].Arg)
	miss := fmt.Sprintf("%d too far on", -shift)
	if shift > 0 {
		miss = fmt.Sprintf("%d too far back", shift)
	}
	bug := diag.Errorf(program.Origin(), program.Span(push), "this jump lands outside the program, %s", miss)
	if 0 <= landing && landing < len(program.Code) {
		bug.Message = "this jump lands in the middle of a sequence, " + miss
		bug.NoteAtf(program.Span(landing), "it lands here")
	}
	return bug.NoteAtf(program.Span(landing+shift), "it should land here").
		Notef("as it stands, at %s %s", program.Origin().Locate(consequence.Span.Start), consequence.Message).
		Helpf("write `%s`: an offset counts from the push itself, and labels take an address", right)
}
