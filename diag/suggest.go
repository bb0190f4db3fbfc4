package diag

import (
	"iter"
	"strings"
)

// Nobody mistypes a longer word by hand, and comparing two takes quadratic time.
const longestSuggestion = 64

// Closest returns the candidate that word is most likely a slip for, if any is
// close enough. Of equally close candidates, the first wins.
func Closest(word string, candidates iter.Seq[string]) (closest string, found bool) {
	if len(word) > longestSuggestion {
		return "", false
	}
	allowed := (len(word) + 1) / 3
	for candidate := range candidates {
		if candidate == word || max(len(candidate)-len(word), len(word)-len(candidate)) > allowed {
			continue
		}
		if distance := editDistance(strings.ToLower(word), strings.ToLower(candidate)); distance <= allowed {
			closest, found, allowed = candidate, true, distance-1
		}
	}
	return closest, found
}

// editDistance counts the insertions, deletions, changes and swaps of
// neighbours that turn a into b.
func editDistance(a, b string) int {
	older, previous, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := 1; i <= len(a); i++ {
		older, previous, row = previous, row, older
		row[0] = i
		for j := 1; j <= len(b); j++ {
			change := previous[j-1]
			if a[i-1] != b[j-1] {
				change++
			}
			row[j] = min(change, previous[j]+1, row[j-1]+1)
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				row[j] = min(row[j], older[j-2]+1)
			}
		}
	}
	return row[len(b)]
}
