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
	blamed  int // errors put down to that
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
			p.braces.surplus++
			if len(stack) == 0 {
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

// reportBrace reports an error that a lost brace would explain. Such a brace upsets
// all the blocks after it, so there is only one message for each that is lost.
func (p *parser) reportBrace(err *diag.Diagnostic) {
	if braces := p.survey(); braces.surplus == 0 || braces.blamed < max(braces.surplus, -braces.surplus) {
		braces.blamed++
		p.report(err)
	}
}

// missingBrace reports a body with no `{`. It returns whether a `}` should still
// be expected; if not, the body is taken to be one statement.
func (p *parser) missingBrace() (closed bool) {
	isStatement := startsStatement(p.token.Kind) || p.at(lexer.Name) && p.peek(1).Kind != lexer.LeftBrace
	switch {
	case p.at(lexer.Semicolon) && p.peek(1).Kind == lexer.LeftBrace:
		p.report(p.errorf(p.token.Span, "a `;` cannot come between a header and its block").Helpf("remove it"))
		p.advance()
		p.advance()
		return true
	case p.at(lexer.LeftParen) && p.peek(-1).Kind == lexer.Else:
		p.fail(p.expected("`{` or `if`").Helpf("to test another condition, write `else if (…)`"))
	case (isStatement || p.at(lexer.RightBrace)) && p.survey().surplus > p.survey().blamed:
		p.reportBrace(p.errorf(p.gap(), "expected `{` to start the block"))
		return true
	case !isStatement:
		p.fail(p.expected("`{`"))
	}
	p.report(p.expected("`{`").Helpf("a body needs braces, even if it is one statement"))
	return false
}

func (p *parser) unclosedBlock(open diag.Span) {
	err := p.errorf(open, "this `{` is never closed").Helpf("add `}` where the block should end")
	if suspect := p.survey().closedLate; suspect != nil {
		err.Span = suspect.open
		err.NoteAtf(suspect.close, "going by its indentation, this `}` closes an outer block")
	}
	p.reportBrace(err)
}

func (p *parser) strayBrace() {
	p.reportBrace(p.blameEarlyBrace(p.errorf(p.token.Span, "this `}` has no `{` to close").Helpf("remove it, or add the `{` that is missing")))
	p.advance()
	p.accept(lexer.Else)
}

// strayElse skips an `else` that has no `if`, which leaves its block as the next statement.
func (p *parser) strayElse() {
	err := p.errorf(p.token.Span, "this `else` has no `if`").Helpf("`else` must come straight after the `}` of an `if`")
	if braces := p.survey(); braces.surplus < 0 && braces.closedLate != nil && braces.closedLate.close.Start < p.token.Span.Start {
		p.unclosedBlock(braces.closedLate.open)
	} else if braces.surplus < 0 {
		p.reportBrace(err.Helpf("the file lacks a `}`: does it belong just before this?"))
	} else {
		p.reportBrace(p.blameEarlyBrace(err))
	}
	p.advance()
}

func (p *parser) blameEarlyBrace(err *diag.Diagnostic) *diag.Diagnostic {
	if braces := p.survey(); braces.surplus > 0 && braces.closedEarly != nil && braces.closedEarly.close.Start < p.token.Span.Start {
		err.NoteAtf(braces.closedEarly.close, "going by its indentation, this `}` may be one too many")
	}
	return err
}
