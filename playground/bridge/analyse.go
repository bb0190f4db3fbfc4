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
	errs, _ := errors.AsType[diag.List](rejection)
	view, err := in.view(question.View, unit, rejection == nil)
	return Analysis{
		Problems: in.problems(append(errs, unit.Warnings...)), Verdict: tally(errs, unit.Warnings), View: view,
		Size: [2]int{unit.Size.Width, unit.Size.Height},
	}, err
}

// checkListing is parlvm check.
func (in input) checkListing() Analysis {
	program, err := in.program()
	if err != nil {
		errs, _ := errors.AsType[diag.List](err)
		return Analysis{IsListing: true, Problems: in.problems(errs), Verdict: tally(errs, nil)}
	}
	verdict := flow.Check(program)
	return Analysis{
		IsListing: true, Problems: in.problems(append(verdict.All(), program.Warnings...)), Verdict: verdict.Summary(),
		Size: [2]int{program.Size.Width, program.Size.Height},
	}
}

func (in input) problems(list diag.List) []Problem {
	problems, units := []Problem{}, unitCounter{text: in.Text}
	for i, report := range list.Reports() {
		problems = append(problems, Problem{report, units.upTo(list[i].Span.Start), units.upTo(list[i].Span.End)})
	}
	return problems
}

func tally(errs, warnings diag.List) string {
	switch {
	case errs.Full():
		return "More than " + diag.Count(diag.MaxErrors, "error")
	case len(errs) > 0:
		return diag.Count(len(errs), "error")
	case len(warnings) > 0:
		return "No errors, " + diag.Count(len(warnings), "warning")
	}
	return "No errors found"
}
