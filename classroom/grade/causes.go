package grade

import (
	"regexp"
	"slices"
)

// Cause is some cases that went wrong in the same way.
type Cause struct {
	Name  string
	Cases []Outcome
}

// Causes groups the failures among some outcomes, the commonest cause first.
func Causes(outcomes []Outcome) []Cause {
	return groupBy(outcomes, func(o Outcome) string {
		if o.Passed {
			return ""
		}
		return o.Failure.Cause
	})
}

// LatentBugs groups the cases that passed although check finds something in their listings.
func LatentBugs(outcomes []Outcome) []Cause {
	return groupBy(outcomes, func(o Outcome) string {
		if !o.Passed || o.Check == nil {
			return ""
		}
		return o.Check.Message
	})
}

// particulars matches the labels, slots, numbers and plurals in which messages of one kind differ.
var particulars = regexp.MustCompile(`\B\.\w+|\[[^]]*\]|\d+|s\b`)

// groupBy names each group after its first outcome, and leaves out the outcomes that get no name.
func groupBy(outcomes []Outcome, nameOf func(Outcome) string) (causes []Cause) {
	index := map[string]int{}
	for _, outcome := range outcomes {
		name := nameOf(outcome)
		if name == "" {
			continue
		}
		kind := particulars.ReplaceAllString(name, "")
		if _, known := index[kind]; !known {
			index[kind], causes = len(causes), append(causes, Cause{Name: name})
		}
		causes[index[kind]].Cases = append(causes[index[kind]].Cases, outcome)
	}
	slices.SortStableFunc(causes, func(a, b Cause) int { return len(b.Cases) - len(a.Cases) })
	return causes
}
