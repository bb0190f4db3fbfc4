package fuzz

import (
	"math"
	"slices"

	"parl/astnodes"
	"parl/lexer"
)

// isSettled reports whether a valid program means the same to every compiler that follows the course.
// The generator aims at that, but the shrinker's edits could lead anywhere, and no false alarm is acceptable.
func isSettled(program *astnodes.Program) bool {
	s := openSearch{loud: loudFunctions(program), settled: true}
	s.visit(program, nil)
	return s.settled
}

type openSearch struct {
	loud    map[*astnodes.Symbol]bool // the functions that have effects
	outer   []*astnodes.Symbol        // the parameters and counters that are in scope
	settled bool
}

func (s *openSearch) visit(node, parent astnodes.Node) {
	s.settled = s.settled && !s.isOpen(node, parent)
	known := len(s.outer)
	switch node := node.(type) {
	case *astnodes.Function:
		for _, param := range node.Params {
			s.outer = append(s.outer, param.Symbol)
		}
	case *astnodes.For:
		if counter, declares := node.Init.(*astnodes.Let); declares {
			s.outer = append(s.outer, counter.Symbol)
		}
	}
	astnodes.EachChild(node, func(child astnodes.Node) { s.visit(child, node) })
	s.outer = s.outer[:known]
}

// isOpen reports whether a node does something that the course leaves open.
func (s *openSearch) isOpen(node, parent astnodes.Node) bool {
	switch node := node.(type) {
	case *astnodes.Block:
		// A compiler may refuse code that cannot be reached.
		first := slices.IndexFunc(node.Stmts, alwaysReturns)
		return first >= 0 && first < len(node.Stmts)-1
	case *astnodes.Function:
		return !alwaysReturns(node.Body) || !isPlainReturn(node.Body.Stmts[len(node.Body.Stmts)-1])
	case *astnodes.Let:
		hides := func(outer *astnodes.Symbol) bool { return outer.Name == node.Name && outer != node.Symbol }
		list, isList := node.Value.(*astnodes.List)
		return node.Init == astnodes.Fill || isList && len(list.Elements) == 1 ||
			slices.ContainsFunc(s.outer, hides) || mentions(node.Value, node.Name)
	case *astnodes.Unary:
		return isOperator(parent) || isOperator(node.Operand)
	case *astnodes.Cast:
		from, to := node.Operand.Info().Type.Scalar, node.Type.Scalar
		_, ofLiteral := node.Operand.(*astnodes.Literal)
		widens := from == astnodes.Int && (to == astnodes.Float || to == astnodes.Colour && ofLiteral)
		return isOperator(parent) || isOperator(node.Operand) || !widens
	case *astnodes.Binary:
		operands := node.Left.Info().Type.Scalar
		isNumeric := operands == astnodes.Int || operands == astnodes.Float
		return !astnodes.IsLogical(node.Op) && !isNumeric ||
			node.Op == lexer.Slash && operands == astnodes.Int && !dividesExactly(node)
	case *astnodes.Builtin:
		return node.Op == lexer.Read || node.Op == lexer.RandomInt
	case *astnodes.Call:
		return s.loud[node.Symbol] && !standsAlone(parent)
	}
	return false
}

func isOperator(node astnodes.Node) bool {
	switch node.(type) {
	case *astnodes.Binary, *astnodes.Unary, *astnodes.Cast:
		return true
	}
	return false
}

// standsAlone reports whether a node works out just one expression, so that the order of effects is certain.
func standsAlone(parent astnodes.Node) bool {
	switch parent := parent.(type) {
	case *astnodes.Let, *astnodes.Return:
		return true
	case *astnodes.Assign:
		return parent.Index == nil
	case *astnodes.Command:
		return len(parent.Args) == 1
	}
	return false
}

// dividesExactly knows the forms `12 / 4` and `x * 4 / 4`.
func dividesExactly(division *astnodes.Binary) bool {
	dividend := division.Left
	if product, ok := dividend.(*astnodes.Binary); ok && product.Op == lexer.Star {
		dividend = product.Right
	}
	a, isLiteral := dividend.(*astnodes.Literal)
	b, byLiteral := division.Right.(*astnodes.Literal)
	return isLiteral && byLiteral && math.Mod(a.Value, b.Value) == 0
}

func alwaysReturns(stmt astnodes.Stmt) bool {
	switch stmt := stmt.(type) {
	case *astnodes.Return:
		return true
	case *astnodes.Block:
		return slices.ContainsFunc(stmt.Stmts, alwaysReturns)
	case *astnodes.If:
		return alwaysReturns(stmt.Then) && alwaysReturns(stmt.Else)
	}
	return false
}

// isPlainReturn is false for a bare block, in which a compiler need not look for the last return.
func isPlainReturn(last astnodes.Stmt) bool {
	_, isBlock := last.(*astnodes.Block)
	return !isBlock
}

func mentions(expr astnodes.Expr, name string) bool {
	return expr != nil && contains(expr, func(node astnodes.Node) bool {
		named, ok := node.(astnodes.Named)
		return ok && named.Identifier().Name == name
	})
}

func contains(root astnodes.Node, matches func(astnodes.Node) bool) (found bool) {
	astnodes.Inspect(root, func(node astnodes.Node) bool {
		found = found || matches(node)
		return !found
	})
	return found
}

// loudFunctions finds those that print, draw or wait, or call one that does.
func loudFunctions(program *astnodes.Program) map[*astnodes.Symbol]bool {
	loud := map[*astnodes.Symbol]bool{}
	hasEffect := func(node astnodes.Node) bool {
		switch node := node.(type) {
		case *astnodes.Command:
			return true
		case *astnodes.Call:
			return loud[node.Symbol]
		}
		return false
	}
	for known := -1; known < len(loud); {
		known = len(loud)
		for _, stmt := range program.Stmts {
			if f, ok := stmt.(*astnodes.Function); ok && contains(f, hasEffect) {
				loud[f.Symbol] = true
			}
		}
	}
	return loud
}
