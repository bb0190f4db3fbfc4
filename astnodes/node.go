// Package astnodes defines the syntax tree of PArL, its types, and the
// interfaces through which visitors go over it.
//
// The tree keeps what the user wrote, brackets included, and every node has a
// span from which the exact spelling can be read. The parser builds it.
// Semantic analysis then fills in the fields marked "checked", so that later
// passes never look a name up or work a type out again.
//
// The set of nodes is closed. A pass that treats each node in its own way
// implements ExprVisitor and StmtVisitor; one that cares about a few nodes uses
// Inspect or a Rewriter.
package astnodes

import "parl/diag"

// Node is a program, a statement or an expression.
type Node interface {
	Where() diag.Span
}

// Expr is a node that has a value.
type Expr interface {
	Node
	Info() *ExprInfo
}

// Stmt is a node that is run for its effect.
type Stmt interface {
	Node
	isStmt()
}

// ExprInfo is the part that all expressions share.
type ExprInfo struct {
	Span diag.Span
	Type Type // checked; a Literal has its type from the start
}

// Where returns the span of the whole expression.
func (e *ExprInfo) Where() diag.Span { return e.Span }

// Info gives the span and type of any expression.
func (e *ExprInfo) Info() *ExprInfo { return e }

// StmtInfo is the part that all statements share.
type StmtInfo struct {
	Span diag.Span // with the closing ; if there is one
}

// Where returns the span of the whole statement.
func (s *StmtInfo) Where() diag.Span { return s.Span }

func (*StmtInfo) isStmt() {}

// Ident is a name, where it is declared or where it is used.
type Ident struct {
	Name     string
	NameSpan diag.Span
	Symbol   *Symbol // checked; nil if the name is not declared
}

// Program is the root of a tree.
type Program struct {
	Span  diag.Span
	Stmts []Stmt
	Scope *Scope // checked
}

// Where returns the span of the whole program.
func (p *Program) Where() diag.Span { return p.Span }
