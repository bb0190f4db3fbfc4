package parser

import (
	"parl/astnodes"
	"parl/diag"
	"parl/lexer"
)

// The functions in this file meet mistakes that are common enough to be
// recognised. Most report one and read on, as if it had been mended.

// gap returns the empty span just after the last token, where a missing one belongs.
func (p *parser) gap() diag.Span {
	end := p.peek(-1).Span.End
	return diag.Span{Start: end, End: end}
}

func (p *parser) missingSemicolon() {
	next := p.token.Kind
	startsAssignment := next == lexer.Name && p.peek(1).Kind == lexer.Assign
	if next == lexer.EOF || next == lexer.RightBrace || next == lexer.Else || startsStatement(next) || startsAssignment ||
		p.onNewLine() && (next == lexer.Name || next == lexer.LeftBrace || next == lexer.UnknownBuiltin) {
		p.report(p.errorf(p.gap(), "expected `;` at the end of the statement"))
		return
	}
	if next == lexer.RightParen || next == lexer.RightBracket {
		p.fail(p.errorf(p.token.Span, "this `%s` has nothing to close", next).Helpf("remove it, or add the bracket that is missing"))
	}
	p.fail(p.expectedAfterExpr("`;`"))
}

// foreignOperator respells `&&`, `||` or `!`.
func (p *parser) foreignOperator() {
	word := map[lexer.Kind]lexer.Kind{lexer.AmpAmp: lexer.And, lexer.BarBar: lexer.Or, lexer.Bang: lexer.Not}[p.token.Kind]
	p.report(p.errorf(p.token.Span, "PArL has no `%s` operator", p.token.Kind).Helpf("write `%s`", word))
	p.token.Kind = word
}

// operatorAfterCast reads on only to show the fix, and then gives up: the cause may as well be a lost `)`.
func (p *parser) operatorAfterCast(cast *astnodes.Cast) {
	op := p.token
	err := p.errorf(op.Span, "an operator cannot follow a cast").Notef("`as` applies to the whole expression before it, and ends it")
	p.report(err)
	p.climb(cast, p.operators, 0)
	err.Helpf("add brackets: `(%s) %s`", p.source.Quote(cast.Span), p.source.Quote(p.since(op.Span)))
	panic(giveUp{})
}

// missingType meets a let whose name has no `:` after it.
func (p *parser) missingType(name astnodes.Ident) {
	if !p.at(lexer.Assign) {
		p.fail(p.expectedType(name))
	}
	literals := map[lexer.Kind]string{lexer.FloatLiteral: "float", lexer.ColourLiteral: "colour", lexer.True: "bool", lexer.False: "bool"}
	first, suffix := p.peek(1), ""
	if first.Kind == lexer.LeftBracket {
		first, suffix = p.peek(2), "[]"
	}
	guess, found := literals[first.Kind]
	if !found {
		guess = "int"
	}
	p.report(p.errorf(name.NameSpan, "`%s` needs a type", diag.Shorten(name.Name)).
		Helpf("write it after the name, as in `let %s: %s%s = …`", diag.Shorten(name.Name), guess, suffix))
}

// notAnAssignment meets a statement that starts with a name and has no `=`.
func (p *parser) notAnAssignment(assign *astnodes.Assign) {
	target, op, after := p.source.Quote(assign.TargetSpan), p.token, p.peek(1)
	doubled := after.Kind == op.Kind && (op.Kind == lexer.Plus || op.Kind == lexer.Minus)
	if op.Kind.IsArithmetic() && (doubled || after.Kind == lexer.Assign) {
		span := op.Span.To(after.Span)
		err := p.errorf(span, "PArL has no `%s%s` operator", op.Kind, after.Kind)
		p.report(err)
		p.advance()
		p.advance()
		amount := "1"
		if !doubled {
			value := p.expr()
			amount = p.source.Quote(value.Where())
			if _, isBinary := value.(*astnodes.Binary); isBinary {
				amount = "(" + amount + ")"
			}
		}
		err.Helpf("write `%[1]s = %[1]s %[2]s %[3]s`", target, op.Kind, amount)
		return
	}
	if assign.Index == nil {
		p.failOnWord(assign.Ident)
	}
	err := p.expected("`=` after `" + target + "`")
	switch {
	case op.Kind == lexer.Equal, op.Kind == lexer.Colon && after.Kind == lexer.Assign:
		err.Helpf("to assign, write `%s = …`", target)
	case op.Kind == lexer.Colon:
		err.Helpf("a declaration starts with `let`: `let %s: …`", target)
	case op.Kind == lexer.LeftBracket:
		err.Helpf("an array has one dimension")
	case p.atOperator(), op.Kind == lexer.Semicolon, op.Kind == lexer.RightBrace:
		err.Helpf("an expression is not a statement: assign its value, print it or return it")
	case p.text(op) == "in":
		err.Helpf(forShape)
	}
	p.fail(err)
}

// callBeforeBlock meets `name(…) {`, which was probably meant to start with a keyword.
func (p *parser) callBeforeBlock(call *astnodes.Call) {
	p.failOnWord(call.Ident)
	if !p.onNewLine() {
		p.fail(p.expected("`;`").Helpf("a function is declared as `fun %s(…) -> int { … }`", diag.Shorten(call.Name)))
	}
}

// failOnWord gives up on a statement whose first word is another language's, or a keyword mistyped.
func (p *parser) failOnWord(word astnodes.Ident) {
	advice := foreignWords[word.Name]
	if meant, found := lexer.ClosestWord(word.Name, func(kind lexer.Kind) bool { return startsStatement(kind) || kind == lexer.Else }); advice == "" && found {
		advice = "did you mean `" + meant + "`?"
	}
	if advice != "" && !p.at(lexer.Colon) && (!p.atOperator() || p.at(lexer.Minus)) {
		p.fail(p.errorf(word.NameSpan, "`%s` is not a keyword of PArL", word.Name).Helpf("%s", advice))
	}
}

// bareCondition meets `if x > 0 {`.
func (p *parser) bareCondition(keyword lexer.Token) astnodes.Expr {
	start := p.token.Span
	cond := p.expr()
	p.report(p.needsBrackets(keyword, start))
	p.accept(lexer.RightParen)
	return cond
}

// partlyBareCondition meets `if (a) and (b) {`.
func (p *parser) partlyBareCondition(keyword, open lexer.Token, first astnodes.Expr) {
	if p.at(lexer.AmpAmp) || p.at(lexer.BarBar) {
		p.foreignOperator()
	}
	p.climb(first, p.operators, 0)
	p.report(p.needsBrackets(keyword, open.Span))
}

func (p *parser) needsBrackets(keyword lexer.Token, start diag.Span) *diag.Diagnostic {
	cond := p.since(start)
	return p.errorf(cond, "the whole condition must be in brackets").Helpf("write `%s (%s)`", keyword.Kind, p.source.Quote(cond))
}

const forShape = "a `for` loop is written `for (let i: int = 0; i < n; i = i + 1) { … }`"

func (p *parser) expectInFor(kind lexer.Kind) {
	if !p.accept(kind) {
		p.fail(p.expected("`" + kind.String() + "`").Helpf(forShape))
	}
}

// badForStart meets `for (int i = 0; …`, and reads on from the name.
func (p *parser) badForStart() {
	if p.scalarOf(p.token) == astnodes.Unknown || p.peek(1).Kind != lexer.Name {
		p.fail(p.expected("`let`, an assignment or `;`").Helpf(forShape))
	}
	p.report(p.expectedStatement())
	p.advance()
	p.assign()
}
