// Package parser builds a syntax tree from tokens, by recursive descent. Each
// rule of the grammar stands above the function that parses it.
//
// One run reports every independent error. Where the mistake is plain, such as
// a missing `;` or `&&` for `and`, the parser reports it and goes on as if it
// had been mended (mistakes.go). Otherwise it gives up on the statement and
// skips to the next (recover.go). The tree is returned only if there was no error.
package parser

import (
	"parl/astnodes"
	"parl/diag"
	"parl/lexer"
)

// MaxDepth limits the depth of a tree, so that every visitor may recurse freely.
const MaxDepth = 10_000

type parser struct {
	source    *diag.Source
	operators *Operators
	tokens    []lexer.Token
	next      int         // the index of token
	token     lexer.Token // the first token not yet consumed

	depth   int // of the node being parsed
	deepest int // of any node in the innermost chain of operators

	literals  slab[astnodes.Literal]
	variables slab[astnodes.Variable]
	binaries  slab[astnodes.Binary]

	errs      diag.List
	lastError int // the index of the token at which the last error was found
	braces    *braceSurvey
}

// Parse returns the tree of a program, or nil and the errors. If there is an
// Invalid token the tree is nil even with no errors: the lexer has reported it.
func Parse(source *diag.Source, tokens []lexer.Token, operators *Operators) (*astnodes.Program, diag.List) {
	return run(source, tokens, operators, (*parser).program)
}

// ParseExpr is Parse for one expression, which a `;` may follow.
func ParseExpr(source *diag.Source, tokens []lexer.Token, operators *Operators) (astnodes.Expr, diag.List) {
	return run(source, tokens, operators, func(p *parser) astnodes.Expr {
		expr := p.expr()
		p.accept(lexer.Semicolon)
		if !p.at(lexer.EOF) {
			p.fail(p.expectedAfterExpr("the end of the expression"))
		}
		return expr
	})
}

func run[N astnodes.Node](source *diag.Source, tokens []lexer.Token, operators *Operators, rule func(*parser) N) (N, diag.List) {
	p := &parser{source: source, operators: operators, tokens: tokens, token: tokens[0], lastError: -1}
	var tree, none N
	p.try(func() { tree = rule(p) })
	if p.lastError >= 0 {
		return none, p.errs
	}
	return tree, nil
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

// peek returns the token that lies ahead of the next one, or behind it if ahead is negative.
func (p *parser) peek(ahead int) lexer.Token {
	return p.tokens[max(0, min(p.next+ahead, len(p.tokens)-1))]
}

// since returns the span from start to the last token consumed.
func (p *parser) since(start diag.Span) diag.Span { return start.To(p.tokens[p.next-1].Span) }

func (p *parser) stmtInfo(start diag.Span) astnodes.StmtInfo {
	return astnodes.StmtInfo{Span: p.since(start)}
}

func (p *parser) exprInfo(start diag.Span) astnodes.ExprInfo {
	return astnodes.ExprInfo{Span: p.since(start)}
}

func (p *parser) text(token lexer.Token) string { return p.source.Slice(token.Span) }

// name consumes a name. What it should name goes in the error.
func (p *parser) name(what string) astnodes.Ident {
	if !p.at(lexer.Name) {
		p.fail(p.expectedName(what))
	}
	token := p.advance()
	return astnodes.Ident{Name: p.text(token), NameSpan: token.Span}
}

// close consumes the bracket that matches open.
func (p *parser) close(open lexer.Token, kind lexer.Kind) {
	if !p.accept(kind) {
		p.fail(p.unclosed(open, kind))
	}
}

// descend and ascend surround the parsing of anything that lies one level deeper.
func (p *parser) descend() {
	p.depth++
	p.reach(p.depth)
}

func (p *parser) ascend() { p.depth-- }

// reach notes that some node lies at this depth.
func (p *parser) reach(depth int) {
	p.deepest = max(p.deepest, depth)
	if depth > MaxDepth {
		p.tooDeep()
	}
}
