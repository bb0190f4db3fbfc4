package codegen

import (
	"parl/astnodes"
	"parl/lexer"
	"parl/parir"
)

// VisitLiteral pushes the value.
func (g *CodeGeneration) VisitLiteral(node *astnodes.Literal) Code {
	if node.Type.Scalar == astnodes.Colour && 0 <= node.Value && node.Value <= 0xffffff {
		return g.opWith(parir.PushColour, node.Value, 0)
	}
	return g.opWith(parir.Push, node.Value, 0)
}

// VisitVariable pushes the variable. An array has to be turned round, because
// pusha leaves the last element on top and everything else wants the first.
func (g *CodeGeneration) VisitVariable(node *astnodes.Variable) Code {
	if !node.Type.IsArray() {
		return g.access(parir.PushSlot, node.Symbol)
	}
	reversal := parir.Reversal(node.Type.Length)
	elements := join(g.push(node.Type.Size()), g.access(parir.PushArray, node.Symbol))
	return join(elements, g.sequence(reversal[:]))
}

// VisitIndex pushes one element.
func (g *CodeGeneration) VisitIndex(node *astnodes.Index) Code {
	element := g.at(node.NameSpan.Start, parir.IndexCheck, g.access(parir.PushIndexed, node.Symbol))
	return join(g.expr(node.Index), element)
}

// VisitCall pushes the arguments from the last to the first.
//
//	ARGUMENTS
//	push SLOTS   how many they fill
//	push .name
//	call
func (g *CodeGeneration) VisitCall(node *astnodes.Call) Code {
	return join(
		g.exprs(node.Args),
		g.push(parameterSlots(node.Symbol.Function)),
		g.op(parir.PushLabel).naming(g.symbols[node.Symbol.ID]),
		g.at(node.NameSpan.Start, parir.NoCheck, g.op(parir.Call)),
	)
}

func parameterSlots(function *astnodes.Function) (slots int) {
	for _, param := range function.Params {
		slots += param.Symbol.Type.Size()
	}
	return slots
}

// VisitParen adds nothing: the shape of the tree already says it all.
func (g *CodeGeneration) VisitParen(node *astnodes.Paren) Code { return g.expr(node.Inner) }

// VisitList pushes the elements.
func (g *CodeGeneration) VisitList(node *astnodes.List) Code { return g.exprs(node.Elements) }

// VisitUnary computes -x as 0 - x.
func (g *CodeGeneration) VisitUnary(node *astnodes.Unary) Code {
	operand := g.expr(node.Operand)
	if node.Op == lexer.Not {
		return join(operand, g.op(parir.Not))
	}
	subtract := g.op(parir.Sub)
	if isWhole(node.Type) {
		subtract = g.at(node.Span.Start, parir.IntCheck, subtract)
	}
	return join(operand, g.push(0), subtract)
}

// VisitBinary puts the right operand first, so that the left one is on top.
func (g *CodeGeneration) VisitBinary(node *astnodes.Binary) Code {
	left, right := g.expr(node.Left), g.expr(node.Right)
	if astnodes.IsLogical(node.Op) {
		return g.shortCircuit(node.Op, left, right)
	}
	op := astnodes.Operators[node.Op].Instruction
	if op == parir.NotEqual { // the course's simulator lacks neq
		return join(right, left, g.op(parir.Equal), g.op(parir.Not))
	}
	code := join(right, left, g.op(op))
	switch {
	case op == parir.Div && isWhole(node.Type):
		return join(g.at(node.OpSpan.Start, parir.NoCheck, code), g.truncate())
	case op.Divides():
		return g.at(node.OpSpan.Start, parir.NoCheck, code)
	case isWhole(node.Type) && parir.IntCheck.Suits(op):
		return g.at(node.OpSpan.Start, parir.IntCheck, code)
	}
	return code
}

// shortCircuit keeps the left value if that settles the matter, and else replaces it.
//
//	     LEFT
//	     dup
//	     jump to end    for `and` if it is false, and for `or` if it is true
//	     drop
//	     RIGHT
//	end:
func (g *CodeGeneration) shortCircuit(op lexer.Kind, left, right Code) Code {
	replace := join(g.op(parir.Drop), right)
	if op == lexer.And {
		return join(left, g.op(parir.Dup), g.skipUnless(replace.length), replace)
	}
	return join(left, g.op(parir.Dup), g.jump(parir.JumpIf, jumpLength+replace.length), replace)
}

// VisitCast has little to do, because the machine keeps every type as a float.
func (g *CodeGeneration) VisitCast(node *astnodes.Cast) Code {
	operand, from := g.expr(node.Operand), node.Operand.Info().Type
	switch {
	case node.Type.Scalar == astnodes.Bool && from.Scalar != astnodes.Bool:
		return join(operand, g.push(0), g.op(parir.Equal), g.op(parir.Not))
	case isWhole(node.Type) && from.Scalar == astnodes.Float:
		return join(operand, g.at(node.To.Span.Start, parir.CastCheck, g.truncate()))
	}
	return operand
}

// VisitBuiltin pushes the arguments and does the instruction that the table gives.
func (g *CodeGeneration) VisitBuiltin(node *astnodes.Builtin) Code {
	return join(g.exprs(node.Args), g.op(astnodes.Builtins[node.Op].Instruction))
}

// VisitBadExpr is never called: a program with errors is not compiled.
func (g *CodeGeneration) VisitBadExpr(*astnodes.BadExpr) Code { panic("codegen: a bad expression") }

func isWhole(t astnodes.Type) bool { return t == astnodes.IntType || t == astnodes.ColourType }
