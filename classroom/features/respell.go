package features

import (
	"fmt"
	"strings"

	"parl/astnodes"
	"parl/diag"
	"parl/lexer"
)

// respelling finds the edits that take one use of a feature out of a node. They leave every line where it is.
type respelling func(source *diag.Source, node astnodes.Node) []diag.Edit

var respellings = map[Feature]respelling{
	Add:         throughNegation(lexer.Plus, "-"),
	Subtract:    throughNegation(lexer.Minus, "+"),
	Less:        mirrored(lexer.Less, ">"),
	Greater:     mirrored(lexer.Greater, "<"),
	BoolLiteral: comparisonForBool,
	ColourType:  americanColour,
	Random:      shortRandom,
	If:          loopForIf,
	While:       forForWhile,
	For:         whileForFor,
	BareBlock:   ifForBlock,
	UnsizedList: sizeWrittenIn,
}

// HasOtherSpelling reports whether Without can do anything about the feature.
func (f Feature) HasOtherSpelling() bool { return respellings[f] != nil }

// Without spells a program in a way that avoids a feature, wherever it can. What the program does stays
// the same, and so does any mistake in it, as long as it does not rely on the order of evaluation.
func Without(program string, feature Feature) string {
	for feature.HasOtherSpelling() {
		unit := analyse(program)
		if unit.Program == nil {
			break
		}
		var edits []diag.Edit
		astnodes.Inspect(unit.Program, func(node astnodes.Node) bool {
			if edits == nil {
				edits = respellings[feature](unit.Source, node)
			}
			return edits == nil
		})
		if edits == nil {
			break
		}
		program = diag.Fix{Edits: edits}.Apply(program)
	}
	return program
}

func replace(node astnodes.Node, format string, args ...any) []diag.Edit {
	return []diag.Edit{diag.Replace(node.Where(), fmt.Sprintf(format, args...))}
}

// header replaces all that stands before the body of a statement, with its opening brace.
func header(stmt astnodes.Stmt, body *astnodes.Block, format string, args ...any) diag.Edit {
	return diag.Replace(diag.Span{Start: stmt.Where().Start, End: body.Span.Start + 1}, fmt.Sprintf(format, args...))
}

// throughNegation writes a + b as a - (-(b)), or the reverse.
func throughNegation(op lexer.Kind, opposite string) respelling {
	return func(source *diag.Source, node astnodes.Node) []diag.Edit {
		if sum, is := node.(*astnodes.Binary); is && sum.Op == op {
			left, right := source.Slice(sum.Left.Where()), source.Slice(sum.Right.Where())
			return replace(sum, "%s %s (-(%s))", left, opposite, right)
		}
		return nil
	}
}

// mirrored writes a < b as b > a, or the reverse.
func mirrored(op lexer.Kind, mirror string) respelling {
	return func(source *diag.Source, node astnodes.Node) []diag.Edit {
		if test, is := node.(*astnodes.Binary); is && test.Op == op {
			return replace(test, "%s %s %s", source.Slice(test.Right.Where()), mirror, source.Slice(test.Left.Where()))
		}
		return nil
	}
}

func comparisonForBool(_ *diag.Source, node astnodes.Node) []diag.Edit {
	if literal, is := node.(*astnodes.Literal); is && literal.Type.Scalar == astnodes.Bool {
		return replace(literal, "(0 < %g)", literal.Value)
	}
	return nil
}

func americanColour(source *diag.Source, node astnodes.Node) []diag.Edit {
	var types []astnodes.TypeName
	switch node := node.(type) {
	case *astnodes.Let:
		types = append(types, node.Declared)
	case *astnodes.Cast:
		types = append(types, node.To)
	case *astnodes.Function:
		types = append(types, node.Result)
		for _, param := range node.Params {
			types = append(types, param.Declared)
		}
	}
	for _, name := range types {
		if rest, isColour := strings.CutPrefix(source.Slice(name.Span), "colour"); isColour {
			return []diag.Edit{diag.Replace(name.Span, "color"+rest)}
		}
	}
	return nil
}

// shortRandom uses the name that the assignment's own example has.
func shortRandom(source *diag.Source, node astnodes.Node) []diag.Edit {
	if builtin, is := node.(*astnodes.Builtin); is && source.Slice(builtin.OpSpan) == string(Random) {
		return []diag.Edit{diag.Replace(builtin.OpSpan, "__randi")}
	}
	return nil
}

// loopForIf writes an if that has no else as a loop that runs at most once.
func loopForIf(source *diag.Source, node astnodes.Node) []diag.Edit {
	branch, is := node.(*astnodes.If)
	if !is || branch.Else != nil {
		return nil
	}
	const loop = "for (let %[1]s: bool = %[2]s; %[1]s; %[1]s = false) {"
	name := fmt.Sprint("once", branch.Span.Start)
	return []diag.Edit{header(branch, branch.Then, loop, name, source.Slice(branch.Cond.Where()))}
}

func forForWhile(source *diag.Source, node astnodes.Node) []diag.Edit {
	if loop, is := node.(*astnodes.While); is {
		return []diag.Edit{header(loop, loop.Body, "for (; %s;) {", source.Slice(loop.Cond.Where()))}
	}
	return nil
}

// whileForFor keeps the scope of the header as an if. It is for loops whose body hides no name that the step uses.
func whileForFor(source *diag.Source, node astnodes.Node) []diag.Edit {
	loop, is := node.(*astnodes.For)
	if !is {
		return nil
	}
	text := func(stmt astnodes.Stmt) string {
		if stmt == nil {
			return ""
		}
		return strings.TrimSuffix(source.Slice(stmt.Where()), ";") + "; "
	}
	return []diag.Edit{
		header(loop, loop.Body, "if (0 < 1) { %swhile (%s) {", text(loop.Init), source.Slice(loop.Cond.Where())),
		diag.Insert(loop.Body.Span.End-1, text(loop.Step)+"} "),
	}
}

func ifForBlock(_ *diag.Source, node astnodes.Node) []diag.Edit {
	if block := bareBlockIn(node); block != nil {
		return []diag.Edit{diag.Insert(block.Span.Start, "if (0 < 1) ")}
	}
	return nil
}

func sizeWrittenIn(_ *diag.Source, node astnodes.Node) []diag.Edit {
	if let, is := node.(*astnodes.Let); is && let.Declared.Type.Length == astnodes.Unsized {
		if list, isList := let.Value.(*astnodes.List); isList {
			sized := fmt.Sprintf("%s[%d]", let.Declared.Type.Scalar, len(list.Elements))
			return []diag.Edit{diag.Replace(let.Declared.Span, sized)}
		}
	}
	return nil
}
