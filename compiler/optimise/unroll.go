package optimise

import (
	"math"

	"parl/astnodes"
	"parl/lexer"
)

// Sizes are counted in nodes of the tree.
const (
	mostTurnsUnrolled = 16
	largestUnrolled   = 1000
	largestGrowth     = 20_000 // of the whole program
	turnsInGroup      = 8
	mostCounterUses   = 5 // two in the header; in a group, each of the others costs an addition
)

// UnrollLoops saves the step and the test of a `for` whose counter starts at a
// constant. A loop of a few turns becomes a copy of its body for each, in which
// the counter is a constant. A longer loop with a small body does several turns at a time.
func UnrollLoops(program *astnodes.Program) (changed bool) {
	u := unroller{assignments: countAssignments(program), room: largestGrowth}
	return rewriteStatements(program, func(stmt astnodes.Stmt) astnodes.Stmt {
		if loop, ok := u.counted(stmt); ok {
			if unrolled := u.whole(loop); unrolled != nil {
				return unrolled
			}
			if grouped := u.grouped(loop); grouped != nil {
				return grouped
			}
		}
		return stmt
	})
}

type unroller struct {
	assignments map[*astnodes.Symbol]int
	room        int
}

// countedLoop is `for (let counter = start; …; counter = …)`, where nothing else assigns the counter.
type countedLoop struct {
	*astnodes.For
	counter    *astnodes.Let
	step       *astnodes.Assign
	start      float64
	size, uses int // of the loop, and of the counter in it
}

func (u *unroller) counted(stmt astnodes.Stmt) (loop countedLoop, ok bool) {
	if loop.For, ok = stmt.(*astnodes.For); !ok {
		return loop, false
	}
	loop.counter, _ = loop.Init.(*astnodes.Let)
	loop.step, _ = loop.Step.(*astnodes.Assign)
	if loop.counter == nil || loop.step == nil || loop.step.Symbol != loop.counter.Symbol ||
		u.assignments[loop.step.Symbol] != 1 {
		return loop, false
	}
	loop.start, ok = constant(loop.counter.Value)
	astnodes.Inspect(loop.For, func(node astnodes.Node) bool {
		loop.size++
		switch node := node.(type) {
		case *astnodes.Function:
			ok = false
		case *astnodes.Variable:
			if node.Symbol == loop.counter.Symbol {
				loop.uses++
			}
		}
		ok = ok && loop.size <= largestUnrolled
		return ok
	})
	return loop, ok
}

func (u *unroller) afford(size int) bool {
	if size > min(largestUnrolled, u.room) {
		return false
	}
	u.room -= size
	return true
}

// whole runs the loop's header now. It returns nil if that takes too many turns.
// What is left of a test such as `i < 3 and going` becomes an `if` around the turns that follow.
func (u *unroller) whole(loop countedLoop) *astnodes.Block {
	unrolled := &astnodes.Block{StmtInfo: loop.StmtInfo}
	type turn struct {
		counter float64
		test    astnodes.Expr
	}
	var turns []turn
	for counter := loop.start; ; {
		f := folder{known: map[*astnodes.Symbol]float64{loop.counter.Symbol: counter}}
		test := astnodes.Rewrite(astnodes.Clone(loop.Cond), f.fold)
		if isFalse(test) {
			break
		}
		turns = append(turns, turn{counter, test})
		next, known := constant(astnodes.Rewrite(astnodes.Clone(loop.step.Value), f.fold))
		if !known || len(turns) > mostTurnsUnrolled {
			return nil
		}
		counter = next
	}
	if !u.afford(len(turns) * loop.size) {
		return nil
	}
	rest := unrolled
	for _, turn := range turns {
		if _, always := constant(turn.test); !always {
			then := &astnodes.Block{StmtInfo: loop.StmtInfo}
			rest.Stmts = append(rest.Stmts, &astnodes.If{StmtInfo: loop.StmtInfo, Cond: turn.test, Then: then})
			rest = then
		}
		rest.Stmts = append(rest.Stmts, loop.turn(func(use *astnodes.Variable) astnodes.Expr {
			return astnodes.NewLiteral(use.Span, use.Type.Scalar, turn.counter)
		}))
	}
	return unrolled
}

// grouped rewrites `for (let i: int = 0; i < n; i = i + 1) { body(i) }`, or else returns nil:
//
//	let i: int = 0;
//	for (; i + 7 < n; i = i + 8) { body(i) body(i + 1) … body(i + 7) }
//	for (; i < n; i = i + 1) { body(i) }
func (u *unroller) grouped(loop countedLoop) *astnodes.Block {
	test, _ := loop.Cond.(*astnodes.Binary)
	sum, _ := loop.step.Value.(*astnodes.Binary)
	if test == nil || test.Op != lexer.Less && test.Op != lexer.LessEqual ||
		!loop.isCounter(test.Left) || !u.isFixed(test.Right) ||
		sum == nil || sum.Op != lexer.Plus || sum.Type.Scalar != astnodes.Int || !loop.isCounter(sum.Left) {
		return nil
	}
	// With so small a start and stride, no loop runs for long enough to overflow.
	stride, _ := constant(sum.Right)
	if stride < 1 || stride > math.MaxUint8 || math.Abs(loop.start) > math.MaxInt32 ||
		loop.uses > mostCounterUses || !u.afford(turnsInGroup*loop.size) {
		return nil
	}
	ahead := func(counter astnodes.Expr, turns int) astnodes.Expr {
		info := *counter.Info()
		by := astnodes.NewLiteral(info.Span, astnodes.Int, stride*float64(turns))
		return &astnodes.Binary{
			ExprInfo: info, Op: lexer.Plus, OpSpan: info.Span, Left: astnodes.Clone(counter), Right: by,
		}
	}
	groupTest, groupStep := astnodes.Clone(test), astnodes.Clone(loop.step)
	groupTest.Left, groupStep.Value = ahead(test.Left, turnsInGroup-1), ahead(sum.Left, turnsInGroup)
	if limit, ok := constant(test.Right); ok && math.Abs(limit) <= math.MaxInt32 {
		groupTest.Left = astnodes.Clone(test.Left)
		groupTest.Right = astnodes.NewLiteral(test.Right.Where(), astnodes.Int, limit-stride*(turnsInGroup-1))
	}
	body := &astnodes.Block{StmtInfo: loop.Body.StmtInfo, Stmts: []astnodes.Stmt{astnodes.Clone(loop.Body)}}
	for turn := 1; turn < turnsInGroup; turn++ {
		body.Stmts = append(body.Stmts, loop.turn(func(use *astnodes.Variable) astnodes.Expr {
			return &astnodes.Paren{ExprInfo: use.ExprInfo, Inner: ahead(use, turn)}
		}))
	}
	group := &astnodes.For{StmtInfo: loop.StmtInfo, Cond: groupTest, Step: groupStep, Body: body}
	loop.Init = nil
	return &astnodes.Block{StmtInfo: loop.StmtInfo, Stmts: []astnodes.Stmt{loop.counter, group, loop.For}}
}

func (loop countedLoop) isCounter(expr astnodes.Expr) bool {
	variable, ok := expr.(*astnodes.Variable)
	return ok && variable.Symbol == loop.counter.Symbol
}

// isFixed reports whether an expression has the same value throughout a loop.
func (u *unroller) isFixed(expr astnodes.Expr) bool {
	switch node := expr.(type) {
	case *astnodes.Variable:
		return u.assignments[node.Symbol] == 0
	case *astnodes.Builtin:
		return node.Op == lexer.Width || node.Op == lexer.Height
	}
	_, ok := constant(expr)
	return ok
}

// turn copies the body, with something else in place of the counter.
func (loop countedLoop) turn(counter func(use *astnodes.Variable) astnodes.Expr) *astnodes.Block {
	return astnodes.Rewrite(astnodes.Clone(loop.Body), func(node astnodes.Node) astnodes.Node {
		if use, ok := node.(*astnodes.Variable); ok && use.Symbol == loop.counter.Symbol {
			return counter(use)
		}
		return node
	})
}
