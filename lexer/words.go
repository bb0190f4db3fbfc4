package lexer

import (
	"iter"
	"maps"
	"slices"
	"strings"

	"parl/diag"
)

// reserved gives the kind of each word that is not a name.
var reserved = maps.Collect(ReservedWords())

// ReservedWords yields the spelling and kind of each keyword and builtin.
func ReservedWords() iter.Seq2[string, Kind] {
	return func(yield func(string, Kind) bool) {
		for kind := Let; kind < UnknownBuiltin; kind++ {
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
	var candidates []string
	spellings := map[string]string{}
	for text, kind := range ReservedWords() {
		if wanted(kind) {
			candidate := strings.TrimLeft(text, "_")
			candidates = append(candidates, candidate)
			spellings[candidate] = text
		}
	}
	bare := strings.TrimLeft(word, "_")
	if spellings[bare] == "" {
		bare, _ = diag.Closest(bare, slices.Values(candidates))
	}
	return spellings[bare], bare != ""
}
