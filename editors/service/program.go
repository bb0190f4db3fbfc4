package service

import (
	"errors"
	"slices"
	"sort"
	"strconv"
	"strings"

	"parl/astnodes"
	"parl/compiler"
	"parl/diag"
	"parl/lexer"
	"parl/visitors/format"
)

// program is the Document for PArL source.
type program struct {
	*compiler.Unit
	errs diag.List
}

func openProgram(text *diag.Source, options compiler.Options) *program {
	unit, err := compiler.Check(text, options)
	errs, _ := errors.AsType[diag.List](err)
	if unit.Program == nil { // it is too large, or its dialect is unknown
		unit.Program = &astnodes.Program{Scope: &astnodes.Scope{}}
	}
	return &program{unit, errs}
}

func (p *program) Messages() diag.List { return slices.Concat(p.errs, p.Warnings) }

func (p *program) Hints(diag.Span) []Hint { return nil }

// tokensBefore returns the tokens that start before a position.
func (p *program) tokensBefore(pos diag.Pos) []lexer.Token { return before(p.Tokens, pos) }

func before(tokens []lexer.Token, pos diag.Pos) []lexer.Token {
	return tokens[:sort.Search(len(tokens), func(i int) bool { return tokens[i].Span.Start >= pos })]
}

// last returns the last token, or else one of the kind Invalid.
func last(tokens []lexer.Token) (token lexer.Token) {
	if len(tokens) > 0 {
		token = tokens[len(tokens)-1]
	}
	return token
}

func (p *program) Colours() (colours []Colour) {
	for _, token := range p.Tokens {
		if token.Kind == lexer.ColourLiteral {
			rgb, _ := strconv.ParseUint(p.Source.Slice(token.Span)[1:], 16, 24) // the lexer has seen six digits
			colours = append(colours, Colour{token.Span, uint32(rgb)})
		}
	}
	return colours
}

// Format leaves a program with syntax errors as it is.
func (p *program) Format() ([]diag.Edit, error) {
	if len(p.errs) > 0 {
		if _, err := compiler.Parse(p.Source, compiler.Options{Dialect: p.Dialect}); err != nil || p.Tokens == nil {
			return nil, nil
		}
	}
	var text strings.Builder
	err := format.Source(&text, p.Source, p.Tokens, p.Comments, p.Program)
	if err != nil || text.String() == p.Source.Text {
		return nil, err
	}
	return []diag.Edit{diag.Replace(p.Program.Span, text.String())}, nil
}

func (p *program) Outline() []Entry { return outline(p.Program) }

// outline lists the declarations beneath a node, with each function's own beneath it.
func outline(root astnodes.Node) (entries []Entry) {
	astnodes.Inspect(root, func(node astnodes.Node) bool {
		switch node := node.(type) {
		case *astnodes.Function:
			entries = append(entries, Entry{
				Name: node.Name, Kind: Function, Detail: node.Signature(),
				Span: node.Span, NameSpan: node.NameSpan, Children: outline(node.Body),
			})
			return false
		case *astnodes.Let:
			entries = append(entries, Entry{
				Name: node.Name, Kind: Variable, Detail: node.Symbol.Type.String(),
				Span: node.Span, NameSpan: node.NameSpan,
			})
		case astnodes.Expr:
			return false
		}
		return true
	})
	return entries
}
