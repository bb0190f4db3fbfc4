package semantic

import (
	"strings"

	"parl/astnodes"
	"parl/diag"
	"parl/lexer"
)

// chain describes operators and operands that no bracket separates. Only when it
// mixes comparisons with `and` or `or` does the table of operators matter.
type chain struct {
	compares, logical bool
	// What stands next to an `and` or an `or`, in the text.
	besideOther, besideUnknown bool

	last         astnodes.Type
	afterLogical bool
}

// scanChain checks the operands of a chain from left to right.
func (a *SemanticAnalysis) scanChain(c *chain, expr astnodes.Expr) {
	binary, ok := expr.(*astnodes.Binary)
	if !ok {
		c.last = a.expr(expr)
		if c.afterLogical {
			c.noteNeighbour()
		}
		return
	}
	a.scanChain(c, binary.Left)
	c.compares = c.compares || binary.Op.IsComparison()
	c.afterLogical = binary.Op.IsLogical()
	if c.afterLogical {
		c.logical = true
		c.noteNeighbour()
	}
	a.scanChain(c, binary.Right)
}

func (c *chain) noteNeighbour() {
	c.besideOther = c.besideOther || differ(c.last, boolType)
	c.besideUnknown = c.besideUnknown || !c.last.IsKnown()
}

// checkGrouping reports a chain that needs brackets, and returns whether it is
// sound. The operator at its root shows which way the parser's table grouped it.
func (a *SemanticAnalysis) checkGrouping(c chain, root *astnodes.Binary) bool {
	switch {
	case !c.compares || !c.logical:
		return true
	case root.Op.IsComparison() && c.besideOther:
		a.errorf(root.Span, "these comparisons need brackets").
			Notef("in this dialect `and` and `or` bind more tightly than a comparison,\nso this reads as `%s`", a.bracketed(root, lexer.Kind.IsComparison, lexer.Kind.IsLogical)).
			Helpf("write `%s`", a.bracketed(root, lexer.Kind.IsLogical, lexer.Kind.IsComparison))
		return false
	case root.Op.IsLogical() && !c.besideOther && !c.besideUnknown && !a.rewritten:
		a.errorf(root.Span, "this can be read in two ways, so it needs brackets").
			Notef("the course binds `and` and `or` more tightly than a comparison, and most languages do not").
			Helpf("write `%s`\nor `%s`", a.bracketed(root, lexer.Kind.IsLogical, lexer.Kind.IsComparison), a.bracketed(root, lexer.Kind.IsComparison, lexer.Kind.IsLogical))
		return false
	}
	return true
}

// A chain with more parts than this is shown only in part.
const longestBracketing = 12

// bracketed cuts a chain at the loose operators, and puts brackets around each
// part that holds a tight one.
func (a *SemanticAnalysis) bracketed(root *astnodes.Binary, loose, tight func(lexer.Kind) bool) string {
	var words []string
	start, hasTight := root.Span.Start, false
	endPart := func(end diag.Pos) {
		part := a.source.Quote(diag.Span{Start: start, End: end})
		if hasTight {
			part = "(" + part + ")"
		}
		words, hasTight = append(words, part), false
	}
	var visit func(astnodes.Expr)
	visit = func(expr astnodes.Expr) {
		if binary, ok := expr.(*astnodes.Binary); ok {
			visit(binary.Left)
			hasTight = hasTight || tight(binary.Op)
			if loose(binary.Op) {
				endPart(binary.Left.Where().End)
				words, start = append(words, a.source.Quote(binary.OpSpan)), binary.Right.Where().Start
			}
			visit(binary.Right)
		}
	}
	visit(root)
	endPart(root.Span.End)
	if len(words) > longestBracketing {
		words = append(words[:longestBracketing], "…")
	}
	return strings.Join(words, " ")
}
