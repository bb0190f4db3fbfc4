package semantic

import (
	"strings"

	"parl/astnodes"
	"parl/diag"
	"parl/lexer"
)

// parameter is one argument of a builtin. The type unknown takes anything.
type parameter struct {
	name string
	want astnodes.Type
}

func ints(names ...string) (params []parameter) {
	for _, name := range names {
		params = append(params, parameter{name, intType})
	}
	return params
}

var colourParameter = parameter{"c", colourType}

var signatures = [lexer.KindCount][]parameter{
	lexer.RandomInt: ints("n"),
	lexer.Read:      ints("x", "y"),
	lexer.Print:     {{"value", unknown}},
	lexer.Delay:     ints("ms"),
	lexer.Clear:     {colourParameter},
	lexer.Write:     append(ints("x", "y"), colourParameter),
	lexer.WriteBox:  append(ints("x", "y", "w", "h"), colourParameter),
}

var colourFirstSignatures = [lexer.KindCount][]parameter{
	lexer.Write:    append([]parameter{colourParameter}, ints("x", "y")...),
	lexer.WriteBox: append([]parameter{colourParameter}, ints("x1", "y1", "x2", "y2")...),
}

// VisitBuiltin checks a builtin that has a value.
func (a *SemanticAnalysis) VisitBuiltin(builtin *astnodes.Builtin) astnodes.Type {
	a.each(builtin.Args)
	a.builtinArguments(builtin.Op, builtin.OpSpan, builtin.Args, signatures[builtin.Op])
	if builtin.Op == lexer.Read {
		return colourType
	}
	return intType
}

// VisitCommand checks a builtin that makes a statement. The types of its arguments choose their order.
func (a *SemanticAnalysis) VisitCommand(command *astnodes.Command) bool {
	a.each(command.Args)
	if command.Op == lexer.DialectCommand {
		return false // its arguments are checked once the dialect has lowered it
	}
	params, first, last := signatures[command.Op], typeOf(command.Args[0]), typeOf(command.Args[len(command.Args)-1])
	command.ColourFirst = colourFirstSignatures[command.Op] != nil && !differ(first, colourType) && last != colourType
	if command.ColourFirst {
		params = colourFirstSignatures[command.Op]
	}
	a.builtinArguments(command.Op, command.OpSpan, command.Args, params)
	return false
}

func (a *SemanticAnalysis) builtinArguments(op lexer.Kind, opSpan diag.Span, args []astnodes.Expr, params []parameter) {
	if len(args) != len(params) {
		name := a.source.Quote(opSpan)
		a.wrongCount(opSpan.To(args[len(args)-1].Where()), name, len(params), len(args)).Helpf("write `%s`", usage(name, params))
		return
	}
	for i, arg := range args {
		if want := params[i].want; differ(typeOf(arg), want) {
			err := a.mismatch(arg, want, argumentRole(params[i].name, a.source.Quote(opSpan)))
			if !op.IsCommand() && !typeOf(arg).IsArray() {
				err.Helpf("nothing converts by itself: write `(%s as int)`", a.quote(arg))
			}
		}
	}
}

func usage(name string, params []parameter) string {
	var names []string
	for _, param := range params {
		names = append(names, param.name)
	}
	return name + " " + strings.Join(names, ", ")
}
