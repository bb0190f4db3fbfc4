package service

import (
	"fmt"
	"strings"

	"parl/astnodes"
	"parl/diag"
)

func (p *program) Hover(pos diag.Pos) *Hover {
	if name := p.nameAt(pos); name != nil {
		return p.hoverName(name)
	}
	token := last(p.tokensBefore(pos + 1))
	if !touches(token.Span, pos) {
		return nil
	}
	if builtin := astnodes.Builtins[token.Kind]; builtin != nil {
		var uses []string
		for _, signature := range p.builtinSignatures(token) {
			uses = append(uses, signature.Text)
		}
		return &Hover{token.Span, "parl", strings.Join(uses, "\n"), builtin.Description}
	}

	var hover *Hover // for the innermost expression
	astnodes.Inspect(p.Program, func(node astnodes.Node) bool {
		holds := node.Where().Holds(token.Span)
		if expr, ok := node.(astnodes.Expr); ok && holds && expr.Info().Type.IsKnown() {
			typed := p.Source.Quote(expr.Where()) + ": " + expr.Info().Type.String()
			hover = &Hover{Span: expr.Where(), Language: "parl", Code: typed}
		}
		return holds
	})
	return hover
}

func (p *program) hoverName(name *astnodes.Ident) *Hover {
	symbol := name.Symbol
	if symbol.Function != nil {
		text := fmt.Sprintf("Declared on line %d.", p.line(symbol.Span))
		return &Hover{name.NameSpan, "parl", "fun " + symbol.Name + symbol.Function.Signature(), text}
	}
	here := symbol.Scope
	if name.NameSpan != symbol.Span {
		here = p.scopesAround(name.NameSpan.Start)[0]
	}
	slots := fmt.Sprintf("Slot %d", symbol.Slot)
	if size := symbol.Type.Size(); size > 1 {
		slots = fmt.Sprintf("Slots %d to %d", symbol.Slot, symbol.Slot+size-1)
	}
	level := here.LevelOf(symbol)
	text := fmt.Sprintf("%s, at level %s from here: `[%d:%s]`.", slots, level, symbol.Slot, level)
	if level < 0 {
		text += " From inside a function, the level is counted from the bottom frame."
	}
	return &Hover{name.NameSpan, "parl", symbol.Name + ": " + symbol.Type.String(), text}
}
