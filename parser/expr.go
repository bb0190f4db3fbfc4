package parser

import (
	"strconv"

	"parl/astnodes"
	"parl/diag"
	"parl/lexer"
)

// expr = operand { operator operand } { "as" scalar }
func (p *parser) expr() astnodes.Expr { return p.restOfExpr(p.operand()) }

func (p *parser) restOfExpr(first astnodes.Expr) astnodes.Expr {
	expr := p.climb(first, p.operators, 0)
	for p.at(lexer.As) {
		expr = p.cast(expr)
	}
	return expr
}

// climb is precedence climbing: one loop that stands for a rule on each level of the
// table. It parses the operators after left that bind more tightly than floor.
func (p *parser) climb(left astnodes.Expr, operators *Operators, floor uint8) astnodes.Expr {
	for p.mendLogic(); operators[p.token.Kind] > floor; p.mendLogic() {
		op := p.advance()
		binary := &astnodes.Binary{Left: left, Op: op.Kind, OpSpan: op.Span}
		binary.Right = p.climb(p.operand(), operators, operators[op.Kind])
		binary.Span = p.since(left.Where())
		left = binary
	}
	return left
}

func (p *parser) cast(operand astnodes.Expr) astnodes.Expr {
	p.advance()
	cast := &astnodes.Cast{Operand: operand, To: p.scalar()}
	cast.Span = p.since(operand.Where())
	if p.atOperator() {
		p.fail(p.operatorAfterCast(cast))
	}
	return cast
}

// operand = literal | variable | call | "(" expr ")" | "[" [ exprs ] "]" | unary | builtin
func (p *parser) operand() astnodes.Expr {
	p.mendLogic()
	start := p.token.Span
	switch p.token.Kind {
	case lexer.IntLiteral, lexer.FloatLiteral, lexer.ColourLiteral, lexer.True, lexer.False:
		return p.literal()
	case lexer.Name:
		if p.peek(1).Kind == lexer.LeftParen {
			return p.call()
		}
		return p.variable()
	case lexer.LeftParen:
		inner := p.enclosed(lexer.RightParen)
		return &astnodes.Paren{ExprInfo: p.exprInfo(start), Inner: inner}
	case lexer.LeftBracket:
		elements := p.enclosedList(lexer.RightBracket)
		return &astnodes.List{ExprInfo: p.exprInfo(start), Elements: elements}
	case lexer.Minus, lexer.Not:
		return p.unary()
	}
	if !astnodes.HasValue(p.token.Kind) {
		p.fail(p.expectedExpr())
	}
	return p.builtin()
}

// literal = integer | float | colour | "true" | "false"
func (p *parser) literal() *astnodes.Literal {
	token := p.advance()
	text := p.text(token)
	switch token.Kind {
	case lexer.IntLiteral:
		value, err := strconv.ParseUint(text, 10, 64)
		if err != nil || value > astnodes.MaxInt {
			p.report(p.intTooLarge(token.Span))
		}
		return astnodes.NewLiteral(token.Span, astnodes.Int, float64(value))
	case lexer.FloatLiteral:
		value, err := strconv.ParseFloat(text, 64)
		if err != nil {
			p.report(p.errorf(token.Span, "this float is larger than the limit of about 1.8e308"))
		}
		return astnodes.NewLiteral(token.Span, astnodes.Float, value)
	case lexer.ColourLiteral:
		value, _ := strconv.ParseUint(text[1:], 16, 24) // the lexer has seen six hex digits
		return astnodes.NewLiteral(token.Span, astnodes.Colour, float64(value))
	case lexer.True:
		return astnodes.NewLiteral(token.Span, astnodes.Bool, 1)
	}
	return astnodes.NewLiteral(token.Span, astnodes.Bool, 0)
}

// variable = name [ "[" expr "]" ]
func (p *parser) variable() astnodes.Expr {
	name := p.name("variable")
	if !p.at(lexer.LeftBracket) {
		return &astnodes.Variable{ExprInfo: p.exprInfo(name.NameSpan), Ident: name}
	}
	index := p.enclosed(lexer.RightBracket)
	return &astnodes.Index{ExprInfo: p.exprInfo(name.NameSpan), Ident: name, Index: index}
}

// call = name "(" [ exprs ] ")"
func (p *parser) call() *astnodes.Call {
	name := p.name("function")
	args := p.enclosedList(lexer.RightParen)
	return &astnodes.Call{ExprInfo: p.exprInfo(name.NameSpan), Ident: name, Args: args}
}

// unary = "-" operand | "not" comparison
func (p *parser) unary() *astnodes.Unary {
	p.descend()
	defer p.ascend()

	op := p.advance()
	unary := &astnodes.Unary{Op: op.Kind, Operand: p.operand()}
	if op.Kind == lexer.Not {
		unary.Operand = p.climb(unary.Operand, comparisonOperators, 0)
	}
	unary.Span = p.since(op.Span)
	return unary
}

// builtin = "__width" | "__height" | "__random_int" onlyArgument | "__read" argument "," argument
func (p *parser) builtin() *astnodes.Builtin {
	op := p.advance()
	builtin := &astnodes.Builtin{Op: op.Kind, OpSpan: op.Span}
	params := astnodes.Builtins[op.Kind].Params
	for i := range params {
		if i > 0 && !p.accept(lexer.Comma) {
			p.fail(p.expected("`,`").Helpf("%s", p.usage(op)))
		}
		if len(params) == 1 {
			builtin.Args = append(builtin.Args, p.onlyArgument())
		} else {
			builtin.Args = append(builtin.Args, p.argument())
		}
	}
	builtin.Span = p.since(op.Span)
	return builtin
}

// argument = operand { ( "+" | "-" | "*" | "/" | "%" ) operand }
func (p *parser) argument() astnodes.Expr {
	p.descend()
	defer p.ascend()
	return p.climb(p.operand(), arithmeticOperators, 0)
}

// onlyArgument = "(" expr ")" | argument [ "as" "int" ]
func (p *parser) onlyArgument() astnodes.Expr {
	if p.at(lexer.LeftParen) {
		return p.operand()
	}
	argument := p.argument()
	if p.at(lexer.As) && p.peek(1).Kind == lexer.Int {
		return p.cast(argument)
	}
	return argument
}

// exprs = expr { "," expr }
func (p *parser) exprs() []astnodes.Expr {
	exprs := []astnodes.Expr{p.expr()}
	for p.comma() {
		exprs = append(exprs, p.expr())
	}
	return exprs
}

// comma consumes a comma, and reports whether another item follows it.
func (p *parser) comma() bool {
	comma := p.token.Span
	if !p.accept(lexer.Comma) {
		return false
	}
	if p.at(lexer.RightParen) || p.at(lexer.RightBracket) {
		p.fail(p.errorf(comma, "nothing follows this `,`").Guess("remove it", diag.Delete(comma)))
	}
	return true
}

// enclosed parses an opening bracket, an expression and the closing bracket.
func (p *parser) enclosed(closer lexer.Kind) astnodes.Expr {
	p.descend()
	defer p.ascend()

	open := p.advance()
	inner := p.expr()
	p.close(open, closer)
	return inner
}

// enclosedList is enclosed for any number of expressions.
func (p *parser) enclosedList(closer lexer.Kind) (exprs []astnodes.Expr) {
	p.descend()
	defer p.ascend()

	open := p.advance()
	if !p.at(closer) {
		exprs = p.exprs()
	}
	p.close(open, closer)
	return exprs
}
