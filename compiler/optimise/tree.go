package optimise

import (
	"reflect"
	"slices"

	"parl/astnodes"
)

// rewriteStatements replaces each statement, innermost first, by what rewrite makes of it.
func rewriteStatements(program *astnodes.Program, rewrite func(astnodes.Stmt) astnodes.Stmt) (changed bool) {
	var rewriter astnodes.Rewriter
	rewriter.Expr = func(expr astnodes.Expr) astnodes.Expr { return expr }
	rewriter.Stmt = func(stmt astnodes.Stmt) astnodes.Stmt {
		rewriter.Children(stmt)
		rewritten := rewrite(stmt)
		changed = changed || rewritten != stmt
		return rewritten
	}
	rewriter.Children(program)
	return changed
}

// clone copies a tree that declares no function. Each variable that it reads
// goes through substitute, unless that is nil.
func clone[N astnodes.Node](root N, substitute func(*astnodes.Variable) astnodes.Expr) N {
	var rewriter astnodes.Rewriter
	deep := func(node astnodes.Node) astnodes.Node {
		node = shallow(node)
		rewriter.Children(node)
		if variable, ok := node.(*astnodes.Variable); ok && substitute != nil {
			return substitute(variable)
		}
		return node
	}
	rewriter.Expr = func(expr astnodes.Expr) astnodes.Expr { return deep(expr).(astnodes.Expr) }
	rewriter.Stmt = func(stmt astnodes.Stmt) astnodes.Stmt { return deep(stmt).(astnodes.Stmt) }
	return deep(root).(N)
}

// shallow copies a node and its list of children.
func shallow(node astnodes.Node) astnodes.Node {
	original := reflect.ValueOf(node).Elem()
	copied := reflect.New(original.Type())
	copied.Elem().Set(original)
	node = copied.Interface().(astnodes.Node)
	switch node := node.(type) {
	case *astnodes.Block:
		node.Stmts = slices.Clone(node.Stmts)
	case *astnodes.Command:
		node.Args = slices.Clone(node.Args)
	case *astnodes.Call:
		node.Args = slices.Clone(node.Args)
	case *astnodes.Builtin:
		node.Args = slices.Clone(node.Args)
	case *astnodes.List:
		node.Elements = slices.Clone(node.Elements)
	}
	return node
}

// countAssignments counts, for each variable, the statements that assign it.
func countAssignments(program *astnodes.Program) map[*astnodes.Symbol]int {
	counts := map[*astnodes.Symbol]int{}
	astnodes.Inspect(program, func(node astnodes.Node) bool {
		if assign, ok := node.(*astnodes.Assign); ok {
			counts[assign.Symbol]++
		}
		_, isExpr := node.(astnodes.Expr)
		return !isExpr
	})
	return counts
}

func constant(expr astnodes.Expr) (value float64, ok bool) {
	if literal, ok := expr.(*astnodes.Literal); ok {
		return literal.Value, true
	}
	return 0, false
}
