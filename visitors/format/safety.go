package format

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"parl/diag"
	"parl/lexer"
)

// checkSameWords refuses a layout that does not scan as the source does. Then a slip in
// a visit gives an error, and cannot spoil anyone's file.
func checkSameWords(want []string, laidOut string) error {
	source := diag.NewSource("", laidOut)
	tokens, comments, _ := lexer.Scan(source)
	got := words(source, tokens, comments)
	if slices.Equal(want, got) {
		return nil
	}
	same := 0
	for same < min(len(want), len(got))-1 && want[same] == got[same] {
		same++
	}
	return fmt.Errorf("the formatter has a bug: it would write `%s` in place of `%s`",
		diag.Shorten(got[same]), diag.Shorten(want[same]))
}

// words returns the texts of the tokens, and then of the comments.
func words(source *diag.Source, tokens, comments []lexer.Token) (texts []string) {
	for _, token := range slices.Concat(tokens, comments) {
		texts = append(texts, source.Slice(token.Span))
	}
	return texts
}

// A setting is a comment such as `// dialect: course`. It counts only before the code or
// on line 1, so a new layout must not move it into or out of those places.
var setting = regexp.MustCompile(`^..[\s\pZ]*(?i:dialect|size)[\s\pZ]*:`)

func (p *printer) isSetting(comment lexer.Token) bool {
	return setting.MatchString(p.textOf(comment))
}

// hoistSettings moves a setting that follows code on line 1 to a line of its own above
// the code. The comments before it go too, so that their order is kept.
func (p *printer) hoistSettings() {
	lineEnd, count := strings.IndexAny(p.text+"\n", "\r\n"), 0
	for i, comment := range p.comments {
		if int(comment.Span.Start) > lineEnd {
			break
		}
		if p.tokens[0].Span.Start < comment.Span.Start && p.isSetting(comment) {
			count = i + 1
		}
	}
	for _, comment := range p.comments[:count] {
		p.newLine(0, false)
		p.out, p.line.hasToken = append(p.out, p.textOf(comment)...), true
	}
	p.comments = p.comments[count:]
}
