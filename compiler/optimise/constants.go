package optimise

import (
	"math"

	"parl/astnodes"
	"parl/lexer"
	"parl/parir"
)

// FoldConstants computes what is known before the program runs. A variable that
// starts with such a value and is never assigned is known too. An operation that
// would end the program with an error stays, so that it still does.
func FoldConstants(program *astnodes.Program) (changed bool) {
	f := folder{assignments: countAssignments(program), known: map[*astnodes.Symbol]float64{}}
	astnodes.Rewrite(program, f.fold)
	return f.changed
}

type folder struct {
	assignments map[*astnodes.Symbol]int
	known       map[*astnodes.Symbol]float64
	changed     bool
}

// fold is given each node after its children.
func (f *folder) fold(node astnodes.Node) astnodes.Node {
	if expr, ok := node.(astnodes.Expr); ok {
		return f.expr(expr)
	}
	if let, ok := node.(*astnodes.Let); ok && !let.Symbol.Type.IsArray() && f.assignments[let.Symbol] == 0 {
		if value, ok := constant(let.Value); ok || let.Value == nil {
			f.known[let.Symbol] = value
		}
	}
	return node
}

func (f *folder) expr(expr astnodes.Expr) astnodes.Expr {
	// A listing cannot spell NaN, and PArL cannot spell infinity.
	if value, ok := f.evaluate(expr); ok && fits(value, expr.Info().Type.Scalar) {
		f.changed = true
		return astnodes.NewLiteral(expr.Where(), expr.Info().Type.Scalar, value+0) // -0 + 0 is 0
	}
	if node, ok := expr.(*astnodes.Binary); ok && astnodes.IsLogical(node.Op) {
		return f.logical(node)
	}
	return expr
}

// evaluate computes an expression whose operands have been folded, if it can.
func (f *folder) evaluate(expr astnodes.Expr) (value float64, ok bool) {
	switch node := expr.(type) {
	case *astnodes.Variable:
		value, ok = f.known[node.Symbol]
	case *astnodes.Paren:
		value, ok = constant(node.Inner)
	case *astnodes.Unary:
		value, ok = constant(node.Operand)
		if node.Op == lexer.Not {
			return 1 - value, ok
		}
		value = -value
	case *astnodes.Cast:
		value, ok = constant(node.Operand)
		if node.Type.Scalar == astnodes.Bool {
			return parir.Truth(value != 0), ok
		}
	case *astnodes.Binary:
		left, leftOK := constant(node.Left)
		right, rightOK := constant(node.Right)
		op := astnodes.Operators[node.Op].Instruction
		if !leftOK || !rightOK || op.Divides() && right == 0 {
			return 0, false
		}
		value, ok = op.Apply(left, right), true
	}
	if expr.Info().Type.Scalar != astnodes.Float {
		value = math.Trunc(value)
	}
	return value, ok
}

// logical simplifies an `and` or an `or` that has one constant side.
func (f *folder) logical(node *astnodes.Binary) astnodes.Expr {
	neutral := parir.Truth(node.Op == lexer.And)
	left, leftOK := constant(node.Left)
	right, rightOK := constant(node.Right)
	switch {
	case leftOK && left == neutral:
		f.changed = true
		return node.Right
	case leftOK, rightOK && right == neutral:
		f.changed = true
		return node.Left
	}
	return node
}

func fits(value float64, scalar astnodes.Scalar) bool {
	if scalar == astnodes.Float {
		return math.Abs(value) <= math.MaxFloat64
	}
	return parir.FitsInt(value)
}
