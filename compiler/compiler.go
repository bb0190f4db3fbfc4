// Package compiler is the pipeline, and the one entry point that every front end
// calls. Each function runs the stages up to its own:
//
//	Scan → Parse → Check → Compile
//
// The error of a rejected program is a diag.List.
package compiler

import (
	"parl/astnodes"
	"parl/diag"
	"parl/lexer"
	"parl/parser"
	"parl/visitors/semantic"
)

// MaxSourceSize is the size in bytes of the largest program.
const MaxSourceSize = 16 << 20

// Options says how to compile. The zero value gives the defaults.
type Options struct{}

// Unit is a program as the user wrote it, with what the stages have made of it.
// It is never nil: after an error it holds all that was learned before.
type Unit struct {
	Source   *diag.Source
	Tokens   []lexer.Token
	Comments []lexer.Token
	Program  *astnodes.Program // nil if there is a syntax error
}

// Scan finds the tokens and comments.
func Scan(source *diag.Source, _ Options) (*Unit, error) {
	unit, errs := scan(source)
	return unit, errs.Err()
}

// Parse builds the tree.
func Parse(source *diag.Source, _ Options) (*Unit, error) {
	unit, errs := scan(source)
	if unit.Tokens != nil {
		var syntaxErrs diag.List
		unit.Program, syntaxErrs = parser.Parse(source, unit.Tokens, parser.DefaultOperators)
		errs = append(errs, syntaxErrs...)
	}
	return unit, errs.Err()
}

// Check gives the tree its types, symbols and scopes, which it keeps even if there are type errors.
func Check(source *diag.Source, options Options) (*Unit, error) {
	unit, err := Parse(source, options)
	if err != nil {
		return unit, err
	}
	return unit, semantic.Check(source, unit.Program).Err()
}

func scan(source *diag.Source) (*Unit, diag.List) {
	unit := &Unit{Source: source}
	if len(source.Text) > MaxSourceSize {
		return unit, diag.List{diag.TooLarge(source.Name, MaxSourceSize)}
	}
	var errs diag.List
	unit.Tokens, unit.Comments, errs = lexer.Scan(source)
	return unit, errs
}
