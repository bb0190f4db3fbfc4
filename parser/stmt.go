package parser

import (
	"parl/astnodes"
	"parl/diag"
	"parl/lexer"
)

// program = { statement }
func (p *parser) program() *astnodes.Program {
	stmts := p.statements()
	for !p.at(lexer.EOF) {
		p.try(p.strayBrace)
		stmts = append(stmts, p.statements()...)
	}
	return &astnodes.Program{Span: diag.Span{End: p.token.Span.End}, Stmts: stmts}
}

func (p *parser) statements() (stmts []astnodes.Stmt) {
	for !p.at(lexer.RightBrace) && !p.at(lexer.EOF) {
		stmts = append(stmts, p.statementOrSkip())
	}
	return stmts
}

// statement = block | if | while | for | function | simple ";"
// simple    = let | assign | call | return | command
func (p *parser) statement() astnodes.Stmt {
	switch p.token.Kind {
	case lexer.LeftBrace:
		return p.block()
	case lexer.If:
		return p.ifStmt()
	case lexer.While:
		return p.while()
	case lexer.For:
		return p.forStmt()
	case lexer.Fun:
		return p.function()
	case lexer.Return:
		return p.returnStmt()
	case lexer.Let:
		let := p.let()
		p.endStatement(&let.StmtInfo)
		return let
	case lexer.Name:
		if p.peek(1).Kind == lexer.LeftParen {
			return p.callStmt()
		}
		assign := p.assign()
		p.endStatement(&assign.StmtInfo)
		return assign
	}
	if astnodes.IsCommand(p.token.Kind) {
		return p.command()
	}
	return p.notAStatement()
}

// startsStatement reports whether a word can only begin a statement.
// After an error, the parser picks up again at such a word.
func startsStatement(kind lexer.Kind) bool {
	switch kind {
	case lexer.If, lexer.While, lexer.For, lexer.Fun, lexer.Return, lexer.Let:
		return true
	}
	return astnodes.IsCommand(kind)
}

// endStatement consumes a statement's `;` and takes it into the span.
func (p *parser) endStatement(stmt *astnodes.StmtInfo) {
	if !p.accept(lexer.Semicolon) {
		p.missingSemicolon()
	}
	stmt.Span = p.since(stmt.Span)
}

// block = "{" { statement } "}"
func (p *parser) block() *astnodes.Block {
	p.descend()
	defer p.ascend()

	open := p.token.Span
	if !p.accept(lexer.LeftBrace) && !p.missingBrace() {
		return p.bodyWithoutBraces()
	}
	stmts := p.statements()
	if !p.accept(lexer.RightBrace) {
		p.unclosedBlock(open)
	}
	return &astnodes.Block{StmtInfo: p.stmtInfo(open), Stmts: stmts}
}

// let = "let" name ":" type [ "=" expr ]
func (p *parser) let() *astnodes.Let {
	let := p.letHeader()
	if p.accept(lexer.Assign) {
		let.Value = p.expr()
	}
	let.Span = p.since(let.Span)
	return let
}

func (p *parser) letHeader() *astnodes.Let {
	let := &astnodes.Let{}
	let.Span = p.advance().Span
	let.Ident = p.name("variable")
	if p.accept(lexer.Colon) {
		let.Declared = p.typeName(mayBeUnsized)
	} else {
		p.missingType(let.Ident)
	}
	return let
}

// assign = name [ "[" expr "]" ] "=" expr
func (p *parser) assign() *astnodes.Assign {
	assign := &astnodes.Assign{Ident: p.name("variable")}
	if p.at(lexer.LeftBracket) {
		assign.Index = p.enclosed(lexer.RightBracket)
	}
	assign.TargetSpan = p.since(assign.NameSpan)
	if p.accept(lexer.Assign) {
		assign.Value = p.expr()
	} else {
		assign.Value = p.notAnAssignment(assign)
	}
	assign.Span = p.since(assign.NameSpan)
	return assign
}

func (p *parser) callStmt() *astnodes.CallStmt {
	call := p.call()
	if p.at(lexer.LeftBrace) {
		p.callBeforeBlock(call)
	}
	stmt := &astnodes.CallStmt{StmtInfo: p.stmtInfo(call.Span), Call: call}
	p.endStatement(&stmt.StmtInfo)
	return stmt
}

// if = "if" condition block [ "else" ( block | if ) ]
func (p *parser) ifStmt() *astnodes.If {
	start := p.advance().Span
	stmt := &astnodes.If{}
	stmt.Cond = p.condition()
	stmt.Then = p.block()
	if p.accept(lexer.Else) {
		stmt.Else = p.elsePart()
	}
	stmt.Span = p.since(start)
	return stmt
}

func (p *parser) elsePart() astnodes.Stmt {
	if !p.at(lexer.If) {
		return p.block()
	}
	p.descend()
	defer p.ascend()
	return p.ifStmt()
}

// while = "while" condition block
func (p *parser) while() *astnodes.While {
	start := p.advance().Span
	loop := &astnodes.While{}
	loop.Cond = p.condition()
	loop.Body = p.block()
	loop.Span = p.since(start)
	return loop
}

// condition = "(" expr ")"
func (p *parser) condition() astnodes.Expr {
	keyword, open := p.peek(-1), p.token
	if !p.accept(lexer.LeftParen) {
		return p.needsBrackets(keyword, p.expr())
	}
	cond := p.expr()
	p.close(open, lexer.RightParen)
	if p.atOperator() {
		first := &astnodes.Paren{ExprInfo: p.exprInfo(open.Span), Inner: cond}
		return p.needsBrackets(keyword, p.restOfExpr(first))
	}
	return cond
}

// for = "for" "(" [ let | assign ] ";" expr ";" [ assign ] ")" block
func (p *parser) forStmt() *astnodes.For {
	start, open := p.advance().Span, p.token
	loop := &astnodes.For{}
	p.expect(lexer.LeftParen, useFor)
	switch p.token.Kind {
	case lexer.Semicolon:
	case lexer.Let:
		loop.Init = p.let()
	case lexer.Name:
		loop.Init = p.assign()
	default:
		loop.Init = p.badForStart()
	}
	p.expect(lexer.Semicolon, useFor)
	loop.Cond = p.expr()
	p.expect(lexer.Semicolon, useFor)
	if p.at(lexer.Name) {
		loop.Step = p.assign()
	}
	p.close(open, lexer.RightParen)
	loop.Body = p.block()
	loop.Span = p.since(start)
	return loop
}

// function = "fun" name "(" [ param { "," param } ] ")" "->" type block
func (p *parser) function() *astnodes.Function {
	start := p.advance().Span
	function := &astnodes.Function{Ident: p.name("function")}
	open := p.token
	if !p.accept(lexer.LeftParen) {
		p.fail(p.missingParams(function.Ident))
	}
	for more := !p.at(lexer.RightParen); more; more = p.comma() {
		function.Params = append(function.Params, p.param())
	}
	p.close(open, lexer.RightParen)
	if !p.accept(lexer.Arrow) {
		p.fail(p.missingResult())
	}
	function.Result = p.typeName(mustBeSized)
	function.Body = p.block()
	function.Span = p.since(start)
	return function
}

// param = name ":" type
func (p *parser) param() astnodes.Param {
	name := p.name("parameter")
	if !p.accept(lexer.Colon) {
		p.fail(p.expectedType(name))
	}
	return astnodes.Param{Ident: name, Declared: p.typeName(mustBeSized)}
}

// return = "return" expr
func (p *parser) returnStmt() *astnodes.Return {
	stmt := &astnodes.Return{}
	stmt.Span = p.advance().Span
	stmt.Value = p.expr()
	p.endStatement(&stmt.StmtInfo)
	return stmt
}

// command = ( "__print" | "__delay" | "__clear" | "__write" | "__write_box" ) exprs
func (p *parser) command() *astnodes.Command {
	keyword := p.advance()
	stmt := &astnodes.Command{Op: keyword.Kind, OpSpan: keyword.Span, Name: p.text(keyword)}
	stmt.Span = keyword.Span
	stmt.Args = p.exprs()
	p.checkLostComma(stmt)
	p.endStatement(&stmt.StmtInfo)
	return stmt
}
