package parser

import (
	"fmt"
	"slices"
	"strings"

	"parl/astnodes"
	"parl/diag"
	"parl/lexer"
)

// The functions in this file word the error for a statement or an expression that goes
// wrong, with advice where the tokens around it give the cause away.

const notAStatement = "an expression is not a statement: assign its value, print it or return it"

// expected points at the next token, or at the end of the line before if that is
// where something is missing.
func (p *parser) expected(what string) *diag.Diagnostic {
	span, found := p.token.Span, "`"+p.source.Quote(p.token.Span)+"`"
	if p.at(lexer.EOF) {
		found = "the end of the file"
	}
	if p.next > 0 && (p.at(lexer.EOF) || p.onNewLine()) {
		span = p.gap()
	}
	return p.errorf(span, "expected %s, found %s", what, found)
}

// rewrite offers other text for a span.
func rewrite(err *diag.Diagnostic, span diag.Span, text string) *diag.Diagnostic {
	return err.Guess("write `"+diag.Shorten(text)+"`", diag.Replace(span, text))
}

func (p *parser) expectedStatement() *diag.Diagnostic {
	token, second, third := p.token, p.peek(1), p.peek(2)
	err := p.expected("a statement")
	err.Span = token.Span
	switch {
	case token.Kind == lexer.UnknownBuiltin:
		return p.unknownBuiltin()
	case token.Kind == lexer.Semicolon && p.peek(-1).Kind == lexer.RightBrace:
		return err.Helpf("remove it: no `;` follows a block").WithEdits(diag.Delete(token.Span))
	case token.Kind == lexer.Semicolon:
		return err.Helpf("remove it").WithEdits(diag.Delete(token.Span))
	case token.Kind == lexer.Star && second.Kind == lexer.Slash:
		return p.errorf(token.Span.To(second.Span), "this `*/` has no comment to close").
			Notef("comments do not nest")
	case astnodes.IsArithmetic(token.Kind) && second.Kind == token.Kind && third.Kind == lexer.Name:
		step := fmt.Sprintf("%[1]s = %[1]s %[2]s 1", p.text(third), token.Kind)
		return rewrite(err, token.Span.To(third.Span), step)
	case p.isType(token):
		return p.typeBeforeName(err)
	case token.Kind.IsBuiltin() && second.Kind == lexer.Assign:
		return err.Helpf("a builtin cannot be assigned")
	case startsOperand(token.Kind):
		return err.Helpf(notAStatement)
	}
	return err
}

func (p *parser) expectedExpr() *diag.Diagnostic {
	token, before := p.token, p.peek(-1)
	if pair := before.Span.To(token.Span); foreignPairs[p.source.Slice(pair)] != (advice{}) {
		return p.foreignOperator(pair, foreignPairs[p.source.Slice(pair)])
	}
	err := p.expected("an expression")
	switch {
	case token.Kind == lexer.UnknownBuiltin:
		return p.unknownBuiltin()
	case token.Kind == lexer.LeftBrace && p.atBracedList():
		return err.Helpf("a list has square brackets, as in `[1, 2, 3]`")
	case p.isType(token) && (p.peek(1).Kind == lexer.LeftParen || before.Kind == lexer.LeftParen):
		return err.Helpf("a cast follows its value: `… as %s`", token.Kind)
	case p.isType(token):
		return err.Helpf("`%s` is a type, and cannot be the name of a variable", token.Kind)
	case astnodes.IsCommand(token.Kind) && !p.onNewLine():
		return err.Helpf("`%s` makes a statement, and has no value", p.text(token))
	case before.Kind == lexer.Return:
		return err.Helpf(alwaysResult).
			Guess(alwaysResult+"; if any will do, write `return 0;`", diag.Replace(p.gap(), " 0"))
	case before.Kind == lexer.Semicolon && token.Kind == lexer.Semicolon:
		const help = "a `for` loop needs a condition"
		return err.Helpf(help).
			Guess(help+"; for an endless one, write `true`", diag.Replace(p.gap(), " true"))
	}
	return err
}

// expectedAfterExpr is for a token that neither continues an expression nor ends it.
func (p *parser) expectedAfterExpr(what string) *diag.Diagnostic {
	token, before, after := p.token, p.peek(-1), p.peek(1)
	pair := token.Span.To(after.Span)
	err := p.expected(what)
	switch {
	case token.Kind == lexer.Assign && foreignPairs[p.source.Slice(pair)] != advice{}:
		return p.foreignOperator(pair, foreignPairs[p.source.Slice(pair)])
	case token.Kind == lexer.Assign:
		return err.Helpf("`=` makes a statement, and has no value").
			Guess("`=` assigns; to compare, write `==`", diag.Replace(token.Span, "=="))
	case token.Kind == lexer.LeftParen && astnodes.HasValue(before.Kind):
		help := "`" + p.text(before) + "` takes no brackets"
		return err.Helpf("%s", help).Guess(help, diag.Delete(pair))
	case token.Kind == lexer.LeftBracket && before.Kind == lexer.RightBracket:
		return err.Helpf("an array has one dimension, and only its name can be indexed")
	case token.Kind == lexer.LeftBracket && p.peek(-2).Kind == lexer.As:
		return err.Helpf("a cast converts one value, not an array")
	case token.Kind == lexer.LeftBracket && before.Kind == lexer.RightParen:
		return err.Helpf("only a name can be indexed: put the array in a variable first")
	case p.onNewLine():
	case p.isType(before) && p.peek(-2).Kind == lexer.Colon && what == "`;`":
		return err.Helpf("a let declares one variable: `let name: %s = …;`", p.text(before))
	case token.Kind == lexer.Name && foreignWords[p.text(token)] != advice{}:
		return p.advise(err, foreignWords[p.text(token)])
	case startsOperand(token.Kind):
		return err.Helpf("is an operator or a `,` missing before it?")
	}
	return err
}

func (p *parser) unclosed(open lexer.Token, closer lexer.Kind) *diag.Diagnostic {
	err := p.expectedAfterExpr("`" + closer.String() + "`")
	if err.Help != "" {
		return err
	}
	opening := slices.Index(p.tokens, open)
	owner := p.tokens[max(0, opening-1)]
	builtin := astnodes.Builtins[owner.Kind]
	if builtin == nil || !p.at(lexer.Comma) {
		return err.NoteAtf(open.Span, "this `%s` is still open", open.Kind)
	}
	if len(builtin.Params) > 1 {
		help := "the arguments of `" + p.text(owner) + "` are not in brackets"
		err.Guess(help, diag.Replace(open.Span, " "), diag.Delete(p.closerOf(opening).Span))
	}
	return err.Helpf("%s", p.usage(owner))
}

// closerOf returns the `)` that matches the `(` at an index, or else EOF.
func (p *parser) closerOf(opening int) lexer.Token {
	open := 0
	for _, token := range p.tokens[opening:] {
		switch token.Kind {
		case lexer.LeftParen:
			open++
		case lexer.RightParen:
			open--
		}
		if open == 0 {
			return token
		}
	}
	return p.tokens[len(p.tokens)-1]
}

// usage says what a builtin takes.
func (p *parser) usage(builtin lexer.Token) string {
	params := astnodes.Builtins[builtin.Kind].Params
	return fmt.Sprintf("`%[1]s` takes %[2]s, as in `%[1]s %[3]s`",
		p.text(builtin), diag.Count(len(params), "argument"), params)
}

func (p *parser) unknownBuiltin() *diag.Diagnostic {
	word := p.source.Quote(p.token.Span)
	err := p.errorf(p.token.Span, "unknown builtin `%s`", word)
	if advice, found := foreignWords[word]; found {
		return p.advise(err, advice)
	}
	if meant, found := lexer.ClosestWord(word, lexer.Kind.IsBuiltin); found {
		didYouMean(err, meant)
	}
	var commands, values []string
	for kind := range lexer.KindCount {
		if astnodes.HasValue(kind) {
			values = append(values, kind.String())
		} else if astnodes.Builtins[kind] != nil {
			commands = append(commands, kind.String())
		}
	}
	return err.Helpf("the builtins are %s,\n%s",
		strings.Join(commands, ", "), strings.Join(values, ", "))
}

func (p *parser) operatorAfterCast(cast *astnodes.Cast) *diag.Diagnostic {
	bracketed := "(" + p.source.Quote(cast.Span) + ") " + p.text(p.token) + " …"
	return p.errorf(p.token.Span, "an operator cannot follow a cast").
		Notef("`as` applies to the whole expression before it, and ends it").
		Helpf("a cast that is an operand needs brackets").
		Guess("add brackets: `"+bracketed+"`", diag.Wrap(cast.Span, "(", ")")...)
}

func (p *parser) intTooLarge(span diag.Span) *diag.Diagnostic {
	limit := diag.Thousands(astnodes.MaxInt)
	return p.errorf(span, "this int is larger than the limit of %s", limit).
		Guess("a float can be larger, but is not exact: add `.0`", diag.Insert(span.End, ".0"))
}

func startsOperand(kind lexer.Kind) bool {
	switch kind {
	case lexer.IntLiteral, lexer.FloatLiteral, lexer.ColourLiteral, lexer.True, lexer.False,
		lexer.Name, lexer.LeftParen, lexer.LeftBracket, lexer.Not:
		return true
	}
	return astnodes.HasValue(kind)
}
