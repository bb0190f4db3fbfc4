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

// fill pops a value into every slot of a variable. A long array takes a loop, during
// which the value waits on the stack.
//
//	      left = LENGTH
//	turn: dup
//	      left = left - 1
//	      store in variable[left]
//	      jump to turn unless left is 0
//	      drop
func (g *CodeGeneration) fill(variable astnodes.Ident) (code Code) {
	length := variable.Symbol.Type.Size()
	if length <= longestUnrolledFill {
		for range length - 1 {
			code = join(code, g.op(parir.Dup))
		}
		return join(code, g.store(variable.Symbol))
	}
	left := g.newSlots(1)
	decrease := g.at(variable.NameSpan.Start, parir.IntCheck, g.op(parir.Dec))
	turn := join(
		g.op(parir.Dup),
		g.loadScratch(left), decrease, g.op(parir.Dup), g.storeScratch(left),
		g.storeElement(variable),
		g.loadScratch(left),
	)
	again := g.jump(parir.JumpIf, -turn.length)
	return join(g.push(length), g.storeScratch(left), turn, again, g.op(parir.Drop))
}

// VisitAssign evaluates the value before the index.
func (g *CodeGeneration) VisitAssign(node *astnodes.Assign) Code {
	if node.Index == nil {
		return join(g.expr(node.Value), g.store(node.Symbol))
	}
	return join(g.expr(node.Value), g.expr(node.Index), g.storeElement(node.Ident))
}

// VisitIf jumps over the part that the condition does not choose.
//
//	      CONDITION
//	      jump to else if it is false
//	      THEN
//	      jump to end                    only if there is an else
//	else: ELSE
//	end:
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

// VisitWhile tests before each turn.
//
//	test: CONDITION
//	      jump to end if it is false
//	      BODY
//	      jump to test
//	end:
func (g *CodeGeneration) VisitWhile(node *astnodes.While) Code {
	return g.loop(g.expr(node.Cond), g.stmt(node.Body))
}

// VisitFor is the same loop, inside the frame of its header.
//
//	      push SLOTS
//	      oframe
//	      INIT
//	test: CONDITION
//	      jump to end if it is false
//	      BODY
//	      STEP
//	      jump to test
//	end:  cframe
func (g *CodeGeneration) VisitFor(node *astnodes.For) Code {
	g.enter(node.Scope)
	init, condition := g.stmt(node.Init), g.expr(node.Cond)
	loop := g.loop(condition, join(g.stmt(node.Body), g.stmt(node.Step)))
	open := g.leave(parir.OpenFrame, 0)
	g.moveToEnd(node)
	return join(open, init, loop, g.op(parir.CloseFrame))
}

func (g *CodeGeneration) loop(condition, body Code) Code {
	turn := join(condition, g.skipUnless(body.length+jumpLength), body)
	return join(turn, g.jump(parir.Jump, -turn.length))
}

// VisitFunction leaves the body where it stands, with a jump over it.
//
//	     jump to end
//	     .name
//	     push SLOTS     those beyond the parameters, for which the call has made room
//	     alloc
//	     BODY
//	end:
func (g *CodeGeneration) VisitFunction(node *astnodes.Function) Code {
	g.enter(node.Body.Scope)
	body := g.stmts(node.Body.Stmts)
	exits := g.frame.exits
	alloc := g.leave(parir.Alloc, parameterSlots(node))
	function := join(g.label(g.symbols[node.Symbol.ID]), alloc, body, exits)
	return join(g.skip(function.length), function)
}

// VisitReturn leaves the result on the operand stack, which a return does not touch.
//
//	VALUE
//	cframe   once for each block that is open inside the function
//	ret
func (g *CodeGeneration) VisitReturn(node *astnodes.Return) Code {
	return join(g.expr(node.Value), g.returnFromScope())
}

// VisitCommand pushes the arguments and does the instruction that the table gives.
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
	return join(args, g.op(astnodes.Builtins[node.Op].Instruction))
}

// writeColourFirst puts c, x, y in the order that write takes.
func (g *CodeGeneration) writeColourFirst() Code {
	c := g.newSlots(3)
	x, y := c+1, c+2
	arguments := join(g.loadScratch(c), g.loadScratch(y), g.loadScratch(x))
	return join(g.storeScratches(c, 3), arguments, g.op(parir.Write))
}

// writeBoxByCorners turns c, x1, y1, x2, y2 into the corner and size that writebox takes.
func (g *CodeGeneration) writeBoxByCorners() Code {
	c := g.newSlots(5)
	x, y := c+1, c+2
	either := func(op parir.Op, axis int) Code {
		return join(g.loadScratch(axis), g.loadScratch(axis+2), g.op(op))
	}
	// Starting at the edge of the display keeps the size within the range of an int.
	start := func(axis int) Code { return join(either(parir.Min, axis), g.push(0), g.op(parir.Max)) }
	size := func(axis int) Code {
		return join(start(axis), either(parir.Max, axis), g.op(parir.Sub), g.op(parir.Inc))
	}
	arguments := join(g.loadScratch(c), size(y), size(x), start(y), start(x))
	return join(g.storeScratches(c, 5), arguments, g.op(parir.WriteBox))
}

// VisitCallStmt drops the result. An array goes into a frame that closes at once.
func (g *CodeGeneration) VisitCallStmt(node *astnodes.CallStmt) Code {
	call, result := g.expr(node.Call), node.Call.Info().Type
	if !result.IsArray() {
		return join(call, g.op(parir.Drop))
	}
	open := join(g.push(result.Size()), g.op(parir.OpenFrame))
	return join(call, open, g.storeScratches(0, result.Size()), g.op(parir.CloseFrame))
}

// VisitBadStmt is never called: a program with errors is not compiled.
func (g *CodeGeneration) VisitBadStmt(*astnodes.BadStmt) Code { panic("codegen: a bad statement") }
