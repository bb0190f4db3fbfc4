package main

import (
	"errors"
	"io"
	"slices"

	"parl/astnodes"
	"parl/compiler"
	"parl/diag"
	"parl/internal/load"
	"parl/lexer"
	"parl/parir"
	"parl/views"
	"parl/views/automaton"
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
	{
		flag: "check", usage: "report errors and write nothing; with --fmt, name the files that would change",
		prepare: check,
	},
	{
		flag: "tokens", usage: "show the position, kind and text of each token",
		formats: tableFormats, modifiers: []string{"function"}, prepare: showTokens,
	},
	{
		flag: "dfa", usage: "show the lexer's automaton",
		formats:   slices.Concat([]string{"table", "matrix", "csv", "latex"}, pictureFormats, []string{"dot"}),
		modifiers: []string{"family"}, noFile: true, prepare: showAutomaton,
	},
	{
		flag: "ast", usage: "show the syntax tree",
		formats:   slices.Concat([]string{"text", "ascii"}, pictureFormats, []string{"dot", "json", "xml"}),
		modifiers: []string{"function", "lines", "types", "top-down"}, prepare: showTree,
	},
	{
		flag: "symbols", usage: "show every scope, with each name's type and slot",
		formats: tableFormats, modifiers: []string{"function"}, prepare: showSymbols,
	},
	{
		flag: "listing", usage: "show each source line with its instructions and their addresses",
		formats: tableFormats, modifiers: []string{"function"}, prepare: showListing,
	},
	{
		flag: "steps", usage: "show the program after each transformer of the dialect and of -O",
		modifiers: []string{"function"}, prepare: showSteps,
	},
	{
		flag: "fmt", usage: "show the source in the standard layout",
		modifiers: []string{"function", "write"}, writes: load.Source, prepare: showFormatted,
	},
}

func compile(j job) (writeFunc, error) {
	program, err := compiler.Prepare(j.source, *j.options)
	if err != nil {
		return nil, err
	}
	return func(w io.Writer) error {
		err := program.Write(w, parir.WriteOptions{Bare: j.bare})
		j.warnings = program.Warnings()
		return err
	}, nil
}

func check(j job) (writeFunc, error) {
	options := *j.options
	options.Optimise = false
	program, err := compiler.Prepare(j.source, options)
	j.warnings = program.Warnings()
	return nil, err
}

func showTokens(j job) (writeFunc, error) {
	stage := compiler.Scan
	if j.function != "" {
		stage = compiler.Parse
	}
	unit, programErr := stage(j.source, *j.options)
	tokens := unit.Tokens
	if j.function != "" {
		function, err := j.findFunction(unit, programErr)
		if err != nil {
			return nil, err
		}
		tokens = within(function.Span, tokens)
	}
	if tokens == nil {
		return nil, programErr
	}
	write := byFormat(j, views.Tokens, views.TokensCSV, views.TokensLaTeX)
	return func(w io.Writer) error { return write(w, j.source, tokens) }, programErr
}

func showAutomaton(j job) (writeFunc, error) {
	family := automaton.Family(j.family.value)
	switch j.format {
	case "table":
		return family.WriteTable, nil
	case "matrix":
		return family.WriteMatrix, nil
	case "csv":
		return family.WriteCSV, nil
	case "latex":
		return family.WriteLaTeX, nil
	case "dot":
		return family.WriteDOT, nil
	}
	return writePicture(j.format, family.Drawing()), nil
}

func showTree(j job) (writeFunc, error) {
	if j.topDown && j.format != "dot" && !slices.Contains(pictureFormats, j.format) {
		return nil, errors.New("--top-down needs a picture: add -o tree.pdf")
	}
	stage := compiler.Parse
	if j.types {
		stage = compiler.Check
	}
	unit, programErr := stage(j.source, *j.options)
	if unit.Program == nil {
		return nil, programErr
	}
	root, err := j.chosenPart(unit, programErr)
	if err != nil {
		return nil, err
	}
	visitor := printnodes.PrintNodes{Source: j.source, Types: j.types}
	described := tree.Tree{Source: j.source, Root: visitor.Describe(root), TopDown: j.topDown}
	if j.lines != (lineRange{}) {
		span, err := j.lines.spanIn(j.source)
		if err != nil {
			return nil, err
		}
		described = described.Only(span)
	}
	return writeTree(j.format, described), programErr
}

func writeTree(format string, t tree.Tree) writeFunc {
	switch format {
	case "text":
		return t.WriteText
	case "ascii":
		return t.WriteASCII
	case "json":
		return t.WriteJSON
	case "xml":
		return t.WriteXML
	case "dot":
		return t.WriteDOT
	}
	return writePicture(format, t.Drawing())
}

func showSymbols(j job) (writeFunc, error) {
	unit, programErr := compiler.Check(j.source, *j.options)
	if unit.Program == nil || unit.Program.Scope == nil {
		return nil, programErr
	}
	root, err := j.chosenPart(unit, programErr)
	if err != nil {
		return nil, err
	}
	write := byFormat(j, views.Symbols, views.SymbolsCSV, views.SymbolsLaTeX)
	return func(w io.Writer) error { return write(w, root) }, programErr
}

func showListing(j job) (writeFunc, error) {
	compiled, err := compiler.Compile(j.source, *j.options)
	if err != nil {
		return nil, err
	}
	j.warnings = compiled.Warnings
	listing := views.NewListing(j.source, compiled)
	if j.function != "" {
		function, err := j.findFunction(compiler.Parse(j.source, *j.options))
		if err != nil {
			return nil, err
		}
		listing = listing.Only(j.source.Range(function.Span))
	}
	return byFormat(j, listing.WriteText, listing.WriteCSV, listing.WriteLaTeX), nil
}

func showSteps(j job) (writeFunc, error) {
	unit, err := compiler.Check(j.source, *j.options)
	var function *astnodes.Function
	if err == nil && j.function != "" {
		function, err = j.findFunction(unit, nil)
	}
	if err != nil {
		return nil, err
	}
	return func(w io.Writer) error {
		return compiler.StepsOf(w, j.source, function, *j.options, parir.WriteOptions{Bare: j.bare})
	}, nil
}

func showFormatted(j job) (writeFunc, error) {
	unit, err := compiler.Parse(j.source, *j.options)
	if err != nil {
		return nil, err
	}
	tokens, comments, program := unit.Tokens, unit.Comments, unit.Program
	if j.function != "" {
		function, err := j.findFunction(unit, nil)
		if err != nil {
			return nil, err
		}
		end := lexer.Token{Kind: lexer.EOF, Span: diag.Span{Start: function.Span.End, End: function.Span.End}}
		tokens, comments = append(within(function.Span, tokens), end), within(function.Span, comments)
		program = &astnodes.Program{Stmts: []astnodes.Stmt{function}}
	}
	return func(w io.Writer) error { return format.Source(w, j.source, tokens, comments, program) }, nil
}
