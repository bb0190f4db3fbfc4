// Package parser builds a syntax tree from tokens, by recursive descent. Each rule of
// the grammar stands above the function that parses it, in stmt.go, expr.go and types.go.
//
// The other files are about errors, and one run reports every independent one. Where
// the mistake is plain, such as a missing `;` or `&&` for `and`, the parser reports it
// and goes on as if it had been mended (mistakes.go). Otherwise it gives up on the
// statement, skips to the next (recover.go), and leaves a bad node in the tree.
package parser

import (
	"parl/astnodes"
	"parl/diag"
	"parl/lexer"
)

type parser struct {
	source    *diag.Source
	operators *Operators
	tokens    []lexer.Token
	next      int         // the index of token
	token     lexer.Token // the first token not yet consumed
	depth     int         // how many blocks and brackets are open
	recovery
}

// Parse returns the tree of a program, and the errors. There is a tree even after an
// error. An Invalid token leaves a bad node but no error, because the lexer has reported it.
func Parse(source *diag.Source, tokens []lexer.Token, operators *Operators) (
	*astnodes.Program, diag.List,
) {
	p := newParser(source, tokens, operators)
	program := p.program()
	program.Doubts = p.doubts
	program.Doubts.Scopes = p.scopesInDoubt()
	return program, p.errs
}

// ParseExpr parses one expression, which a `;` may follow. After an error it returns nil.
func ParseExpr(source *diag.Source, tokens []lexer.Token, operators *Operators) (
	expr astnodes.Expr, errs diag.List,
) {
	p := newParser(source, tokens, operators)
	p.try(func() {
		expr = p.expr()
		p.limitChains(expr, 0)
		p.accept(lexer.Semicolon)
		if !p.at(lexer.EOF) {
			p.fail(p.expectedAfterExpr("the end of the expression"))
		}
	})
	if p.lastError != noError {
		return nil, p.errs
	}
	return expr, nil
}

func newParser(source *diag.Source, tokens []lexer.Token, operators *Operators) *parser {
	p := &parser{source: source, operators: operators, tokens: tokens, token: tokens[0]}
	p.lastError = noError
	return p
}

// advance consumes a token and returns it. It never moves past EOF.
func (p *parser) advance() lexer.Token {
	token := p.token
	if token.Kind != lexer.EOF {
		p.next++
		p.token = p.tokens[p.next]
	}
	return token
}

func (p *parser) at(kind lexer.Kind) bool { return p.token.Kind == kind }

// accept consumes the next token if it is of this kind.
func (p *parser) accept(kind lexer.Kind) bool {
	if !p.at(kind) {
		return false
	}
	p.advance()
	return true
}

// expect consumes the next token, which must be of this kind. The help goes in the error.
func (p *parser) expect(kind lexer.Kind, help string) {
	if !p.accept(kind) {
		p.fail(p.expected("`"+kind.String()+"`").Helpf("%s", help))
	}
}

// close consumes the bracket that matches open.
func (p *parser) close(open lexer.Token, kind lexer.Kind) {
	if !p.accept(kind) {
		p.fail(p.unclosed(open, kind))
	}
}

// name consumes a name. What it should name goes in the error.
func (p *parser) name(what string) astnodes.Ident {
	if !p.at(lexer.Name) {
		p.fail(p.expectedName(what))
	}
	return p.ident(p.advance())
}

func (p *parser) ident(token lexer.Token) astnodes.Ident {
	return astnodes.Ident{Name: p.text(token), NameSpan: token.Span}
}

// peek returns the token that lies ahead of the next one, or behind it if ahead is negative.
func (p *parser) peek(ahead int) lexer.Token {
	return p.tokens[max(0, min(p.next+ahead, len(p.tokens)-1))]
}

func (p *parser) text(token lexer.Token) string { return p.source.Slice(token.Span) }

// since returns the span from start to the last token consumed.
func (p *parser) since(start diag.Span) diag.Span { return start.To(p.peek(-1).Span) }

func (p *parser) stmtInfo(start diag.Span) astnodes.StmtInfo {
	return astnodes.StmtInfo{Span: p.since(start)}
}

func (p *parser) exprInfo(start diag.Span) astnodes.ExprInfo {
	return astnodes.ExprInfo{Span: p.since(start)}
}
