package compiler

import (
	"iter"
	"strings"

	"parl/astnodes"
	"parl/diag"
	"parl/parir"
	"parl/symtab"
	"parl/visitors/codegen"
	"parl/visitors/semantic"
)

// Session is the pipeline for a REPL. It compiles one entry at a time: a span of
// a source that keeps growing. Each sees the declarations of those before it,
// and its code runs on in their frame.
type Session struct {
	source    *diag.Source
	dialect   *Dialect
	table     symtab.Table
	generator *codegen.CodeGeneration
}

// NewSession returns a session, and the code that must run before that of any
// entry.
func NewSession(source *diag.Source, dialect *Dialect) (*Session, *parir.Listing) {
	s := &Session{source: source, dialect: dialect, generator: codegen.New(source)}
	return s, s.generator.Prelude()
}

// Scan finds the tokens of an entry.
func (s *Session) Scan(span diag.Span) (*Entry, error) { return s.finish(s.scan(span), span) }

// Parse builds the tree of an entry.
func (s *Session) Parse(span diag.Span) (*Entry, error) { return s.finish(s.parse(span), span) }

// Check gives an entry its types, and runs the dialect's transformers on it. It declares nothing.
func (s *Session) Check(span diag.Span) (*Entry, error) { return s.finish(s.check(span), span) }

func (s *Session) scan(span diag.Span) *Entry {
	u := newUnit(s.source, Options{Dialect: s.dialect})
	u.scanSpan(span)
	return &Entry{Unit: u, span: span, declares: map[string]bool{}}
}

func (s *Session) parse(span diag.Span) *Entry {
	entry := s.scan(span)
	if len(entry.errs) == 0 {
		entry.parseWithResult()
	}
	for _, err := range entry.errs {
		err.Message = strings.Replace(err.Message, "the end of the file", "the end of the line", 1)
	}
	return entry
}

func (s *Session) check(span diag.Span) *Entry {
	check := func(source *diag.Source, program *astnodes.Program) diag.List {
		return semantic.Continue(source, program, &s.table)
	}
	entry := s.parse(span)
	if len(entry.errs) == 0 {
		entry.errs = check(s.source, entry.Program)
	}
	if entry.wellTyped = len(entry.errs) == 0; entry.wellTyped {
		for _, symbol := range entry.Program.Scope.Symbols {
			entry.declares[symbol.Name] = true
		}
		entry.transformTree(s.dialect.Transformers, check)
	}
	return entry
}

// finish settles the help of each error, by trying its guesses in a copy of the session.
func (s *Session) finish(entry *Entry, span diag.Span) (*Entry, error) {
	entry.tryGuesses(func(source *diag.Source) *Unit {
		trial := *s
		trial.source = source
		growth := diag.Pos(len(source.Text) - len(s.source.Text))
		return trial.check(diag.Span{Start: span.Start, End: span.End + growth}).Unit
	})
	return entry, entry.errs.Err()
}

// Compile turns an entry into code for a frame that has some slots already. It declares nothing.
func (s *Session) Compile(span diag.Span, slots int) (*Entry, *parir.Listing, error) {
	entry, err := s.Check(span)
	if err != nil {
		return nil, nil, err
	}
	statements := &astnodes.Program{Span: span, Stmts: entry.Statements(), Scope: entry.Program.Scope}
	entry.listing = s.generator.Continue(statements, entry.Result(), slots)
	entry.transformCode(s.dialect.Transformers)
	return entry, entry.listing, nil
}

// Declare lets later entries see the names of the one that was compiled last, once its code has run to its end.
func (s *Session) Declare(entry *Entry) {
	scope := entry.Program.Scope
	s.table.Resume(scope)
	for _, symbol := range scope.Symbols {
		if entry.declares[symbol.Name] {
			s.table.Update(symbol.Name, symbol)
		}
	}
}

// Lookup returns what a name means, or nil.
func (s *Session) Lookup(name string) *astnodes.Symbol { return s.table.Lookup(name) }

// Names yields what is declared and not shadowed, newest first.
func (s *Session) Names() iter.Seq[*astnodes.Symbol] { return s.table.Visible() }
