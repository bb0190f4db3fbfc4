package compiler_test

import (
	"fmt"
	"os"

	"parl/astnodes"
	"parl/compiler"
	"parl/diag"
	"parl/lexer"
	"parl/parir"
)

// chatty is PArL with `!` for `not`, and `__show e;`, which prints and then waits.
var chatty = compiler.PArL.Extend("chatty", "parl with ! and __show",
	compiler.Respell(map[string]lexer.Kind{"!": lexer.Not, "__show": lexer.DialectCommand}),
	compiler.Transformer{Name: "lower __show", Tree: func(unit *compiler.Unit) bool {
		return unit.RewriteCommands(func(show *astnodes.Command) astnodes.Stmt {
			show.Op = lexer.Print
			wait := compiler.Template("__delay 500;", show.Span)[0]
			return &astnodes.Block{StmtInfo: show.StmtInfo, Stmts: []astnodes.Stmt{show, wait}}
		}, "__show")
	}},
)

func ExampleDialect() {
	source := diag.NewSource("hello.parl", "__show !false;")
	if err := compiler.Steps(os.Stdout, source, compiler.Options{Dialect: chatty},
		parir.WriteOptions{Bare: true}); err != nil {
		fmt.Println(err)
	}
	// Output:
	// // ==== step 1: as written ====
	// __show !false;
	//
	// // ==== step 2: respell tokens ====
	// __show not false;
	//
	// // ==== step 3: lower __show ====
	// {
	//     __print not false;
	//     __delay 500;
	// }
	//
	// // ==== step 4: generate code ====
	// .main
	// push 4
	// jmp
	// halt
	// push 0
	// oframe
	// push 0
	// oframe
	// push 0
	// not
	// print
	// push 500
	// delay
	// cframe
	// cframe
	// halt
}
