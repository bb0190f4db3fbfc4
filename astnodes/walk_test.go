package astnodes_test

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parl/astnodes"
	"parl/compiler"
	"parl/diag"
	"parl/lexer"
	"parl/visitors/format"
)

func parse(t *testing.T, text string) *compiler.Unit {
	unit, err := compiler.Parse(diag.NewSource("p", text), compiler.Options{})
	require.NoError(t, err)
	return unit
}

func TestInspectReachesEveryLiteralInOrder(t *testing.T) {
	text, err := os.ReadFile("../testdata/every_node.parl")
	require.NoError(t, err)
	unit := parse(t, string(text))
	var literals []string
	astnodes.Inspect(unit.Program, func(node astnodes.Node) bool {
		if _, ok := node.(*astnodes.Literal); ok {
			literals = append(literals, unit.Source.Slice(node.Where()))
		}
		return true
	})
	assert.Equal(t, "3 9 #FF8000 0 2 1 false 2.0 0 2 30", strings.Join(literals, " "))
}

func TestRewriterReplacesAndRemoves(t *testing.T) {
	program := parse(t, "__delay 1; if (x) { __print -x; __delay 1; }").Program
	var rewriter astnodes.Rewriter
	rewriter.Expr = func(expr astnodes.Expr) astnodes.Expr {
		if _, ok := expr.(*astnodes.Variable); ok {
			return astnodes.NewLiteral(expr.Where(), astnodes.Float, 2)
		}
		rewriter.Children(expr)
		return expr
	}
	rewriter.Stmt = func(stmt astnodes.Stmt) astnodes.Stmt {
		if command, ok := stmt.(*astnodes.Command); ok && command.Op == lexer.Delay {
			return nil
		}
		rewriter.Children(stmt)
		return stmt
	}
	rewriter.Children(program)
	var text strings.Builder
	require.NoError(t, format.Tree(&text, program))
	assert.Equal(t, "if (2.0) {\n    __print -2.0;\n}\n", text.String())
}

func TestFormatOfValues(t *testing.T) {
	assert.Equal(t, []string{"-7", "1000000000000000000000.0", "true", "#0000ff", "(-1 as colour)"}, []string{
		astnodes.Int.Format(-7), astnodes.Float.Format(1e21), astnodes.Bool.Format(1), astnodes.Colour.Format(255), astnodes.Colour.Format(-1),
	})
}
