package grade

import (
	"slices"

	"parl/classroom/features"
)

// ReportVersion changes only if a field of the JSON goes or changes its meaning.
const ReportVersion = 1

// Report is the result of grading.
type Report struct {
	Version int `json:"version"`
	Score
	FrontEnd bool      `json:"frontEnd,omitempty"` // no listing was run
	Problem  string    `json:"problem,omitempty"`  // why no case was tried
	Groups   []Group   `json:"groups"`
	Cases    []Outcome `json:"cases"`

	mayBeFrontEnd bool
}

// Score counts cases.
type Score struct {
	Passed int `json:"passed"`
	Total  int `json:"total"`
}

// Group is the score for one topic.
type Group struct {
	Name string `json:"name"`
	Score
}

// Outcome is the result of one case.
type Outcome struct {
	Name     string             `json:"name"`
	Group    string             `json:"group"`
	About    string             `json:"about,omitempty"`
	Task     Task               `json:"task"`
	Invalid  bool               `json:"invalid,omitempty"` // the program is one to reject
	Passed   bool               `json:"passed"`
	Avoided  []features.Feature `json:"avoided,omitempty"` // by giving the program in another spelling
	Failure  *Failure           `json:"failure,omitempty"`
	Check    *Finding           `json:"check,omitempty"`
	Evidence *Evidence          `json:"evidence,omitempty"`
	Warning  string             `json:"warning,omitempty"` // about the case, and not the compiler
}

// Failure says why a case did not score.
type Failure struct {
	Reason    Reason `json:"reason"`
	Cause     string `json:"cause"` // alike in failures that one mend would probably cure
	Message   string `json:"message"`
	Expected  string `json:"expected,omitempty"`
	Got       string `json:"got,omitempty"`
	Detail    string `json:"detail,omitempty"` // lines for a person to read
	Reproduce string `json:"reproduce"`
}

// Finding is the first bug that parlvm check finds in a listing, or else its first warning.
type Finding struct {
	Message string `json:"message"`
	Detail  string `json:"detail"`
}

// Reason is the kind of a failure. Scripts rely on these words.
type Reason string

// The reasons.
const (
	Rejected     Reason = "rejected"
	Accepted     Reason = "accepted"
	TwinRejected Reason = "twin-rejected"
	BadListing   Reason = "bad-listing"
	Differs      Reason = "differs"
	Unfinished   Reason = "unfinished"
	Crashed      Reason = "crashed"
	TimedOut     Reason = "timed-out"
	Flooded      Reason = "flooded"
)

// Add counts one more case.
func (s *Score) Add(passed bool) {
	s.Total++
	if passed {
		s.Passed++
	}
}

func outcomeOf(c *Case) Outcome {
	doubt, _ := c.doubt() // An error in a case stops the judging of it.
	return Outcome{
		Name: c.Name(), Group: c.Group, About: c.About, Task: c.task(), Invalid: c.Error != 0, Warning: doubt,
	}
}

// FrontEndPassed reports whether the compiler rightly accepted or rejected the program, whatever code it then wrote.
func (o *Outcome) FrontEndPassed() bool {
	return o.Passed || slices.Contains([]Reason{BadListing, Differs, Unfinished}, o.Failure.Reason)
}

// NewReport adds up outcomes that are in the order of their suite.
func NewReport(outcomes []Outcome) *Report {
	r := &Report{Version: ReportVersion, Cases: outcomes}
	for i, outcome := range outcomes {
		if i == 0 || outcome.Group != outcomes[i-1].Group {
			r.Groups = append(r.Groups, Group{Name: outcome.Group})
		}
		r.Groups[len(r.Groups)-1].Add(outcome.Passed)
		r.Add(outcome.Passed)
	}
	return r
}

// FailAll returns the report of a compiler that could not be tried on any case.
func FailAll(selected []*Case, reason Reason, problem string) *Report {
	const untried = "the case was not tried"
	outcomes := make([]Outcome, len(selected))
	for i, c := range selected {
		outcomes[i] = outcomeOf(c)
		outcomes[i].Failure = &Failure{Reason: reason, Cause: untried, Message: untried}
	}
	report := NewReport(outcomes)
	report.Problem = problem
	return report
}

// MayBeFrontEnd reports whether the problem is only that the compiler writes no listing.
func (r *Report) MayBeFrontEnd() bool { return r.mayBeFrontEnd }
