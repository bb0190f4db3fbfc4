// Package lexer turns the text of a PArL program into tokens.
//
// It is a table-driven scanner. One table sorts characters into classes, a
// second gives the next state of a deterministic automaton for each state and
// class, and a third gives the kind of token that each state accepts. Keywords
// are scanned as names and then looked up.
//
// A token is the longest match: the automaton runs until it is stuck. The
// textbook scanner then rolls back to the last accepting state. This one never
// has to, because in PArL whatever runs past an accepting state and stops short
// of the next, such as `1.` or an unclosed comment, is an error.
package lexer

import (
	"unicode/utf8"

	"parl/diag"
)

// Scan returns the tokens of source, which end with EOF, and its comments.
// Each error leaves an Invalid token, about which the parser stays quiet.
func Scan(source *diag.Source) (tokens, comments []Token, errs diag.List) {
	return ScanSpan(source, source.Whole(), nil)
}

// ScanSpan is Scan for some of a source, such as one line of a REPL. It appends to tokens.
func ScanSpan(source *diag.Source, within diag.Span, tokens []Token) (
	_, comments []Token, errs diag.List,
) {
	if tokens == nil {
		tokens = make([]Token, 0, len(source.Slice(within))/2+1)
	}
	text := source.Text[:within.End]
	for start, end := int(within.Start), 0; start < len(text) && !errs.Full(); start = end {
		var state State
		state, end = longestMatch(text, start)
		switch kind := state.Accepts(); kind {
		case Space:
		case Comment:
			comments = append(comments, Token{kind, span(start, end)})
		case Name, UnknownBuiltin:
			if keyword, found := reserved[text[start:end]]; found {
				kind = keyword
			}
			tokens = append(tokens, Token{kind, span(start, end)})
		case Invalid:
			// The automaton knows only ASCII, so any other space ends up here.
			if r, size := utf8.DecodeRuneInString(text[start:]); diag.IsSpace(r) {
				end = start + size
				continue
			}
			err := errs.Add(explain(source, state, span(start, end)))
			tokens = append(tokens, Token{Invalid, err.Span})
			end = max(end, int(err.Span.End))
		default:
			tokens = append(tokens, Token{kind, span(start, end)})
		}
	}
	return append(tokens, Token{EOF, span(len(text), len(text))}), comments, errs
}

// longestMatch runs the automaton from start until it is stuck.
func longestMatch(text string, start int) (state State, end int) {
	state = Start
	for end = start; end < len(text); end++ {
		next := state.Next(classes[text[end]])
		if next == Stuck {
			break
		}
		state = next
	}
	return state, end
}

func span(start, end int) diag.Span {
	return diag.Span{Start: diag.Pos(start), End: diag.Pos(end)}
}
