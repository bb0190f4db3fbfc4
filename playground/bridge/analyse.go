package bridge

import (
	"errors"

	"parl/compiler"
	"parl/diag"
	"parl/vm/flow"
)

// Question asks for a work's problems and, if it is PArL, for one view of it.
type Question struct {
	Work Work   `json:"work"`
	View string `json:"view"` // listing, tokens, tree, symbols or diff
}

// Analysis is what can be said of a work without running it.
type Analysis struct {
	IsListing bool      `json:"isListing"`
	Problems  []Problem `json:"problems"`
	Verdict   string    `json:"verdict"`
	View      View      `json:"view"`
	// Size holds the width and height that a comment asks for, or else zeros.
	Size [2]int `json:"size"`
}

// Problem is a diagnostic, and the text to underline.
type Problem struct {
	diag.Report
	From int `json:"from"`
	To   int `json:"to"`
}

func analyse(question Question) (Analysis, error) {
	in, err := question.Work.input()
	if err != nil {
		return Analysis{}, err
	}
	if in.format != nil {
		return in.checkListing(), nil
	}
	unit, rejection := compiler.Check(in.Source, in.options)
	view, err := in.view(question.View, unit, rejection == nil)
	return Analysis{
		Problems: in.problems(rejection), Verdict: tally(rejection, "error"), View: view,
		Size: [2]int{unit.Size.Width, unit.Size.Height},
	}, err
}

// checkListing is parlvm check.
func (in input) checkListing() Analysis {
	program, err := in.program()
	if err != nil {
		return Analysis{IsListing: true, Problems: in.problems(err), Verdict: tally(err, "error")}
	}
	verdict := flow.Check(program)
	found, summary := verdict.Bugs, tally(verdict.Bugs.Err(), "bug")
	if verdict.Doubt != nil {
		found, summary = append(found, verdict.Doubt), summary+" in the part that could be followed"
	}
	return Analysis{
		IsListing: true, Problems: in.problems(append(found, program.Warnings...).Err()), Verdict: summary,
		Size: [2]int{program.Size.Width, program.Size.Height},
	}
}

func (in input) problems(err error) []Problem {
	list, _ := errors.AsType[diag.List](err)
	problems, units := []Problem{}, unitCounter{text: in.Text}
	for i, report := range list.Reports() {
		problems = append(problems, Problem{report, units.upTo(list[i].Span.Start), units.upTo(list[i].Span.End)})
	}
	return problems
}

func tally(err error, noun string) string {
	switch list, _ := errors.AsType[diag.List](err); {
	case len(list) == 0:
		return "No " + noun + "s found"
	case list.Full():
		return "More than " + diag.Count(diag.MaxErrors, noun)
	default:
		return diag.Count(len(list), noun)
	}
}
