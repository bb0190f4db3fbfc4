// Package automaton shows the table that the lexer runs, whole or for one family of tokens:
// as a list of transitions, as a matrix and as a diagram.
package automaton

import (
	"slices"
	"strings"

	"parl/lexer"
)

// Family is a group of tokens. The methods of Whole show all of them.
type Family string

// The families.
const (
	Whole       Family = ""
	Names       Family = "names"
	Spaces      Family = "spaces"
	Numbers     Family = "numbers"
	Colours     Family = "colours"
	Comments    Family = "comments"
	Operators   Family = "operators"
	Punctuation Family = "punctuation"
)

// Families lists the families in the order in which they are drawn.
var Families = []Family{Names, Spaces, Numbers, Colours, Comments, Operators, Punctuation}

// familyOf returns the family of the tokens that start with a class of characters.
func familyOf(class lexer.Class) Family {
	switch class.String() {
	case "a-f", "g-z", "_":
		return Names
	case "blank", "newline":
		return Spaces
	case "0-9", ".":
		return Numbers
	case "#":
		return Colours
	case "/":
		return Comments
	case ":", ";", ",", "(", ")", "[", "]", "{", "}":
		return Punctuation
	}
	return Operators
}

// next is the lexer's table without the other families.
func (f Family) next(state lexer.State, class lexer.Class) lexer.State {
	if state == lexer.Start && f != Whole && f != familyOf(class) {
		return lexer.Stuck
	}
	return state.Next(class)
}

// states returns the states that the family's tokens pass through, in the order of the table.
func (f Family) states() []lexer.State {
	reached := []lexer.State{lexer.Start}
	for i := 0; i < len(reached); i++ {
		for _, edge := range f.edgesFrom(reached[i]) {
			if !slices.Contains(reached, edge.to) {
				reached = append(reached, edge.to)
			}
		}
	}
	slices.Sort(reached)
	return reached
}

// edge stands for all the transitions from one state to another.
type edge struct {
	from, to lexer.State
	on       []lexer.Class
}

// edgesFrom reads a row of the table, and merges the columns that agree.
func (f Family) edgesFrom(state lexer.State) (edges []edge) {
	for class := range lexer.ClassCount {
		to := f.next(state, class)
		if i := slices.IndexFunc(edges, func(e edge) bool { return e.to == to }); i >= 0 {
			edges[i].on = append(edges[i].on, class)
		} else if to != lexer.Stuck {
			edges = append(edges, edge{state, to, []lexer.Class{class}})
		}
	}
	return edges
}

const anyBut = "any but"

// words names the classes of an edge, or those that it lacks if they are fewer.
func (e edge) words() (words []string) {
	most := len(e.on) > int(lexer.ClassCount)/2
	if most {
		words = []string{anyBut}
	}
	for class := range lexer.ClassCount {
		if slices.Contains(e.on, class) != most {
			words = append(words, class.String())
		}
	}
	if i := slices.Index(words, "a-f"); i >= 0 && slices.Contains(words, "g-z") {
		words = slices.Replace(words, i, i+2, "a-z")
	}
	return words
}

func (e edge) label() string { return strings.Join(e.words(), " ") }

func accepts(state lexer.State) bool { return state.Accepts() != lexer.Invalid }

// tokenOf names the token that ends in a state, if one does.
func tokenOf(state lexer.State) string {
	if !accepts(state) {
		return ""
	}
	return state.Accepts().Name()
}

const (
	aboutLetters   = "Letters are of either case. A name or a builtin is then looked up among the reserved words."
	aboutAccepting = "A double outline accepts. To stop in any other state is an error."
)
