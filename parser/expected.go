package parser

import (
	"strings"

	"parl/astnodes"
	"parl/diag"
	"parl/lexer"
)

// The functions in this file word the error for a token that does not fit, with
// the fix where the tokens around it give the cause away.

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

func (p *parser) expectedStatement() *diag.Diagnostic {
	token, after := p.token, p.peek(1)
	err := p.expected("a statement")
	err.Span = token.Span
	switch {
	case token.Kind == lexer.UnknownBuiltin:
		return p.unknownBuiltin()
	case token.Kind == lexer.Semicolon && p.peek(-1).Kind == lexer.RightBrace:
		return err.Helpf("remove it: no `;` follows a block")
	case token.Kind == lexer.Semicolon:
		return err.Helpf("remove it")
	case token.Kind == lexer.Star && after.Kind == lexer.Slash:
		return p.errorf(token.Span.To(after.Span), "this `*/` has no comment to close").Notef("comments do not nest")
	case token.Kind.IsArithmetic() && after.Kind == token.Kind && p.peek(2).Kind == lexer.Name:
		return err.Helpf("write `%[1]s = %[1]s %[2]s 1`", p.source.Quote(p.peek(2).Span), token.Kind)
	case p.scalarOf(token) != astnodes.Unknown && after.Kind == lexer.Name && p.peek(2).Kind == lexer.LeftParen:
		return err.Helpf("a function is declared as `fun %s(…) -> %s { … }`", p.source.Quote(after.Span), token.Kind)
	case p.scalarOf(token) != astnodes.Unknown && after.Kind == lexer.Name:
		return err.Helpf("a variable is declared as `let %s: %s = …`", p.source.Quote(after.Span), token.Kind)
	case p.scalarOf(token) != astnodes.Unknown && after.Kind == lexer.LeftBracket:
		return err.Helpf("an array is declared as `let name: %s[] = […]`", token.Kind)
	case token.Kind.IsBuiltin() && after.Kind == lexer.Assign:
		return err.Helpf("a builtin cannot be assigned")
	case startsOperand(token.Kind):
		return err.Helpf("an expression is not a statement: assign its value, print it or return it")
	}
	return err
}

func (p *parser) expectedExpr() *diag.Diagnostic {
	token, before := p.token, p.peek(-1)
	err := p.expected("an expression")
	pair := ""
	if p.next > 0 && before.Span.End == token.Span.Start {
		pair = p.text(before) + p.text(token)
	}
	switch {
	case token.Kind == lexer.UnknownBuiltin:
		return p.unknownBuiltin()
	case foreignPairs[pair] != "":
		return p.errorf(before.Span.To(token.Span), "PArL has no `%s` operator", pair).Helpf("%s", foreignPairs[pair])
	case token.Kind == lexer.LeftBrace && p.atBracedList():
		return err.Helpf("a list is written in square brackets: `[1, 2, 3]`")
	case p.scalarOf(token) != astnodes.Unknown && (p.peek(1).Kind == lexer.LeftParen || before.Kind == lexer.LeftParen):
		return err.Helpf("to convert a value, write `value as %s`", token.Kind)
	case p.scalarOf(token) != astnodes.Unknown:
		return err.Helpf("`%s` is a type, and cannot be the name of a variable", token.Kind)
	case token.Kind.IsCommand() && !p.onNewLine():
		return err.Helpf("`%s` makes a statement, and has no value", p.text(token))
	case before.Kind == lexer.Return:
		return err.Helpf("every function returns a value; if any will do, write `return 0;`")
	case before.Kind == lexer.Semicolon && token.Kind == lexer.Semicolon:
		return err.Helpf("a `for` loop needs a condition; for an endless one, write `true`")
	}
	return err
}

// expectedAfterExpr is for a token that neither continues an expression nor ends it.
func (p *parser) expectedAfterExpr(what string) *diag.Diagnostic {
	token, before := p.token, p.peek(-1)
	err := p.expected(what)
	joined := p.text(token) + p.text(p.peek(1))
	switch {
	case token.Kind == lexer.Assign && foreignPairs[joined] != "":
		return p.errorf(token.Span.To(p.peek(1).Span), "PArL has no `%s` operator", joined).Helpf("%s", foreignPairs[joined])
	case token.Kind == lexer.Assign:
		return err.Helpf("`=` assigns; to compare, write `==`")
	case token.Kind == lexer.LeftParen && (before.Kind == lexer.Width || before.Kind == lexer.Height):
		return err.Helpf("`%s` takes no brackets", before.Kind)
	case token.Kind == lexer.LeftBracket && before.Kind == lexer.RightBracket:
		return err.Helpf("an array has one dimension, and only its name can be indexed")
	case token.Kind == lexer.LeftBracket && p.peek(-2).Kind == lexer.As:
		return err.Helpf("a cast converts one value, not an array")
	case token.Kind == lexer.LeftBracket && before.Kind == lexer.RightParen:
		return err.Helpf("only a name can be indexed: put the array in a variable first")
	case p.onNewLine():
	case p.scalarOf(before) != astnodes.Unknown && p.peek(-2).Kind == lexer.Colon && what == "`;`":
		return err.Helpf("a let declares one variable: `let name: %s = value;`", p.text(before))
	case token.Kind == lexer.Name && foreignWords[p.text(token)] != "":
		return err.Helpf("%s", foreignWords[p.text(token)])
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
	if owner := p.tokenBefore(open); p.at(lexer.Comma) && owner.Kind.IsBuiltin() {
		if owner.Kind == lexer.RandomInt {
			return err.Helpf("`%[1]s` takes one int: `%[1]s n` is a number from 0 to n - 1", p.text(owner))
		}
		return err.Helpf("the arguments of `%[1]s` are not in brackets: `%[1]s x, y…`", p.text(owner))
	}
	return err.NoteAtf(open.Span, "this `%s` is still open", open.Kind)
}

func (p *parser) tokenBefore(token lexer.Token) lexer.Token {
	back := 0
	for p.peek(-back) != token {
		back++
	}
	return p.peek(-back - 1)
}

func (p *parser) expectedName(what string) *diag.Diagnostic {
	token, after := p.token, p.peek(1)
	err := p.expected("the name of a " + what)
	switch {
	case p.scalarOf(token) != astnodes.Unknown && after.Kind == lexer.Name && what != "function":
		return err.Helpf("the type comes after the name: `%s: %s`", p.source.Quote(after.Span), token.Kind)
	case p.onNewLine():
	case token.Kind.IsKeyword():
		return err.Helpf("`%s` is a keyword: choose another name", token.Kind)
	case token.Kind.IsBuiltin():
		return err.Helpf("only builtins start with `__`: a name starts with a letter")
	}
	return err
}

// expectedType is for a name that has no `:` after it.
func (p *parser) expectedType(name astnodes.Ident) *diag.Diagnostic {
	short := diag.Shorten(name.Name)
	err := p.expected("`:` and the type of `" + short + "`")
	switch {
	case p.at(lexer.LeftBracket):
		return err.Helpf("the length belongs to the type, as in `%s: int[8]`", short)
	case p.scalarOf(p.token) != astnodes.Unknown:
		return err.Helpf("write `%s: %s`", short, p.text(p.token))
	}
	return err.Helpf("each name has its own type, as in `%s: int`", short)
}

func (p *parser) expectedScalar() *diag.Diagnostic {
	if p.at(lexer.LeftBracket) {
		return p.expected("a type").Helpf("the type of an array is written as in `int[8]`")
	}
	const types = "the types are `int`, `float`, `bool` and `colour`"
	if !p.at(lexer.Name) {
		return p.expected("a type").Helpf(types)
	}
	word := p.source.Quote(p.token.Span)
	err := p.errorf(p.token.Span, "unknown type `%s`", word)
	if advice := foreignTypes[strings.ToLower(word)]; advice != "" {
		return err.Helpf("%s", advice)
	}
	if meant, found := lexer.ClosestWord(word, func(kind lexer.Kind) bool { return lexer.Int <= kind && kind <= lexer.Colour }); found {
		return err.Helpf("did you mean `%s`?", meant)
	}
	return err.Helpf(types)
}

func (p *parser) expectedLength(element astnodes.TypeName) *diag.Diagnostic {
	err := p.expected("the length of the array")
	if p.at(lexer.RightBracket) {
		return err.Helpf("only a let can leave the length out; write it as in `%s[8]`", element.Type)
	}
	return err.Helpf("the length is fixed when the program is compiled, so it is a plain number, as in `%s[8]`", element.Type)
}

func (p *parser) missingResult() *diag.Diagnostic {
	err := p.expected("`->` and the type of the result")
	if p.at(lexer.LeftBrace) {
		return err.Helpf("every function returns a value; if any will do, write `-> int` and end with `return 0;`")
	}
	return err.Helpf("the header ends as in `) -> int {`")
}

func (p *parser) unknownBuiltin() *diag.Diagnostic {
	word := p.source.Quote(p.token.Span)
	err := p.errorf(p.token.Span, "unknown builtin `%s`", word)
	if advice := foreignWords[word]; advice != "" {
		return err.Helpf("%s", advice)
	}
	if meant, found := lexer.ClosestWord(word, lexer.Kind.IsBuiltin); found {
		return err.Helpf("did you mean `%s`?", meant)
	}
	return err.Helpf("the builtins are __print, __delay, __clear, __write, __write_box,\n__read, __random_int, __width and __height")
}

func startsOperand(kind lexer.Kind) bool {
	switch kind {
	case lexer.Name, lexer.IntLiteral, lexer.FloatLiteral, lexer.ColourLiteral, lexer.True, lexer.False,
		lexer.LeftParen, lexer.LeftBracket, lexer.Not, lexer.Width, lexer.Height, lexer.RandomInt, lexer.Read:
		return true
	}
	return false
}
