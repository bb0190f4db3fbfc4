package parser

import (
	"strconv"

	"parl/astnodes"
	"parl/diag"
	"parl/lexer"
)

// expr = operand { operator operand } { "as" scalar }
func (p *parser) expr() astnodes.Expr {
	outer := p.startChain()
	expr := p.climb(p.operand(), p.operators, 0)
	for {
		switch p.token.Kind {
		case lexer.As:
			expr = p.cast(expr)
		case lexer.AmpAmp, lexer.BarBar:
			p.foreignOperator()
			expr = p.climb(expr, p.operators, 0)
		default:
			p.reach(outer)
			return expr
		}
	}
}

// startChain begins to measure the depth of a chain of operators. Each operator
// or cast becomes the parent of all that came before it, which so sinks by one.
// The caller ends the chain by passing the result to reach.
func (p *parser) startChain() (outer int) {
	outer, p.deepest = p.deepest, p.depth
	return outer
}

// binary parses an operand and the operators after it that bind more tightly than floor.
func (p *parser) binary(operators *Operators, floor uint8) astnodes.Expr {
	outer := p.startChain()
	expr := p.climb(p.operand(), operators, floor)
	p.reach(outer)
	return expr
}

// climb is precedence climbing: one loop that stands for a rule on each level of the table.
func (p *parser) climb(left astnodes.Expr, operators *Operators, floor uint8) astnodes.Expr {
	for operators[p.token.Kind] > floor {
		p.reach(p.deepest + 1)
		op := p.advance()
		p.descend()
		right := p.binary(operators, operators[op.Kind])
		p.ascend()
		binary := p.binaries.next()
		binary.Span, binary.Op, binary.OpSpan, binary.Left, binary.Right = p.since(left.Where()), op.Kind, op.Span, left, right
		left = binary
	}
	return left
}

func (p *parser) atOperator() bool {
	return p.operators[p.token.Kind] > 0 || p.at(lexer.AmpAmp) || p.at(lexer.BarBar)
}

func (p *parser) cast(operand astnodes.Expr) astnodes.Expr {
	p.reach(p.deepest + 1)
	p.advance()
	to := p.scalar()
	cast := &astnodes.Cast{ExprInfo: p.exprInfo(operand.Where()), Operand: operand, To: to}
	if p.operators[p.token.Kind] > 0 {
		p.operatorAfterCast(cast)
	}
	return cast
}

// operand = literal | name | name "[" expr "]" | call | "(" expr ")" | "[" [ exprs ] "]" | unary | builtin
func (p *parser) operand() astnodes.Expr {
	start := p.token.Span
	switch p.token.Kind {
	case lexer.IntLiteral, lexer.FloatLiteral, lexer.ColourLiteral, lexer.True, lexer.False:
		return p.literal()
	case lexer.Name:
		if p.peek(1).Kind == lexer.LeftParen {
			return p.call()
		}
		name := p.name("variable")
		if !p.at(lexer.LeftBracket) {
			variable := p.variables.next()
			variable.Span, variable.Ident = start, name
			return variable
		}
		index := p.enclosed(lexer.RightBracket)
		return &astnodes.Index{ExprInfo: p.exprInfo(start), Ident: name, Index: index}
	case lexer.LeftParen:
		inner := p.enclosed(lexer.RightParen)
		return &astnodes.Paren{ExprInfo: p.exprInfo(start), Inner: inner}
	case lexer.LeftBracket:
		elements := p.enclosedList(lexer.RightBracket)
		return &astnodes.List{ExprInfo: p.exprInfo(start), Elements: elements}
	case lexer.Bang:
		p.foreignOperator()
		return p.unary()
	case lexer.Minus, lexer.Not:
		return p.unary()
	case lexer.Width, lexer.Height, lexer.RandomInt, lexer.Read:
		return p.builtin()
	}
	p.fail(p.expectedExpr())
	return nil
}

// literal = integer | float | colour | "true" | "false"
func (p *parser) literal() *astnodes.Literal {
	literal := p.literals.next()
	literal.Span = p.token.Span
	literal.Type.Scalar, literal.Value = p.valueOf(p.advance())
	return literal
}

func (p *parser) valueOf(token lexer.Token) (astnodes.Scalar, float64) {
	text := p.text(token)
	switch token.Kind {
	case lexer.IntLiteral:
		value, err := strconv.ParseUint(text, 10, 64)
		if err != nil || value > astnodes.MaxInt {
			p.report(p.errorf(token.Span, "this int is larger than the limit of %s", diag.Thousands(astnodes.MaxInt)).
				Helpf("a float can be larger, but is not exact: add `.0`"))
		}
		return astnodes.Int, float64(value)
	case lexer.FloatLiteral:
		value, err := strconv.ParseFloat(text, 64)
		if err != nil {
			p.report(p.errorf(token.Span, "this float is larger than the limit of about 1.8e308"))
		}
		return astnodes.Float, value
	case lexer.ColourLiteral:
		value, _ := strconv.ParseUint(text[1:], 16, 24) // the lexer has seen six hex digits
		return astnodes.Colour, float64(value)
	case lexer.True:
		return astnodes.Bool, 1
	}
	return astnodes.Bool, 0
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
	op := p.advance()
	unary := &astnodes.Unary{Op: op.Kind}
	if op.Kind == lexer.Minus {
		unary.Operand = p.operand()
	} else {
		unary.Operand = p.binary(comparisonOperators, 0)
	}
	p.ascend()
	unary.Span = p.since(op.Span)
	return unary
}

// builtin = "__width" | "__height" | "__random_int" argument | "__read" argument "," argument
func (p *parser) builtin() *astnodes.Builtin {
	op := p.advance()
	builtin := &astnodes.Builtin{Op: op.Kind, OpSpan: op.Span}
	switch op.Kind {
	case lexer.RandomInt:
		builtin.Args = []astnodes.Expr{p.randomArgument()}
	case lexer.Read:
		x := p.argument()
		if !p.accept(lexer.Comma) {
			p.fail(p.expected("`,`").Helpf("`__read` takes two ints: `__read x, y`"))
		}
		builtin.Args = []astnodes.Expr{x, p.argument()}
	}
	builtin.Span = p.since(op.Span)
	return builtin
}

// argument = operand { ( "+" | "-" | "*" | "/" | "%" ) operand }
func (p *parser) argument() astnodes.Expr {
	p.descend()
	defer p.ascend()
	return p.binary(arithmeticOperators, 0)
}

// randomArgument = "(" expr ")" | argument [ "as" "int" ]
func (p *parser) randomArgument() astnodes.Expr {
	if p.at(lexer.LeftParen) {
		return p.operand()
	}
	outer := p.startChain()
	argument := p.argument()
	if p.at(lexer.As) && p.peek(1).Kind == lexer.Int {
		argument = p.cast(argument)
	}
	p.reach(outer)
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
	if !p.accept(lexer.Comma) {
		return false
	}
	if p.at(lexer.RightParen) || p.at(lexer.RightBracket) {
		p.report(p.errorf(p.peek(-1).Span, "nothing follows this `,`").Helpf("remove it"))
		return false
	}
	return true
}

// enclosed parses an opening bracket, an expression and the closing bracket.
func (p *parser) enclosed(closer lexer.Kind) astnodes.Expr {
	p.descend()
	open := p.advance()
	inner := p.expr()
	p.close(open, closer)
	p.ascend()
	return inner
}

// enclosedList is enclosed for any number of expressions.
func (p *parser) enclosedList(closer lexer.Kind) (exprs []astnodes.Expr) {
	p.descend()
	open := p.advance()
	if !p.at(closer) {
		exprs = p.exprs()
	}
	p.close(open, closer)
	p.ascend()
	return exprs
}
