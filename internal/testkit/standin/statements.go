package standin

import (
	"fmt"
	"slices"

	"parl/astnodes"
	"parl/lexer"
)

// code is a piece of a listing, a line for each instruction.
type code = []string

// generator compiles the course's language, rightly but for its bug.
type generator struct {
	bug       Bug
	scopes    []*astnodes.Scope // the open ones, outermost first
	functions []string          // their labels, in order of declaration
}

// either returns the right value, or the wrong one if the bug is planted.
func either[T any](g *generator, right T, bug Bug, wrong T) T {
	if g.bug == bug {
		return wrong
	}
	return right
}

func push(n int) string { return fmt.Sprint("push ", n) }

func (g *generator) jump(op string, offset int) code {
	if g.bug == LongJumpsWrap && offset > 0 || g.bug == LongLoopsWrap && offset < 0 {
		offset %= 128
	}
	return code{fmt.Sprintf("push #PC%+d", offset), op}
}

// skipUnless pops a bool, and jumps over the n instructions that follow if it is false.
func (g *generator) skipUnless(n int) code {
	return slices.Concat(g.jump("cjmp", 4), g.jump("jmp", n+2))
}

func label(function *astnodes.Symbol) string {
	return fmt.Sprintf(".%s_%d", function.Name, function.ID)
}

// program puts the functions after the main program's halt.
func (g *generator) program(program *astnodes.Program) code {
	var functions []*astnodes.Function
	astnodes.Inspect(program, func(node astnodes.Node) bool {
		if function, isFunction := node.(*astnodes.Function); isFunction {
			functions, g.functions = append(functions, function), append(g.functions, label(function.Symbol))
		}
		return true
	})
	listing := slices.Concat(code{".main"}, g.scope(program.Scope, program.Stmts), code{"cframe", "halt"})
	for _, function := range functions {
		body := g.scope(function.Body.Scope, function.Body.Stmts)
		body[1] = "alloc" // The call has opened the frame.
		listing = slices.Concat(listing, code{label(function.Symbol)}, body)
	}
	return listing
}

// scope opens a frame and runs the statements in it.
func (g *generator) scope(scope *astnodes.Scope, stmts []astnodes.Stmt) code {
	defer g.enter(scope)()
	body := code{push(scope.Slots), "oframe"}
	for _, stmt := range stmts {
		body = append(body, g.stmt(stmt)...)
	}
	return body
}

func (g *generator) enter(scope *astnodes.Scope) (leave func()) {
	g.scopes = append(g.scopes, scope)
	return func() { g.scopes = g.scopes[:len(g.scopes)-1] }
}

func (g *generator) stmt(stmt astnodes.Stmt) code {
	switch stmt := stmt.(type) {
	case *astnodes.Block:
		return append(g.scope(stmt.Scope, stmt.Stmts), "cframe")
	case *astnodes.Let:
		return g.let(stmt)
	case *astnodes.Assign:
		return g.assign(stmt)
	case *astnodes.If:
		return g.branch(stmt)
	case *astnodes.While:
		return g.while(stmt)
	case *astnodes.For:
		return g.forLoop(stmt)
	case *astnodes.Return:
		return g.leaveFunction(stmt)
	case *astnodes.Command:
		return g.command(stmt)
	case *astnodes.CallStmt:
		return append(g.expr(stmt.Call), slices.Repeat(code{"drop"}, stmt.Call.Info().Type.Size())...)
	}
	return nil
}

func (g *generator) let(let *astnodes.Let) code {
	var value code
	switch size := let.Symbol.Type.Size(); let.Init {
	case astnodes.Fill:
		value = slices.Repeat(g.expr(let.Filler()), size)
	case astnodes.Zero:
		value = slices.Repeat(code{push(0)}, size)
	default:
		value = g.expr(let.Value)
	}
	return append(value, g.store(let.Symbol)...)
}

func (g *generator) assign(assign *astnodes.Assign) code {
	value := g.expr(assign.Value)
	if assign.Index == nil {
		if g.bug == AssignmentLeavesCopy && !assign.Symbol.Type.IsArray() {
			value = append(value, "dup")
		}
		return append(value, g.store(assign.Symbol)...)
	}
	index := either(g, g.expr(assign.Index), StoreIgnoresIndex, code{push(0)})
	first := either(g, g.slot(assign.Symbol), StoreIgnoresBase, 0)
	return slices.Concat(value, index, code{push(first), "add", push(g.level(assign.Symbol)), "st"})
}

func (g *generator) store(variable *astnodes.Symbol) code {
	place := code{push(g.slot(variable)), push(either(g, g.level(variable), StoresAtLevelZero, 0))}
	if variable.Type.IsArray() {
		return slices.Concat(code{push(variable.Type.Size())}, place, code{"sta"})
	}
	return append(place, "st")
}

func (g *generator) slot(variable *astnodes.Symbol) int {
	slot := variable.Slot
	if function := variable.Scope.Function; g.bug == LocalsOverParameters && function != nil &&
		variable.Scope == function.Body.Scope && variable.Span.Start > function.Body.Span.Start {
		slot -= len(function.Params)
	}
	return either(g, slot, SlotsWrap, slot%16)
}

func (g *generator) level(variable *astnodes.Symbol) int {
	level := g.scopes[len(g.scopes)-1].Depth - variable.Scope.Depth
	return either(g, level, LevelsStopAtFour, min(level, 4))
}

func (g *generator) branch(node *astnodes.If) code {
	then, otherwise := g.stmt(node.Then), g.stmt(node.Else)
	if _, isBlock := node.Else.(*astnodes.Block); isBlock && g.bug == ElseLeavesFrame {
		otherwise = otherwise[:len(otherwise)-1]
	}
	if node.Else != nil && g.bug != ThenFallsIntoElse {
		then = append(then, g.jump("jmp", len(otherwise)+2)...)
	}
	after := either(g, nil, IfDropsAgain, code{"drop"})
	return slices.Concat(g.expr(node.Cond), g.skipUnless(len(then)), then, otherwise, after)
}

// loop jumps back to its condition, or as far past that as the slip says.
func (g *generator) loop(condition astnodes.Expr, body code, slip int) code {
	turn := slices.Concat(g.expr(condition), g.skipUnless(len(body)+2), body)
	return append(turn, g.jump("jmp", slip-len(turn))...)
}

func (g *generator) while(node *astnodes.While) code {
	body := g.stmt(node.Body)
	slip := either(g, 0, LoopSkipsOneBack, 1)
	isWhile := func(stmt astnodes.Stmt) bool { _, is := stmt.(*astnodes.While); return is }
	if inner := slices.IndexFunc(node.Body.Stmts, isWhile); inner >= 0 && g.bug == SharedLoopStart {
		slip = len(g.expr(node.Cond)) + len(g.skipUnless(0)) + len(g.scope(node.Body.Scope, node.Body.Stmts[:inner]))
	}
	return g.loop(node.Cond, body, slip)
}

func (g *generator) forLoop(node *astnodes.For) code {
	defer g.enter(node.Scope)()
	body, step := g.stmt(node.Body), g.stmt(node.Step)
	turn := either(g, slices.Concat(body, step), StepBeforeBody, slices.Concat(step, body))
	slip := 0
	if node.Init != nil && g.bug == ForJumpsOntoStore {
		slip = -1
	}
	closing := either(g, code{"cframe"}, ForLeavesFrame, nil)
	return slices.Concat(code{push(node.Scope.Slots), "oframe"}, g.stmt(node.Init), g.loop(node.Cond, turn, slip),
		closing)
}

func (g *generator) leaveFunction(node *astnodes.Return) code {
	value := g.expr(node.Value)
	if result := node.Value.Info().Type; result.IsArray() && g.bug == ReversedResult {
		value = append(value, reversal(result.Size())...)
	}
	for i, scope := range g.scopes[1:] {
		forgotten := g.bug == ReturnLeavesFrames || g.bug == ReturnClosesOneFrame && i > 0 ||
			g.bug == ReturnForgetsFor && scope.Kind == astnodes.ForScope
		if !forgotten {
			value = append(value, "cframe")
		}
	}
	return append(value, "ret")
}

func (g *generator) command(node *astnodes.Command) code {
	args := node.Args
	switch first := args[0].Info().Type; {
	case first.IsArray():
		return append(g.expr(args[0]), push(first.Size()), "printa")
	case node.Op == lexer.Write && g.bug == SwappedWriteXY:
		args = swapped(args, 0)
	case node.Op == lexer.WriteBox && g.bug == SwappedBoxSize:
		args = swapped(args, 2)
	}
	return append(g.exprs(args), mnemonics[node.Op])
}
