// Package semantic holds SemanticAnalysis, the visitor that checks names and types.
//
// The visit of an expression returns its type, and the visit of a statement
// returns whether it always returns from its function. What the analysis learns
// is recorded on the tree, for code generation to read.
//
// An expression that holds an error has the type Unknown, which fits everywhere.
// So one mistake gives one message, and the analysis goes on to find the others.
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
	analysis := SemanticAnalysis{source: source, program: program, table: &symtab.Table{}, rewritten: true}
	return analysis.run()
}

// Continue is Check for a program that carries on from those already in table, as
// a line of a REPL does. It sees their names and may shadow them, and its slots
// follow theirs. If it has errors the table is left as it was. Otherwise its
// frame stays open, and table.Pop takes its declarations back.
func Continue(source *diag.Source, program *astnodes.Program, table *symtab.Table) diag.List {
	analysis := SemanticAnalysis{source: source, program: program, table: table}
	return analysis.run()
}

func (a *SemanticAnalysis) run() diag.List {
	a.program.Scope = a.openScope(astnodes.ProgramScope, a.program.Span)
	a.statements(a.program.Stmts)
	errs := append(a.errs, a.order.check(a.source)...)
	if len(errs) > 0 {
		a.table.Pop()
	}
	return errs
}

// expr checks an expression, and records its type.
func (a *SemanticAnalysis) expr(expr astnodes.Expr) astnodes.Type {
	result := astnodes.AcceptExpr[astnodes.Type](expr, a)
	expr.Info().Type = result
	return result
}

// stmt checks a statement, which may be nil, and reports whether it always returns.
func (a *SemanticAnalysis) stmt(stmt astnodes.Stmt) bool {
	return stmt != nil && astnodes.AcceptStmt[bool](stmt, a)
}

var (
	unknown    = astnodes.Unknown.Type()
	intType    = astnodes.Int.Type()
	floatType  = astnodes.Float.Type()
	boolType   = astnodes.Bool.Type()
	colourType = astnodes.Colour.Type()
)

func typeOf(expr astnodes.Expr) astnodes.Type { return expr.Info().Type }

// differ reports whether two types are both known, and not the same.
func differ(a, b astnodes.Type) bool { return a != b && a.IsKnown() && b.IsKnown() }
