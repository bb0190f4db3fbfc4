package flow

import (
	"fmt"
	"slices"

	"parl/diag"
	"parl/parir"
)

const (
	suspectsPerPath = 6
	// Check stops trying repairs once it has looked at this many instructions.
	repairBudget = 20_000_000
)

// Verdict is what Check finds.
type Verdict struct {
	Bugs diag.List
	// Doubt says why the listing is too dynamic to judge fully. It is nil if it is not.
	Doubt *diag.Diagnostic
}

// Check finds the bugs of a listing without running it.
//
// After one bug, most of what follows is only its consequence. So Check goes on
// only past a bug that it can repair: a ret with scopes open, or a jump whose
// offset is a little off. It finds those jumps by trying the offsets nearby.
func Check(program *parir.Program) (verdict Verdict) {
	repaired := *program
	repaired.Code = slices.Clone(program.Code)
	c := checker{program: &repaired, forgiven: map[int]bool{}, budget: repairBudget}
	for a := c.analyse(); !verdict.Bugs.Full(); {
		problem := a.Problem
		if problem == nil {
			if len(verdict.Bugs) == 0 {
				verdict.Bugs = a.readsBeforeStores()
			}
			break
		}
		if bug, better := c.repairJump(a); bug != nil {
			verdict.Bugs.Add(bug)
			a = better
			continue
		}
		if problem.IsDoubt {
			verdict.Doubt = problem.Diagnostic
			break
		}
		verdict.Bugs.Add(problem.Diagnostic)
		if !problem.openReturn || c.budget < 0 {
			break
		}
		c.forgiven[problem.Address] = true
		a = c.analyse()
	}
	return verdict
}

type checker struct {
	program  *parir.Program
	forgiven map[int]bool
	budget   int
}

func (c *checker) analyse() *analyser {
	c.budget -= len(c.program.Code)
	return analyse(c.program, c.forgiven)
}

// repairJump looks for the one offset that, moved a little, makes the problem go away.
func (c *checker) repairJump(a *analyser) (bug *diag.Diagnostic, best *analyser) {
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
			if tried.improvesOn(a) && !tried.skipsWork(landing, shift) && (best == nil || tried.improvesOn(best)) {
				best, bestPush, bestShift = tried, push, shift
			}
		}
	}
	if best == nil {
		return nil, nil
	}
	bug = wrongOffset(c.program, int(bestPush), int(bestShift), a.Problem)
	c.program.Code[bestPush].Arg += bestShift
	return bug, best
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

// skipsWork reports whether a shift hides a problem only by jumping over it.
func (a *analyser) skipsWork(landing, shift int32) bool {
	for address := max(landing, 0); address < min(landing+shift, int32(len(a.Facts))); address++ {
		switch a.Program.Code[address].Op {
		case parir.CloseFrame, parir.Jump, parir.PushPC, parir.Return, parir.Halt:
		default:
			if a.Facts[address].Function == nil {
				return true
			}
		}
	}
	return false
}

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
		Helpf("write '%s': an offset counts from the push itself, and labels take an address", right)
}
