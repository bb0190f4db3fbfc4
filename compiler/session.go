package compiler

import (
	"errors"
	"iter"
	"slices"
	"strings"

	"parl/astnodes"
	"parl/diag"
	"parl/lexer"
	"parl/parir"
	"parl/parser"
	"parl/symtab"
	"parl/visitors/codegen"
	"parl/visitors/semantic"
)

// Session is the pipeline for a REPL. It compiles one entry at a time: a span of
// a source that keeps growing. Each sees the declarations of those before it,
// and its code runs on in their frame.
type Session struct {
	source    *diag.Source
	options   Options
	table     symtab.Table
	generator *codegen.CodeGeneration
}

// Entry is some statements, and then perhaps a bare expression.
type Entry struct {
	// Program ends with a __print of the bare expression, so that every stage treats it as it would in a file.
	Program   *astnodes.Program
	HasResult bool
}

// Result returns the bare expression, or nil.
func (e *Entry) Result() astnodes.Expr {
	if !e.HasResult {
		return nil
	}
	return e.Program.Stmts[len(e.Program.Stmts)-1].(*astnodes.Command).Args[0]
}

// Statements returns what stands before the bare expression.
func (e *Entry) Statements() []astnodes.Stmt {
	if !e.HasResult {
		return e.Program.Stmts
	}
	return e.Program.Stmts[:len(e.Program.Stmts)-1]
}

// NewSession returns a session, and the code that must run before that of any entry.
func NewSession(source *diag.Source, options Options) (*Session, *parir.Listing) {
	s := &Session{source: source, options: options, generator: codegen.New(source)}
	return s, s.generator.Prelude()
}

// Scan finds the tokens of an entry.
func (s *Session) Scan(span diag.Span) ([]lexer.Token, error) {
	tokens, errs := s.scan(span)
	return tokens, errs.Err()
}

// Parse builds the tree of an entry.
func (s *Session) Parse(span diag.Span) (*Entry, error) {
	tokens, err := s.Scan(span)
	if err != nil {
		return nil, err
	}
	entry, errs := s.parse(tokens, parser.DefaultOperators)
	for _, err := range errs {
		err.Message = strings.Replace(err.Message, "the end of the file", "the end of the line", 1)
	}
	return entry, errs.Err()
}

// Check gives an entry its types. It declares nothing.
func (s *Session) Check(span diag.Span) (*Entry, error) {
	entry, err := s.declare(span)
	if err == nil {
		s.Retract()
	}
	return entry, err
}

// Compile turns an entry into code for a frame that has some slots already.
// If there is no error, the entry's names are declared until Retract.
func (s *Session) Compile(span diag.Span, slots int) (*Entry, *parir.Listing, error) {
	entry, err := s.declare(span)
	if err != nil {
		return nil, nil, err
	}
	statements := &astnodes.Program{Span: span, Stmts: entry.Statements(), Scope: entry.Program.Scope}
	return entry, s.generator.Continue(statements, entry.Result(), slots), nil
}

// Retract takes back the declarations of the entry that was compiled last.
func (s *Session) Retract() { s.table.Pop() }

// Lookup returns what a name means, or nil.
func (s *Session) Lookup(name string) *astnodes.Symbol { return s.table.Lookup(name) }

// Names yields what is declared and not shadowed, newest first.
func (s *Session) Names() iter.Seq[*astnodes.Symbol] { return s.table.Visible() }

func (s *Session) declare(span diag.Span) (*Entry, error) {
	entry, err := s.Parse(span)
	if err != nil {
		return nil, err
	}
	return entry, semantic.Continue(s.source, entry.Program, &s.table).Err()
}

// scan reads the entry alone, and then moves what it found to the entry's place in the source.
func (s *Session) scan(span diag.Span) ([]lexer.Token, diag.List) {
	unit, err := Scan(diag.NewSource(s.source.Name, s.source.Slice(span)), s.options)
	errs, _ := errors.AsType[diag.List](err)
	move := func(moved *diag.Span) { moved.Start, moved.End = span.Start+moved.Start, span.Start+moved.End }
	for i := range unit.Tokens {
		move(&unit.Tokens[i].Span)
	}
	for _, err := range errs {
		err.Source = s.source
		move(&err.Span)
	}
	return unit.Tokens, errs
}

func (s *Session) parse(tokens []lexer.Token, operators *parser.Operators) (*Entry, diag.List) {
	last := lastStatement(tokens)
	result, exprErrs := parser.ParseExpr(s.source, tokens[last:], operators)
	if result != nil {
		end := lexer.Token{Kind: lexer.EOF, Span: diag.Span{Start: result.Where().Start, End: result.Where().Start}}
		tokens = append(slices.Clip(tokens[:last]), end)
	}
	program, errs := parser.Parse(s.source, tokens, operators)
	switch {
	case program == nil && len(exprErrs) > 0 && gotFurther(exprErrs, errs, tokens[last]):
		return nil, exprErrs
	case program == nil:
		return nil, errs
	case result != nil:
		info := astnodes.StmtInfo{Span: result.Where()}
		program.Stmts = append(program.Stmts, &astnodes.Command{StmtInfo: info, Op: lexer.Print, OpSpan: info.Span, Name: "__print", Args: []astnodes.Expr{result}})
	}
	return &Entry{program, result != nil}, nil
}

// gotFurther reports whether the last statement, which starts with a token, is
// the first with an error, and makes more sense as an expression.
func gotFurther(asExpr, asStatement diag.List, first lexer.Token) bool {
	return first.Span.Start <= asStatement[0].Span.Start && asStatement[0].Span.Start < asExpr[0].Span.Start
}

// lastStatement returns the index of the token after the last ; or } that is
// outside all brackets and does not end the entry.
func lastStatement(tokens []lexer.Token) (start int) {
	depth := 0
	for i, token := range tokens[:max(0, len(tokens)-2)] {
		depth += Nesting(token.Kind)
		if depth == 0 && (token.Kind == lexer.Semicolon || token.Kind == lexer.RightBrace) {
			start = i + 1
		}
	}
	return start
}

// Nesting is 1 for an opening bracket, -1 for a closing one, and else 0.
func Nesting(kind lexer.Kind) int {
	switch kind {
	case lexer.LeftParen, lexer.LeftBracket, lexer.LeftBrace:
		return 1
	case lexer.RightParen, lexer.RightBracket, lexer.RightBrace:
		return -1
	}
	return 0
}
