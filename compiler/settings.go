package compiler

import (
	"cmp"
	"regexp"
	"slices"

	"parl/diag"
	"parl/lexer"
	"parl/parir"
)

var dialectComment = regexp.MustCompile(`^(?://|/\*)[\s\pZ]*(?i:dialect)[\s\pZ]*:[\s\pZ]*([\w-]+)`)

// firstComments returns those in which a program may give its settings: before the code, or on its first line.
func (u *Unit) firstComments(scanned diag.Span) []lexer.Token {
	end := u.Source.LineAt(scanned.Start).End
	if len(u.Tokens) > 0 {
		end = max(end, u.Tokens[0].Span.Start)
	}
	count, _ := slices.BinarySearchFunc(u.Comments, end, func(comment lexer.Token, pos diag.Pos) int {
		return cmp.Compare(comment.Span.Start, pos)
	})
	return u.Comments[:count]
}

// declaredSize reads a first comment such as `// size: 160x100`.
func (u *Unit) declaredSize(comments []lexer.Token) (size parir.Size) {
	for _, comment := range comments {
		declared, errs := parir.ReadSizeComment(u.Source, comment.Span)
		size, u.errs = cmp.Or(size, declared), append(u.errs, errs...)
	}
	return size
}

// declaredDialect reads a first comment such as `// dialect: course`.
func (u *Unit) declaredDialect(comments []lexer.Token) *Dialect {
	for _, comment := range comments {
		if match := dialectComment.FindStringSubmatchIndex(u.Source.Slice(comment.Span)); match != nil {
			start := comment.Span.Start
			return u.dialectAt(diag.Span{Start: start + diag.Pos(match[2]), End: start + diag.Pos(match[3])})
		}
	}
	return PArL
}

func (u *Unit) dialectAt(name diag.Span) *Dialect {
	dialect, err := DialectNamed(u.Source.Slice(name))
	if err != nil {
		u.Errorf(name, "there is no dialect `%s`", u.Source.Quote(name)).Helpf("%s", err)
		u.Tokens = nil // in the wrong dialect, other errors would only mislead
		return PArL
	}
	return dialect
}
