package main

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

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

// lineRange is the value of --lines.
type lineRange struct{ first, last int }

func (r *lineRange) set(text string) error {
	first, last, isRange := strings.Cut(text, "-")
	if !isRange {
		last = first
	}
	r.first, _ = strconv.Atoi(first)
	r.last, _ = strconv.Atoi(last)
	if r.first < 1 || r.last < r.first {
		return errors.New("expected a line or a range of lines, such as 7 or 10-30")
	}
	return nil
}

func (r lineRange) spanIn(source *diag.Source) (diag.Span, error) {
	count := int(source.LineCount())
	if r.first > count {
		return diag.Span{}, fmt.Errorf("%s has no line %d", source.Name, r.first)
	}
	return source.LineSpan(int32(r.first)).To(source.LineSpan(int32(min(r.last, count)))), nil
}
