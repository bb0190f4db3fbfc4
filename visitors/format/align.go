package format

import "unicode/utf8"

// A comment that starts beyond this column does not push its neighbours out to it.
const furthestAlignment = 80

// trailingComment is a `//` comment that follows code on its line.
type trailingComment struct {
	line line
	at   int // its offset in the output
}

// align lines up the trailing comments of neighbouring lines that are indented alike.
func align(text []byte, comments []trailingComment) []byte {
	column := func(c trailingComment) int { return utf8.RuneCount(text[c.line.start:c.at]) }
	together := func(a, b trailingComment) bool {
		return b.line.number == a.line.number+1 && b.line.indent == a.line.indent &&
			max(column(a), column(b)) <= furthestAlignment
	}
	aligned, copied := make([]byte, 0, len(text)), 0
	for len(comments) > 0 {
		count, widest := 1, column(comments[0])
		for ; count < len(comments) && together(comments[count-1], comments[count]); count++ {
			widest = max(widest, column(comments[count]))
		}
		for _, comment := range comments[:count] {
			aligned, copied = append(aligned, text[copied:comment.at]...), comment.at
			for range widest - column(comment) {
				aligned = append(aligned, ' ')
			}
		}
		comments = comments[count:]
	}
	return append(aligned, text[copied:]...)
}
