package flow

import (
	"cmp"
	"iter"
	"slices"

	"parl/diag"
	"parl/parir"
)

const (
	longestShift    = 3
	suspectsPerPath = 6
	// The search for mends gives up once it has looked at this many instructions.
	mendBudget = 20_000_000
)

// mender looks for jumps whose offset is a little off. For each symptom it moves
// the last few jumps, one at a time, and analyses the listing again.
type mender struct {
	jumps
	original, mended *parir.Program
	moved            map[int32]bool
	budget           int
}

// mend is one offset moved, and the listing as it then is.
type mend struct {
	push, from, to int32
	rescues        int // stranded addresses that it gives a way in, less those that it strands
	after          *analyser
}

// mendJumps returns a message for each wrong offset, and the analysis of the listing without them.
func mendJumps(program *parir.Program) (messages diag.List, a *analyser) {
	mended := *program
	mended.Code = withOffsets(program)
	m := mender{newJumps(mended.Code), program, &mended, map[int32]bool{}, mendBudget}
	a = m.analyse()
	// Moving a jump can also just put a problem off. So mends are kept only
	// if they end in a sound listing, or if each gives stranded code a way in.
	sure, afterSure := 0, a
	tried := map[symptomKey]bool{}
	for !messages.Full() {
		symptom, best := m.nextMends(a, tried)
		if len(messages) == 0 && !a.isSound() && (len(best) == 0 || !best[0].after.isSound()) {
			if messages, after := m.mendFamily(a); after != nil {
				return messages, after
			}
		}
		if len(best) == 0 {
			break
		}
		messages = append(messages, m.describe(best, a, symptom))
		m.move(best[0].push, best[0].to)
		a, m.moved[best[0].push] = best[0].after, true
		if a.isSound() || sure == len(messages)-1 && (best[0].rescues > 0 || symptom.Habit&LandsOnStore != 0) {
			sure, afterSure = len(messages), a
		}
	}
	return messages[:sure], afterSure
}

// isSound reports whether an analysis has met nothing that a wrong offset could explain.
func (a *analyser) isSound() bool {
	return a.Problem == nil && !slices.ContainsFunc(a.Habits, func(problem *Problem) bool {
		fact := &a.Facts[problem.Address]
		hasOwnFrame := fact.Frame != nil && fact.Frame.Scope.Function == fact.Function
		return problem.Habit == UnbalancedReturn && !hasOwnFrame || problem.Habit&LeavesValues != 0
	})
}

// mendFamily supposes that the compiler makes the same slip in every jump of one kind.
func (m *mender) mendFamily(before *analyser) (messages diag.List, after *analyser) {
	for _, shift := range []int32{-1, 1, -2, 2} {
		for _, family := range families(m.original.Code) {
			if after = m.tryFamily(family, shift); after == nil || !after.isSound() || !after.addsNoHabitTo(before) {
				continue
			}
			for _, push := range family[:min(len(family), diag.MaxErrors+1)] {
				advice := m.advise([]mend{{push: push, from: m.code[push].Arg, to: m.code[push].Arg + shift}})
				messages = append(messages, advice.Notef("all %d jumps of its kind are wrong by as much", len(family)))
			}
			return messages, after
		}
	}
	return nil, nil
}

// tryFamily analyses a copy of the listing with many jumps moved, unless that is plainly wrong.
func (m *mender) tryFamily(family []int32, shift int32) *analyser {
	if len(family) < 2 || m.budget < 0 {
		return nil
	}
	shifted := *m.mended
	shifted.Code, m.budget = slices.Clone(m.code), m.budget-len(m.code)
	for _, push := range family {
		shifted.Code[push].Arg += shift
		if !m.isPlausible(push, shifted.Code[push].Arg) {
			return nil
		}
	}
	if newJumps(shifted.Code).strandsCode() {
		return nil
	}
	return analyse(&shifted, true)
}

func (m *mender) analyse() *analyser {
	const costOfHabit = 10 // its message takes as long to make as this many instructions to follow
	a := analyse(m.mended, true)
	m.budget -= len(m.code) + costOfHabit*len(a.Habits)
	return a
}

type symptomKey struct {
	address int
	habit   Habit
}

// nextMends finds a symptom that moving one jump cures, and all the best ways to do that.
func (m *mender) nextMends(a *analyser, tried map[symptomKey]bool) (*Problem, []mend) {
	if a.Problem != nil {
		if best := m.bestMends(a, a.Problem); len(best) > 0 {
			return a.Problem, best
		}
	}
	for symptom := range m.lesserSymptoms(a) {
		key := symptomKey{symptom.Address, symptom.Habit}
		if m.budget < 0 {
			break
		}
		if !tried[key] {
			if best := m.bestMends(a, symptom); len(best) > 0 {
				return symptom, best
			}
			tried[key] = a.Problem == nil
		}
	}
	return nil, nil
}

// lesserSymptoms yields the signs of a wrong offset that do not stop an analysis: habits, and stranded code.
func (m *mender) lesserSymptoms(a *analyser) iter.Seq[*Problem] {
	return func(yield func(*Problem) bool) {
		for address := range int32(len(m.code)) {
			if !m.isStranded(address) {
				continue
			}
			stranded := diag.Errorf(m.original.Origin(), m.original.Span(int(address)), "this code never runs")
			if !yield(&Problem{Diagnostic: stranded, Address: int(address), suspects: m.nearMisses(address)}) {
				return
			}
		}
		for _, habit := range a.Habits {
			if !yield(habit) {
				return
			}
		}
	}
}

// bestMends tries the nearest addresses first. Once one will do, it goes further only to stranded code.
func (m *mender) bestMends(a *analyser, symptom *Problem) (best []mend) {
	suspects, isCured := m.suspects(a, symptom), false
	for distance := int32(1); distance <= longestShift; distance++ {
		for _, push := range suspects {
			from := m.code[push].Arg
			for _, to := range []int32{from - distance, from + distance} {
				if m.budget < 0 {
					return nil // the best may be among those that were not tried
				}
				if isCured && m.rescues(push, to) <= best[0].rescues {
					continue
				}
				if tried, cures := m.try(a, symptom, push, to); cures {
					best = m.keepBest(best, tried)
				}
			}
		}
		isCured = len(best) > 0 && best[0].after.isSound() && best[0].after.addsNoHabitTo(a)
	}
	if len(best) > 2 {
		return nil
	}
	return best
}

func (m *mender) keepBest(best []mend, tried mend) []mend {
	switch {
	case len(best) == 0 || m.compare(tried, best[0]) < 0:
		return []mend{tried}
	case m.compare(tried, best[0]) == 0:
		return append(best, tried)
	}
	return best
}

// suspects returns the offsets of the last few jumps on the way to a symptom.
func (m *mender) suspects(a *analyser, symptom *Problem) (pushes []int32) {
	for _, push := range symptom.suspects {
		for range suspectsPerPath {
			if push == None || slices.Contains(pushes, push) {
				break
			}
			if m.code[push].Op == parir.PushPC && !m.moved[push] {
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

// try moves one jump, and reports whether that cures the symptom and does not just hide it.
func (m *mender) try(before *analyser, symptom *Problem, push, to int32) (tried mend, cures bool) {
	tried = mend{push: push, from: m.code[push].Arg, to: to, rescues: m.rescues(push, to)}
	isStrandedCode := symptom != before.Problem && symptom.Habit == 0
	if !m.isPlausible(push, to) || tried.rescues < 0 || isStrandedCode && int(to) != symptom.Address {
		return tried, false
	}
	m.code[push].Arg = to
	after := m.analyse()
	m.code[push].Arg, tried.after = tried.from, after

	// A jump can hide what a loop leaks, by taking it for a value that the loop carries round.
	carries := m.has(to) && after.Facts[to].Stack != nil
	if m.skipsWork(tried) || carries && to <= push && symptom.Habit&LeavesValues != 0 {
		return tried, false
	}
	// The further a jump moves, the likelier it is to fit by chance. So it must then have landed inside a statement.
	wasInside := !m.has(tried.from) || after.Facts[tried.from].Stack != nil
	if tried.distance() > 1 && tried.rescues == 0 && (!wasInside || carries || after.hasHabit(LacksOperand)) {
		return tried, false
	}
	switch {
	case before.Problem != nil:
		return tried, after.Problem == nil ||
			after.Problem.Address != before.Problem.Address && after.reached > before.reached+int(tried.distance())
	case isStrandedCode:
		return tried, after.Problem == nil && after.addsNoHabitTo(before) || after.reached > before.reached+longestShift
	}
	return tried, after.Problem == nil && after.addsNoHabitTo(before) && after.work() >= before.work() &&
		len(after.Habits) < len(before.Habits) && after.Facts[symptom.Address].Habits&symptom.Habit == 0
}

func (a *analyser) hasHabit(habit Habit) bool {
	return slices.ContainsFunc(a.Habits, func(problem *Problem) bool { return problem.Habit&habit != 0 })
}

// work counts the instructions that were reached, but for the cframes that a wrong jump may have borrowed.
func (a *analyser) work() (n int) {
	for address, word := range a.Program.Code {
		if a.Facts[address].Function != nil && word.Op != parir.CloseFrame {
			n++
		}
	}
	return n
}

// skipsWork reports whether a mend goes round an instruction that nothing else then reaches.
func (m *mender) skipsWork(tried mend) bool {
	for address := max(0, tried.from); address < tried.to; address++ {
		op := m.code[address].Op
		if tried.after.Facts[address].Function == nil && tried.after.Problem == nil && tried.rescues == 0 &&
			!ends(op) && !m.followsReturn(address) {
			return true
		}
	}
	return false
}

// addsNoHabitTo reports whether the code that both analyses have followed is no more sloppy in this one.
func (a *analyser) addsNoHabitTo(before *analyser) bool {
	return !slices.ContainsFunc(a.Habits, func(problem *Problem) bool {
		fact := &before.Facts[problem.Address]
		return fact.visited && problem.Habit&^fact.Habits&^TakesWaitingOperand != 0
	})
}

// compare puts the better of two mends first.
func (m *mender) compare(a, b mend) int {
	return cmp.Or(
		cmp.Compare(b.rescues, a.rescues),
		trueFirst(a.after.isSound(), b.after.isSound()),
		trueFirst(a.after.Problem == nil, b.after.Problem == nil),
		cmp.Compare(a.flaws(), b.flaws()),
		cmp.Compare(a.distance(), b.distance()),
		trueFirst(!m.followsReturn(a.to), !m.followsReturn(b.to)),
		cmp.Compare(b.progress(), a.progress()),
	)
}

func trueFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}

func (m mend) distance() int32 { return max(m.to-m.from, m.from-m.to) }

// flaws counts the habits that remain, once the whole listing can be followed.
func (m mend) flaws() int {
	if m.after.Problem != nil {
		return 0
	}
	return len(m.after.Habits)
}

// progress says how far the analysis gets before the next problem, if there is one.
func (m mend) progress() int {
	if m.after.Problem == nil {
		return 0
	}
	return m.after.reached
}
