package parser

import (
	"parl/astnodes"
	"parl/diag"
	"parl/lexer"
)

// giveUp is the panic that unwinds the parser to the statement that it is in.
// It never leaves the package.
type giveUp struct{}

func (p *parser) errorf(span diag.Span, format string, args ...any) *diag.Diagnostic {
	return diag.Errorf(p.source, span, format, args...)
}

// report records an error, unless it follows from another: one found at the same
// token, or one that the lexer found.
func (p *parser) report(err *diag.Diagnostic) {
	if p.next != p.lastError && !p.at(lexer.Invalid) && p.peek(-1).Kind != lexer.Invalid {
		p.errs.Add(err)
	}
	if p.lastError = p.next; p.errs.Full() {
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
	p.token, p.lastError = p.tokens[p.next], p.next
	panic(giveUp{})
}

func (p *parser) tooDeep() {
	p.report(p.errorf(p.token.Span, "the program is nested more deeply than the limit of %s", diag.Count(MaxDepth, "level")).
		Notef("each bracket, block, `else if`, cast and operator in a chain adds a level").
		Helpf("split it into several statements or functions"))
	p.stop()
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

// statementOrSkip parses a statement, or skips what is left of a broken one.
func (p *parser) statementOrSkip() (stmt astnodes.Stmt) {
	first := p.next
	if !p.try(func() { stmt = p.statement() }) && !p.at(lexer.EOF) {
		p.skipStatement(first)
	}
	return stmt
}

// skipStatement moves to the end of the broken statement that began at token
// first. If the statement has a body, that is still searched for errors.
func (p *parser) skipStatement(first int) {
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
	for _, token := range p.tokens[first:p.next] {
		count(token)
	}
	isFor := p.tokens[first].Kind == lexer.For
	for {
		switch {
		case p.at(lexer.EOF), p.at(lexer.RightBrace), p.next > first && startsStatement(p.token.Kind) && p.onNewLine():
			return
		case p.at(lexer.LeftBrace) && p.atBracedList():
			for p.advance(); !p.at(lexer.Semicolon) && !p.at(lexer.EOF) && !p.accept(lexer.RightBrace); {
				p.advance()
			}
		case p.at(lexer.LeftBrace):
			p.block()
			p.skipTail(first)
			return
		case p.accept(lexer.Semicolon):
			semicolons++
			if (!isFor || semicolons > 2) && (brackets <= 0 || p.onNewLine()) {
				p.accept(lexer.Else)
				return
			}
		default:
			count(p.advance())
		}
	}
}

// skipTail drops what follows the body of a broken statement and belongs to it.
func (p *parser) skipTail(first int) {
	if p.text(p.tokens[first]) == "do" && p.accept(lexer.While) {
		p.skipStatement(p.next - 1)
	} else if !p.accept(lexer.Else) {
		p.accept(lexer.Semicolon)
	}
}

// atBracedList reports whether a `{` stands where only a value can, as in C's `= {1, 2}`.
func (p *parser) atBracedList() bool {
	before := p.peek(-1).Kind
	return before == lexer.Assign || before == lexer.Comma || before == lexer.LeftParen || before == lexer.Return || before.IsCommand()
}

func startsStatement(kind lexer.Kind) bool {
	switch kind {
	case lexer.Let, lexer.Fun, lexer.Return, lexer.If, lexer.For, lexer.While:
		return true
	}
	return kind.IsCommand()
}

// onNewLine reports whether the next token is the first on its line.
func (p *parser) onNewLine() bool {
	return p.source.Place(p.peek(-1).Span.End).Line < p.source.Place(p.token.Span.Start).Line
}
