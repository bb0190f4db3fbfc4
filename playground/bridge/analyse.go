package bridge

import (
	"parl/compiler"
	"parl/diag"
	"parl/editors/service"
	"parl/parir"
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
	Hints     []Hint    `json:"hints"`
	Verdict   string    `json:"verdict"`
	View      View      `json:"view"`
	// Size holds the width and height that a comment asks for, or else zeros.
	Size [2]int `json:"size"`
}

// Problem is a diagnostic, and the text to underline.
type Problem struct {
	diag.Report
	From  int   `json:"from"`
	To    int   `json:"to"`
	Fixes []Fix `json:"fixes"`
}

// Fix is a way to mend a problem.
type Fix struct {
	Title string `json:"title"`
	Edits []Edit `json:"edits"`
}

// Hint is a note to show within the text, such as where a jump lands.
type Hint struct {
	At   int    `json:"at"`
	Text string `json:"text"`
}

func (b *Bridge) analyse(question Question) (Analysis, error) {
	d, err := b.open(question.Work)
	if err != nil {
		return Analysis{}, err
	}
	in, size := d.input, d.input.declaredSize()
	hints := d.Hints(diag.Span{End: in.LineSpan(min(in.LineCount(), mostRows)).End})
	analysis := Analysis{
		IsListing: in.format != nil, Problems: d.problems(), Verdict: d.verdict(),
		Size:  [2]int{size.Width, size.Height},
		Hints: each(hints, func(hint service.Hint) Hint { return Hint{d.offset(hint.At), hint.Text} }),
	}
	if !analysis.IsListing {
		analysis.View, err = in.view(question.View, d.count(diag.Error) == 0)
	}
	return analysis, err
}

func (in input) declaredSize() parir.Size {
	if in.format != nil {
		listing, _ := in.format.Read(in.Source) // the errors are the document's business
		return listing.Size
	}
	unit, _ := compiler.Scan(in.Source, in.options)
	return unit.Size
}

func (d *document) problems() []Problem {
	problems, messages := []Problem{}, d.Messages()
	for i, report := range messages.Reports() {
		fixes := each(messages[i].Fixes, func(fix diag.Fix) Fix { return Fix{fix.Title, each(fix.Edits, d.editOf)} })
		place := d.rangeOf(messages[i].Span)
		problems = append(problems, Problem{report, place.From, place.To, fixes})
	}
	return problems
}

func (d *document) count(severity diag.Severity) (count int) {
	for _, message := range d.Messages() {
		if message.Severity == severity {
			count++
		}
	}
	return count
}

func (d *document) verdict() string {
	noun, errs, warnings := "error", d.count(diag.Error), d.count(diag.Warning)
	if d.input.format != nil {
		noun = "bug"
	}
	switch {
	case errs > diag.MaxErrors:
		return "More than " + diag.Count(diag.MaxErrors, noun)
	case errs > 0:
		return diag.Count(errs, noun)
	case warnings > 0:
		return "No " + noun + "s found, " + diag.Count(warnings, "warning")
	}
	return "No " + noun + "s found"
}
