package shrink

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"parl/astnodes"
	"parl/diag"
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
		if with := append(removed, stmt.Where()); !e.isUsedOutside(stmt, with) {
			removed, changes = with, append(changes, diag.Delete(stmt.Where()))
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
