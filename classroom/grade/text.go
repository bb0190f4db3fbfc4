package grade

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"parl/diag"
)

const barWidth = 20

// Text shows the failures by cause, the first of each in full. The table comes last, to stay on the screen.
func (r *Report) Text() string {
	var text strings.Builder
	if r.Problem != "" {
		fmt.Fprintf(&text, "no case was tried: %s\n\n", r.Problem)
		return text.String() + r.table()
	}
	for _, cause := range Causes(r.Cases) {
		fmt.Fprintf(&text, "== %s (%s)\n", diag.Printable(cause.Name), diag.Count(len(cause.Cases), "case"))
		for i, outcome := range cause.Cases {
			fmt.Fprintf(&text, "FAIL %s: %s\n", diag.Printable(outcome.Name), outcome.Failure.Message)
			if i == 0 {
				text.WriteString(outcome.explanation())
			}
		}
		text.WriteString("\n")
	}
	for _, bug := range LatentBugs(r.Cases) {
		fmt.Fprintf(&text, "== check finds this in %s that passed\n%s\n",
			diag.Count(len(bug.Cases), "case"), indent(bug.Cases[0].Check.Detail))
	}
	return text.String() + r.table()
}

func (o *Outcome) explanation() (text string) {
	if o.About != "" {
		text = "  about: " + diag.Printable(o.About) + "\n"
	}
	text += indent(o.Failure.Detail)
	if o.Check != nil {
		text += "  check finds:\n" + indent(indent(o.Check.Detail))
	}
	// A line end is left as it is, or a command that has one could not be pasted.
	command := strings.Split(o.Failure.Reproduce, "\n")
	for i, line := range command {
		command[i] = diag.Printable(line)
	}
	return text + "  reproduce: " + strings.Join(command, "\n") + "\n"
}

func (r *Report) table() string {
	rows := append(slices.Clip(r.Groups), Group{"total", r.Score})
	width := 0
	for _, row := range rows {
		width = max(width, utf8.RuneCountInString(row.Name))
	}
	text := fmt.Sprintf("%-*s  passed  cases  score\n", width, "topic")
	for _, row := range rows {
		// Both round down, so that only a full score looks like one.
		percent, filled := 100*row.Passed/row.Total, barWidth*row.Passed/row.Total
		text += fmt.Sprintf("%-*s  %6d  %5d  %4d%%  %s%s\n", width, diag.Printable(row.Name), row.Passed, row.Total,
			percent, strings.Repeat("#", filled), strings.Repeat(".", barWidth-filled))
	}
	return text
}

func indent(text string) string {
	var indented strings.Builder
	for line := range strings.Lines(text) {
		indented.WriteString("  " + line)
	}
	return indented.String()
}
