package astnodes

// Rewriter replaces the children of a node. Each function is given a child and
// returns what stands in its place; to go deeper, it calls Children itself.
//
// Stmt may return nil to remove a statement, but for the body of an if, a loop
// or a function it must return a *Block.
type Rewriter struct {
	Expr func(Expr) Expr
	Stmt func(Stmt) Stmt
}

// Children rewrites the direct children of node, in the order of the text.
func (r Rewriter) Children(node Node) {
	switch n := node.(type) {
	case *Index:
		r.expr(&n.Index)
	case *Call:
		r.exprs(n.Args)
	case *Paren:
		r.expr(&n.Inner)
	case *List:
		r.exprs(n.Elements)
	case *Unary:
		r.expr(&n.Operand)
	case *Binary:
		r.expr(&n.Left)
		r.expr(&n.Right)
	case *Cast:
		r.expr(&n.Operand)
	case *Builtin:
		r.exprs(n.Args)
	case *Program:
		r.stmts(&n.Stmts)
	case *Block:
		r.stmts(&n.Stmts)
	case *Let:
		r.expr(&n.Value)
	case *Assign:
		r.expr(&n.Index)
		r.expr(&n.Value)
	case *If:
		r.expr(&n.Cond)
		r.body(&n.Then)
		r.stmt(&n.Else)
	case *While:
		r.expr(&n.Cond)
		r.body(&n.Body)
	case *For:
		r.stmt(&n.Init)
		r.expr(&n.Cond)
		r.stmt(&n.Step)
		r.body(&n.Body)
	case *Function:
		r.body(&n.Body)
	case *Return:
		r.expr(&n.Value)
	case *Command:
		r.exprs(n.Args)
	case *CallStmt:
		r.expr(&n.Call)
	}
}

func (r Rewriter) expr(child *Expr) {
	if *child != nil {
		*child = r.Expr(*child)
	}
}

func (r Rewriter) exprs(children []Expr) {
	for i := range children {
		r.expr(&children[i])
	}
}

func (r Rewriter) stmt(child *Stmt) {
	if *child != nil {
		*child = r.Stmt(*child)
	}
}

func (r Rewriter) stmts(children *[]Stmt) {
	kept := (*children)[:0]
	for _, child := range *children {
		child = r.Stmt(child)
		if child != nil {
			kept = append(kept, child)
		}
	}
	*children = kept
}

func (r Rewriter) body(child **Block) { *child = r.Stmt(*child).(*Block) }

// Inspect calls visit for node and, wherever visit returns true, for the nodes
// beneath it, in the order of the text.
func Inspect(node Node, visit func(Node) bool) {
	var walker Rewriter
	enter := func(node Node) {
		if visit(node) {
			walker.Children(node)
		}
	}
	walker.Expr = func(expr Expr) Expr { enter(expr); return expr }
	walker.Stmt = func(stmt Stmt) Stmt { enter(stmt); return stmt }
	enter(node)
}
