package compiler

import (
	"strings"

	"parl/astnodes"
	"parl/diag"
	"parl/lexer"
	"parl/parser"
)

// Course is the language as the course defines it. What it accepts is course
// PArL, and its output runs on the course's simulator.
var Course = &Dialect{
	Name:         "course",
	Summary:      "only what the course defines, with its operator table",
	Operators:    parser.CourseOperators,
	Transformers: []Transformer{{Name: "refuse additions", Tree: refuseAdditions}},
}

type purist struct {
	*Unit
	function  *astnodes.Function        // the outermost one around the current node, or nil
	top       astnodes.Stmt             // the top-level statement around it
	initial   astnodes.Expr             // the value of the latest let of an array
	outerUses map[*astnodes.Symbol]bool // already reported in this function
}

func refuseAdditions(u *Unit) (changed bool) {
	for _, stmt := range u.Program.Stmts {
		p := &purist{Unit: u, top: stmt}
		p.function, _ = stmt.(*astnodes.Function)
		astnodes.Inspect(stmt, p.inspect)
	}
	return false
}

// refuse names an addition, and gives the course's way to write it.
func (p *purist) refuse(span diag.Span, addition, help string, args ...any) {
	p.Errorf(span, "the course's PArL has no %s", addition).Helpf(help, args...)
}

func (p *purist) quote(node astnodes.Node) string { return p.Source.Quote(node.Where()) }

func (p *purist) inspect(node astnodes.Node) bool {
	switch node := node.(type) {
	case *astnodes.Let:
		p.typeName(node.Declared)
		p.let(node)
	case *astnodes.Function:
		p.declaration(node)
	case *astnodes.Assign:
		p.use(node.Ident)
	case *astnodes.Variable:
		p.use(node.Ident)
	case *astnodes.Index:
		p.use(node.Ident)
	case *astnodes.CallStmt:
		p.callStatement(node.Call)
	case *astnodes.If:
		if next, chained := node.Else.(*astnodes.If); chained {
			p.refuse(firstWord(next, lexer.If), "`else if`", "put the second `if` in a block: `else { if (%s) { … } }`", p.quote(next.Cond))
		}
	case *astnodes.For:
		if start, assigns := node.Init.(*astnodes.Assign); assigns {
			p.refuse(start.Span, "assignment at the start of a `for`", "write `%s;` before the loop, and start it `for (; %s; …)`", p.quote(start), p.quote(node.Cond))
		}
	case *astnodes.Command:
		p.command(node)
	case *astnodes.Cast:
		p.typeName(node.To)
		if first, twice := node.Operand.(*astnodes.Cast); twice {
			p.refuse(node.To.Span, "cast straight after a cast", "add brackets: `(%s) as %s`", p.quote(first), node.Type)
		}
	case *astnodes.List:
		if node != p.initial {
			p.refuse(node.Span, "list outside the `let` of an array", "give it a name first: `let list: %s[] = %s;`", node.Type.Scalar, p.quote(node))
		}
	}
	return !p.errs.Full()
}

func firstWord(node astnodes.Node, word lexer.Kind) diag.Span {
	start := node.Where().Start
	return diag.Span{Start: start, End: start + diag.Pos(len(word.String()))}
}

func (p *purist) typeName(name astnodes.TypeName) {
	if strings.HasPrefix(p.Source.Slice(name.Span), "color") {
		p.refuse(name.Span, "type `color`", "write `colour`")
	}
}

func (p *purist) let(let *astnodes.Let) {
	t, name := let.Symbol.Type, diag.Shorten(let.Name)
	zero := t.Scalar.Format(0)
	if !t.IsArray() {
		if let.Value == nil {
			p.refuse(let.NameSpan, "`let` without a value", "write `let %s: %s = %s;`", name, t, zero)
		}
		return
	}
	list, isList := let.Value.(*astnodes.List)
	p.initial = let.Value
	switch {
	case let.Init == astnodes.Zero:
		p.refuse(let.NameSpan, "array without elements", "fill it: `let %s: %s = [%s];`", name, t, zero)
	case !isList:
		p.refuse(let.Value.Where(), "array that starts as a copy", "fill it, then assign it: `let %s: %s = [%s]; %[1]s = %[4]s;`", name, t, zero, p.quote(let.Value))
	case let.Declared.Type.Length != astnodes.Unsized && len(list.Elements) > 1:
		p.refuse(let.Declared.Span, "array with both a length and a full list", "leave the length out: `%s[]`", t.Scalar)
	}
	if isList {
		p.elements(let, list)
	}
}

func (p *purist) elements(let *astnodes.Let, list *astnodes.List) {
	for i, element := range list.Elements {
		if _, isLiteral := element.(*astnodes.Literal); isLiteral {
			continue
		}
		help := "write `%s` here, then assign the element: `%s[%d] = %s;`"
		if let.Init == astnodes.Fill {
			help = "write `%s` here, then assign each element in a loop, from `%s[%d] = %s;` on"
		}
		p.refuse(element.Where(), "list element that is not a literal", help, list.Type.Scalar.Format(0), diag.Shorten(let.Name), i, p.quote(element))
		return
	}
}

func (p *purist) declaration(function *astnodes.Function) {
	if function != p.top {
		p.refuse(function.NameSpan, "function inside a block", "move `%s` to the top level of the program", diag.Shorten(function.Name))
	}
	for _, param := range function.Params {
		p.typeName(param.Declared)
	}
	p.typeName(function.Result)
}

func (p *purist) use(name astnodes.Ident) {
	if p.function == nil || !name.Symbol.Global() || p.outerUses[name.Symbol] {
		return
	}
	if p.outerUses == nil {
		p.outerUses = map[*astnodes.Symbol]bool{}
	}
	p.outerUses[name.Symbol] = true
	p.refuse(name.NameSpan, "use of an outer variable in a function", "pass it to `%s` as a parameter, `%s: %s`, and return any new value",
		diag.Shorten(p.function.Name), diag.Shorten(name.Name), name.Symbol.Type)
}

func (p *purist) callStatement(call astnodes.Expr) {
	const addition = "call that stands as a statement"
	if t := call.Info().Type; t.IsArray() {
		p.refuse(call.Where(), addition, "keep the result: `let unused: %s = [%s]; unused = %s;`", t, t.Scalar.Format(0), p.quote(call))
	} else {
		p.refuse(call.Where(), addition, "keep the result: `let unused: %s = %s;`", t, p.quote(call))
	}
}

func (p *purist) command(command *astnodes.Command) {
	switch args := command.Args; {
	case !command.ColourFirst:
	case command.Op == lexer.Write:
		p.refuse(command.OpSpan, "`__write` with the colour first", "write `__write %s, %s, %s;`", p.quote(args[1]), p.quote(args[2]), p.quote(args[0]))
	default:
		p.refuse(command.OpSpan, "`__write_box` with the colour first", "give the bottom left corner, the size and then the colour: `__write_box x, y, width, height, %s;`", p.quote(args[0]))
	}
}
