package compiler

import (
	_ "embed"
	"strings"

	"parl/astnodes"
	"parl/diag"
	"parl/lexer"
)

// Pixardis adds the spellings of PixArLang, the course's language of 2023, and of the
// Pixardis compiler. The arithmetic and the type rules stay those of PArL.
var Pixardis = PArL.Extend("pixardis",
	"parl with the spellings of 2023 and of Pixardis, but not their arithmetic",
	Respell(map[string]lexer.Kind{
		"__pixel": lexer.Write, "__pixelr": lexer.WriteBox,
		"&&": lexer.And, "||": lexer.Or, "AND": lexer.And, "OR": lexer.Or, "NOT": lexer.Not,
		"__write_line": lexer.DialectCommand, "__pixell": lexer.DialectCommand,
	}),
	Transformer{Name: "lower __write_line", Tree: lowerLines},
)

//go:embed write_line.parl
var writeLine string

// lowerLines turns each __write_line into a call of a function, which it adds to the program.
func lowerLines(u *Unit) bool {
	var name string
	var function []astnodes.Stmt
	changed := u.RewriteCommands(func(command *astnodes.Command) astnodes.Stmt {
		if function == nil {
			name = u.FreshName("write_line")
			function = Template(strings.Replace(writeLine, "fun write_line", "fun "+name, 1), command.OpSpan)
		}
		checkArguments(u, command, function[0].(*astnodes.Function).Params)
		call := &astnodes.Call{ExprInfo: astnodes.ExprInfo{Span: command.Span}, Args: command.Args}
		call.Name, call.NameSpan = name, command.OpSpan
		return &astnodes.CallStmt{StmtInfo: command.StmtInfo, Call: call}
	}, "__write_line", "__pixell")
	u.Program.Stmts = append(u.Program.Stmts, function...)
	return changed
}

// checkArguments speaks of the command. A check of the call would speak of a function
// that the user never wrote.
func checkArguments(u *Unit, command *astnodes.Command, params []astnodes.Param) {
	const usage = "it is used as in `%s x0, y0, x1, y1, c`: four ints and a colour"
	if len(command.Args) != len(params) {
		u.Errorf(command.Span, "`%s` takes %s, but is given %d",
			command.Name, diag.Count(len(params), "argument"), len(command.Args)).
			Helpf(usage, command.Name)
		return
	}
	for i, arg := range command.Args {
		if got, want := arg.Info().Type, params[i].Declared.Type; got != want {
			u.Errorf(arg.Where(), "the argument `%s` of `%s` must be of type %s, but this is of type %s",
				params[i].Name, command.Name, want, got).
				Helpf(usage, command.Name)
		}
	}
}
