package parser

import (
	"strings"

	"parl/astnodes"
	"parl/diag"
	"parl/lexer"
)

// The functions in this file word the error for a declaration that goes wrong.

// typeBeforeName gives advice on a statement that starts with a type, as declarations do in C.
func (p *parser) typeBeforeName(err *diag.Diagnostic) *diag.Diagnostic {
	scalar, second := p.token, p.peek(1)
	name := p.source.Quote(second.Span)
	switch {
	case second.Kind == lexer.LeftBracket:
		return err.Helpf("an array is declared as `let name: %s[] = […]`", scalar.Kind)
	case second.Kind != lexer.Name:
		return err
	case p.peek(2).Kind == lexer.LeftParen:
		return err.Helpf("a function is declared as `fun %s(…) -> %s { … }`", name, scalar.Kind)
	}
	err.Helpf("a variable is declared as `let %s: %s = …`", name, scalar.Kind)
	let := "let " + p.text(second) + ": " + p.text(scalar)
	return err.Guess(err.Help, diag.Replace(scalar.Span.To(second.Span), let))
}

func (p *parser) expectedName(what string) *diag.Diagnostic {
	token, after := p.token, p.peek(1)
	err := p.expected("the name of a " + what)
	switch {
	case p.isType(token) && after.Kind == lexer.Name && what != "function":
		swapped := p.text(after) + ": " + p.text(token)
		err.Helpf("the type comes after the name, as in `%s`", diag.Shorten(swapped))
		return err.Guess(err.Help, diag.Replace(token.Span.To(after.Span), swapped))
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
	case p.isType(p.token):
		return err.Guess("write `"+short+": "+p.text(p.token)+"`", diag.Replace(p.gap(), ":"))
	}
	return err.Helpf("each name has its own type, as in `%s: int`", short)
}

func (p *parser) expectedScalar() *diag.Diagnostic {
	if p.at(lexer.LeftBracket) {
		return p.expected("a type").Helpf("the type of an array is written as in `int[8]`")
	}
	if !p.at(lexer.Name) {
		return p.expected("a type").Helpf(allTypes)
	}
	word := p.source.Quote(p.token.Span)
	err := p.errorf(p.token.Span, "unknown type `%s`", word)
	if advice, found := foreignTypes[strings.ToLower(word)]; found {
		return p.advise(err, advice)
	}
	isType := func(kind lexer.Kind) bool { return p.isType(lexer.Token{Kind: kind}) }
	if meant, found := lexer.ClosestWord(word, isType); found {
		didYouMean(err, meant)
	}
	return err.Helpf(allTypes)
}

func (p *parser) expectedLength(element astnodes.TypeName) *diag.Diagnostic {
	err := p.expected("the length of the array")
	switch p.token.Kind {
	case lexer.RightBracket:
		return err.Helpf("only a let can leave the length out; give it as in `%s[8]`", element.Type)
	case lexer.IntLiteral:
		err = p.errorf(p.peek(1).Span, "the length of an array cannot have an operator")
		return err.Helpf("work the length out, and give it as one number")
	}
	return err.Helpf("the length is fixed when the program is compiled, so it is a plain number")
}

func (p *parser) missingParams(function astnodes.Ident) *diag.Diagnostic {
	const help = "a function has brackets even with no parameters"
	return p.expected("`(`").Helpf(help).Guess(help, diag.Insert(function.NameSpan.End, "()"))
}

func (p *parser) missingResult() *diag.Diagnostic {
	err := p.expected("`->` and the type of the result")
	if p.at(lexer.LeftBrace) {
		return err.Helpf("%s, as in `-> int { … return 0; }`", alwaysResult)
	}
	err.Helpf("the header ends as in `) -> int {`")
	if p.at(lexer.Colon) {
		err.Guess("write `->`", diag.Replace(p.gap().To(p.token.Span), " ->"))
	}
	return err
}
