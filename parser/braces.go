package parser

import (
	"strings"

	"parl/diag"
	"parl/lexer"
)

// braceSurvey is what the braces of the whole file say about one that is missing.
// The grammar notices only at the end of the file, but indentation shows where it was.
type braceSurvey struct {
	surplus int // closing braces less opening ones
	// The first pairs whose `}` is indented less, and more, than the line of its `{`.
	closedLate, closedEarly *bracePair
}

type bracePair struct{ open, close diag.Span }

// survey is run at most once, and only after an error.
func (p *parser) survey() *braceSurvey {
	if p.braces != nil {
		return p.braces
	}
	p.braces = &braceSurvey{}
	type opening struct {
		span   diag.Span
		indent int
	}
	var stack []opening
	line, indent := int32(0), 0
	for _, token := range p.tokens {
		place := p.source.PlaceNear(token.Span.Start, line)
		startsLine := place.Line != line
		if startsLine {
			line = place.Line
			margin := p.source.Text[p.source.LineSpan(line).Start:token.Span.Start]
			indent = int(place.Column) + 3*strings.Count(margin, "\t")
		}
		switch token.Kind {
		case lexer.LeftBrace:
			p.braces.surplus--
			stack = append(stack, opening{token.Span, indent})
		case lexer.RightBrace:
			if p.braces.surplus++; len(stack) == 0 {
				continue
			}
			open := stack[len(stack)-1]
			stack = stack[:len(stack)-1]
			if startsLine && indent < open.indent && p.braces.closedLate == nil {
				p.braces.closedLate = &bracePair{open.span, token.Span}
			}
			if startsLine && indent > open.indent && p.braces.closedEarly == nil {
				p.braces.closedEarly = &bracePair{open.span, token.Span}
			}
		}
	}
	return p.braces
}

// missingBrace reports a body with no `{`. It returns whether a `}` should still
// be expected; if not, the body is taken to be one statement.
func (p *parser) missingBrace() (closed bool) {
	switch {
	case p.at(lexer.Semicolon) && p.peek(1).Kind == lexer.LeftBrace:
		p.report(p.errorf(p.token.Span, "a `;` cannot come between a header and its block").Helpf("remove it"))
		p.advance()
		p.advance()
		return true
	case p.at(lexer.LeftParen) && p.peek(-1).Kind == lexer.Else:
		p.fail(p.expected("`{` or `if`").Helpf("to test another condition, write `else if (…)`"))
	case !startsStatement(p.token.Kind) && (!p.at(lexer.Name) || p.peek(1).Kind == lexer.LeftBrace):
		p.fail(p.expected("`{`"))
	case p.survey().surplus > 0:
		p.braces.surplus--
		p.report(p.errorf(p.gap(), "expected `{` to start the block"))
		return true
	}
	p.report(p.expected("`{`").Helpf("a body needs braces, even if it is one statement"))
	return false
}

func (p *parser) unclosedBlock(open lexer.Token) {
	err := p.errorf(open.Span, "this `{` is never closed").Helpf("add `}` where the block should end")
	if suspect := p.survey().closedLate; suspect != nil {
		err.Span = suspect.open
		err.NoteAtf(suspect.close, "going by its indentation, this `}` closes an outer block")
	}
	p.report(err)
}

func (p *parser) strayBrace() {
	err := p.errorf(p.token.Span, "this `}` has no `{` to close").Helpf("remove it, or add the `{` that is missing")
	if suspect := p.survey().closedEarly; suspect != nil && suspect.close.Start < p.token.Span.Start {
		err.NoteAtf(suspect.close, "going by its indentation, this `}` may be the one too many")
	}
	p.report(err)
	p.advance()
	p.accept(lexer.Else)
}
