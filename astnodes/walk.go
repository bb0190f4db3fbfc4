package astnodes

import "slices"

// walker is handed the fields of a node that hold its children. A field may hold nil.
type walker interface {
	expr(*Expr)
	exprs(*[]Expr)
	stmt(*Stmt)
	stmts(*[]Stmt)
	block(**Block)
}

// Inspect calls visit for node and, wherever visit returns true, for the nodes
// beneath it, in the order of the text. It does not write to the tree.
func Inspect(node Node, visit func(Node) bool) {
	var inspect reader
	inspect = func(node Node) {
		if visit(node) {
			node.walk(inspect)
		}
	}
	inspect(node)
}

// EachChild calls visit for the children of node, in the order of the text.
func EachChild(node Node, visit func(child Node)) { node.walk(reader(visit)) }

// Rewrite replaces each node of a tree, from the leaves up, by what replace returns
// for it. That must fit the same place: an expression for an expression, and a block
// for a body. Where a statement is optional or one of a list, nil removes it.
func Rewrite[N Node](root N, replace func(Node) Node) N {
	var rewrite writer
	rewrite = func(node Node) Node {
		node.walk(rewrite)
		return replace(node)
	}
	return rewrite(root).(N)
}

// Clone copies a tree. The copy points at the same symbols and scopes until it is checked.
func Clone[N Node](root N) N {
	var clone writer
	clone = func(node Node) Node {
		node = node.copy()
		if function, ok := node.(*Function); ok {
			function.Params = slices.Clone(function.Params)
		}
		node.walk(clone)
		return node
	}
	return clone(root).(N)
}

// reader is the walker that shows each child to a function.
type reader func(Node)

func (r reader) expr(child *Expr)    { read(r, *child) }
func (r reader) stmt(child *Stmt)    { read(r, *child) }
func (r reader) block(child **Block) { r(*child) }
func (r reader) exprs(list *[]Expr)  { readAll(r, *list) }
func (r reader) stmts(list *[]Stmt)  { readAll(r, *list) }

func read(r reader, child Node) {
	if child != nil {
		r(child)
	}
}

func readAll[N Node](r reader, list []N) {
	for _, child := range list {
		r(child)
	}
}

// writer is the walker that replaces each child by what a function returns.
type writer func(Node) Node

func (w writer) block(child **Block) { *child = w(*child).(*Block) }

func (w writer) expr(child *Expr) {
	if *child != nil {
		*child = w(*child).(Expr)
	}
}

func (w writer) stmt(child *Stmt) {
	if *child == nil {
		return
	}
	replacement := w(*child)
	if *child = nil; replacement != nil {
		*child = replacement.(Stmt)
	}
}

// The lists are made anew, because a copy of a node shares them with the original.

func (w writer) exprs(list *[]Expr) {
	*list = slices.Clone(*list)
	for i := range *list {
		w.expr(&(*list)[i])
	}
}

func (w writer) stmts(list *[]Stmt) {
	*list = slices.Clone(*list)
	for i := range *list {
		w.stmt(&(*list)[i])
	}
	*list = slices.DeleteFunc(*list, func(stmt Stmt) bool { return stmt == nil })
}
