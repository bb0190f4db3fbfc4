package bridge

import (
	"strings"
	"unicode"

	"parl/diag"
)

// respace returns the edits that turn a text into its formatted self. As long as the two differ
// only in their spaces, so do the edits, which leaves the cursor and the breakpoints in place.
func respace(text, formatted string) (edits []diag.Edit) {
	for rest := text; rest != "" || formatted != ""; {
		start := diag.Pos(len(text) - len(rest))
		oldSpace, oldRest := cutSpace(rest)
		newSpace, newRest := cutSpace(formatted)
		shared := sharedWord(oldRest, newRest)
		if shared == 0 && oldRest != newRest {
			return append(edits, diag.Replace(diag.Span{Start: start, End: diag.Pos(len(text))}, formatted))
		}
		if oldSpace != newSpace {
			edits = append(edits, diag.Replace(diag.Span{Start: start, End: start + diag.Pos(len(oldSpace))}, newSpace))
		}
		rest, formatted = oldRest[shared:], newRest[shared:]
	}
	return edits
}

func cutSpace(text string) (space, rest string) {
	rest = strings.TrimLeftFunc(text, unicode.IsSpace)
	return text[:len(text)-len(rest)], rest
}

// sharedWord returns the length of what two texts start with, up to a space.
func sharedWord(a, b string) int {
	for at, r := range a {
		if unicode.IsSpace(r) || !strings.HasPrefix(b[at:], string(r)) {
			return at
		}
	}
	return len(a)
}
