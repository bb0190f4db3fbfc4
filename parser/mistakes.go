package parser

import (
	"fmt"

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
	switch next := p.token.Kind; {
	case p.statementHasEnded():
		p.report(p.errorf(p.gap(), "expected `;` at the end of the statement").
			Offer("add `;`", diag.Replace(p.gap(), ";")))
	case next == lexer.RightParen, next == lexer.RightBracket:
		p.fail(p.errorf(p.token.Span, "this `%s` has nothing to close", next).
			Helpf("remove it, or add the bracket that is missing"))
	default:
		p.fail(p.expectedAfterExpr("`;`"))
	}
}

// statementHasEnded reports whether the next token plainly belongs to something else.
func (p *parser) statementHasEnded() bool {
	switch p.token.Kind {
	case lexer.EOF, lexer.RightBrace, lexer.Else:
		return true
	case lexer.Name:
		return p.peek(1).Kind == lexer.Assign || p.onNewLine()
	case lexer.LeftBrace, lexer.UnknownBuiltin:
		return p.onNewLine()
	}
	return startsStatement(p.token.Kind)
}

// checkLostComma tells a lost `,` at the end of a line from a lost `;`, by the number of arguments.
func (p *parser) checkLostComma(command *astnodes.Command) {
	builtin := astnodes.Builtins[command.Op]
	if builtin != nil && len(command.Args) < len(builtin.Params) && startsOperand(p.token.Kind) {
		p.fail(p.expectedAfterExpr("`,`"))
	}
}

// mendLogic reports `&&`, `||` or `!`, and puts PArL's word in its place.
func (p *parser) mendLogic() {
	switch p.token.Kind {
	case lexer.AmpAmp:
		p.respell(lexer.And)
	case lexer.BarBar:
		p.respell(lexer.Or)
	case lexer.Bang:
		p.respell(lexer.Not)
	}
}

func (p *parser) respell(word lexer.Kind) {
	p.report(p.foreignOperator(p.token.Span, advice{word: word.String()}))
	p.token.Kind = word
}

func (p *parser) atOperator() bool {
	return p.operators[p.token.Kind] > 0 || p.at(lexer.AmpAmp) || p.at(lexer.BarBar)
}

// notAStatement meets a token with which no statement starts.
func (p *parser) notAStatement() astnodes.Stmt {
	if !p.at(lexer.Else) {
		p.fail(p.expectedStatement())
	}
	stray := &astnodes.BadStmt{}
	stray.Span = p.token.Span
	p.strayElse()
	return stray
}

// missingType meets a let whose name has no `:` after it.
func (p *parser) missingType(name astnodes.Ident) {
	if !p.at(lexer.Assign) {
		p.fail(p.expectedType(name))
	}
	short := diag.Shorten(name.Name)
	err := p.errorf(name.NameSpan, "`%s` needs a type", short).
		Helpf("it goes after the name: `let %s: … = …`", short)
	for _, suffix := range []string{"", "[]"} {
		for scalar := astnodes.Int; scalar <= astnodes.Colour; scalar++ {
			declared := ": " + scalar.String() + suffix
			err.Guess("write `let "+short+declared+" = …`", diag.Insert(name.NameSpan.End, declared))
		}
	}
	p.report(err)
}

// notAnAssignment meets a statement that starts with a name and has no `=`.
func (p *parser) notAnAssignment(assign *astnodes.Assign) astnodes.Expr {
	target, op, after := p.source.Quote(assign.TargetSpan), p.token.Kind, p.peek(1).Kind
	doubled := after == op && (op == lexer.Plus || op == lexer.Minus)
	if doubled || astnodes.IsArithmetic(op) && after == lexer.Assign {
		return p.compoundAssignment(assign.TargetSpan)
	}
	if assign.Index == nil {
		p.failOnWord(assign.Ident)
	}
	err := p.expected("`=` after `" + target + "`")
	switch {
	case op == lexer.Equal, op == lexer.Colon && after == lexer.Assign:
		err.Helpf("an assignment is written `%s = …`", target)
	case op == lexer.Colon:
		const help = "a declaration starts with `let`"
		err.Helpf(help).Guess(help, diag.Insert(assign.TargetSpan.Start, "let "))
	case op == lexer.LeftBracket:
		err.Helpf("an array has one dimension")
	case p.atOperator(), op == lexer.Semicolon, op == lexer.RightBrace:
		err.Helpf(notAStatement)
	case p.text(p.token) == "in":
		err.Helpf(useFor)
	}
	p.fail(err)
	return nil
}

// compoundAssignment meets `x += 2` or `x++`.
func (p *parser) compoundAssignment(target diag.Span) astnodes.Expr {
	op, second := p.token, p.peek(1)
	span := op.Span.To(second.Span)
	err := p.foreignOperator(span, advice{help: "name the variable on both sides of `=`"})
	p.report(err)
	p.advance()
	p.advance()

	amount := "1"
	if second.Kind == lexer.Assign {
		value := p.expr()
		amount = p.source.Slice(value.Where())
		switch value.(type) {
		case *astnodes.Binary, *astnodes.Cast:
			amount = "(" + amount + ")"
		}
	}
	mended := fmt.Sprintf("%[1]s = %[1]s %[2]s %[3]s", p.source.Slice(target), op.Kind, amount)
	err.Guess("write `"+diag.Shorten(mended)+"`", diag.Replace(p.since(target), mended))
	return badExpr(p.since(span))
}

// callBeforeBlock meets `name(…) {`, which was probably meant to start with a keyword.
func (p *parser) callBeforeBlock(call *astnodes.Call) {
	p.failOnWord(call.Ident)
	if !p.onNewLine() {
		p.fail(p.expected("`;`").
			Helpf("a function is declared as `fun %s(…) -> int { … }`", diag.Shorten(call.Name)))
	}
}

// failOnWord gives up on a statement whose first word is another language's, or a keyword mistyped.
func (p *parser) failOnWord(word astnodes.Ident) {
	if p.at(lexer.Colon) || p.atOperator() && !p.at(lexer.Minus) {
		return // it is used as a name
	}
	err := p.errorf(word.NameSpan, "`%s` is not a keyword of PArL", diag.Shorten(word.Name))
	if help, found := foreignStatements[word.Name]; found {
		p.foreign = true
		p.fail(err.Helpf("%s", help))
	}
	if advice, found := foreignWords[word.Name]; found {
		p.fail(p.advise(err, advice))
	}
	comesFirst := func(kind lexer.Kind) bool { return startsStatement(kind) || kind == lexer.Else }
	if meant, found := lexer.ClosestWord(word.Name, comesFirst); found {
		p.fail(didYouMean(err, meant).Helpf("the nearest keyword is `%s`", meant))
	}
}

// needsBrackets meets `if x > 0 {` and `if (a) and (b) {`, once the condition has been parsed.
func (p *parser) needsBrackets(keyword lexer.Token, cond astnodes.Expr) astnodes.Expr {
	span := cond.Where()
	err := p.errorf(span, "the whole condition must be in brackets")
	help := fmt.Sprintf("write `%s (%s)`", keyword.Kind, p.source.Quote(span))
	p.report(err)
	if p.accept(lexer.RightParen) { // a `(` is lost, and there is no telling where
		err.Guess(help, diag.Insert(span.Start, "("))
		return badExpr(span)
	}
	err.Helpf("%s", help).WithEdits(diag.Wrap(span, "(", ")")...)
	return cond
}

// badForStart meets `for (int i = 0; …`, and reads it as a let.
func (p *parser) badForStart() astnodes.Stmt {
	if !p.isType(p.token) || p.peek(1).Kind != lexer.Name {
		p.fail(p.expected("`let`, an assignment or `;`").Helpf(useFor))
	}
	p.report(p.expectedStatement())
	let := &astnodes.Let{Declared: p.scalar()}
	assign := p.assign()
	let.Ident, let.Value, let.Span = assign.Ident, assign.Value, p.since(let.Declared.Span)
	return let
}
