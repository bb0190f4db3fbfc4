package compiler

import (
	"reflect"
	"slices"
	"strconv"
	"strings"

	"parl/astnodes"
	"parl/diag"
	"parl/lexer"
	"parl/parser"
)

// Respell returns a transformer that gives the tokens with these texts another kind.
func Respell(kinds map[string]lexer.Kind) Transformer {
	return Transformer{Name: "respell tokens", Tokens: func(u *Unit) (changed bool) {
		for i, token := range u.Tokens {
			if kind, found := kinds[u.Source.Slice(token.Span)]; found {
				u.Tokens[i].Kind, changed = kind, true
			}
		}
		return changed
	}}
}

// RewriteCommands replaces each command that a dialect added, and that is spelt
// in one of these ways, by what lower returns.
func (u *Unit) RewriteCommands(lower func(*astnodes.Command) astnodes.Stmt, spellings ...string) (changed bool) {
	astnodes.Rewrite(u.Program, func(node astnodes.Node) astnodes.Node {
		if command, ok := node.(*astnodes.Command); ok && slices.Contains(spellings, command.Name) {
			changed = true
			return lower(command)
		}
		return node
	})
	return changed
}

// FreshName returns a name like the given one that the program does not use, and
// that it has not returned before.
func (u *Unit) FreshName(name string) string {
	taken := map[string]bool{}
	for _, token := range u.Tokens {
		if text := u.Source.Slice(token.Span); strings.HasPrefix(text, name) {
			taken[text] = true
		}
	}
	fresh := name
	for n := 2; taken[fresh] || slices.Contains(u.freshNames, fresh); n++ {
		fresh = name + strconv.Itoa(n)
	}
	u.freshNames = append(u.freshNames, fresh)
	return fresh
}

// Template parses statements that a dialect adds to a program. All their nodes
// get the given span, so that every position still lies in the user's file.
// It panics if the text does not parse, which is the dialect's fault and not the user's.
func Template(text string, span diag.Span) []astnodes.Stmt {
	source := diag.NewSource("template", text)
	tokens, _, errs := lexer.Scan(source)
	program, syntaxErrs := parser.Parse(source, tokens, parser.DefaultOperators)
	if errs = append(errs, syntaxErrs...); len(errs) > 0 {
		panic(errs)
	}
	astnodes.Inspect(program, func(node astnodes.Node) bool {
		setSpans(reflect.ValueOf(node).Elem(), reflect.ValueOf(span))
		return true
	})
	return program.Stmts
}

// setSpans sets every span that a node holds, without following pointers to other nodes.
func setSpans(value, span reflect.Value) {
	switch {
	case value.Type() == span.Type():
		value.Set(span)
	case value.Kind() == reflect.Struct:
		for i := range value.NumField() {
			setSpans(value.Field(i), span)
		}
	case value.Kind() == reflect.Slice:
		for i := range value.Len() {
			setSpans(value.Index(i), span)
		}
	}
}
