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
// Inspect or Rewrite.
package astnodes

import "parl/diag"

// Node is a program, a statement or an expression.
type Node interface {
	Where() diag.Span
	// copy returns a node of the same kind, with the same children.
	copy() Node
	// walk hands each child to the walker, in the order of the text.
	walk(walker)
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

// Identifier gives the name in any node that has one.
func (i *Ident) Identifier() *Ident { return i }

// Named is a node that declares or uses a name.
type Named interface {
	Node
	Identifier() *Ident
}

// Program is the root of a tree.
type Program struct {
	Span   diag.Span
	Stmts  []Stmt
	Scope  *Scope // checked
	Doubts Doubts
}

// Doubts says what syntax errors have left uncertain, so that they cause no further errors.
type Doubts struct {
	Names   map[string]bool // the names in broken statements, which may have declared them
	AnyName bool            // a declaration has lost its name
	Scopes  bool            // a brace or the end of the file is lost, so any scope may be wrong
}

// MayDeclare reports whether a broken statement could have been the declaration of a name.
func (d Doubts) MayDeclare(name string) bool { return d.AnyName || d.Names[name] }

// Where returns the span of the whole program.
func (n *Program) Where() diag.Span { return n.Span }

func (n *Program) copy() Node    { return new(*n) }
func (n *Program) walk(w walker) { w.stmts(&n.Stmts) }
