package shrink

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"parl/astnodes"
	"parl/diag"
	"parl/lexer"
)

// edit is one way to make a program smaller.
type edit struct {
	changes []diag.Edit
	gain    int    // about how much it takes away
	key     string // the same for the same edit after other parts have changed
}

// editor gathers the edits of one program.
type editor struct {
	*program
	uses  map[*astnodes.Symbol][]astnodes.Named // in the order of the text
	seen  map[string]int
	found []edit
}

func (p *program) edits() []edit {
	e := &editor{program: p, uses: map[*astnodes.Symbol][]astnodes.Named{}, seen: map[string]int{}}
	astnodes.Inspect(p.tree, func(node astnodes.Node) bool {
		if named, ok := node.(astnodes.Named); ok && named.Identifier().NameSpan != named.Identifier().Symbol.Span {
			e.uses[named.Identifier().Symbol] = append(e.uses[named.Identifier().Symbol], named)
		}
		return true
	})
	e.removeUnused()
	e.shortenArrays()
	astnodes.Inspect(p.tree, func(node astnodes.Node) bool {
		switch node := node.(type) {
		case *astnodes.Program:
			e.removeRuns(node.Stmts)
		case *astnodes.Block:
			e.removeRuns(node.Stmts)
		case *astnodes.Function:
			e.simplifyFunction(node)
		case astnodes.Expr:
			e.simplifyExpr(node)
		}
		if stmt, ok := node.(astnodes.Stmt); ok {
			e.simplifyStmt(stmt)
		}
		return true
	})
	return e.found
}

func (e *editor) text(node astnodes.Node) string { return e.source.Slice(node.Where()) }

func (e *editor) add(changes ...diag.Edit) {
	var found edit
	slices.SortStableFunc(changes, func(a, b diag.Edit) int {
		return cmp.Or(cmp.Compare(a.Span.Start, b.Span.Start), cmp.Compare(b.Span.End, a.Span.End))
	})
	for _, change := range changes {
		if n := len(found.changes); n > 0 && change.Span.Start < found.changes[n-1].Span.End {
			continue // It lies within text that has gone already.
		}
		found.changes = append(found.changes, change)
		old := e.source.Slice(change.Span)
		found.gain += solidLength(old) - solidLength(strings.ReplaceAll(change.Text, padding, "."))
		found.key += old + "→" + change.Text + "\n"
	}
	// The same text may stand in several places.
	e.seen[found.key]++
	found.key += fmt.Sprint(e.seen[found.key])
	e.found = append(e.found, found)
}

func solidLength(text string) int { return len(text) - strings.Count(text, " ") }

func (e *editor) replace(node astnodes.Node, text string) { e.add(diag.Replace(node.Where(), text)) }

func holds(outer, inner diag.Span) bool { return outer.Start <= inner.Start && inner.End <= outer.End }

// removeRuns removes all the statements of a list, each half of them, each quarter, and so on.
// A declaration that is used elsewhere stays behind.
func (e *editor) removeRuns(stmts []astnodes.Stmt) {
	if len(stmts) == 0 {
		return
	}
	var changes []diag.Edit
	var removed []diag.Span
	for _, stmt := range slices.Backward(stmts) {
		if removed = append(removed, stmt.Where()); e.isUsedOutside(stmt, removed) {
			removed = removed[:len(removed)-1]
		} else {
			changes = append(changes, diag.Delete(stmt.Where()))
		}
	}
	e.add(changes...)
	e.pad(changes)
	e.makeLiteral(stmts)
	if half := len(stmts) / 2; half > 0 {
		e.removeRuns(stmts[half:])
		e.removeRuns(stmts[:half])
	}
}

// padding is the plainest statement that takes up room in a listing.
const padding = "__print 0;"

// pad puts padding in the place of a long run, for a bug that needs much code but does not care what it is.
func (e *editor) pad(removals []diag.Edit) {
	length := 0
	for _, removal := range removals {
		length += solidLength(strings.ReplaceAll(e.source.Slice(removal.Span), padding, ""))
	}
	// Padding is two instructions, and other code has one for about every two characters.
	if length > 60 {
		padded := slices.Clone(removals)
		padded[0].Text = strings.Repeat(padding+" ", length/4)
		e.add(padded...)
	}
}

// makeLiteral gives a literal to every let, assignment and return in a run, for a bug that needs them all to stay.
func (e *editor) makeLiteral(stmts []astnodes.Stmt) {
	var changes []diag.Edit
	for _, stmt := range stmts {
		astnodes.Inspect(stmt, func(node astnodes.Node) bool {
			var value astnodes.Expr
			switch node := node.(type) {
			case *astnodes.For:
				return false
			case *astnodes.Let:
				value = node.Value
			case *astnodes.Assign:
				value = node.Value
			case *astnodes.Return:
				value = node.Value
			}
			if _, isLiteral := value.(*astnodes.Literal); value != nil && !isLiteral && !value.Info().Type.IsArray() {
				changes = append(changes, asLiteral(value))
			}
			return value == nil
		})
	}
	if len(changes) > 1 {
		e.add(changes...)
	}
}

func asLiteral(expr astnodes.Expr) diag.Edit {
	return diag.Replace(expr.Where(), literals[expr.Info().Type.Scalar][0])
}

// removeName removes a variable or a function, with all its uses.
func (e *editor) removeName(declaration astnodes.Named) {
	if changes := e.withoutUses(declaration.Identifier().Symbol); changes != nil {
		e.add(append(changes, diag.Delete(declaration.Where()))...)
	}
}

// withoutUses removes each assignment to a name, and puts a literal in the place of each of its values.
func (e *editor) withoutUses(symbol *astnodes.Symbol) (changes []diag.Edit) {
	for _, use := range e.uses[symbol] {
		if expr, isExpr := use.(astnodes.Expr); isExpr {
			changes = append(changes, asLiteral(expr))
		} else {
			changes = append(changes, diag.Delete(use.Where()))
		}
	}
	return changes
}

func (e *editor) isUsedOutside(stmt astnodes.Stmt, spans []diag.Span) bool {
	named, declares := stmt.(astnodes.Named)
	if _, assigns := stmt.(*astnodes.Assign); !declares || assigns {
		return false
	}
	return slices.ContainsFunc(e.uses[named.Identifier().Symbol], func(use astnodes.Named) bool {
		return !slices.ContainsFunc(spans, func(span diag.Span) bool { return holds(span, use.Where()) })
	})
}

// removeUnused removes, in one edit, every variable and function that nothing uses.
func (e *editor) removeUnused() {
	var changes []diag.Edit
	astnodes.Inspect(e.tree, func(node astnodes.Node) bool {
		switch node := node.(type) {
		case *astnodes.For:
			return false
		case *astnodes.Let, *astnodes.Function:
			if !e.isUsedOutside(node.(astnodes.Stmt), []diag.Span{node.Where()}) {
				changes = append(changes, diag.Delete(node.Where()))
				return false
			}
		}
		return true
	})
	if len(changes) > 1 {
		e.add(changes...)
	}
}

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
