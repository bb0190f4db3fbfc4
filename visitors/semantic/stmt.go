package semantic

import (
	"parl/astnodes"
	"parl/diag"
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
	t := let.Declared.Type
	let.Init = astnodes.Copy
	if list, ok := let.Value.(*astnodes.List); ok && t.IsArray() {
		t = a.initialList(let, list)
	} else if let.Value != nil {
		t = a.initialValue(let)
	} else {
		t = a.zero(let)
	}
	if t.Length == astnodes.Unsized {
		t = unknown
	}
	a.declare(&let.Ident, t, nil)
	return false
}

func (a *SemanticAnalysis) zero(let *astnodes.Let) astnodes.Type {
	let.Init = astnodes.Zero
	t := let.Declared.Type
	if t.Length == astnodes.Unsized {
		a.errorf(let.Declared.Span, "the length of %s is not known", code(let.Name)).
			Helpf("give the length, as in `%s[8]`, or a list of elements", t.Scalar)
	}
	return t
}

func (a *SemanticAnalysis) initialValue(let *astnodes.Let) astnodes.Type {
	want, got := let.Declared.Type, a.expr(let.Value)
	if want.Length == astnodes.Unsized && got.IsArray() {
		want.Length = got.Length
	}
	if differ(got, want) {
		err := a.mismatch(let.Value, want, "the value of "+code(let.Name))
		if want.IsArray() && got == want.Scalar.Type() {
			err.Helpf("to fill the array with it, write `[%s]`", a.quote(let.Value))
		} else if got.IsArray() && got.Scalar == want.Scalar && !want.IsArray() {
			err.Helpf("to declare an array, write the type as `%s[]`", want)
		}
	}
	return want
}

// initialList checks a list written directly in a let, the only kind that can fill.
func (a *SemanticAnalysis) initialList(let *astnodes.Let, list *astnodes.List) astnodes.Type {
	t, count := let.Declared.Type, len(list.Elements)
	if count == 0 {
		list.Type = t
		return a.zero(let)
	}
	list.Type = a.elements(list, t.Scalar.Type())
	switch {
	case t.Length == astnodes.Unsized:
		return list.Type
	case count == t.Size():
	case count == 1:
		let.Init = astnodes.Fill
	default:
		a.errorf(list.Span, "%s has %s, but this list has %d", code(let.Name), diag.Count(t.Size(), "element"), count).
			Helpf("list them all, or one to fill the array with; `%s[]` takes its length from the list", t.Scalar)
	}
	return t
}

// VisitAssign checks that the value has the type of the variable or element.
func (a *SemanticAnalysis) VisitAssign(assign *astnodes.Assign) bool {
	want := a.variable(&assign.Ident)
	if assign.Index != nil {
		want = a.element(&assign.Ident, want, assign.Index)
	}
	if differ(a.expr(assign.Value), want) {
		declaredHere(a.mismatch(assign.Value, want, "a value for "+code(a.source.Quote(assign.TargetSpan))), assign.Symbol)
	}
	return false
}

// VisitIf always returns only if both of its branches do.
func (a *SemanticAnalysis) VisitIf(stmt *astnodes.If) bool {
	a.condition(stmt.Cond)
	thenReturns, elseReturns := a.stmt(stmt.Then), a.stmt(stmt.Else)
	return thenReturns && elseReturns
}

// VisitWhile counts as returning if it never ends in any other way.
func (a *SemanticAnalysis) VisitWhile(loop *astnodes.While) bool {
	a.condition(loop.Cond)
	a.stmt(loop.Body)
	return isLiteralTrue(loop.Cond)
}

// VisitFor opens a scope for the header, around that of the body.
func (a *SemanticAnalysis) VisitFor(loop *astnodes.For) bool {
	loop.Scope = a.openScope(astnodes.ForScope, loop.Span)
	defer a.table.Pop()
	a.stmt(loop.Init)
	a.condition(loop.Cond)
	a.stmt(loop.Step)
	a.stmt(loop.Body)
	return isLiteralTrue(loop.Cond)
}

func (a *SemanticAnalysis) condition(cond astnodes.Expr) {
	if differ(a.expr(cond), boolType) {
		a.mismatch(cond, boolType, "a condition")
	}
}

func isLiteralTrue(cond astnodes.Expr) bool {
	literal, ok := cond.(*astnodes.Literal)
	return ok && literal.Value != 0 // `while (1)` has had its error already
}

// VisitFunction checks the body, whose scope also holds the parameters.
func (a *SemanticAnalysis) VisitFunction(function *astnodes.Function) bool {
	enclosing := a.function
	a.function = function
	function.Body.Scope = a.openScope(astnodes.FunctionScope, function.Span)
	for i := range function.Params {
		a.declare(&function.Params[i].Ident, function.Params[i].Declared.Type, nil)
	}
	if !a.statements(function.Body.Stmts) {
		a.missingReturn(function)
	}
	a.table.Pop()
	a.function = enclosing
	return false
}

func (a *SemanticAnalysis) missingReturn(function *astnodes.Function) {
	body := function.Body
	err := a.errorf(function.NameSpan, "%s can end without returning %s", code(function.Name), article(function.Result.Type)).
		NoteAtf(diag.Span{Start: max(0, body.Span.End-1), End: body.Span.End}, "some path reaches this point").
		Helpf("end the function with a `return`")
	if len(body.Stmts) == 0 {
		return
	}
	switch body.Stmts[len(body.Stmts)-1].(type) {
	case *astnodes.If:
		err.Helpf("return in every branch of the last `if`, with an `else`, or add a `return` after it")
	case *astnodes.While, *astnodes.For:
		err.Helpf("a loop may end, or never start: add a `return` after it")
	}
}

// VisitReturn checks the value against the result of the function.
func (a *SemanticAnalysis) VisitReturn(stmt *astnodes.Return) bool {
	got := a.expr(stmt.Value)
	if a.function == nil {
		a.errorf(stmt.Span, "`return` is outside any function").Helpf("to show a value, use `__print`")
	} else if result := a.function.Result; differ(got, result.Type) {
		a.mismatch(stmt.Value, result.Type, "the result of "+code(a.function.Name)).NoteAtf(result.Span, "its type is declared here")
	}
	return true
}

// VisitCallStmt accepts a result of any type, since it is dropped.
func (a *SemanticAnalysis) VisitCallStmt(stmt *astnodes.CallStmt) bool {
	a.expr(stmt.Call)
	return false
}
