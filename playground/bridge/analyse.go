package bridge

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"parl/compiler"
	"parl/diag"
	"parl/parir"
	"parl/views"
	"parl/views/tree"
	"parl/visitors/printnodes"
	"parl/vm/flow"
)

// A browser would stall over a larger view.
const (
	mostRows  = 100_000
	mostNodes = 4000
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

// View is what one stage of the compiler makes.
type View struct {
	Text string `json:"text"` // SVG for the tree
	Note string `json:"note"` // why some or all of it is missing
	// SourceLines holds, for each instruction of the listing, the line that it came from, or 0.
	SourceLines []int32 `json:"sourceLines,omitempty"`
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
	analysis := Analysis{Problems: in.problems(rejection), Verdict: tally(rejection, "error")}
	analysis.Size = [2]int{unit.Size.Width, unit.Size.Height}
	var text strings.Builder
	switch view := &analysis.View; {
	case question.View == "diff": // the page asks for that apart
	case question.View == "tokens":
		err = views.Tokens(&text, in.Source, unit.Tokens[:min(len(unit.Tokens), mostRows)])
	case question.View == "tree" && unit.Program != nil:
		root := (&printnodes.PrintNodes{Source: in.Source, Types: rejection == nil}).Describe(unit.Program)
		if nodes := countNodes(root); nodes > mostNodes {
			view.Note = fmt.Sprintf("This tree has %s, and the page draws at most %s. parlc draws one of any size.",
				diag.Count(nodes, "node"), diag.Thousands(mostNodes))
		} else {
			err = tree.SVG.Write(&text, in.Source, root)
		}
	case question.View == "symbols" && unit.Program != nil && unit.Program.Scope != nil:
		err = views.Symbols(&text, unit.Program)
	case question.View == "listing" && rejection == nil:
		view.SourceLines, err = in.writeListing(&text)
	default:
		view.Note = "This appears once the errors are fixed."
	}
	analysis.View.fill(text.String())
	return analysis, err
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

// writeListing writes one instruction a row, so that a row's number is its address.
func (in input) writeListing(text *strings.Builder) (sourceLines []int32, err error) {
	listing, err := compiler.Compile(in.Source, in.options)
	if err != nil {
		return nil, err
	}
	listing.Code = listing.Code[:min(len(listing.Code), mostRows+1)]
	for _, instruction := range listing.Code {
		sourceLines = append(sourceLines, instruction.Place.Line)
	}
	return sourceLines[:min(len(sourceLines), mostRows)], listing.Write(text, parir.WriteOptions{Bare: true})
}

// ListingRequest asks for a work's listing as parlc writes it.
type ListingRequest struct {
	Work Work `json:"work"`
	Bare bool `json:"bare"`
}

func listingFile(request ListingRequest) (File, error) {
	in, err := request.Work.input()
	if err != nil {
		return File{}, err
	}
	listing, err := compiler.Compile(in.Source, in.options)
	if err != nil {
		return File{}, err
	}
	var content bytes.Buffer
	err = listing.Write(&content, parir.WriteOptions{Bare: request.Bare})
	return File{content: content.Bytes()}, err
}

// fill takes as many rows of text as the page can show.
func (v *View) fill(text string) {
	rows := strings.SplitN(strings.TrimSuffix(text, "\n"), "\n", mostRows+1)
	if len(rows) > mostRows {
		rows, v.Note = rows[:mostRows], fmt.Sprintf("These are the first %s rows. parlc writes them all.", diag.Thousands(mostRows))
	}
	v.Text = strings.Join(rows, "\n")
}

func countNodes(node *printnodes.Node) int {
	count := 1
	for _, child := range node.Children {
		count += countNodes(child)
	}
	return count
}
