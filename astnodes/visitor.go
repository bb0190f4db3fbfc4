package astnodes

import "fmt"

// ExprVisitor has a method for each kind of expression, which returns an R to
// the visit of the parent node.
type ExprVisitor[R any] interface {
	VisitLiteral(*Literal) R
	VisitVariable(*Variable) R
	VisitIndex(*Index) R
	VisitCall(*Call) R
	VisitParen(*Paren) R
	VisitList(*List) R
	VisitUnary(*Unary) R
	VisitBinary(*Binary) R
	VisitCast(*Cast) R
	VisitBuiltin(*Builtin) R
	VisitBadExpr(*BadExpr) R
}

// StmtVisitor has a method for each kind of statement.
type StmtVisitor[R any] interface {
	VisitBlock(*Block) R
	VisitLet(*Let) R
	VisitAssign(*Assign) R
	VisitIf(*If) R
	VisitWhile(*While) R
	VisitFor(*For) R
	VisitFunction(*Function) R
	VisitReturn(*Return) R
	VisitCommand(*Command) R
	VisitCallStmt(*CallStmt) R
	VisitBadStmt(*BadStmt) R
}

// AcceptExpr calls the visitor's method for expr. In the textbook pattern each
// node has an accept method, but a Go method cannot have a type parameter.
func AcceptExpr[R any](expr Expr, visitor ExprVisitor[R]) R {
	switch node := expr.(type) {
	case *Literal:
		return visitor.VisitLiteral(node)
	case *Variable:
		return visitor.VisitVariable(node)
	case *Index:
		return visitor.VisitIndex(node)
	case *Call:
		return visitor.VisitCall(node)
	case *Paren:
		return visitor.VisitParen(node)
	case *List:
		return visitor.VisitList(node)
	case *Unary:
		return visitor.VisitUnary(node)
	case *Binary:
		return visitor.VisitBinary(node)
	case *Cast:
		return visitor.VisitCast(node)
	case *Builtin:
		return visitor.VisitBuiltin(node)
	case *BadExpr:
		return visitor.VisitBadExpr(node)
	}
	panic(fmt.Sprintf("astnodes: AcceptExpr has no case for %T", expr))
}

// AcceptStmt calls the visitor's method for stmt.
func AcceptStmt[R any](stmt Stmt, visitor StmtVisitor[R]) R {
	switch node := stmt.(type) {
	case *Block:
		return visitor.VisitBlock(node)
	case *Let:
		return visitor.VisitLet(node)
	case *Assign:
		return visitor.VisitAssign(node)
	case *If:
		return visitor.VisitIf(node)
	case *While:
		return visitor.VisitWhile(node)
	case *For:
		return visitor.VisitFor(node)
	case *Function:
		return visitor.VisitFunction(node)
	case *Return:
		return visitor.VisitReturn(node)
	case *Command:
		return visitor.VisitCommand(node)
	case *CallStmt:
		return visitor.VisitCallStmt(node)
	case *BadStmt:
		return visitor.VisitBadStmt(node)
	}
	panic(fmt.Sprintf("astnodes: AcceptStmt has no case for %T", stmt))
}
