package flow

import (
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
	// Moving a jump can also just put a problem off. If the repairs do not end in
	// a sound listing, those from the first guess onwards are taken back.
	var unguessed *Verdict
	for a := c.analyse(); !verdict.Bugs.Full(); {
		if a.Problem == nil {
			a.Problem = a.skippedClose()
		}
		problem := a.Problem
		if problem == nil {
			if len(verdict.Bugs) == 0 {
				verdict.Bugs = a.readsBeforeStores()
			}
			break
		}
		if bug, better, isSure := c.repairJump(a); bug != nil {
			if unguessed == nil && !isSure {
				unguessed = new(verdict.with(problem))
			}
			verdict.Bugs, a = append(verdict.Bugs, bug), better
			continue
		}
		if unguessed != nil && problem != a.doubt && c.budget >= 0 {
			return *unguessed
		}
		verdict = verdict.with(problem)
		if !problem.openReturn || c.budget < 0 {
			break
		}
		c.forgiven[problem.Address] = true
		a = c.analyse()
	}
	return verdict
}

func (v Verdict) with(problem *Problem) Verdict {
	if problem.IsDoubt {
		return Verdict{v.Bugs, problem.Diagnostic}
	}
	return Verdict{Bugs: append(slices.Clip(v.Bugs), problem.Diagnostic)}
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
