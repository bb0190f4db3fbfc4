package compiler

import (
	"fmt"
	"slices"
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

// courseWords are the course's operators and builtins. The rules list what is allowed
// and not what is refused, so whatever is added to PArL is refused without further ado.
var courseWords = []lexer.Kind{
	lexer.Plus, lexer.Minus, lexer.Star, lexer.Slash, lexer.Percent, lexer.And, lexer.Or, lexer.Not,
	lexer.Less, lexer.Greater, lexer.LessEqual, lexer.GreaterEqual, lexer.Equal, lexer.NotEqual,
	lexer.Width, lexer.Height, lexer.RandomInt, lexer.Read,
	lexer.Print, lexer.Delay, lexer.Clear, lexer.Write, lexer.WriteBox, lexer.DialectCommand,
}

// courseRules checks one top-level statement.
type courseRules struct {
	*Unit
	top       astnodes.Stmt
	initial   astnodes.Expr             // the value of the latest let of an array
	outerUses map[*astnodes.Symbol]bool // those that have been reported
}

func refuseAdditions(u *Unit) (changed bool) {
	for _, stmt := range u.Program.Stmts {
		rules := &courseRules{Unit: u, top: stmt, outerUses: map[*astnodes.Symbol]bool{}}
		astnodes.Inspect(stmt, func(node astnodes.Node) bool {
			if !u.errs.Full() {
				rules.check(node)
			}
			return !u.errs.Full()
		})
	}
	return false
}

func (c *courseRules) refuse(span diag.Span, addition string) *diag.Diagnostic {
	return c.Errorf(span, "the course's PArL has no %s", addition)
}

func (c *courseRules) text(node astnodes.Node) string { return c.Source.Slice(node.Where()) }

// guess offers the course's way to write a span, with its text as the end of the help line.
func guess(err *diag.Diagnostic, help string, span diag.Span, text string) {
	err.Guess(help+"`"+diag.Shorten(text)+"`", diag.Replace(span, text))
}

func (c *courseRules) check(node astnodes.Node) {
	switch node := node.(type) {
	case *astnodes.Block, *astnodes.While, *astnodes.Return,
		*astnodes.Literal, *astnodes.Call, *astnodes.Paren:
	case *astnodes.Assign, *astnodes.Variable, *astnodes.Index:
		c.use(node.(astnodes.Named).Identifier())
	case *astnodes.Let:
		c.typeName(node.Declared)
		c.let(node)
	case *astnodes.Function:
		c.function(node)
	case *astnodes.CallStmt:
		c.callStatement(node.Call)
	case *astnodes.If:
		c.elseIf(node)
	case *astnodes.For:
		c.forStart(node)
	case *astnodes.Command:
		c.word(node.Op, node.OpSpan)
		c.colourFirst(node)
	case *astnodes.Builtin:
		c.word(node.Op, node.OpSpan)
	case *astnodes.Binary:
		c.word(node.Op, node.OpSpan)
	case *astnodes.Unary:
		c.word(node.Op, node.Span)
	case *astnodes.Cast:
		c.cast(node)
	case *astnodes.List:
		if node != c.initial {
			c.refuse(node.Span, "list outside the `let` of an array").
				Helpf("give it a name first: `let list: %s[] = […];`", node.Type.Scalar)
		}
	default:
		word := c.firstWord(node)
		c.refuse(word, "`"+c.Source.Quote(word)+"`")
	}
}

func (c *courseRules) firstWord(node astnodes.Node) diag.Span {
	starts := func(token lexer.Token) bool { return token.Span.Start >= node.Where().Start }
	return c.Tokens[slices.IndexFunc(c.Tokens, starts)].Span
}

func (c *courseRules) word(kind lexer.Kind, span diag.Span) {
	if !slices.Contains(courseWords, kind) {
		c.refuse(span, "`"+kind.String()+"`")
	}
}

func (c *courseRules) typeName(name astnodes.TypeName) {
	if strings.HasPrefix(c.Source.Slice(name.Span), "color") {
		word := diag.Span{Start: name.Span.Start, End: name.Span.Start + diag.Pos(len("color"))}
		c.refuse(name.Span, "type `color`").Helpf("write `colour`").WithEdits(diag.Replace(word, "colour"))
	}
}

func (c *courseRules) elseIf(stmt *astnodes.If) {
	if next, chained := stmt.Else.(*astnodes.If); chained {
		c.refuse(c.firstWord(next), "`else if`").
			Helpf("put the second `if` in a block: `else { if (%s) { … } }`", c.Source.Quote(next.Cond.Where())).
			WithEdits(diag.Wrap(next.Span, "{ ", " }")...)
	}
}

func (c *courseRules) forStart(loop *astnodes.For) {
	if start, assigns := loop.Init.(*astnodes.Assign); assigns {
		c.refuse(start.Span, "assignment at the start of a `for`").
			Helpf("write `%s;` before the loop, and start it `for (; …)`", c.Source.Quote(start.Span)).
			WithEdits(diag.Insert(loop.Span.Start, c.text(start)+"; "), diag.Delete(start.Span))
	}
}

func (c *courseRules) cast(cast *astnodes.Cast) {
	c.typeName(cast.To)
	if first, twice := cast.Operand.(*astnodes.Cast); twice {
		c.refuse(cast.To.Span, "cast straight after a cast").
			Helpf("add brackets: `(%s) as %s`", c.Source.Quote(first.Span), cast.Type).
			WithEdits(diag.Wrap(first.Span, "(", ")")...)
	}
}

func (c *courseRules) function(function *astnodes.Function) {
	if function != c.top {
		c.refuse(function.NameSpan, "function inside a block").
			Helpf("move `%s` to the top level of the program", diag.Shorten(function.Name))
	}
	for _, param := range function.Params {
		c.typeName(param.Declared)
	}
	c.typeName(function.Result)
}

func (c *courseRules) use(name *astnodes.Ident) {
	function, inFunction := c.top.(*astnodes.Function)
	if !inFunction || !name.Symbol.Global() || c.outerUses[name.Symbol] {
		return
	}
	c.outerUses[name.Symbol] = true
	c.refuse(name.NameSpan, "use of an outer variable in a function").
		Helpf("pass it to `%s` as a parameter, as in `%s: %s`, and return any new value",
			diag.Shorten(function.Name), diag.Shorten(name.Name), name.Symbol.Type)
}

func (c *courseRules) callStatement(call astnodes.Expr) {
	t, name := call.Info().Type, c.FreshName("unused")
	kept := fmt.Sprintf("let %s: %s = %s", name, t, c.text(call))
	if t.IsArray() {
		kept = fmt.Sprintf("let %s: %s = [%s]; %[1]s = %[4]s", name, t, t.Scalar.Format(0), c.text(call))
	}
	c.refuse(call.Where(), "call that stands as a statement").
		Helpf("keep the result: `%s;`", diag.Shorten(kept)).WithEdits(diag.Replace(call.Where(), kept))
}

func (c *courseRules) colourFirst(command *astnodes.Command) {
	if !command.ColourFirst {
		return
	}
	err := c.refuse(command.OpSpan, "`"+command.Op.String()+"` with the colour first")
	if args := command.Args; command.Op == lexer.Write {
		reordered := fmt.Sprintf("__write %s, %s, %s;", c.text(args[1]), c.text(args[2]), c.text(args[0]))
		guess(err, "write ", command.Span, reordered)
	} else {
		err.Helpf("give the bottom left corner, the size and then the colour, as in `__write_box x, y, w, h, c;`")
	}
}
