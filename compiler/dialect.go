package compiler

import (
	"fmt"
	"slices"
	"strings"

	"parl/diag"
	"parl/parir"
	"parl/parser"
)

// Dialect is a variant of the language.
type Dialect struct {
	Name         string
	Summary      string
	Operators    *parser.Operators
	Transformers []Transformer
}

// Transformer is one pass over a whole program. It fills in the function for
// each stage at which it works. Within a stage, transformers run in order.
type Transformer struct {
	Name string // says what it does, as a heading in Steps
	// Tokens may change unit.Tokens, and reports whether it did.
	Tokens func(unit *Unit) (changed bool)
	// Tree is given a checked unit.Program. If it reports a change, the tree is checked again.
	Tree func(unit *Unit) (changed bool)
	// Code may change the finished instructions.
	Code func(listing *parir.Listing)
}

// PArL is the default dialect.
var PArL = &Dialect{
	Name:      "parl",
	Summary:   "the course's language with this project's additions",
	Operators: parser.DefaultOperators,
}

// Dialects lists those that can be chosen by name.
var Dialects = []*Dialect{PArL, Course, Pixardis}

// Extend returns a dialect that runs more transformers after those of d.
func (d *Dialect) Extend(name, summary string, transformers ...Transformer) *Dialect {
	return &Dialect{name, summary, d.Operators, slices.Concat(d.Transformers, transformers)}
}

// DialectNamed finds one of Dialects.
func DialectNamed(name string) (*Dialect, error) {
	var names []string
	for _, dialect := range Dialects {
		if dialect.Name == name {
			return dialect, nil
		}
		names = append(names, dialect.Name)
	}
	return nil, fmt.Errorf("choose from %s", strings.Join(names, ", "))
}

// Errorf lets a transformer reject the program.
func (u *Unit) Errorf(span diag.Span, format string, args ...any) *diag.Diagnostic {
	return u.errs.Add(diag.Errorf(u.Source, span, format, args...))
}
