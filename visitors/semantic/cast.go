package semantic

import (
	"parl/astnodes"
	"parl/lexer"
)

// VisitCast checks `e as T`. If e is arithmetic whose operands all become a T
// without loss, it is computed in T: `(x + y) / 2 as float` keeps its half.
func (a *SemanticAnalysis) VisitCast(cast *astnodes.Cast) astnodes.Type {
	to, computeIn := cast.To.Type, unknown
	if a.operandsConvert(cast.Operand, to) && to.IsNumber() {
		computeIn = to
	}
	if from := a.arithmeticType(cast.Operand, computeIn); from.IsArray() {
		a.errorf(cast.Span, "%s cannot be cast", article(from)).Helpf("a cast converts one value: go through the elements in a loop")
	}
	return to
}

// operandsConvert checks the operands of unbracketed arithmetic, and reports
// whether all of them become the type without loss.
func (a *SemanticAnalysis) operandsConvert(expr astnodes.Expr, to astnodes.Type) bool {
	if binary, ok := expr.(*astnodes.Binary); ok && binary.Op.IsArithmetic() {
		left, right := a.operandsConvert(binary.Left, to), a.operandsConvert(binary.Right, to)
		return left && right
	}
	if unary, ok := expr.(*astnodes.Unary); ok && unary.Op == lexer.Minus {
		return a.operandsConvert(unary.Operand, to)
	}
	from := a.expr(expr)
	return !differ(from, to) || from.IsNumber() && from != floatType
}

// arithmeticType types the operators above the operands that operandsConvert has
// checked: all as computeIn, or if that is unknown, in the usual way.
func (a *SemanticAnalysis) arithmeticType(expr astnodes.Expr, computeIn astnodes.Type) astnodes.Type {
	if binary, ok := expr.(*astnodes.Binary); ok && binary.Op.IsArithmetic() {
		a.arithmeticType(binary.Left, computeIn)
		a.arithmeticType(binary.Right, computeIn)
		binary.Type = computeIn
		if !computeIn.IsKnown() {
			binary.Type = a.binaryType(binary)
		}
	} else if unary, ok := expr.(*astnodes.Unary); ok && unary.Op == lexer.Minus {
		a.arithmeticType(unary.Operand, computeIn)
		unary.Type = computeIn
		if !computeIn.IsKnown() {
			unary.Type = a.unaryType(unary)
		}
	}
	return typeOf(expr)
}
