package semantic

import (
	"slices"

	"parl/astnodes"
	"parl/lexer"
)

// chain is an expression as it reads in the text, as far as any brackets: operands,
// with an operator between each two.
type chain struct {
	operands  []astnodes.Expr
	operators []*astnodes.Binary
}

func chainOf(root astnodes.Expr) (c chain) {
	var add func(astnodes.Expr)
	add = func(expr astnodes.Expr) {
		if binary, ok := expr.(*astnodes.Binary); ok {
			add(binary.Left)
			c.operators = append(c.operators, binary)
			add(binary.Right)
		} else {
			c.operands = append(c.operands, expr)
		}
	}
	add(root)
	return c
}

// checkGrouping finds comparisons that need brackets beside `and` or `or`. The course
// binds those two more tightly than a comparison and most languages bind them less, so:
//
//   - `x > 0 and y > 0` makes no sense by the course's table;
//   - `a or b == c` makes sense by both tables, but not the same sense.
//
// The operator at the root shows which table the parser had.
func (a *SemanticAnalysis) checkGrouping(expr astnodes.Expr) {
	root, ok := expr.(*astnodes.Binary)
	if !ok || !has(root, astnodes.IsLogical) || !has(root, astnodes.IsComparison) {
		return
	}
	c := chainOf(root)
	var beside []astnodes.Type // the operands that stand next to an `and` or an `or`
	for i, operator := range c.operators {
		if astnodes.IsLogical(operator.Op) {
			beside = append(beside, typeOf(c.operands[i]), typeOf(c.operands[i+1]))
		}
	}
	beside = slices.DeleteFunc(beside, func(t astnodes.Type) bool { return t == astnodes.BoolType })

	switch {
	case astnodes.IsComparison(root.Op) && slices.ContainsFunc(beside, astnodes.Type.IsKnown):
		a.adviseBrackets(a.errorf(root.Span, "these comparisons need brackets"), c)
	case astnodes.IsLogical(root.Op) && len(beside) == 0 && !a.rewritten:
		err := a.errorf(root.Span, "this can be read in two ways, so it needs brackets")
		a.adviseEitherWay(err, c)
	default:
		return
	}
	for _, operator := range c.operators {
		delete(a.misfits, operator)
	}
}

// has reports whether a chain has an operator of some sort.
func has(expr astnodes.Expr, is func(lexer.Kind) bool) bool {
	binary, ok := expr.(*astnodes.Binary)
	return ok && (is(binary.Op) || has(binary.Left, is) || has(binary.Right, is))
}
