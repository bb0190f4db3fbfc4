// Package format holds Formatter, the visitor that writes a tree as PArL in the
// standard layout.
//
// The visitor decides only what goes between tokens. When it formats a file, the
// printer beneath it takes each token's text from that file, and sets down the
// comments that came before. So no spelling can change and no comment can be lost.
package format

import (
	"io"
	"strconv"

	"parl/astnodes"
	"parl/diag"
	"parl/lexer"
)

// Source writes a program that was parsed from these tokens, without errors, and has not
// been rewritten. It keeps spellings, brackets, comments, the kind of line end, single
// blank lines, and the places where the author broke a long statement.
func Source(
	w io.Writer, source *diag.Source, tokens, comments []lexer.Token, program *astnodes.Program,
) error {
	text := layOut(newPrinter(source.Text, tokens, comments), program)
	if err := checkSameWords(words(source, tokens, comments), string(text)); err != nil {
		return err
	}
	_, err := w.Write(text)
	return err
}

// Tree writes any program, such as one that a transformer has rewritten, in the
// usual spellings and with no comments.
func Tree(w io.Writer, program *astnodes.Program) error {
	_, err := w.Write(layOut(newPrinter("", nil, nil), program))
	return err
}

func layOut(printer *printer, program *astnodes.Program) []byte {
	Formatter{printer}.stmts(program.Stmts)
	return printer.finish()
}

// Formatter is the visitor. Its visits write as they go, and so return nothing.
type Formatter struct{ *printer }

type nothing = struct{}

func (f Formatter) expr(expr astnodes.Expr) { astnodes.AcceptExpr[nothing](expr, f) }

func (f Formatter) stmt(stmt astnodes.Stmt) { astnodes.AcceptStmt[nothing](stmt, f) }

func (f Formatter) stmts(stmts []astnodes.Stmt) {
	for _, stmt := range stmts {
		f.startStatement()
		f.stmt(stmt)
	}
}

// clause writes a part of the header of a for loop, which has no `;` of its own.
func (f Formatter) clause(stmt astnodes.Stmt) {
	switch stmt := stmt.(type) {
	case *astnodes.Let:
		f.let(stmt)
	case *astnodes.Assign:
		f.assign(stmt)
	}
}

// keyword writes a token and the space after it.
func (f Formatter) keyword(text string) {
	f.token(text)
	f.ask(space)
}

// operator writes a token between spaces, either of which the author may have made a line break.
func (f Formatter) operator(text string) {
	f.ask(space | mayBreak)
	f.token(text)
	f.ask(space | mayBreak)
}

// separator writes the `,` or `;` between two items.
func (f Formatter) separator(text string) {
	f.token(text)
	f.ask(space | mayBreak)
}

func (f Formatter) exprs(exprs ...astnodes.Expr) {
	for i, expr := range exprs {
		if i > 0 {
			f.separator(",")
		}
		f.expr(expr)
	}
}

func (f Formatter) enclosed(opener, closer string, exprs ...astnodes.Expr) {
	outer := f.open(opener)
	f.exprs(exprs...)
	f.close(closer, outer)
}

func (f Formatter) declaration(name astnodes.Ident, declared astnodes.TypeName) {
	f.token(name.Name)
	f.keyword(":")
	f.typeName(declared.Type)
}

func (f Formatter) typeName(t astnodes.Type) {
	f.token(t.Scalar.String())
	if t.IsArray() {
		f.token("[")
		if t.Length != astnodes.Unsized {
			f.token(strconv.Itoa(t.Size()))
		}
		f.token("]")
	}
}

// VisitBlock gives each statement a line.
func (f Formatter) VisitBlock(n *astnodes.Block) (_ nothing) {
	f.openBlock()
	f.stmts(n.Stmts)
	f.closeBlock()
	return
}

// VisitLet writes `let name: type = value;`.
func (f Formatter) VisitLet(n *astnodes.Let) (_ nothing) {
	f.let(n)
	f.token(";")
	return
}

func (f Formatter) let(n *astnodes.Let) {
	f.keyword("let")
	f.declaration(n.Ident, n.Declared)
	if n.Value != nil {
		f.operator("=")
		f.expr(n.Value)
	}
}

// VisitAssign writes `name[index] = value;`.
func (f Formatter) VisitAssign(n *astnodes.Assign) (_ nothing) {
	f.assign(n)
	f.token(";")
	return
}

func (f Formatter) assign(n *astnodes.Assign) {
	f.token(n.Name)
	if n.Index != nil {
		f.enclosed("[", "]", n.Index)
	}
	f.operator("=")
	f.expr(n.Value)
}

// VisitIf keeps `else` on the line of the `}` before it.
func (f Formatter) VisitIf(n *astnodes.If) (_ nothing) {
	f.keyword("if")
	f.enclosed("(", ")", n.Cond)
	f.stmt(n.Then)
	if n.Else != nil {
		f.ask(space | unindented)
		f.keyword("else")
		f.stmt(n.Else)
	}
	return
}

// VisitWhile writes `while (cond) body`.
func (f Formatter) VisitWhile(n *astnodes.While) (_ nothing) {
	f.keyword("while")
	f.enclosed("(", ")", n.Cond)
	f.stmt(n.Body)
	return
}

// VisitFor writes `for (init; cond; step) body`.
func (f Formatter) VisitFor(n *astnodes.For) (_ nothing) {
	f.keyword("for")
	outer := f.open("(")
	f.clause(n.Init)
	f.separator(";")
	f.expr(n.Cond)
	if n.Step == nil {
		f.token(";")
	} else {
		f.separator(";")
		f.clause(n.Step)
	}
	f.close(")", outer)
	f.stmt(n.Body)
	return
}

// VisitFunction writes `fun name(params) -> result body`.
func (f Formatter) VisitFunction(n *astnodes.Function) (_ nothing) {
	f.keyword("fun")
	f.token(n.Name)
	outer := f.open("(")
	for i, param := range n.Params {
		if i > 0 {
			f.separator(",")
		}
		f.declaration(param.Ident, param.Declared)
	}
	f.close(")", outer)
	f.ask(space)
	f.keyword("->")
	f.typeName(n.Result.Type)
	f.stmt(n.Body)
	return
}

// VisitReturn writes `return value;`.
func (f Formatter) VisitReturn(n *astnodes.Return) (_ nothing) {
	f.keyword("return")
	f.expr(n.Value)
	f.token(";")
	return
}

// VisitCommand writes the builtin and its arguments.
func (f Formatter) VisitCommand(n *astnodes.Command) (_ nothing) {
	if n.Op == lexer.DialectCommand {
		f.keyword(n.Name)
	} else {
		f.keyword(n.Op.String())
	}
	f.exprs(n.Args...)
	f.token(";")
	return
}

// VisitCallStmt writes the call.
func (f Formatter) VisitCallStmt(n *astnodes.CallStmt) (_ nothing) {
	f.expr(n.Call)
	f.token(";")
	return
}

// VisitBadStmt is never called: a program with a syntax error is not formatted.
func (f Formatter) VisitBadStmt(*astnodes.BadStmt) nothing { panic("format: a bad statement") }

// VisitLiteral writes the value.
func (f Formatter) VisitLiteral(n *astnodes.Literal) (_ nothing) {
	f.token(n.Type.Scalar.Format(n.Value))
	return
}

// VisitVariable writes the name.
func (f Formatter) VisitVariable(n *astnodes.Variable) (_ nothing) {
	f.token(n.Name)
	return
}

// VisitIndex writes `name[index]`.
func (f Formatter) VisitIndex(n *astnodes.Index) (_ nothing) {
	f.token(n.Name)
	f.enclosed("[", "]", n.Index)
	return
}

// VisitCall writes `name(args)`.
func (f Formatter) VisitCall(n *astnodes.Call) (_ nothing) {
	f.token(n.Name)
	f.enclosed("(", ")", n.Args...)
	return
}

// VisitParen keeps the author's brackets.
func (f Formatter) VisitParen(n *astnodes.Paren) (_ nothing) {
	f.enclosed("(", ")", n.Inner)
	return
}

// VisitList writes `[elements]`.
func (f Formatter) VisitList(n *astnodes.List) (_ nothing) {
	f.enclosed("[", "]", n.Elements...)
	return
}

// VisitUnary writes `-x` and `not x`, but `- -x`, which is no decrement.
func (f Formatter) VisitUnary(n *astnodes.Unary) (_ nothing) {
	f.token(n.Op.String())
	if _, twice := n.Operand.(*astnodes.Unary); twice || n.Op == lexer.Not {
		f.ask(space)
	}
	f.expr(n.Operand)
	return
}

// VisitBinary puts a space on each side of the operator.
func (f Formatter) VisitBinary(n *astnodes.Binary) (_ nothing) {
	f.expr(n.Left)
	f.operator(n.Op.String())
	f.expr(n.Right)
	return
}

// VisitCast writes `operand as type`.
func (f Formatter) VisitCast(n *astnodes.Cast) (_ nothing) {
	f.expr(n.Operand)
	f.operator("as")
	f.typeName(n.To.Type)
	return
}

// VisitBuiltin writes `__random_int(6)` like a call, since the bracket is its whole argument.
func (f Formatter) VisitBuiltin(n *astnodes.Builtin) (_ nothing) {
	f.token(n.Op.String())
	if len(n.Args) > 0 {
		if _, bracketed := n.Args[0].(*astnodes.Paren); !bracketed || len(n.Args) > 1 {
			f.ask(space)
		}
	}
	f.exprs(n.Args...)
	return
}

// VisitBadExpr is never called either.
func (f Formatter) VisitBadExpr(*astnodes.BadExpr) nothing { panic("format: a bad expression") }
