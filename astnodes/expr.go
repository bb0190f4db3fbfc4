package astnodes

import (
	"parl/diag"
	"parl/lexer"
)

// Literal is `12`, `0.5`, `true` or `#ff8000`, with the value that the machine gives it.
type Literal struct {
	ExprInfo
	Value float64
}

func (n *Literal) copy() Node  { return new(*n) }
func (n *Literal) walk(walker) {}

// Variable is a name used as a value.
type Variable struct {
	ExprInfo
	Ident
}

func (n *Variable) copy() Node  { return new(*n) }
func (n *Variable) walk(walker) {}

// Index is `name[index]`.
type Index struct {
	ExprInfo
	Ident
	Index Expr
}

func (n *Index) copy() Node    { return new(*n) }
func (n *Index) walk(w walker) { w.expr(&n.Index) }

// Call is `name(args)`.
type Call struct {
	ExprInfo
	Ident
	Args []Expr
}

func (n *Call) copy() Node    { return new(*n) }
func (n *Call) walk(w walker) { w.exprs(&n.Args) }

// Paren is `(inner)`. Brackets have a node because some rules stop at them.
type Paren struct {
	ExprInfo
	Inner Expr
}

func (n *Paren) copy() Node    { return new(*n) }
func (n *Paren) walk(w walker) { w.expr(&n.Inner) }

// List is `[elements]`.
type List struct {
	ExprInfo
	Elements []Expr
}

func (n *List) copy() Node    { return new(*n) }
func (n *List) walk(w walker) { w.exprs(&n.Elements) }

// Unary is `-operand` or `not operand`.
type Unary struct {
	ExprInfo
	Op      lexer.Kind
	Operand Expr
}

func (n *Unary) copy() Node    { return new(*n) }
func (n *Unary) walk(w walker) { w.expr(&n.Operand) }

// Binary is `left op right`.
//
// Arithmetic computes in the node's own Type. In `7 / 2 as float` that is float,
// although Left and Right are ints.
type Binary struct {
	ExprInfo
	Op          lexer.Kind
	OpSpan      diag.Span
	Left, Right Expr
}

func (n *Binary) copy() Node { return new(*n) }
func (n *Binary) walk(w walker) {
	w.expr(&n.Left)
	w.expr(&n.Right)
}

// Cast is `operand as type`.
type Cast struct {
	ExprInfo
	Operand Expr
	To      TypeName
}

func (n *Cast) copy() Node    { return new(*n) }
func (n *Cast) walk(w walker) { w.expr(&n.Operand) }

// Builtin is a builtin that has a value, such as `__width` or `__read x, y`.
type Builtin struct {
	ExprInfo
	Op     lexer.Kind
	OpSpan diag.Span
	Args   []Expr
}

func (n *Builtin) copy() Node    { return new(*n) }
func (n *Builtin) walk(w walker) { w.exprs(&n.Args) }

// BadExpr stands in the place of an expression that has a syntax error.
type BadExpr struct {
	ExprInfo
}

func (n *BadExpr) copy() Node  { return new(*n) }
func (n *BadExpr) walk(walker) {}

// NewLiteral makes a literal that stands for the text at span.
func NewLiteral(span diag.Span, scalar Scalar, value float64) *Literal {
	return &Literal{ExprInfo{span, scalar.Type()}, value}
}
