package semantic

import (
	"parl/astnodes"
	"parl/diag"
	"parl/lexer"
)

// VisitBuiltin checks a builtin that has a value against its row of the table.
func (a *SemanticAnalysis) VisitBuiltin(builtin *astnodes.Builtin) astnodes.Type {
	info := astnodes.Builtins[builtin.Op]
	a.exprs(builtin.Args)
	a.builtinArguments(builtin.OpSpan, builtin.Args, info.Params)
	return info.Result
}

// VisitCommand checks a builtin that makes a statement. If it takes its arguments in
// either of two orders, the place of the colour chooses.
func (a *SemanticAnalysis) VisitCommand(command *astnodes.Command) bool {
	a.exprs(command.Args)
	if command.Op == lexer.DialectCommand {
		return false // its arguments are checked once the dialect has lowered it
	}
	info := astnodes.Builtins[command.Op]
	first, last := typeOf(command.Args[0]), typeOf(command.Args[len(command.Args)-1])
	command.ColourFirst = info.ColourFirst != nil &&
		!differ(first, astnodes.ColourType) && last != astnodes.ColourType
	params := info.Params
	if command.ColourFirst {
		params = info.ColourFirst
	}
	a.builtinArguments(command.OpSpan, command.Args, params)
	return false
}

func (a *SemanticAnalysis) builtinArguments(
	word diag.Span, args []astnodes.Expr, params astnodes.BuiltinParams,
) {
	name := a.source.Slice(word)
	if len(args) != len(params) {
		a.wrongCount(word.To(args[len(args)-1].Where()), name, len(params), len(args)).
			Helpf("it is used as in `%s %s`", name, params)
		return
	}
	for i, arg := range args {
		if want := params[i].Type; differ(typeOf(arg), want) {
			a.mismatch(arg, want, argumentRole(params[i].Name, name))
		}
	}
}
