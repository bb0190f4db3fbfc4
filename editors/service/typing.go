package service

import (
	"slices"
	"strings"

	"parl/astnodes"
	"parl/compiler"
	"parl/diag"
	"parl/lexer"
)

// This file helps with what is being typed. That is seldom a whole statement yet, so it
// reads the tokens before the cursor, and asks the tree only for the names in scope.

func (p *program) Completions(pos diag.Pos) (word diag.Span, completions []Completion) {
	word = wordBefore(p.Source, pos)
	previous := last(p.tokensBefore(word.Start)).Kind
	afterDigit := word.Start < pos && p.Source.Text[word.Start] <= '9'
	afterHash := strings.HasSuffix(p.Source.Text[:word.Start], "#")
	if p.inComment(pos) || afterDigit || afterHash || previous == lexer.Let || previous == lexer.Fun {
		return word, nil
	}
	if previous == lexer.Colon || previous == lexer.Arrow || previous == lexer.As {
		for scalar := astnodes.Int; scalar <= astnodes.Colour; scalar++ {
			completions = append(completions, Completion{Word: scalar.String(), Kind: Type})
		}
		return word, completions
	}

	for _, symbol := range p.visible(word.Start) {
		completion := Completion{Word: symbol.Name, Kind: Variable, Detail: symbol.Type.String()}
		if symbol.Function != nil {
			completion.Kind, completion.Detail = Function, symbol.Function.Signature()
		}
		completions = append(completions, completion)
	}
	for text, kind := range lexer.ReservedWords() {
		if builtin := astnodes.Builtins[kind]; builtin != nil {
			completions = append(completions, Completion{text, Builtin, builtin.Params.String(), builtin.Description})
		} else if kind < lexer.Int {
			completions = append(completions, Completion{Word: text, Kind: Keyword})
		}
	}
	return word, completions
}

func wordBefore(text *diag.Source, pos diag.Pos) diag.Span {
	start := strings.TrimRightFunc(text.Text[:pos], diag.IsWordCharacter)
	return diag.Span{Start: diag.Pos(len(start)), End: pos}
}

func (p *program) inComment(pos diag.Pos) bool {
	comment := last(before(p.Comments, pos)).Span
	isLine := strings.HasPrefix(p.Source.Slice(comment), "//")
	return pos < comment.End || pos == comment.End && isLine
}

// SignatureHelp goes back from the cursor to the call or the builtin whose arguments it is among.
func (p *program) SignatureHelp(pos diag.Pos) *SignatureHelp {
	tokens := p.tokensBefore(pos)
	closed, commas := 0, 0
	for i, token := range slices.Backward(tokens) {
		switch builtin := astnodes.Builtins[token.Kind]; {
		case token.Kind == lexer.Semicolon, token.Kind == lexer.LeftBrace, token.Kind == lexer.RightBrace:
			return nil
		case compiler.Nesting(token.Kind) < 0:
			closed++
		case closed > 0:
			closed -= compiler.Nesting(token.Kind)
		case token.Kind == lexer.Comma:
			commas++
		case token.Kind == lexer.LeftParen && last(tokens[:i]).Kind == lexer.Name:
			return p.callHelp(tokens[i-1], commas)
		case compiler.Nesting(token.Kind) > 0:
			commas = 0 // they were those of a list
		case builtin == nil:
		case commas < len(builtin.Params) || astnodes.IsCommand(token.Kind):
			return p.builtinHelp(token, tokens[i+1:], commas)
		default: // the builtin is a finished argument, and some of the commas were its own
			commas -= max(0, len(builtin.Params)-1)
		}
	}
	return nil
}

func (p *program) callHelp(name lexer.Token, argument int) *SignatureHelp {
	symbol := p.lookUp(name)
	if symbol == nil || symbol.Function == nil || symbol.Span == name.Span {
		return nil
	}
	signature := Signature{Text: symbol.Name + "("}
	for _, param := range symbol.Function.Params {
		signature.add(param.Name + ": " + param.Declared.Type.String())
	}
	signature.Text += ") -> " + symbol.Type.String()
	return &SignatureHelp{Signatures: []Signature{signature}, Argument: argument}
}

func (p *program) builtinHelp(builtin lexer.Token, arguments []lexer.Token, argument int) *SignatureHelp {
	help := &SignatureHelp{Signatures: p.builtinSignatures(builtin), Argument: argument}
	if len(help.Signatures) > 1 && len(arguments) > 0 {
		first := p.lookUp(arguments[0])
		if arguments[0].Kind == lexer.ColourLiteral || first != nil && first.Type.Scalar == astnodes.Colour {
			help.Active = 1
		}
	}
	return help
}

func (p *program) lookUp(name lexer.Token) *astnodes.Symbol {
	for _, symbol := range p.visible(name.Span.Start) {
		if symbol.Name == p.Source.Slice(name.Span) {
			return symbol
		}
	}
	return nil
}

// builtinSignatures returns the usual order of the arguments, and then the one with the colour first.
func (p *program) builtinSignatures(word lexer.Token) (signatures []Signature) {
	builtin := astnodes.Builtins[word.Kind]
	orders := []astnodes.BuiltinParams{builtin.Params}
	if builtin.ColourFirst != nil && p.Dialect != compiler.Course {
		orders = append(orders, builtin.ColourFirst)
	}
	for _, params := range orders {
		signature := Signature{Text: p.Source.Slice(word.Span) + " ", Description: builtin.Description}
		for _, param := range params {
			if param.Type.IsKnown() {
				signature.add(param.Name + ": " + param.Type.String())
			} else {
				signature.add(param.Name)
			}
		}
		signature.Text = strings.TrimSpace(signature.Text)
		if builtin.Result.IsKnown() {
			signature.Text += " -> " + builtin.Result.String()
		}
		signatures = append(signatures, signature)
	}
	return signatures
}

func (s *Signature) add(param string) {
	if len(s.Params) > 0 {
		s.Text += ", "
	}
	start := diag.Pos(len(s.Text))
	s.Text += param
	s.Params = append(s.Params, diag.Span{Start: start, End: diag.Pos(len(s.Text))})
}
