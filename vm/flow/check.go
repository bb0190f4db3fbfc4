package flow

import (
	"cmp"
	"slices"

	"parl/diag"
	"parl/parir"
)

// Verdict is what Check finds.
type Verdict struct {
	Bugs     diag.List // what goes wrong on the course's simulator
	Warnings diag.List // habits that work there, and the use of ^d
	// Doubt says why the listing is too dynamic to judge fully. It is nil if it is not.
	Doubt *diag.Diagnostic
}

// All returns every message, in order of position.
func (v Verdict) All() diag.List {
	// Only so many are shown, and a warning must not take the place of a bug.
	room := max(0, diag.MaxErrors-1-len(v.Bugs))
	all := slices.Concat(v.Bugs, v.Warnings[:min(room, len(v.Warnings))])
	if v.Doubt != nil {
		all = append(all, v.Doubt)
	}
	slices.SortStableFunc(all, func(a, b *diag.Diagnostic) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	return all
}

// Summary says in a few words what was found.
func (v Verdict) Summary() string {
	summary := "no bugs found"
	if len(v.Bugs) > 0 {
		summary = diag.Count(min(len(v.Bugs), diag.MaxErrors), "bug") + " found"
	}
	if v.Doubt != nil {
		return "too dynamic to judge; " + summary + " in the part that could be followed"
	}
	if len(v.Warnings) > 0 {
		summary += ", " + diag.Count(len(v.Warnings), "warning")
	}
	return summary
}

// Check finds the bugs of a listing without running it.
//
// After one bug, most of what follows is only its consequence. So Check goes on
// only past sloppy code, and past a jump that it can mend.
func Check(program *parir.Program) (verdict Verdict) {
	mends, a := mendJumps(program)
	for _, mend := range mends {
		verdict.add(mend)
	}
	verdict.addHabits(a.Habits)
	switch problem := cmp.Or(a.Problem, a.doubt); {
	case problem == nil && len(verdict.Bugs) == 0:
		verdict.Bugs = a.readsBeforeStores()
	case problem == nil:
	case problem.IsDoubt:
		verdict.Doubt = problem.Diagnostic
	default:
		verdict.add(problem.Diagnostic)
	}
	if address := slices.IndexFunc(program.Code, func(word parir.Word) bool { return word.Level < 0 }); address >= 0 {
		verdict.add(outerLevel(program, address))
	}
	return verdict
}

func (v *Verdict) add(d *diag.Diagnostic) {
	if d.Severity == diag.Warning {
		v.Warnings = append(v.Warnings, d)
	} else if !v.Bugs.Full() {
		v.Bugs = append(v.Bugs, d)
	}
}

// addHabits shows each harmless habit once, because a compiler that has one has it everywhere.
func (v *Verdict) addHabits(habits []*Problem) {
	harmless := map[Habit]int{}
	for _, problem := range habits {
		if problem.Severity == diag.Warning {
			harmless[problem.Habit]++
		}
	}
	for _, problem := range habits {
		if problem.Severity != diag.Warning {
			v.add(problem.Diagnostic)
		} else if n := harmless[problem.Habit]; n > 0 {
			if n > 1 {
				problem.Notef("the like happens in %s", diag.Count(n-1, "more place"))
			}
			v.add(problem.Diagnostic)
			delete(harmless, problem.Habit)
		}
	}
}

func outerLevel(program *parir.Program, address int) *diag.Diagnostic {
	warning := diag.Errorf(program.Origin(), program.Span(address),
		"this listing will not run on the course's simulator, which has no level like `%s`",
		program.Code[address].Level)
	warning.Severity = diag.Warning
	return warning.Notef("it lets a function use a variable from outside it").
		Helpf("pass the variable as a parameter, and compile with `parlc --dialect course`, which shows each such use")
}
