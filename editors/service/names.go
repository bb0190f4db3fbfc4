package service

import (
	"errors"
	"fmt"
	"slices"

	"parl/astnodes"
	"parl/compiler"
	"parl/diag"
	"parl/lexer"
)

// names returns the names that are declared or used within a span, in the order of the text.
func (p *program) names(span diag.Span) (names []*astnodes.Ident) {
	astnodes.Inspect(p.Program, func(node astnodes.Node) bool {
		if node.Where().End < span.Start || node.Where().Start > span.End {
			return false
		}
		if named, ok := node.(astnodes.Named); ok {
			names = append(names, named.Identifier())
		}
		if function, ok := node.(*astnodes.Function); ok {
			for i := range function.Params {
				names = append(names, &function.Params[i].Ident)
			}
		}
		return true
	})
	return names
}

// nameAt returns the name that a cursor touches, if that has a declaration.
func (p *program) nameAt(pos diag.Pos) *astnodes.Ident {
	for _, name := range p.names(diag.Span{Start: pos, End: pos}) {
		if touches(name.NameSpan, pos) && name.Symbol != nil {
			return name
		}
	}
	return nil
}

func (p *program) Definition(pos diag.Pos) *diag.Span {
	if name := p.nameAt(pos); name != nil {
		return &name.Symbol.Span
	}
	return nil
}

func (p *program) References(pos diag.Pos) (spans []diag.Span) {
	wanted := p.nameAt(pos)
	if wanted == nil {
		return nil
	}
	for _, name := range p.names(wanted.Symbol.Scope.Span) {
		if name.Symbol == wanted.Symbol {
			spans = append(spans, name.NameSpan)
		}
	}
	return spans
}

// Rename tries the new name, and refuses it unless every name keeps its meaning.
func (p *program) Rename(pos diag.Pos, name string) (edits []diag.Edit, err error) {
	old := p.nameAt(pos)
	options := compiler.Options{Dialect: p.Dialect, NoWarnings: true}
	switch {
	case old == nil:
		return nil, errors.New("there is no variable or function here to rename")
	case !isName(name, options):
		return nil, fmt.Errorf("`%s` cannot be a name", diag.Shorten(name))
	case p.hasLostMention(old.Name) || p.hasLostMention(name):
		return nil, errors.New("mend the errors first: they may hide a use of the name")
	}
	for _, other := range old.Symbol.Scope.Symbols {
		if other.Name == name && other != old.Symbol {
			return nil, fmt.Errorf("`%s` is already declared in this scope, on line %d", name, p.line(other.Span))
		}
	}

	for _, span := range p.References(pos) {
		edits = append(edits, diag.Replace(span, name))
	}
	renamed := openProgram(diag.NewSource(p.Source.Name, diag.Fix{Edits: edits}.Apply(p.Source.Text)), options)
	after := renamed.names(renamed.Program.Span)
	for i, before := range p.names(p.Program.Span) {
		if i >= len(after) || declaration(before) != declaration(after[i]) {
			return nil, fmt.Errorf("on line %d, `%s` would then mean something else", p.line(before.NameSpan), name)
		}
	}
	return edits, nil
}

func isName(text string, options compiler.Options) bool {
	scanned, _ := compiler.Scan(diag.NewSource("", text), options)
	whole := lexer.Token{Kind: lexer.Name, Span: diag.Span{End: diag.Pos(len(text))}}
	return slices.Contains(scanned.Tokens, whole)
}

// declaration numbers what a name means, in a way that renaming leaves as it is.
func declaration(name *astnodes.Ident) int32 {
	if name.Symbol == nil {
		return -1
	}
	return name.Symbol.ID
}

// hasLostMention reports whether an error has kept some mention of a name from its declaration.
func (p *program) hasLostMention(name string) bool {
	if len(p.errs) == 0 {
		return false
	}
	resolved := map[diag.Span]bool{}
	for _, mention := range p.names(p.Program.Span) {
		if mention.Name == name && mention.Symbol != nil {
			resolved[mention.NameSpan] = true
		}
	}
	return p.Program.Doubts.Scopes || slices.ContainsFunc(p.Tokens, func(token lexer.Token) bool {
		return p.Source.Slice(token.Span) == name && !resolved[token.Span]
	})
}

func (p *program) line(span diag.Span) int32 { return p.Source.Place(span.Start).Line }
