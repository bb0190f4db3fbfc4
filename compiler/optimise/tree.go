package optimise

import "parl/astnodes"

// rewriteStatements replaces each statement, innermost first, by what rewrite makes of it.
func rewriteStatements(program *astnodes.Program, rewrite func(astnodes.Stmt) astnodes.Stmt) (changed bool) {
	astnodes.Rewrite(program, func(node astnodes.Node) astnodes.Node {
		stmt, ok := node.(astnodes.Stmt)
		if !ok {
			return node
		}
		rewritten := rewrite(stmt)
		changed = changed || rewritten != stmt
		return rewritten
	})
	return changed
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
