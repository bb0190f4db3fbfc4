package parser

import (
	"strings"

	"parl/astnodes"
	"parl/diag"
	"parl/lexer"
)

// braceSurvey is what the braces of the whole file say about one that is missing.
// The grammar notices only at the end of the file, but indentation shows where it was.
type braceSurvey struct {
	surplus     int        // the number of `}` minus the number of `{`
	reported    int        // how many errors have been blamed on that difference
	closedLate  *bracePair // the first pair whose `}` is indented less than the line of its `{`
	closedEarly *bracePair // the first pair whose `}` is indented more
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
	braces := p.survey()
	if lost := max(braces.surplus, -braces.surplus); lost == 0 || braces.reported < lost {
		braces.reported++
		p.report(err)
	}
}

// missingBrace reports a body with no `{`. It returns whether a `}` should still be expected.
func (p *parser) missingBrace() (closed bool) {
	isStatement := startsStatement(p.token.Kind) ||
		p.at(lexer.Name) && p.peek(1).Kind != lexer.LeftBrace
	switch {
	case p.at(lexer.Semicolon) && p.peek(1).Kind == lexer.LeftBrace:
		p.report(p.errorf(p.token.Span, "a `;` cannot come between a header and its block").
			Helpf("remove it").WithEdits(diag.Delete(p.token.Span)))
		p.advance()
		p.advance()
		return true
	case p.at(lexer.LeftParen) && p.peek(-1).Kind == lexer.Else:
		p.fail(p.expected("`{` or `if`").Helpf(useElseIf).
			Guess(useElseIf, diag.Replace(p.gap(), " if")))
	case (isStatement || p.at(lexer.RightBrace)) && p.survey().surplus > p.survey().reported:
		p.reportBrace(p.errorf(p.gap(), "expected `{` to start the block"))
		return true
	case !isStatement:
		p.fail(p.expected("`{`"))
	}
	p.report(p.expected("`{`").Helpf("a body needs braces, even if it is one statement"))
	return false
}

// bodyWithoutBraces takes the next statement for the whole body.
func (p *parser) bodyWithoutBraces() *astnodes.Block {
	stmt := p.statementOrSkip()
	return &astnodes.Block{StmtInfo: p.stmtInfo(stmt.Where()), Stmts: []astnodes.Stmt{stmt}}
}

func (p *parser) unclosedBlock(open diag.Span) {
	err := p.errorf(open, "this `{` is never closed").Helpf("its block needs a `}` at the end")
	if suspect := p.survey().closedLate; suspect != nil {
		err.Span = suspect.open
		err.NoteAtf(suspect.close, "going by its indentation, this `}` closes an outer block")
	}
	p.reportBrace(err)
}

func (p *parser) strayBrace() {
	err := p.errorf(p.token.Span, "this `}` has no `{` to close").
		Helpf("remove it, or add the `{` that is missing")
	p.reportBrace(p.blameEarlyBrace(err))
	p.advance()
	p.accept(lexer.Else)
}

// strayElse skips an `else` that has no `if`, which leaves its block as the next statement.
func (p *parser) strayElse() {
	err := p.errorf(p.token.Span, "this `else` has no `if`").
		Helpf("`else` must come straight after the `}` of an `if`")
	switch braces := p.survey(); {
	case braces.surplus >= 0:
		p.reportBrace(p.blameEarlyBrace(err))
	case p.hasPassed(braces.closedLate):
		p.unclosedBlock(braces.closedLate.open)
	default:
		p.reportBrace(err.Helpf("the file lacks a `}`: does it belong just before this?"))
	}
	p.advance()
}

func (p *parser) blameEarlyBrace(err *diag.Diagnostic) *diag.Diagnostic {
	if braces := p.survey(); braces.surplus > 0 && p.hasPassed(braces.closedEarly) {
		err.NoteAtf(braces.closedEarly.close,
			"going by its indentation, this `}` may be one too many")
	}
	return err
}

func (p *parser) hasPassed(pair *bracePair) bool {
	return pair != nil && pair.close.Start < p.token.Span.Start
}
