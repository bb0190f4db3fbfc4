package standin

import (
	"fmt"
	"slices"
	"strconv"

	"parl/astnodes"
	"parl/lexer"
	"parl/parir"
)

var mnemonics = map[lexer.Kind]string{
	lexer.Plus: "add", lexer.Minus: "sub", lexer.Star: "mul", lexer.Slash: "div", lexer.Percent: "mod",
	lexer.Less: "lt", lexer.LessEqual: "le", lexer.Greater: "gt", lexer.GreaterEqual: "ge", lexer.Equal: "eq",
	lexer.And: "and", lexer.Or: "or",
	lexer.Width: "width", lexer.Height: "height", lexer.RandomInt: "irnd", lexer.Read: "read",
	lexer.Print: "print", lexer.Delay: "delay", lexer.Clear: "clear", lexer.Write: "write", lexer.WriteBox: "writebox",
}

// wrongMnemonics holds the bugs that are one wrong entry in that table.
var wrongMnemonics = map[Bug]map[lexer.Kind]string{
	AtMostIsLess:       {lexer.LessEqual: "lt"},
	AtLeastIsGreater:   {lexer.GreaterEqual: "gt"},
	NotEqualSubtracts:  {lexer.NotEqual: "sub"},
	OrAdds:             {lexer.Or: "add"},
	SwappedWidthHeight: {lexer.Width: "height", lexer.Height: "width"},
}

func (g *generator) operation(op lexer.Kind) code {
	if wrong, isWrong := wrongMnemonics[g.bug][op]; isWrong {
		return code{wrong}
	}
	if op == lexer.NotEqual {
		return code{"eq", "not"}
	}
	return code{mnemonics[op]}
}

// exprs leaves the first value on top.
func (g *generator) exprs(exprs []astnodes.Expr) (values code) {
	for _, expr := range slices.Backward(exprs) {
		values = append(values, g.expr(expr)...)
	}
	return values
}

// swapped exchanges the expression at i with the next, if there is one.
func swapped(exprs []astnodes.Expr, i int) []astnodes.Expr {
	if exprs = slices.Clone(exprs); i+1 < len(exprs) {
		exprs[i], exprs[i+1] = exprs[i+1], exprs[i]
	}
	return exprs
}

func (g *generator) expr(expr astnodes.Expr) code {
	switch expr := expr.(type) {
	case *astnodes.Literal:
		return g.literal(expr)
	case *astnodes.Variable:
		return g.variable(expr.Symbol)
	case *astnodes.Index:
		level := either(g, g.level(expr.Symbol), ElementLevelZero, 0)
		return append(g.expr(expr.Index), fmt.Sprintf("push +[%d:%d]", g.slot(expr.Symbol), level))
	case *astnodes.Call:
		return g.call(expr)
	case *astnodes.Paren:
		return g.expr(expr.Inner)
	case *astnodes.List:
		if rest := len(expr.Elements) - 8; rest > 0 && g.bug == LongListsCut {
			return append(slices.Repeat(code{push(0)}, rest), g.exprs(expr.Elements[:8])...)
		}
		return g.exprs(expr.Elements)
	case *astnodes.Unary:
		if expr.Op == lexer.Not {
			return append(g.expr(expr.Operand), "not")
		}
		return append(g.expr(expr.Operand), either(g, code{push(0), "sub"}, NegationDoesNothing, nil)...)
	case *astnodes.Binary:
		return g.binary(expr)
	case *astnodes.Cast:
		return g.expr(expr.Operand)
	case *astnodes.Builtin:
		return append(g.exprs(expr.Args), g.operation(expr.Op)...)
	}
	panic(fmt.Sprintf("standin: unknown expression %T", expr))
}

func (g *generator) literal(literal *astnodes.Literal) code {
	if literal.Type.Scalar == astnodes.Int && g.bug == LargeIntsWrap {
		return code{push(int(literal.Value) % 65536)}
	}
	return code{"push " + strconv.FormatFloat(literal.Value, 'f', either(g, -1, RoundedFloats, 2), 64)}
}

func (g *generator) variable(variable *astnodes.Symbol) code {
	if g.bug == OutermostName {
		variable = g.outermost(variable)
	}
	slot := g.slot(variable)
	place := fmt.Sprintf("[%d:%d]", either(g, slot, OneDigitSlots, slot%10), g.level(variable))
	if !variable.Type.IsArray() {
		return code{"push " + place}
	}
	size := variable.Type.Size()
	return append(code{push(size), "pusha " + place}, either(g, reversal(size), ReversedPusha, nil)...)
}

func (g *generator) outermost(variable *astnodes.Symbol) *astnodes.Symbol {
	for _, scope := range g.scopes {
		for _, other := range scope.Symbols {
			if other.Name == variable.Name && other.Function == nil && other.Span.Start <= variable.Span.Start {
				return other
			}
		}
	}
	return variable
}

func reversal(size int) (lines code) {
	for _, in := range parir.Reversal(int32(size)) {
		lines = append(lines, in.String())
	}
	return lines
}

func (g *generator) call(call *astnodes.Call) code {
	args, slots, target := call.Args, 0, label(call.Symbol)
	for _, arg := range args {
		slots += either(g, arg.Info().Type.Size(), ArrayIsOneArgument, 1)
	}
	switch {
	case g.bug == SwappedArguments:
		args = swapped(args, 0)
	case g.bug == FifthArgumentSwapped:
		args = swapped(args, 3)
	case g.bug == FourthFunctionLost && slices.Index(g.functions, target) == 3:
		target = g.functions[2]
	}
	return append(g.exprs(args), push(slots), "push "+target, "call")
}

func (g *generator) binary(node *astnodes.Binary) code {
	left, right := g.expr(node.Left), g.expr(node.Right)
	if node.Op == lexer.Minus && g.bug == SwappedOperands || node.Op == lexer.Slash && g.bug == SwappedDivision {
		left, right = right, left
	}
	if chain, isChain := node.Left.(*astnodes.Binary); isChain && chain.Op == node.Op && g.bug == GroupsToTheRight {
		left, right = g.expr(chain.Left), slices.Concat(right, g.expr(chain.Right), g.operation(node.Op))
	}
	return slices.Concat(right, left, g.operation(node.Op))
}
