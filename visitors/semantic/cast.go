package semantic

import (
	"parl/astnodes"
	"parl/lexer"
)

// castOperandsFirst applies the one special rule of `e as T`. If e is arithmetic whose
// operands all become a T without loss, it is computed in T. So `(x + y) / 2 as float`
// keeps its half, and the operands of `x * 0.5 as float` need not match.
func (a *SemanticAnalysis) castOperandsFirst(cast *astnodes.Cast) {
	if to := cast.To.Type; to.IsNumber() && convertsWithoutLoss(cast.Operand, to) {
		a.computeIn(cast.Operand, to)
	}
}

func convertsWithoutLoss(expr astnodes.Expr, to astnodes.Type) bool {
	operands := arithmeticOperands(expr)
	if operands == nil {
		from := typeOf(expr)
		return !differ(from, to) || from == astnodes.IntType || from == astnodes.ColourType
	}
	for _, operand := range operands {
		if !convertsWithoutLoss(operand, to) {
			return false
		}
	}
	return true
}

// computeIn gives a type to every operator of some arithmetic.
func (a *SemanticAnalysis) computeIn(expr astnodes.Expr, t astnodes.Type) {
	for _, operand := range arithmeticOperands(expr) {
		expr.Info().Type = t
		a.computeIn(operand, t)
	}
	if binary, ok := expr.(*astnodes.Binary); ok && astnodes.IsArithmetic(binary.Op) {
		delete(a.misfits, binary)
	}
}

// arithmeticOperands returns nil for anything but arithmetic, so the rule stops at brackets.
func arithmeticOperands(expr astnodes.Expr) []astnodes.Expr {
	if binary, ok := expr.(*astnodes.Binary); ok && astnodes.IsArithmetic(binary.Op) {
		return []astnodes.Expr{binary.Left, binary.Right}
	}
	if unary, ok := expr.(*astnodes.Unary); ok && unary.Op == lexer.Minus {
		return []astnodes.Expr{unary.Operand}
	}
	return nil
}
