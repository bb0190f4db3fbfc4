package parser

import (
	"strconv"

	"parl/astnodes"
	"parl/diag"
	"parl/lexer"
)

// program = { statement }
func (p *parser) program() *astnodes.Program {
	stmts := p.statements()
	for !p.at(lexer.EOF) {
		p.strayBrace()
		p.statements()
	}
	return &astnodes.Program{Span: diag.Span{End: p.token.Span.End}, Stmts: stmts}
}

func (p *parser) statements() []astnodes.Stmt {
	var stmts []astnodes.Stmt
	for !p.at(lexer.RightBrace) && !p.at(lexer.EOF) {
		stmts = append(stmts, p.statementOrSkip())
	}
	return stmts
}

// block = "{" { statement } "}"
func (p *parser) block() *astnodes.Block {
	p.descend()
	defer p.ascend()
	open := p.token
	if !p.accept(lexer.LeftBrace) && !p.missingBrace() {
		p.statementOrSkip()
		return nil
	}
	stmts := p.statements()
	if !p.accept(lexer.RightBrace) {
		p.unclosedBlock(open.Span)
	}
	return &astnodes.Block{StmtInfo: p.stmtInfo(open.Span), Stmts: stmts}
}

// statement = block | if | while | for | function | ( let | assign | call | return | command ) ";"
func (p *parser) statement() astnodes.Stmt {
	switch kind := p.token.Kind; {
	case kind == lexer.LeftBrace:
		return p.block()
	case kind == lexer.If:
		return p.ifStmt()
	case kind == lexer.While:
		return p.while()
	case kind == lexer.For:
		return p.forStmt()
	case kind == lexer.Fun:
		return p.function()
	case kind == lexer.Let:
		let := p.let()
		p.endStatement(&let.StmtInfo)
		return let
	case kind == lexer.Name && p.peek(1).Kind == lexer.LeftParen:
		return p.callStmt()
	case kind == lexer.Name:
		assign := p.assign()
		p.endStatement(&assign.StmtInfo)
		return assign
	case kind == lexer.Return:
		return p.returnStmt()
	case kind.IsCommand():
		return p.command()
	case kind == lexer.Else:
		p.strayElse()
		return nil
	}
	p.fail(p.expectedStatement())
	return nil
}

// endStatement consumes a statement's `;` and takes it into the span.
func (p *parser) endStatement(stmt *astnodes.StmtInfo) {
	if !p.accept(lexer.Semicolon) {
		p.missingSemicolon()
	}
	stmt.Span = p.since(stmt.Span)
}

// let = "let" name ":" type [ "=" expr ]
func (p *parser) let() *astnodes.Let {
	start := p.advance().Span
	let := &astnodes.Let{Ident: p.name("variable")}
	if p.accept(lexer.Colon) {
		let.Declared = p.typeName(true)
	} else {
		p.missingType(let.Ident)
	}
	if p.accept(lexer.Assign) {
		let.Value = p.expr()
	}
	let.Span = p.since(start)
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
		p.notAnAssignment(assign)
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

// if = "if" "(" expr ")" block [ "else" ( block | if ) ]
func (p *parser) ifStmt() *astnodes.If {
	start := p.token.Span
	stmt := &astnodes.If{Cond: p.condition(), Then: p.block()}
	if p.accept(lexer.Else) {
		if p.at(lexer.If) {
			p.descend()
			stmt.Else = p.ifStmt()
			p.ascend()
		} else {
			stmt.Else = p.block()
		}
	}
	stmt.Span = p.since(start)
	return stmt
}

// while = "while" "(" expr ")" block
func (p *parser) while() *astnodes.While {
	start := p.token.Span
	cond, body := p.condition(), p.block()
	return &astnodes.While{StmtInfo: p.stmtInfo(start), Cond: cond, Body: body}
}

// condition parses the keyword of an if or a while, and the test that follows it.
func (p *parser) condition() astnodes.Expr {
	keyword := p.advance()
	if !p.at(lexer.LeftParen) {
		return p.bareCondition(keyword)
	}
	open := p.advance()
	cond := p.expr()
	p.close(open, lexer.RightParen)
	if p.atOperator() {
		p.partlyBareCondition(keyword, open, cond)
	}
	return cond
}

// for = "for" "(" [ let | assign ] ";" expr ";" [ assign ] ")" block
func (p *parser) forStmt() *astnodes.For {
	start, open := p.advance().Span, p.token
	stmt := &astnodes.For{}
	p.expectInFor(lexer.LeftParen)
	switch p.token.Kind {
	case lexer.Semicolon:
	case lexer.Let:
		stmt.Init = p.let()
	case lexer.Name:
		stmt.Init = p.assign()
	default:
		p.badForStart()
	}
	p.expectInFor(lexer.Semicolon)
	stmt.Cond = p.expr()
	p.expectInFor(lexer.Semicolon)
	if p.at(lexer.Name) {
		stmt.Step = p.assign()
	}
	p.close(open, lexer.RightParen)
	stmt.Body = p.block()
	stmt.Span = p.since(start)
	return stmt
}

// function = "fun" name "(" [ param { "," param } ] ")" "->" type block
func (p *parser) function() *astnodes.Function {
	start := p.advance().Span
	function := &astnodes.Function{Ident: p.name("function")}
	open := p.token
	if !p.accept(lexer.LeftParen) {
		p.fail(p.expected("`(`").Helpf("a function has brackets even with no parameters: `fun %s() -> int { … }`", diag.Shorten(function.Name)))
	}
	for more := !p.at(lexer.RightParen); more; more = p.comma() {
		function.Params = append(function.Params, p.param())
	}
	p.close(open, lexer.RightParen)
	if !p.accept(lexer.Arrow) {
		p.fail(p.missingResult())
	}
	function.Result = p.typeName(false)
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
	return astnodes.Param{Ident: name, Declared: p.typeName(false)}
}

// return = "return" expr
func (p *parser) returnStmt() *astnodes.Return {
	stmt := &astnodes.Return{StmtInfo: p.stmtInfo(p.advance().Span)}
	stmt.Value = p.expr()
	p.endStatement(&stmt.StmtInfo)
	return stmt
}

// command = ( "__print" | "__delay" | "__clear" | "__write" | "__write_box" ) expr { "," expr }
func (p *parser) command() *astnodes.Command {
	keyword := p.advance()
	stmt := &astnodes.Command{StmtInfo: p.stmtInfo(keyword.Span), Op: keyword.Kind, OpSpan: keyword.Span, Name: p.text(keyword)}
	stmt.Args = p.exprs()
	p.endStatement(&stmt.StmtInfo)
	return stmt
}

// type = scalar [ "[" integer "]" ], and in a let the integer may be left out
func (p *parser) typeName(inLet bool) astnodes.TypeName {
	name := p.scalar()
	open := p.token
	if !p.accept(lexer.LeftBracket) {
		return name
	}
	switch {
	case p.at(lexer.IntLiteral):
		name.Type.Length = p.arrayLength()
	case p.at(lexer.RightBracket) && inLet:
		name.Type.Length = astnodes.Unsized
	default:
		p.fail(p.expectedLength(name))
	}
	p.close(open, lexer.RightBracket)
	name.Span = p.since(name.Span)
	return name
}

func (p *parser) arrayLength() int32 {
	token := p.advance()
	length, err := strconv.ParseInt(p.text(token), 10, 32)
	if err != nil || length > astnodes.MaxArrayLength {
		p.report(p.errorf(token.Span, "this array is longer than the limit of %s", diag.Count(astnodes.MaxArrayLength, "element")))
	} else if length == 0 {
		p.report(p.errorf(token.Span, "an array must have at least 1 element"))
	}
	return int32(length)
}

// scalar = "int" | "float" | "bool" | "colour"
func (p *parser) scalar() astnodes.TypeName {
	scalar := p.scalarOf(p.token)
	if scalar == astnodes.Unknown {
		p.fail(p.expectedScalar())
	}
	return astnodes.TypeName{Type: scalar.Type(), Span: p.advance().Span}
}

func (p *parser) scalarOf(token lexer.Token) astnodes.Scalar {
	switch {
	case token.Kind == lexer.Int:
		return astnodes.Int
	case token.Kind == lexer.Float:
		return astnodes.Float
	case token.Kind == lexer.Bool:
		return astnodes.Bool
	case token.Kind == lexer.Colour, p.text(token) == "color":
		return astnodes.Colour
	}
	return astnodes.Unknown
}
