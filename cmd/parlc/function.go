package main

import (
	"slices"

	"parl/astnodes"
	"parl/compiler"
	"parl/diag"
	"parl/lexer"
	"parl/visitors/printnodes"
)

// findFunction returns the function that --function names. If it is missing
// from a program with errors, those are the likelier reason.
func (j job) findFunction(unit *compiler.Unit, programErr error) (*astnodes.Function, error) {
	if unit.Program == nil {
		return nil, programErr
	}
	function, err := printnodes.FindFunction(unit.Program, j.function)
	if err != nil && programErr != nil {
		return nil, programErr
	}
	return function, err
}

// chosenPart returns that function, or the whole program if there is no --function.
func (j job) chosenPart(unit *compiler.Unit, programErr error) (astnodes.Node, error) {
	if j.function == "" {
		return unit.Program, nil
	}
	return j.findFunction(unit, programErr)
}

// within returns the tokens that start in a span.
func within(span diag.Span, tokens []lexer.Token) []lexer.Token {
	return slices.DeleteFunc(slices.Clone(tokens), func(token lexer.Token) bool {
		return token.Span.Start < span.Start || token.Span.Start >= span.End
	})
}
