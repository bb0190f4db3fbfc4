package grade

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"parl/diag"
)

// reportVersion changes only if a field of the JSON goes or changes its meaning.
const reportVersion = 1

const barWidth = 20

// Report is the result of grading.
type Report struct {
	Version int `json:"version"`
	Score
	Groups []Group   `json:"groups"`
	Cases  []Outcome `json:"cases"`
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
	Name    string   `json:"name"`
	Group   string   `json:"group"`
	About   string   `json:"about,omitempty"`
	Passed  bool     `json:"passed"`
	Failure *Failure `json:"failure,omitempty"`
	Warning string   `json:"warning,omitempty"` // about the case, and not the compiler
}

// Add counts one more case.
func (s *Score) Add(outcome Outcome) {
	s.Total++
	if outcome.Passed {
		s.Passed++
	}
}

func newReport(outcomes []Outcome) *Report {
	r := &Report{Version: reportVersion, Cases: outcomes}
	for i, outcome := range outcomes {
		if i == 0 || outcome.Group != outcomes[i-1].Group {
			r.Groups = append(r.Groups, Group{Name: outcome.Group})
		}
		r.Groups[len(r.Groups)-1].Add(outcome)
		r.Add(outcome)
	}
	return r
}

// Text shows each failure and then the table, which so stays on the screen.
func (r *Report) Text() string {
	var text strings.Builder
	for _, outcome := range r.Cases {
		if f := outcome.Failure; f != nil {
			fmt.Fprintf(&text, "FAIL %s: %s\n", diag.Printable(outcome.Name), f.Message)
			if outcome.About != "" {
				fmt.Fprintf(&text, "  about: %s\n", diag.Printable(outcome.About))
			}
			// A line end is left as it is, or a command that has one could not be pasted.
			command := strings.Split(f.Reproduce, "\n")
			for i, line := range command {
				command[i] = diag.Printable(line)
			}
			fmt.Fprintf(&text, "%s  reproduce: %s\n\n", indent(f.Detail), strings.Join(command, "\n"))
		}
	}

	rows := append(r.Groups[:len(r.Groups):len(r.Groups)], Group{"total", r.Score})
	width := 0
	for _, row := range rows {
		width = max(width, utf8.RuneCountInString(row.Name))
	}
	fmt.Fprintf(&text, "%-*s  passed  cases  score\n", width, "topic")
	for _, row := range rows {
		// Both round down, so that only a full score looks like one.
		percent, filled := 100*row.Passed/row.Total, barWidth*row.Passed/row.Total
		fmt.Fprintf(&text, "%-*s  %6d  %5d  %4d%%  %s%s\n", width, diag.Printable(row.Name), row.Passed, row.Total, percent,
			strings.Repeat("#", filled), strings.Repeat(".", barWidth-filled))
	}
	return text.String()
}

func indent(text string) string {
	var indented strings.Builder
	for line := range strings.Lines(text) {
		indented.WriteString("  " + line)
	}
	return indented.String()
}
