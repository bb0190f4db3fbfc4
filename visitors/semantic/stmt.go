package semantic

import (
	"parl/astnodes"
)

// statements checks the statements of the current scope. Its functions are
// declared first, because they are visible in the whole of it.
func (a *SemanticAnalysis) statements(stmts []astnodes.Stmt) (returns bool) {
	for _, stmt := range stmts {
		if function, ok := stmt.(*astnodes.Function); ok {
			a.declare(&function.Ident, function.Result.Type, function)
		}
	}
	for _, stmt := range stmts {
		returns = a.stmt(stmt) || returns
	}
	return returns
}

// VisitBlock opens a scope.
func (a *SemanticAnalysis) VisitBlock(block *astnodes.Block) bool {
	block.Scope = a.openScope(astnodes.BlockScope, block.Span)
	defer a.table.Pop()
	return a.statements(block.Stmts)
}

// VisitLet checks the value before it declares the name, so the value sees an outer one.
func (a *SemanticAnalysis) VisitLet(let *astnodes.Let) bool {
	t := a.initialValue(let)
	if t.Length == astnodes.Unsized {
		t = astnodes.UnknownType
	}
	a.declare(&let.Ident, t, nil)

	_, broken := let.Value.(*astnodes.BadExpr)
	return broken // what the parser skipped may have held a return
}

// VisitAssign checks that the value has the type of the variable or element.
func (a *SemanticAnalysis) VisitAssign(assign *astnodes.Assign) bool {
	want := a.variable(&assign.Ident)
	if assign.Index != nil {
		want = a.element(&assign.Ident, want, assign.Index)
	}
	if differ(a.expr(assign.Value), want) {
		role := "a value for " + code(a.source.Slice(assign.TargetSpan))
		declaredHere(a.mismatch(assign.Value, want, role), assign.Symbol)
	}
	return false
}

// VisitIf always returns only if both of its branches do.
func (a *SemanticAnalysis) VisitIf(stmt *astnodes.If) bool {
	a.condition(stmt.Cond)
	thenReturns := a.stmt(stmt.Then)
	elseReturns := a.stmt(stmt.Else)
	return thenReturns && elseReturns
}

// VisitWhile counts as returning if it never ends in any other way.
func (a *SemanticAnalysis) VisitWhile(loop *astnodes.While) bool {
	a.condition(loop.Cond)
	a.stmt(loop.Body)
	return isAlwaysTrue(loop.Cond)
}

// VisitFor opens a scope for the header, around that of the body.
func (a *SemanticAnalysis) VisitFor(loop *astnodes.For) bool {
	loop.Scope = a.openScope(astnodes.ForScope, loop.Span)
	defer a.table.Pop()
	a.stmt(loop.Init)
	a.condition(loop.Cond)
	a.stmt(loop.Step)
	a.stmt(loop.Body)
	return isAlwaysTrue(loop.Cond)
}

func (a *SemanticAnalysis) condition(cond astnodes.Expr) {
	if differ(a.expr(cond), astnodes.BoolType) {
		a.mismatch(cond, astnodes.BoolType, "a condition")
	}
}

// isAlwaysTrue also says yes to `1` and to a syntax error, which have had their message.
func isAlwaysTrue(cond astnodes.Expr) bool {
	literal, isLiteral := cond.(*astnodes.Literal)
	_, broken := cond.(*astnodes.BadExpr)
	return isLiteral && literal.Value != 0 || broken
}

// VisitFunction checks the body, whose scope also holds the parameters.
func (a *SemanticAnalysis) VisitFunction(function *astnodes.Function) bool {
	enclosing := a.function
	a.function = function
	function.Body.Scope = a.openScope(astnodes.FunctionScope, function.Span)
	for i := range function.Params {
		param := &function.Params[i]
		a.declare(&param.Ident, param.Declared.Type, nil)
	}
	returns := a.statements(function.Body.Stmts)
	a.table.Pop()
	a.function = enclosing

	if result := function.Result.Type; !returns && result.IsKnown() {
		err := a.errorf(function.NameSpan, "%s can end without returning %s",
			code(function.Name), article(result))
		adviseReturn(err, function.Body)
	}
	return false
}

// VisitReturn checks the value against the result of the function.
func (a *SemanticAnalysis) VisitReturn(stmt *astnodes.Return) bool {
	got := a.expr(stmt.Value)
	if a.function == nil {
		a.errorf(stmt.Span, "`return` is outside any function").
			Helpf("to show a value, use `__print`")
	} else if result := a.function.Result; differ(got, result.Type) {
		a.mismatch(stmt.Value, result.Type, "the result of "+code(a.function.Name)).
			NoteAtf(result.Span, "its type is declared here")
	}
	return true
}

// VisitCallStmt accepts a result of any type, since it is dropped.
func (a *SemanticAnalysis) VisitCallStmt(stmt *astnodes.CallStmt) bool {
	a.expr(stmt.Call)
	return false
}

// VisitBadStmt reports nothing, but gives an editor the names and types of what is left.
// It counts as returning, because it may have been meant to.
func (a *SemanticAnalysis) VisitBadStmt(bad *astnodes.BadStmt) bool {
	wasQuiet := a.quiet
	a.quiet = true
	bad.Scope = a.openScope(astnodes.BlockScope, bad.Span)
	a.statements(bad.Parts)
	a.table.Pop()
	a.quiet = wasQuiet
	return true
}
