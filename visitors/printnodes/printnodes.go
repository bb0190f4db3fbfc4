// Package printnodes holds PrintNodes, the visitor that shows a syntax tree.
//
// The visit of a node returns a description of it: a label and the descriptions
// of its children. That is the only traversal of the syntax tree. WriteText shows the
// description as text, and package views/tree draws it.
package printnodes

import (
	"parl/astnodes"
	"parl/diag"
)

// Node describes one node of a syntax tree.
type Node struct {
	Kind     string // the name of its type in astnodes
	Text     string // its name, operator or value, as written; may be empty
	Role     string // what it is to its parent, where that is not plain; may be empty
	Type     string // its checked type, if types were asked for and it has one
	Span     diag.Span
	Children []*Node
	Class    Class
}

// Class sorts nodes for the formats that draw them.
type Class uint8

// The classes.
const (
	Compound  Class = iota // a statement that holds statements
	Statement              // any other statement, or a parameter
	Operator               // an expression with operands
	Name
	Literal
)

// PrintNodes is the visitor.
type PrintNodes struct {
	Source *diag.Source
	Types  bool // show the types that semantic analysis recorded
}

// Describe returns the description of a program, a statement or an expression.
func (p *PrintNodes) Describe(node astnodes.Node) *Node {
	switch node := node.(type) {
	case *astnodes.Program:
		return &Node{Kind: "Program", Span: node.Span, Children: p.stmts(node.Stmts)}
	case astnodes.Stmt:
		return p.stmt("", node)
	case astnodes.Expr:
		return p.expr("", node)
	}
	return nil
}

func (p *PrintNodes) stmt(role string, stmt astnodes.Stmt) *Node {
	if stmt == nil {
		return nil
	}
	node := astnodes.AcceptStmt[*Node](stmt, p)
	node.Role, node.Span = role, stmt.Where()
	return node
}

func (p *PrintNodes) expr(role string, expr astnodes.Expr) *Node {
	if expr == nil {
		return nil
	}
	node := astnodes.AcceptExpr[*Node](expr, p)
	node.Role, node.Span = role, expr.Where()
	if p.Types {
		node.Type = expr.Info().Type.String()
	}
	return node
}

func (p *PrintNodes) stmts(stmts []astnodes.Stmt) (nodes []*Node) {
	for _, stmt := range stmts {
		nodes = append(nodes, p.stmt("", stmt))
	}
	return nodes
}

func (p *PrintNodes) exprs(exprs []astnodes.Expr) (nodes []*Node) {
	for _, expr := range exprs {
		nodes = append(nodes, p.expr("", expr))
	}
	return nodes
}

// describe makes a node, leaving out the children that are nil.
func describe(class Class, kind, text string, children ...*Node) *Node {
	node := &Node{Kind: kind, Text: text, Class: class, Children: children[:0]}
	for _, child := range children {
		if child != nil {
			node.Children = append(node.Children, child)
		}
	}
	return node
}

func declaration(name astnodes.Ident, declared astnodes.TypeName) string {
	return name.Name + ": " + declared.Type.String()
}

// VisitBlock describes a block and its statements.
func (p *PrintNodes) VisitBlock(n *astnodes.Block) *Node {
	return describe(Compound, "Block", "", p.stmts(n.Stmts)...)
}

// VisitLet describes a let. Its checked type is shown only if it adds the length.
func (p *PrintNodes) VisitLet(n *astnodes.Let) *Node {
	node := describe(Statement, "Let", declaration(n.Ident, n.Declared), p.expr("", n.Value))
	if p.Types && n.Symbol != nil && n.Symbol.Type != n.Declared.Type {
		node.Type = n.Symbol.Type.String()
	}
	return node
}

// VisitAssign describes an assignment to a variable or to an element.
func (p *PrintNodes) VisitAssign(n *astnodes.Assign) *Node {
	if n.Index == nil {
		return describe(Statement, "Assign", n.Name, p.expr("", n.Value))
	}
	return describe(Statement, "Assign", n.Name,
		p.expr("index", n.Index), p.expr("value", n.Value))
}

// VisitIf describes an if.
func (p *PrintNodes) VisitIf(n *astnodes.If) *Node {
	return describe(Compound, "If", "",
		p.expr("cond", n.Cond), p.stmt("then", n.Then), p.stmt("else", n.Else))
}

// VisitWhile describes a while loop.
func (p *PrintNodes) VisitWhile(n *astnodes.While) *Node {
	return describe(Compound, "While", "", p.expr("cond", n.Cond), p.stmt("body", n.Body))
}

// VisitFor describes a for loop.
func (p *PrintNodes) VisitFor(n *astnodes.For) *Node {
	return describe(Compound, "For", "",
		p.stmt("init", n.Init), p.expr("cond", n.Cond), p.stmt("step", n.Step),
		p.stmt("body", n.Body))
}

// VisitFunction describes a function, its parameters and its body.
func (p *PrintNodes) VisitFunction(n *astnodes.Function) *Node {
	var children []*Node
	for _, param := range n.Params {
		child := describe(Statement, "Param", declaration(param.Ident, param.Declared))
		child.Span = param.NameSpan.To(param.Declared.Span)
		children = append(children, child)
	}
	children = append(children, p.stmt("body", n.Body))
	return describe(Compound, "Function", n.Name+" -> "+n.Result.Type.String(), children...)
}

// VisitReturn describes a return.
func (p *PrintNodes) VisitReturn(n *astnodes.Return) *Node {
	return describe(Statement, "Return", "", p.expr("", n.Value))
}

// VisitCommand describes a builtin that makes a statement.
func (p *PrintNodes) VisitCommand(n *astnodes.Command) *Node {
	return describe(Statement, "Command", n.Name, p.exprs(n.Args)...)
}

// VisitCallStmt describes a call whose result is dropped.
func (p *PrintNodes) VisitCallStmt(n *astnodes.CallStmt) *Node {
	return describe(Statement, "CallStmt", "", p.expr("", n.Call))
}

// VisitBadStmt describes what is left of a statement with a syntax error.
func (p *PrintNodes) VisitBadStmt(n *astnodes.BadStmt) *Node {
	return describe(Compound, "BadStmt", "", p.stmts(n.Parts)...)
}

// VisitLiteral describes a literal as it is written.
func (p *PrintNodes) VisitLiteral(n *astnodes.Literal) *Node {
	return describe(Literal, "Literal", p.Source.Slice(n.Span))
}

// VisitVariable describes the use of a variable.
func (p *PrintNodes) VisitVariable(n *astnodes.Variable) *Node {
	return describe(Name, "Variable", n.Name)
}

// VisitIndex describes the use of an element.
func (p *PrintNodes) VisitIndex(n *astnodes.Index) *Node {
	return describe(Operator, "Index", n.Name, p.expr("", n.Index))
}

// VisitCall describes a call and its arguments.
func (p *PrintNodes) VisitCall(n *astnodes.Call) *Node {
	return describe(Operator, "Call", n.Name, p.exprs(n.Args)...)
}

// VisitParen describes a pair of brackets.
func (p *PrintNodes) VisitParen(n *astnodes.Paren) *Node {
	return describe(Operator, "Paren", "", p.expr("", n.Inner))
}

// VisitList describes a list and its elements.
func (p *PrintNodes) VisitList(n *astnodes.List) *Node {
	return describe(Operator, "List", "", p.exprs(n.Elements)...)
}

// VisitUnary describes `-` or `not`.
func (p *PrintNodes) VisitUnary(n *astnodes.Unary) *Node {
	return describe(Operator, "Unary", n.Op.String(), p.expr("", n.Operand))
}

// VisitBinary describes an operator and its two operands.
func (p *PrintNodes) VisitBinary(n *astnodes.Binary) *Node {
	return describe(Operator, "Binary", p.Source.Slice(n.OpSpan),
		p.expr("", n.Left), p.expr("", n.Right))
}

// VisitCast describes a cast.
func (p *PrintNodes) VisitCast(n *astnodes.Cast) *Node {
	return describe(Operator, "Cast", n.To.Type.String(), p.expr("", n.Operand))
}

// VisitBuiltin describes a builtin that has a value.
func (p *PrintNodes) VisitBuiltin(n *astnodes.Builtin) *Node {
	return describe(Operator, "Builtin", p.Source.Slice(n.OpSpan), p.exprs(n.Args)...)
}

// VisitBadExpr describes the place of an expression with a syntax error.
func (p *PrintNodes) VisitBadExpr(*astnodes.BadExpr) *Node { return describe(Name, "BadExpr", "?") }
