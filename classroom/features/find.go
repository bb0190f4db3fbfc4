package features

import (
	"cmp"
	"slices"
	"strings"

	"parl/astnodes"
	"parl/compiler"
	"parl/diag"
	"parl/lexer"
	"parl/parser"
	"parl/visitors/semantic"
)

// ofToken holds the features that a single token shows.
var ofToken = map[lexer.Kind]Feature{
	lexer.Print: Print, lexer.Let: Let, lexer.As: Cast, lexer.Not: Not, lexer.Bool: BoolType,
	lexer.Float: Float, lexer.FloatLiteral: Float, lexer.ColourLiteral: Colour,
	lexer.True: BoolLiteral, lexer.False: BoolLiteral,
	lexer.Width: Width, lexer.Height: Height, lexer.Read: Read,
	lexer.Delay: Delay, lexer.Write: Write, lexer.WriteBox: WriteBox, lexer.Clear: Clear,
	lexer.If: If, lexer.Else: Else, lexer.While: While, lexer.For: For, lexer.Fun: Function, lexer.LeftBracket: Array,
}

// ofWord holds the features that share their kind of token with another spelling.
var ofWord = map[string]Feature{"colour": ColourType, "__random_int": Random}

var ofOperator = map[lexer.Kind]Feature{
	lexer.Plus: Add, lexer.Minus: Subtract, lexer.Star: Multiply, lexer.Slash: Divide, lexer.Percent: Remainder,
	lexer.Less: Less, lexer.Greater: Greater, lexer.LessEqual: AtMost, lexer.GreaterEqual: AtLeast,
	lexer.Equal: Equal, lexer.NotEqual: NotEqual, lexer.And: And, lexer.Or: Or,
}

// Of returns the features that a program uses, in the order of All.
// Of a program with a syntax error, it finds those that its words show.
func Of(program string) []Feature {
	unit := analyse(program)
	used := map[Feature]bool{}
	for _, token := range unit.Tokens {
		used[cmp.Or(ofToken[token.Kind], ofWord[unit.Source.Slice(token.Span)])] = true
	}
	for _, comment := range unit.Comments {
		if strings.HasPrefix(unit.Source.Slice(comment.Span), "//") {
			used[LineComment] = true
		} else {
			used[BlockComment] = true
		}
	}
	if unit.Program != nil {
		used[Shadowing] = shadows(unit.Program)
		astnodes.Inspect(unit.Program, func(node astnodes.Node) bool {
			for _, feature := range ofNode(node) {
				used[feature] = true
			}
			return true
		})
	}
	return slices.DeleteFunc(All(), func(f Feature) bool { return !used[f] })
}

// analyse goes as far as it can, for an invalid program has features too. After a syntax error there is no tree.
func analyse(program string) *compiler.Unit {
	unit := &compiler.Unit{Source: diag.NewSource("", program)}
	var stray diag.List
	unit.Tokens, unit.Comments, stray = lexer.Scan(unit.Source)
	if tree, errs := parser.Parse(unit.Source, unit.Tokens, compiler.Course.Operators); len(stray)+len(errs) == 0 {
		unit.Program = tree
		_ = semantic.Check(unit.Source, tree) // The types that it finds are wanted, errors or no errors.
	}
	return unit
}

// ofNode returns the features that only the tree shows, for one node and not those beneath it.
func ofNode(node astnodes.Node) (found []Feature) {
	add := func(feature Feature, used bool) {
		if used {
			found = append(found, feature)
		}
	}
	add(BareBlock, bareBlockIn(node) != nil)
	switch node := node.(type) {
	case *astnodes.Block:
		add(EmptyBlock, len(node.Stmts) == 0)
	case *astnodes.Let:
		if list, isList := node.Value.(*astnodes.List); isList {
			length := int(node.Declared.Type.Length)
			add(UnsizedList, length == astnodes.Unsized)
			add(SizedList, length > 1 && len(list.Elements) > 1)
			add(Fill, length > 1 && len(list.Elements) == 1)
		}
	case *astnodes.Assign:
		add(Assignment, node.Index == nil && !node.Value.Info().Type.IsArray())
		add(ElementAssignment, node.Index != nil)
		add(ArrayAssignment, node.Value.Info().Type.IsArray())
	case *astnodes.For:
		add(ForWithoutStart, node.Init == nil)
		add(ForWithoutStep, node.Step == nil)
	case *astnodes.Function:
		add(NoParameters, len(node.Params) == 0)
		add(ArrayResult, node.Result.Type.IsArray())
		for _, param := range node.Params {
			add(ArrayParameter, param.Declared.Type.IsArray())
		}
	case *astnodes.Command:
		add(ArrayPrint, node.Op == lexer.Print && len(node.Args) > 0 && node.Args[0].Info().Type.IsArray())
	case *astnodes.Call:
		add(EarlyCall, node.Symbol != nil && node.Symbol.Span.Start > node.NameSpan.Start)
	case *astnodes.Paren:
		add(Brackets, true)
	case *astnodes.Unary:
		add(Negation, node.Op == lexer.Minus)
	case *astnodes.Binary:
		add(ofOperator[node.Op], true)
	}
	return found
}

// bareBlockIn returns the first statement of a program or a block that is itself a block.
func bareBlockIn(node astnodes.Node) *astnodes.Block {
	var stmts []astnodes.Stmt
	switch node := node.(type) {
	case *astnodes.Program:
		stmts = node.Stmts
	case *astnodes.Block:
		stmts = node.Stmts
	}
	for _, stmt := range stmts {
		if block, isBlock := stmt.(*astnodes.Block); isBlock {
			return block
		}
	}
	return nil
}

// shadows reports whether a let hides a variable or a parameter of an outer scope.
func shadows(program *astnodes.Program) (found bool) {
	latest := map[string]*astnodes.Symbol{}
	astnodes.Inspect(program, func(node astnodes.Node) bool {
		switch node := node.(type) {
		case *astnodes.Function:
			for _, param := range node.Params {
				if !isInScope(latest[param.Name], param.Symbol) {
					latest[param.Name] = param.Symbol
				}
			}
		case *astnodes.Let:
			outer := latest[node.Name]
			found = found || isInScope(outer, node.Symbol) && outer.Scope != node.Symbol.Scope
			latest[node.Name] = node.Symbol
		}
		return !found
	})
	return found
}

// isInScope reports whether the scope of one symbol is still open where a later one is declared.
func isInScope(earlier, later *astnodes.Symbol) bool {
	return earlier != nil && later != nil && later.Span.Start < earlier.Scope.Span.End
}
