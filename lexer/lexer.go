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
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

	"parl/diag"
)

// Scan returns the tokens of source, which end with EOF, and its comments.
// Each error leaves an Invalid token, about which the parser stays quiet.
func Scan(source *diag.Source) (tokens, comments []Token, errs diag.List) {
	text := source.Text
	tokens = make([]Token, 0, len(text)/2+1)
	for start, end := 0, 0; start < len(text); start = end {
		var state State
		state, end = longestMatch(text, start)
		token := Token{state.Accepts(), span(start, end)}
		switch token.Kind {
		case Space:
			continue
		case Comment:
			comments = append(comments, token)
			continue
		case Name, UnknownBuiltin:
			token.Kind = lookUp(text[start:end], token.Kind)
		case Invalid:
			if r, size := utf8.DecodeRuneInString(text[start:]); diag.IsSpace(r) { // spaces beyond ASCII have no class
				end = start + size
				continue
			}
			token.Span = errs.Add(explain(source, state, token.Span)).Span
			if end = int(token.Span.End); state == inBlockComment || state == blockStar || errs.Full() {
				end = len(text)
			}
		}
		tokens = append(tokens, token)
	}
	return append(tokens, Token{EOF, span(len(text), len(text))}), comments, errs
}

// longestMatch runs the automaton from start until it is stuck.
func longestMatch(text string, start int) (state State, end int) {
	state = Start
	for end = start; end < len(text); end++ {
		switch next := transitions[state][classes[text[end]]]; next {
		case state: // by far the commonest step; as a case of its own, it need not wait for the table
		case Stuck:
			return state, end
		default:
			state = next
		}
	}
	return state, end
}

func span(start, end int) diag.Span { return diag.Span{Start: diag.Pos(start), End: diag.Pos(end)} }

// ReservedWords yields the spelling and kind of each keyword and builtin.
func ReservedWords() iter.Seq2[string, Kind] {
	return func(yield func(string, Kind) bool) {
		for kind := Let; kind <= WriteBox; kind++ {
			if !yield(kind.String(), kind) {
				return
			}
		}
		yield("__randi", RandomInt)
	}
}

// ClosestWord returns the reserved word, of a wanted kind, for which word is most
// likely a slip. The underscores of a builtin do not count.
func ClosestWord(word string, wanted func(Kind) bool) (closest string, found bool) {
	bare := strings.TrimLeft(word, "_")
	spellings := map[string]string{}
	var candidates []string
	for text, kind := range ReservedWords() {
		if candidate := strings.TrimLeft(text, "_"); wanted(kind) {
			spellings[candidate], candidates = text, append(candidates, candidate)
		}
	}
	if spellings[bare] == "" {
		bare, _ = diag.Closest(bare, slices.Values(candidates))
	}
	return spellings[bare], bare != ""
}

type reservedWord struct {
	text string
	kind Kind
}

// reserved sorts the words by their first character, which rules out most names at once.
var reserved = func() (table [utf8.RuneSelf][]reservedWord) {
	for text, kind := range ReservedWords() {
		table[text[0]] = append(table[text[0]], reservedWord{text, kind})
	}
	return table
}()

func lookUp(text string, otherwise Kind) Kind {
	for _, word := range reserved[text[0]] {
		if word.text == text {
			return word.kind
		}
	}
	return otherwise
}
