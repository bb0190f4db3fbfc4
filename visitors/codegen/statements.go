package codegen

import (
	"parl/astnodes"
	"parl/lexer"
	"parl/parir"
)

// A longer array is filled by a loop.
const longestUnrolledFill = 8

// VisitBlock gives the block a frame, even if it declares nothing.
func (g *CodeGeneration) VisitBlock(node *astnodes.Block) Code {
	g.enter(node.Scope)
	body := g.stmts(node.Stmts)
	open := g.leave(parir.OpenFrame, 0)
	g.moveToEnd(node)
	return join(open, body, g.op(parir.CloseFrame))
}

// VisitLet always stores, even a zero: the slot may have been used before.
func (g *CodeGeneration) VisitLet(node *astnodes.Let) Code {
	switch node.Init {
	case astnodes.Fill:
		return join(g.expr(node.Filler()), g.fill(node.Ident))
	case astnodes.Zero:
		return join(g.push(0), g.fill(node.Ident))
	}
	return join(g.expr(node.Value), g.store(node.Symbol))
}

// fill pops a value into every slot of a variable.
func (g *CodeGeneration) fill(variable astnodes.Ident) (code Code) {
	length := variable.Symbol.Type.Size()
	if length <= longestUnrolledFill {
		for range length - 1 {
			code = join(code, g.op(parir.Dup))
		}
		return join(code, g.store(variable.Symbol))
	}
	left := g.newSlots(1) // counts down to 0, while the value waits on the stack
	turn := join(
		g.op(parir.Dup),
		g.loadScratch(left), g.at(variable.NameSpan.Start, parir.IntCheck, g.op(parir.Dec)), g.op(parir.Dup), g.storeScratch(left),
		g.storeElement(variable),
		g.loadScratch(left),
	)
	return join(g.push(length), g.storeScratch(left), turn, g.jump(parir.JumpIf, -turn.length), g.op(parir.Drop))
}

// VisitAssign evaluates the value before the index.
func (g *CodeGeneration) VisitAssign(node *astnodes.Assign) Code {
	if node.Index == nil {
		return join(g.expr(node.Value), g.store(node.Symbol))
	}
	return join(g.expr(node.Value), g.expr(node.Index), g.storeElement(node.Ident))
}

// VisitIf lays out the condition, the then part and the else part, in that order.
func (g *CodeGeneration) VisitIf(node *astnodes.If) Code {
	condition, then := g.expr(node.Cond), g.stmt(node.Then)
	if node.Else == nil {
		return join(condition, g.skipUnless(then.length), then)
	}
	otherwise := g.stmt(node.Else)
	test := g.skipUnless(then.length + jumpLength)
	g.moveToEnd(node.Then)
	return join(condition, test, then, g.skip(otherwise.length), otherwise)
}

// VisitWhile is a plain loop.
func (g *CodeGeneration) VisitWhile(node *astnodes.While) Code {
	return g.loop(g.expr(node.Cond), g.stmt(node.Body))
}

// VisitFor is a loop inside the frame of its header.
func (g *CodeGeneration) VisitFor(node *astnodes.For) Code {
	g.enter(node.Scope)
	loop := join(g.stmt(node.Init), g.loop(g.expr(node.Cond), join(g.stmt(node.Body), g.stmt(node.Step))))
	open := g.leave(parir.OpenFrame, 0)
	g.moveToEnd(node)
	return join(open, loop, g.op(parir.CloseFrame))
}

func (g *CodeGeneration) loop(condition, body Code) Code {
	turn := join(condition, g.skipUnless(body.length+jumpLength), body)
	return join(turn, g.jump(parir.Jump, -turn.length))
}

// VisitFunction leaves the body where it stands, with a jump over it.
func (g *CodeGeneration) VisitFunction(node *astnodes.Function) Code {
	g.enter(node.Body.Scope)
	body := g.stmts(node.Body.Stmts)
	exits := g.frame.exits
	function := join(g.label(g.symbols[node.Symbol.ID]), g.leave(parir.Alloc, parameterSlots(node)), body, exits)
	return join(g.skip(function.length), function)
}

// VisitReturn leaves the result on the operand stack, which a return does not touch.
func (g *CodeGeneration) VisitReturn(node *astnodes.Return) Code {
	return join(g.expr(node.Value), g.returnFromScope())
}

// VisitCommand pushes the arguments and does the instruction of the same name.
func (g *CodeGeneration) VisitCommand(node *astnodes.Command) Code {
	args, first := g.exprs(node.Args), node.Args[0].Info().Type
	switch {
	case first.IsArray():
		return join(args, g.push(first.Size()), g.op(parir.PrintArray))
	case node.ColourFirst && node.Op == lexer.Write:
		return join(args, g.writeColourFirst())
	case node.ColourFirst:
		return join(args, g.writeBoxByCorners())
	}
	return join(args, g.op(instructions[node.Op]))
}

// writeColourFirst puts c, x, y in the order that write takes.
func (g *CodeGeneration) writeColourFirst() Code {
	c := g.newSlots(3)
	x, y := c+1, c+2
	return join(g.storeScratches(c, 3), g.loadScratch(c), g.loadScratch(y), g.loadScratch(x), g.op(parir.Write))
}

// writeBoxByCorners turns c, x1, y1, x2, y2 into the corner and size that writebox takes.
func (g *CodeGeneration) writeBoxByCorners() Code {
	c := g.newSlots(5)
	x, y := c+1, c+2
	either := func(op parir.Op, axis int) Code { return join(g.loadScratch(axis), g.loadScratch(axis+2), g.op(op)) }
	// Starting at the edge of the display keeps the size within the range of an int.
	start := func(axis int) Code { return join(either(parir.Min, axis), g.push(0), g.op(parir.Max)) }
	size := func(axis int) Code {
		return join(start(axis), either(parir.Max, axis), g.op(parir.Sub), g.op(parir.Inc))
	}
	return join(g.storeScratches(c, 5), g.loadScratch(c), size(y), size(x), start(y), start(x), g.op(parir.WriteBox))
}

// VisitCallStmt drops the result. An array goes into a frame that closes at once.
func (g *CodeGeneration) VisitCallStmt(node *astnodes.CallStmt) Code {
	call, result := g.expr(node.Call), node.Call.Info().Type
	if !result.IsArray() {
		return join(call, g.op(parir.Drop))
	}
	return join(call, g.push(result.Size()), g.op(parir.OpenFrame), g.storeScratches(0, result.Size()), g.op(parir.CloseFrame))
}
