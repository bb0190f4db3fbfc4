package optimise

import (
	"parl/astnodes"
)

// RemoveDeadBranches keeps only the part of an `if` that a constant condition
// chooses, and removes loops that never turn.
func RemoveDeadBranches(program *astnodes.Program) (changed bool) {
	return rewriteStatements(program, livePart)
}

func livePart(stmt astnodes.Stmt) astnodes.Stmt {
	switch node := stmt.(type) {
	case *astnodes.If:
		if value, ok := constant(node.Cond); ok && value == 0 {
			return node.Else
		} else if ok {
			return node.Then
		}
	case *astnodes.While:
		if isFalse(node.Cond) {
			return nil
		}
	case *astnodes.For:
		if isFalse(node.Cond) && node.Init == nil {
			return nil
		} else if isFalse(node.Cond) {
			return &astnodes.Block{StmtInfo: node.StmtInfo, Stmts: []astnodes.Stmt{node.Init}}
		}
	}
	return stmt
}

func isFalse(condition astnodes.Expr) bool {
	value, ok := constant(condition)
	return ok && value == 0
}

// RemoveUnused removes the functions that the program never calls, and the
// variables that start with a constant and are never mentioned.
func RemoveUnused(program *astnodes.Program) (changed bool) {
	used := map[*astnodes.Symbol]bool{}
	work := []astnodes.Node{program}
	use := func(symbol *astnodes.Symbol) {
		if symbol.Function != nil && !used[symbol] {
			work = append(work, symbol.Function.Body)
		}
		used[symbol] = true
	}
	for ; len(work) > 0; work = work[1:] {
		astnodes.Inspect(work[0], func(node astnodes.Node) bool {
			switch node := node.(type) {
			case *astnodes.Function:
				return false
			case *astnodes.Call:
				use(node.Symbol)
			case *astnodes.Variable:
				use(node.Symbol)
			case *astnodes.Index:
				use(node.Symbol)
			case *astnodes.Assign:
				use(node.Symbol)
			}
			return true
		})
	}
	return rewriteStatements(program, func(stmt astnodes.Stmt) astnodes.Stmt {
		if symbol := idleDeclaration(stmt); symbol != nil && !used[symbol] {
			return nil
		}
		return stmt
	})
}

// idleDeclaration returns what a statement declares, if that is all it does.
func idleDeclaration(stmt astnodes.Stmt) *astnodes.Symbol {
	switch node := stmt.(type) {
	case *astnodes.Function:
		return node.Symbol
	case *astnodes.Let:
		if _, ok := constant(node.Value); ok || node.Init == astnodes.Zero {
			return node.Symbol
		}
	}
	return nil
}
