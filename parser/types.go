package parser

import (
	"strconv"

	"parl/astnodes"
	"parl/diag"
	"parl/lexer"
)

// sizing says whether the type of an array may leave out its length, as only a let's may.
type sizing bool

const (
	mayBeUnsized sizing = true
	mustBeSized  sizing = false
)

// type = scalar [ "[" [ integer ] "]" ]
func (p *parser) typeName(sizing sizing) astnodes.TypeName {
	name := p.scalar()
	open := p.token
	if !p.accept(lexer.LeftBracket) {
		return name
	}
	switch {
	case p.at(lexer.IntLiteral) && !astnodes.IsArithmetic(p.peek(1).Kind):
		name.Type = p.arrayOf(name.Type.Scalar)
	case p.at(lexer.RightBracket) && sizing == mayBeUnsized:
		name.Type.Length = astnodes.Unsized
	default:
		p.fail(p.expectedLength(name))
	}
	p.close(open, lexer.RightBracket)
	name.Span = p.since(name.Span)
	return name
}

// arrayOf consumes the length of an array.
func (p *parser) arrayOf(element astnodes.Scalar) astnodes.Type {
	token := p.advance()
	switch length, err := strconv.ParseInt(p.text(token), 10, 32); {
	case err != nil || length > astnodes.MaxArrayLength:
		limit := diag.Count(astnodes.MaxArrayLength, "element")
		p.report(p.errorf(token.Span, "this array is longer than the limit of %s", limit))
	case length == 0:
		p.report(p.errorf(token.Span, "an array must have at least 1 element"))
	default:
		return astnodes.Type{Scalar: element, Length: int32(length)}
	}
	return astnodes.UnknownType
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

func (p *parser) isType(token lexer.Token) bool { return p.scalarOf(token) != astnodes.Unknown }
