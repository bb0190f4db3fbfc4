package compiler

import (
	"fmt"
	"strings"

	"parl/astnodes"
	"parl/diag"
	"parl/lexer"
)

// let holds a let to the course's three forms: `let x: int = e;`, `let a: int[8] = [7];`
// and `let a: int[] = [1, 2];`.
func (c *courseRules) let(let *astnodes.Let) {
	t := let.Symbol.Type
	zero := t.Scalar.Format(0)
	start := fmt.Sprintf("let %s: %s = ", let.Name, t)
	whole, end := let.Span, ""
	if strings.HasSuffix(c.text(let), ";") { // the let of a for loop has none
		end = ";"
	}
	if !t.IsArray() {
		if let.Value == nil {
			guess(c.refuse(let.NameSpan, "`let` without a value"), "write ", whole, start+zero+end)
		}
		return
	}

	c.initial = let.Value
	switch list, isList := let.Value.(*astnodes.List); {
	case let.Init == astnodes.Zero:
		guess(c.refuse(let.NameSpan, "array without elements"), "fill it: ", whole, start+"["+zero+"]"+end)
	case !isList:
		err := c.refuse(let.Value.Where(), "array that starts as a copy").Helpf("fill it, then assign it")
		if !mentions(let.Value, let.Name) {
			guess(err, err.Help+": ", whole, fmt.Sprintf("%s[%s]; %s = %s;", start, zero, let.Name, c.text(let.Value)))
		}
	default:
		if let.Declared.Type.Length != astnodes.Unsized && len(list.Elements) > 1 {
			err := c.refuse(let.Declared.Span, "array with both a length and a full list")
			guess(err, "leave the length out: ", let.Declared.Span, t.Scalar.String()+"[]")
		}
		c.elements(let, list)
	}
}

// elements reports the first element that is not a literal, and its fix mends them all.
func (c *courseRules) elements(let *astnodes.Let, list *astnodes.List) {
	zero := list.Type.Scalar.Format(0)
	var edits []diag.Edit
	var assignments []string
	for i, element := range list.Elements {
		if !isCourseLiteral(element) {
			edits = append(edits, diag.Replace(element.Where(), zero))
			assignments = append(assignments, fmt.Sprintf("%s[%d] = %s;", let.Name, i, c.text(element)))
		}
	}
	if edits == nil {
		return
	}
	err := c.refuse(edits[0].Span, "list element that is not a literal")
	if let.Init == astnodes.Fill {
		err.Helpf("fill the array with a literal, then assign each element in a loop")
		return
	}
	err.Helpf("put a literal here, then assign the element")
	if !mentions(list, let.Name) {
		text := strings.Join(assignments, " ")
		help := fmt.Sprintf("write `%s` here, then assign the element: `%s`", zero, diag.Shorten(text))
		err.Guess(help, append(edits, diag.Insert(let.Span.End, " "+text))...)
	}
}

// isCourseLiteral follows the course's grammar, which counts three builtins as literals.
func isCourseLiteral(expr astnodes.Expr) bool {
	if builtin, ok := expr.(*astnodes.Builtin); ok {
		return builtin.Op == lexer.Width || builtin.Op == lexer.Height || builtin.Op == lexer.Read
	}
	_, ok := expr.(*astnodes.Literal)
	return ok
}

// mentions finds a name that would change its meaning if the expression moved below its let.
func mentions(expr astnodes.Expr, name string) (found bool) {
	astnodes.Inspect(expr, func(node astnodes.Node) bool {
		named, ok := node.(astnodes.Named)
		found = found || ok && named.Identifier().Name == name
		return !found
	})
	return found
}
