package parser

import (
	"parl/astnodes"
	"parl/diag"
	"parl/lexer"
)

// recovery is the part of the parser that is about errors.
type recovery struct {
	errs      diag.List
	lastError int  // the index of the token at which the last error was found
	stopped   bool // the rest of the file has been given up
	foreign   bool // the statement being skipped belongs to another language
	doubts    astnodes.Doubts
	braces    *braceSurvey
}

const noError = -1

// giveUp is the panic that unwinds the parser to the statement that it is in.
// It never leaves the package.
type giveUp struct{}

func (p *parser) errorf(span diag.Span, format string, args ...any) *diag.Diagnostic {
	return diag.Errorf(p.source, span, format, args...)
}

// report records an error, unless it follows from another: one found at the same
// token, or one that the lexer found.
func (p *parser) report(err *diag.Diagnostic) {
	lexical := p.at(lexer.Invalid) || p.peek(-1).Kind == lexer.Invalid
	if p.foreign || p.next != p.lastError && !lexical {
		p.errs.Add(err)
	}
	p.lastError = p.next
	if p.errs.Full() {
		p.stop()
	}
}

// fail reports an error and gives up on the statement.
func (p *parser) fail(err *diag.Diagnostic) {
	p.report(err)
	panic(giveUp{})
}

// stop gives up on the rest of the file.
func (p *parser) stop() {
	p.next = len(p.tokens) - 1
	p.token, p.lastError, p.stopped = p.tokens[p.next], p.next, true
	panic(giveUp{})
}

// try runs parse, and reports whether it came to its end without giving up.
func (p *parser) try(parse func()) (finished bool) {
	depth := p.depth
	defer func() {
		if !finished {
			if cause := recover(); cause != (giveUp{}) {
				panic(cause)
			}
			p.depth = depth
		}
	}()
	parse()
	return true
}

// scopesInDoubt reports, at the end of the file, whether an error may have moved any scope.
func (p *parser) scopesInDoubt() bool {
	cutShort := p.stopped || p.peek(-1).Kind == lexer.Invalid
	return p.lastError != noError && (cutShort || p.survey().surplus != 0)
}

// statementOrSkip parses a statement, or skips a broken one and keeps what it can of it.
func (p *parser) statementOrSkip() (stmt astnodes.Stmt) {
	first := p.next
	finished := p.try(func() {
		stmt = p.statement()
		if p.depth == 0 {
			p.limitChains(stmt, 0)
		}
	})
	if finished {
		return stmt
	}
	broken := brokenStatement{first: first, foreign: p.foreign}
	p.foreign = false
	p.try(func() { p.skip(&broken) })
	return p.salvage(broken)
}

// skip moves to the end of a broken statement. If it has a body, that is still parsed.
func (p *parser) skip(broken *brokenStatement) {
	isFor := p.tokens[broken.first].Kind == lexer.For
	brackets, semicolons := 0, 0
	count := func(token lexer.Token) {
		switch token.Kind {
		case lexer.LeftParen, lexer.LeftBracket:
			brackets++
		case lexer.RightParen, lexer.RightBracket:
			brackets--
		case lexer.Semicolon:
			semicolons++
		}
	}
	for _, token := range p.tokens[broken.first:p.next] {
		count(token)
	}
	for !p.at(lexer.EOF) && !p.at(lexer.RightBrace) {
		switch {
		case p.next > broken.first && startsStatement(p.token.Kind) && p.onNewLine():
			return
		case p.at(lexer.LeftBrace) && p.atBracedList():
			p.skipBracedList()
		case p.at(lexer.LeftBrace):
			p.skipBody(broken)
			return
		case p.accept(lexer.Semicolon):
			semicolons++
			inHeader := isFor && semicolons <= 2 || brackets > 0 && !p.onNewLine()
			if !inHeader {
				p.accept(lexer.Else)
				return
			}
		default:
			count(p.advance())
		}
	}
}

// skipBody takes the body of a broken statement, and what follows the body and belongs to it.
func (p *parser) skipBody(broken *brokenStatement) {
	if broken.foreign {
		p.skipBraces()
	} else {
		body := p.block()
		p.limitChains(body, 0)
		broken.body = body
	}
	if p.text(p.tokens[broken.first]) == "do" && p.accept(lexer.While) {
		p.skip(&brokenStatement{first: p.next - 1})
	} else if !p.accept(lexer.Else) {
		p.accept(lexer.Semicolon)
	}
}

// skipBraces moves past a `{` and the `}` that matches it.
func (p *parser) skipBraces() {
	for open := 0; !p.at(lexer.EOF); {
		switch p.advance().Kind {
		case lexer.LeftBrace:
			open++
		case lexer.RightBrace:
			open--
		}
		if open == 0 {
			return
		}
	}
}

// atBracedList reports whether a `{` stands where only a value can, as in C's `= {1, 2}`.
func (p *parser) atBracedList() bool {
	switch p.peek(-1).Kind {
	case lexer.Assign, lexer.Comma, lexer.LeftParen, lexer.Return:
		return true
	}
	return astnodes.IsCommand(p.peek(-1).Kind)
}

func (p *parser) skipBracedList() {
	for !p.at(lexer.Semicolon) && !p.at(lexer.EOF) && !p.accept(lexer.RightBrace) {
		p.advance()
	}
}

// onNewLine reports whether the next token is the first on its line.
func (p *parser) onNewLine() bool {
	return p.source.Place(p.peek(-1).Span.End).Line < p.source.Place(p.token.Span.Start).Line
}
