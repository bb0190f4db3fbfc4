package astnodes_test

import (
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parl/astnodes"
	"parl/compiler"
	"parl/diag"
	"parl/lexer"
	"parl/visitors/format"
	"parl/visitors/printnodes"
)

func parse(t *testing.T, text string) *compiler.Unit {
	unit, err := compiler.Parse(diag.NewSource("p", text), compiler.Options{})
	require.NoError(t, err)
	return unit
}

func everyNode(t *testing.T) *compiler.Unit {
	text, err := os.ReadFile("../testdata/every_node.parl")
	require.NoError(t, err)
	return parse(t, string(text))
}

func written(t *testing.T, program *astnodes.Program) string {
	var text strings.Builder
	require.NoError(t, format.Tree(&text, program))
	return text.String()
}

// With -race, the two readers show that Inspect writes nothing.
func TestInspectReachesEveryLiteralInOrder(t *testing.T) {
	unit := everyNode(t)
	var readers sync.WaitGroup
	for range 2 {
		readers.Go(func() {
			var literals []string
			astnodes.Inspect(unit.Program, func(node astnodes.Node) bool {
				if _, ok := node.(*astnodes.Literal); ok {
					literals = append(literals, unit.Source.Slice(node.Where()))
				}
				return true
			})
			assert.Equal(t, "3 9 #FF8000 0 2 1 false 2.0 0 2 30", strings.Join(literals, " "))
		})
	}
	readers.Wait()
}

func TestRewriteReplacesAndRemoves(t *testing.T) {
	program := parse(t, "__delay 1; if (x) { __print -x; __delay 1; }").Program
	astnodes.Rewrite(program, func(node astnodes.Node) astnodes.Node {
		if _, ok := node.(*astnodes.Variable); ok {
			return astnodes.NewLiteral(node.Where(), astnodes.Float, 2)
		}
		if command, ok := node.(*astnodes.Command); ok && command.Op == lexer.Delay {
			return nil
		}
		return node
	})
	assert.Equal(t, "if (2.0) {\n    __print -2.0;\n}\n", written(t, program))
}

func TestACloneSharesNoNode(t *testing.T) {
	original := everyNode(t).Program
	clone := astnodes.Clone(original)
	require.Equal(t, original, clone)

	want := written(t, original)
	astnodes.Inspect(clone, func(node astnodes.Node) bool {
		if named, ok := node.(astnodes.Named); ok {
			named.Identifier().Name = "changed"
		}
		if function, ok := node.(*astnodes.Function); ok && len(function.Params) > 0 {
			function.Params[0].Name = "changed"
		}
		return true
	})
	assert.Equal(t, want, written(t, original))
}

func TestAnUnknownNodePanics(t *testing.T) {
	type stranger struct{ *astnodes.Block }
	assert.PanicsWithValue(t, "astnodes: AcceptStmt has no case for astnodes_test.stranger", func() {
		(&printnodes.PrintNodes{}).Describe(stranger{})
	})
}

func TestFormatOfValues(t *testing.T) {
	assert.Equal(t, "-7", astnodes.Int.Format(-7))
	assert.Equal(t, "1000000000000000000000.0", astnodes.Float.Format(1e21))
	assert.Equal(t, "true", astnodes.Bool.Format(1))
	assert.Equal(t, "#0000ff", astnodes.Colour.Format(255))
	assert.Equal(t, "(-1 as colour)", astnodes.Colour.Format(-1))
}
