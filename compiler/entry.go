package compiler

import (
	"slices"

	"parl/astnodes"
	"parl/diag"
	"parl/lexer"
	"parl/parser"
)

// Entry is some statements, and then perhaps a bare expression. The last `;` may be left out.
type Entry struct {
	// Unit.Program holds a __print of the bare expression, so that every stage treats it as it would in a file.
	*Unit
	span           diag.Span
	print          *astnodes.Command
	lacksSemicolon bool
	declares       map[string]bool // the names that the user wrote, and not those that a transformer added
}

// Result returns the bare expression, or nil.
func (e *Entry) Result() astnodes.Expr {
	if !slices.ContainsFunc(e.Program.Stmts, e.isResult) {
		return nil
	}
	return e.print.Args[0]
}

// Statements returns all but the bare expression.
func (e *Entry) Statements() []astnodes.Stmt {
	return slices.DeleteFunc(slices.Clone(e.Program.Stmts), e.isResult)
}

// AsProgram returns the entry as a file would have it: with its last `;`, and with its result printed.
func (e *Entry) AsProgram() string {
	text := func(from, to diag.Pos) string { return e.Source.Text[from:to] }
	if e.print == nil && !e.lacksSemicolon {
		return e.Source.Slice(e.span)
	}
	last := e.Tokens[len(e.Tokens)-2]
	before, after := text(e.span.Start, last.Span.End), text(last.Span.End, e.span.End)
	if e.print != nil {
		before = text(e.span.Start, e.print.Span.Start) + "__print " + text(e.print.Span.Start, last.Span.End)
	}
	if last.Kind != lexer.Semicolon {
		before += ";"
	}
	return before + after
}

func (e *Entry) isResult(stmt astnodes.Stmt) bool { return stmt == e.print }

// parseWithResult takes the last statement for a bare expression if it parses as one.
func (e *Entry) parseWithResult() {
	tokens, last := e.Tokens, lastStatement(e.Tokens)
	result, exprErrs := parser.ParseExpr(e.Source, tokens[last:], e.Dialect.Operators)
	if result != nil {
		end := lexer.Token{Kind: lexer.EOF, Span: diag.Span{Start: result.Where().Start, End: result.Where().Start}}
		tokens = append(slices.Clip(tokens[:last]), end)
	}
	e.Program, e.errs = parser.Parse(e.Source, tokens, e.Dialect.Operators)
	switch {
	case len(e.errs) > 0 && result == nil && e.parseWithSemicolon():
	case len(e.errs) > 0 && len(exprErrs) > 0 && gotFurther(exprErrs, e.errs, tokens[last]):
		e.errs = exprErrs
	case result != nil:
		e.print = &astnodes.Command{Op: lexer.Print, Name: lexer.Print.String(), Args: []astnodes.Expr{result}}
		e.print.Span, e.print.OpSpan = result.Where(), result.Where()
		e.Program.Stmts = append(e.Program.Stmts, e.print)
	}
}

// parseWithSemicolon reports whether a last `;` is all that the entry lacks, and if so takes the tree that it gives.
func (e *Entry) parseWithSemicolon() bool {
	last := len(e.Tokens) - 1
	semicolon := lexer.Token{Kind: lexer.Semicolon, Span: e.Tokens[last].Span}
	program, errs := parser.Parse(e.Source, slices.Insert(slices.Clone(e.Tokens), last, semicolon), e.Dialect.Operators)
	if e.lacksSemicolon = len(errs) == 0; e.lacksSemicolon {
		e.Program, e.errs = program, nil
	}
	return e.lacksSemicolon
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
