// Package semantic holds SemanticAnalysis, the visitor that checks names and types.
//
// The visit of an expression returns its type, and the visit of a statement
// returns whether it always returns from its function. What the analysis learns
// is recorded on the tree, for code generation to read.
//
// An expression that holds an error has the type Unknown, which fits everywhere.
// So one mistake gives one message, and the analysis goes on to find the others.
//
// Start with stmt.go and expr.go. The files named advice… hold no rules: they
// only suggest how to mend what the rules have refused.
package semantic

import (
	"parl/astnodes"
	"parl/diag"
	"parl/symtab"
)

// SemanticAnalysis is the visitor.
type SemanticAnalysis struct {
	source   *diag.Source
	program  *astnodes.Program
	table    *symtab.Table
	function *astnodes.Function // the one being checked, or nil
	order    callOrder
	errs     diag.List
	// misfits are the operators whose operands break their rule. They are reported last,
	// because a cast or a lack of brackets further up the tree may account for them.
	misfits map[*astnodes.Binary]bool
	// quiet is set where a syntax error would make any further error a guess.
	quiet bool
	// rewritten turns off the rules that are about how a program is written.
	rewritten bool
}

// Check analyses a program. The tree gets its types, symbols and scopes even if
// there are errors, and loses those of any earlier analysis.
func Check(source *diag.Source, program *astnodes.Program) diag.List {
	return Continue(source, program, &symtab.Table{})
}

// Recheck is Check for a tree that a transformer has rewritten. It leaves out two
// rules that judge what the user wrote, and that folding a constant may break: a
// literal index must be in range, and `a or b == c` must have brackets.
func Recheck(source *diag.Source, program *astnodes.Program) diag.List {
	analysis := SemanticAnalysis{source: source, table: &symtab.Table{}, rewritten: true}
	return analysis.VisitProgram(program)
}

// Continue is Check for a program that carries on from those already in table, as
// a line of a REPL does. It sees their names and may shadow them, and its slots
// follow theirs. It leaves the table as it was.
func Continue(source *diag.Source, program *astnodes.Program, table *symtab.Table) diag.List {
	analysis := SemanticAnalysis{source: source, table: table}
	return analysis.VisitProgram(program)
}

// VisitProgram opens the outermost scope, and returns the errors of the whole program.
func (a *SemanticAnalysis) VisitProgram(program *astnodes.Program) diag.List {
	a.program, a.quiet = program, program.Doubts.Scopes
	a.misfits = map[*astnodes.Binary]bool{}
	a.order.callers = map[*astnodes.Function][]*astnodes.Function{}

	program.Scope = a.openScope(astnodes.ProgramScope, program.Span)
	a.statements(program.Stmts)
	a.table.Pop()

	a.reportMisfits()
	a.checkCallOrder()
	return a.errs
}

// stmt checks a statement, which may be nil, and reports whether it always returns.
func (a *SemanticAnalysis) stmt(stmt astnodes.Stmt) bool {
	return stmt != nil && astnodes.AcceptStmt[bool](stmt, a)
}

// expr checks a whole expression.
func (a *SemanticAnalysis) expr(expr astnodes.Expr) astnodes.Type {
	result := a.operand(expr)
	a.checkGrouping(expr)
	return result
}

// operand checks an expression that may be part of a chain of operators, and records its type.
func (a *SemanticAnalysis) operand(expr astnodes.Expr) astnodes.Type {
	result := astnodes.AcceptExpr[astnodes.Type](expr, a)
	expr.Info().Type = result
	return result
}

func (a *SemanticAnalysis) exprs(exprs []astnodes.Expr) {
	for _, expr := range exprs {
		a.expr(expr)
	}
}

func typeOf(expr astnodes.Expr) astnodes.Type { return expr.Info().Type }

// differ reports whether two types are both known, and not the same.
func differ(a, b astnodes.Type) bool { return a != b && a.IsKnown() && b.IsKnown() }
