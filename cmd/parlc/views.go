package main

import (
	"io"

	"parl/astnodes"
	"parl/compiler"
	"parl/diag"
	"parl/internal/load"
	"parl/parir"
	"parl/views"
	"parl/views/tree"
	"parl/visitors/format"
	"parl/visitors/printnodes"
)

// view is one thing that parlc can write.
type view struct {
	flag, usage string
	formats     []string // the values of the flag, if it takes one; the first is the default
	modifiers   []string // flags that mean something only with this one
	noFile      bool
	writes      load.Kind // if it is source or a listing
	// prepare returns what to write, or nil, and the errors in the program.
	prepare func(job) (writeFunc, error)
}

type writeFunc = func(io.Writer) error

// job is what a view works on.
type job struct {
	*settings
	source *diag.Source
	format string
}

var compileView = view{writes: load.Listing, prepare: compile}

var viewTable = []view{
	{flag: "check", usage: "report errors and write nothing", prepare: check},
	{flag: "tokens", usage: "show the position, kind and text of each token", prepare: showTokens},
	{flag: "dfa", usage: "show the lexer's automaton", formats: []string{"table", "dot"}, noFile: true, prepare: showAutomaton},
	{flag: "ast", usage: "show the syntax tree", formats: treeFormats(), modifiers: []string{"types", "function"}, prepare: showTree},
	{flag: "symbols", usage: "show every scope, with each name's type and slot", prepare: showSymbols},
	{flag: "listing", usage: "show each source line with its instructions and their addresses", prepare: showListing},
	{flag: "steps", usage: "show the program after each transformer of the dialect and of -O", prepare: showSteps},
	{
		flag: "fmt", usage: "show the source in the standard layout",
		modifiers: []string{"write"}, writes: load.Source, prepare: showFormatted,
	},
}

func treeFormats() (names []string) {
	for _, format := range tree.Formats {
		names = append(names, string(format))
	}
	return names
}

func compile(j job) (writeFunc, error) {
	listing, err := compiler.Compile(j.source, *j.options)
	if err != nil {
		return nil, err
	}
	return func(w io.Writer) error { return listing.Write(w, parir.WriteOptions{Bare: j.bare}) }, nil
}

func check(j job) (writeFunc, error) {
	_, err := compiler.Check(j.source, *j.options)
	return nil, err
}

func showTokens(j job) (writeFunc, error) {
	unit, err := compiler.Scan(j.source, *j.options)
	if unit.Tokens == nil {
		return nil, err
	}
	return func(w io.Writer) error { return views.Tokens(w, j.source, unit.Tokens) }, err
}

func showAutomaton(j job) (writeFunc, error) {
	if j.format == "dot" {
		return views.AutomatonDOT, nil
	}
	return views.AutomatonTable, nil
}

func showTree(j job) (writeFunc, error) {
	stage := compiler.Parse
	if j.types {
		stage = compiler.Check
	}
	unit, programErr := stage(j.source, *j.options)
	if unit.Program == nil {
		return nil, programErr
	}
	var root astnodes.Node = unit.Program
	if j.function != "" {
		function, err := printnodes.FindFunction(unit.Program, j.function)
		if err != nil {
			return nil, err
		}
		root = function
	}
	visitor := printnodes.PrintNodes{Source: j.source, Types: j.types}
	return func(w io.Writer) error { return tree.Format(j.format).Write(w, j.source, visitor.Describe(root)) }, programErr
}

func showSymbols(j job) (writeFunc, error) {
	unit, err := compiler.Check(j.source, *j.options)
	if unit.Program == nil || unit.Program.Scope == nil {
		return nil, err
	}
	return func(w io.Writer) error { return views.Symbols(w, unit.Program) }, err
}

func showListing(j job) (writeFunc, error) {
	listing, err := compiler.Compile(j.source, *j.options)
	if err != nil {
		return nil, err
	}
	return func(w io.Writer) error { return views.Listing(w, j.source, listing) }, nil
}

func showSteps(j job) (writeFunc, error) {
	if _, err := check(j); err != nil {
		return nil, err
	}
	return func(w io.Writer) error {
		return compiler.Steps(w, j.source, *j.options, parir.WriteOptions{Bare: j.bare})
	}, nil
}

func showFormatted(j job) (writeFunc, error) {
	unit, err := compiler.Parse(j.source, *j.options)
	if err != nil {
		return nil, err
	}
	return func(w io.Writer) error { return format.Source(w, j.source, unit.Tokens, unit.Comments, unit.Program) }, nil
}
