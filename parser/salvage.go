package parser

import (
	"slices"

	"parl/astnodes"
	"parl/diag"
	"parl/lexer"
)

// brokenStatement is what the parser knows of a statement on which it gave up.
type brokenStatement struct {
	first   int // the index of its first token
	foreign bool
	body    *astnodes.Block // nil if it has none
}

// salvage makes a node for the statement that has just been skipped. A declaration
// keeps its name, so that the rest of the program can be checked.
func (p *parser) salvage(broken brokenStatement) astnodes.Stmt {
	header := p.tokens[broken.first:max(p.next, broken.first+1)]
	info := astnodes.StmtInfo{Span: header[0].Span.To(header[len(header)-1].Span)}
	if p.stopped {
		return &astnodes.BadStmt{StmtInfo: info}
	}
	if broken.body != nil {
		inBody := func(token lexer.Token) bool { return token.Span.Start >= broken.body.Span.Start }
		header = header[:slices.IndexFunc(header, inBody)]
	}
	p.noteSkipped(header)

	if len(header) > 1 && header[0].Kind == lexer.Fun && header[1].Kind == lexer.Name {
		return p.brokenFunction(header, info, broken.body)
	}
	if let := p.brokenLet(header); let != nil && broken.body == nil && !broken.foreign {
		return let
	}
	bad := &astnodes.BadStmt{StmtInfo: info, Foreign: broken.foreign}
	if len(header) > 2 && header[0].Kind == lexer.For {
		bad.Parts = p.brokenForStart(header[2:])
	}
	if broken.body != nil {
		bad.Parts = append(bad.Parts, broken.body)
	}
	return bad
}

// noteSkipped remembers names that a broken statement may have been meant to declare.
func (p *parser) noteSkipped(tokens []lexer.Token) {
	if p.doubts.Names == nil {
		p.doubts.Names = map[string]bool{}
	}
	var before lexer.Kind
	for _, token := range tokens {
		lostBefore := token.Kind == lexer.Colon &&
			(before == lexer.LeftParen || before == lexer.Comma)
		if token.Kind == lexer.Name {
			p.doubts.Names[p.text(token)] = true
		} else if before == lexer.Let || before == lexer.Fun || lostBefore {
			p.doubts.AnyName = true
		}
		before = token.Kind
	}
}

// brokenFunction takes each name in the header for a parameter, and leaves every type unknown.
func (p *parser) brokenFunction(
	header []lexer.Token, info astnodes.StmtInfo, body *astnodes.Block,
) *astnodes.Function {
	function := &astnodes.Function{StmtInfo: info, Ident: p.ident(header[1]), Body: body}
	for _, token := range header[2:] {
		if token.Kind == lexer.Name {
			param := astnodes.Param{Ident: p.ident(token)}
			param.Declared.Span = token.Span
			function.Params = append(function.Params, param)
		}
	}
	if body == nil {
		function.Body = &astnodes.Block{}
		function.Body.Span = diag.Span{Start: info.Span.End, End: info.Span.End}
	}
	return function
}

// brokenForStart keeps the counter that the tokens after `for (` declare, if they do.
func (p *parser) brokenForStart(tokens []lexer.Token) []astnodes.Stmt {
	isEnd := func(token lexer.Token) bool { return token.Kind == lexer.Semicolon }
	if end := slices.IndexFunc(tokens, isEnd); end >= 0 {
		tokens = tokens[:end+1]
	}
	if counter := p.brokenLet(tokens); counter != nil {
		return []astnodes.Stmt{counter}
	}
	return nil
}

// brokenLet returns nil unless the tokens start as a declaration does, in PArL or
// elsewhere: `let x`, `var x`, `int x` or `x:`.
func (p *parser) brokenLet(tokens []lexer.Token) *astnodes.Let {
	if len(tokens) < 2 {
		return nil
	}
	first, second := tokens[0], tokens[1]
	isLet := first.Kind == lexer.Let || p.isType(first) || foreignWords[p.text(first)].help == useLet
	let := &astnodes.Let{}
	switch {
	case isLet && second.Kind == lexer.Name:
		let.Ident = p.ident(second)
	case first.Kind == lexer.Name && second.Kind == lexer.Colon:
		let.Ident = p.ident(first)
	default:
		return nil
	}
	let.Span = first.Span.To(tokens[len(tokens)-1].Span)
	let.Declared = p.declaredType(tokens)
	headerEnd := max(let.NameSpan.End, let.Declared.Span.End)
	let.Value = badExpr(diag.Span{Start: headerEnd, End: let.Span.End})
	return let
}

// declaredType parses the start of a broken let again. It trusts the type only if `=` follows.
func (p *parser) declaredType(tokens []lexer.Token) (declared astnodes.TypeName) {
	end := lexer.Token{Kind: lexer.EOF, Span: tokens[len(tokens)-1].Span}
	again := newParser(p.source, append(slices.Clip(tokens), end), p.operators)
	again.try(func() {
		if let := again.letHeader(); again.at(lexer.Assign) {
			declared = let.Declared
		}
	})
	return declared
}

func badExpr(span diag.Span) *astnodes.BadExpr {
	return &astnodes.BadExpr{ExprInfo: astnodes.ExprInfo{Span: span}}
}
