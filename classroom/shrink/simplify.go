package shrink

import (
	"fmt"
	"slices"
	"strings"

	"parl/astnodes"
	"parl/diag"
	"parl/lexer"
)

// simplifyStmt puts a part of a statement in its place.
func (e *editor) simplifyStmt(stmt astnodes.Stmt) {
	inside := func(block *astnodes.Block) string { text := e.text(block); return text[1 : len(text)-1] }
	unwrap := func(before string, block *astnodes.Block) {
		e.replace(stmt, before+inside(block))
		e.replace(stmt, "{"+before+inside(block)+"}")
	}
	show := func(exprs ...astnodes.Expr) {
		for _, expr := range exprs {
			e.replace(stmt, "__print "+e.text(expr)+";")
		}
	}
	switch stmt := stmt.(type) {
	case *astnodes.Block:
		e.replace(stmt, inside(stmt))
	case *astnodes.If:
		unwrap("", stmt.Then)
		show(stmt.Cond)
		if otherwise, isBlock := stmt.Else.(*astnodes.Block); isBlock {
			unwrap("", otherwise)
		}
		if stmt.Else != nil {
			e.add(diag.Delete(diag.Span{Start: stmt.Then.Span.End, End: stmt.Span.End}))
		}
	case *astnodes.While:
		unwrap("", stmt.Body)
		show(stmt.Cond)
	case *astnodes.For:
		start := ""
		if stmt.Init != nil {
			start = strings.TrimSuffix(e.text(stmt.Init), ";") + ";"
		}
		unwrap(start, stmt.Body)
	case *astnodes.Let:
		e.inline(stmt)
		e.removeName(stmt)
		if stmt.Value != nil {
			rest := diag.Span{Start: stmt.Span.Start, End: e.tree.Span.End}
			e.add(diag.Replace(rest, "__print "+e.text(stmt.Value)+";"))
		}
	case *astnodes.Assign:
		show(stmt.Value)
	case *astnodes.Command:
		if stmt.Op != lexer.Print {
			show(stmt.Args...)
			break
		}
		// A print takes any type, so any part of its expression can stand for the whole.
		astnodes.EachChild(stmt.Args[0], func(part astnodes.Node) { e.replace(stmt.Args[0], e.text(part)) })
	}
}

// inline puts the value of a variable wherever it is read, if it is never assigned.
func (e *editor) inline(let *astnodes.Let) {
	changes := []diag.Edit{diag.Delete(let.Span)}
	for _, use := range e.uses[let.Symbol] {
		if _, isRead := use.(*astnodes.Variable); !isRead || let.Value == nil {
			return
		}
		changes = append(changes, diag.Replace(use.Where(), e.asOperand(let.Value)))
	}
	if len(changes) > 1 {
		e.add(changes...)
	}
}

func (e *editor) asOperand(expr astnodes.Expr) string {
	switch expr.(type) {
	case *astnodes.Binary, *astnodes.Unary, *astnodes.Cast:
		return "(" + e.text(expr) + ")"
	}
	return e.text(expr)
}

// Two literals of each type are tried, because a bug may need two values that differ.
var literals = map[astnodes.Scalar][]string{
	astnodes.Int: {"1", "2"}, astnodes.Float: {"1.5", "2.0"}, astnodes.Bool: {"true", "false"},
	astnodes.Colour: {"#ff0000"},
}

func (e *editor) simplifyExpr(expr astnodes.Expr) {
	want := expr.Info().Type
	astnodes.EachChild(expr, func(child astnodes.Node) {
		if child.(astnodes.Expr).Info().Type == want {
			e.replace(expr, e.text(child))
		}
	})
	if _, inBrackets := expr.(*astnodes.Paren); !want.IsArray() && !inBrackets {
		for _, literal := range literals[want.Scalar] {
			e.replace(expr, literal)
		}
	}
}

func (e *editor) simplifyFunction(f *astnodes.Function) {
	e.replace(e.tree, e.asMainProgram(f))
	e.removeName(f)
	isUnused := func(i int) bool { return len(e.uses[f.Params[i].Symbol]) == 0 }
	e.removeParameters(f, isUnused)
	e.removeParameters(f, func(int) bool { return true })
	for one := range f.Params {
		e.removeParameters(f, func(i int) bool { return i == one })
	}
}

// removeParameters also removes their arguments, and puts literals where they were read.
func (e *editor) removeParameters(f *astnodes.Function, goes func(i int) bool) {
	var changes []diag.Edit
	shorten := func(items []diag.Span) {
		var kept []string
		for i, item := range items {
			if !goes(i) {
				kept = append(kept, e.source.Slice(item))
			}
		}
		if len(kept) < len(items) {
			all := diag.Span{Start: items[0].Start, End: items[len(items)-1].End}
			changes = append(changes, diag.Replace(all, strings.Join(kept, ", ")))
		}
	}
	var params []diag.Span
	for i, param := range f.Params {
		params = append(params, diag.Span{Start: param.NameSpan.Start, End: param.Declared.Span.End})
		if goes(i) {
			changes = append(changes, e.withoutUses(param.Symbol)...)
		}
	}
	shorten(params)
	for _, use := range e.uses[f.Symbol] {
		var args []diag.Span
		astnodes.EachChild(use, func(arg astnodes.Node) { args = append(args, arg.Where()) })
		shorten(args)
	}
	e.add(changes...)
}

// asMainProgram writes the body of a function as a program, with made-up arguments and a print for each return.
func (e *editor) asMainProgram(f *astnodes.Function) string {
	var text strings.Builder
	for _, param := range f.Params {
		t := param.Symbol.Type
		choices := literals[t.Scalar]
		values := make([]string, t.Size())
		for i := range values {
			values[i] = choices[i%len(choices)]
		}
		if t.IsArray() {
			fmt.Fprintf(&text, "let %s: %s[] = [%s];\n", param.Name, t.Scalar, strings.Join(values, ", "))
		} else {
			fmt.Fprintf(&text, "let %s: %s = %s;\n", param.Name, t, values[0])
		}
	}
	body := e.text(f.Body)
	return text.String() + strings.ReplaceAll(body[1:len(body)-1], "return ", "__print ")
}

// shortenArrays cuts down all the arrays of one length together, because they may be passed for one another.
func (e *editor) shortenArrays() {
	var lengths []int32
	astnodes.Inspect(e.tree, func(node astnodes.Node) bool {
		if let, ok := node.(*astnodes.Let); ok && let.Symbol.Type.Length > 1 {
			lengths = append(lengths, let.Symbol.Type.Length)
		}
		return true
	})
	slices.Sort(lengths)
	for _, from := range slices.Compact(lengths) {
		for _, to := range slices.Compact([]int32{min(2, from-1), (from + 1) / 2, from - 1}) {
			e.add(e.resize(from, to)...)
		}
	}
}

func (e *editor) resize(from, to int32) (changes []diag.Edit) {
	retype := func(name astnodes.TypeName) {
		if name.Type.Length == from {
			changes = append(changes, diag.Replace(name.Span, fmt.Sprintf("%s[%d]", name.Type.Scalar, to)))
		}
	}
	astnodes.Inspect(e.tree, func(node astnodes.Node) bool {
		switch node := node.(type) {
		case *astnodes.Let:
			retype(node.Declared)
		case *astnodes.Function:
			retype(node.Result)
			for _, param := range node.Params {
				retype(param.Declared)
			}
		case *astnodes.List:
			if len(node.Elements) == int(from) {
				end := node.Elements[from-1].Where().End
				changes = append(changes, diag.Delete(diag.Span{Start: node.Elements[to-1].Where().End, End: end}))
			}
		case *astnodes.Index:
			if i, isLiteral := node.Index.(*astnodes.Literal); isLiteral && node.Symbol.Type.Length == from {
				changes = append(changes, diag.Replace(i.Span, fmt.Sprint(min(int32(i.Value), to-1))))
			}
		}
		return true
	})
	return changes
}
