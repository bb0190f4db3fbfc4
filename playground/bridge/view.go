package bridge

import (
	"bytes"
	"fmt"
	"strings"

	"parl/compiler"
	"parl/diag"
	"parl/parir"
	"parl/views"
	"parl/views/tree"
	"parl/visitors/printnodes"
)

// A browser would stall over a larger view.
const (
	mostRows  = 100_000
	mostNodes = 4000
)

// View is what one stage of the compiler makes.
type View struct {
	Text string `json:"text"` // SVG for the tree
	Note string `json:"note"` // why some or all of it is missing
	// SourceLines holds, for each instruction of the listing, the line that it came from, or 0.
	SourceLines []int32 `json:"sourceLines,omitempty"`
}

// view shows one stage of the compiler, as far as the errors allow.
func (in input) view(stage string, isCorrect bool) (view View, err error) {
	var text strings.Builder
	var unit *compiler.Unit
	if stage == "tokens" || stage == "tree" || stage == "symbols" {
		unit, _ = compiler.Check(in.Source, in.options)
	}
	switch {
	case stage == "tokens":
		err = views.Tokens(&text, in.Source, unit.Tokens[:min(len(unit.Tokens), mostRows)])
	case stage == "tree" && unit.Program != nil:
		root := (&printnodes.PrintNodes{Source: in.Source, Types: isCorrect}).Describe(unit.Program)
		if nodes := countNodes(root); nodes > mostNodes {
			view.Note = fmt.Sprintf("This tree has %s, and the page draws at most %s. parlc draws one of any size.",
				diag.Count(nodes, "node"), diag.Thousands(mostNodes))
		} else {
			err = tree.Tree{Source: in.Source, Root: root}.Drawing().WriteSVG(&text)
		}
	case stage == "symbols" && unit.Program != nil && unit.Program.Scope != nil:
		err = views.Symbols(&text, unit.Program)
	case stage == "listing" && isCorrect:
		view.SourceLines, err = in.writeListing(&text)
	case stage != "diff": // the page asks for that apart
		view.Note = "This appears once the errors are fixed."
	}
	view.fill(text.String())
	return view, err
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
		rows = rows[:mostRows]
		v.Note = fmt.Sprintf("These are the first %s rows. parlc writes them all.", diag.Thousands(mostRows))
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
