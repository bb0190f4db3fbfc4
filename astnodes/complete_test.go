package astnodes_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parl/astnodes"
	"parl/lexer"
	"parl/parir"
)

// These tests find the steps of an extension that the Go compiler cannot insist on.

// sourceOf returns the text of a package, without its tests.
func sourceOf(t *testing.T, folder string) string {
	paths, err := filepath.Glob(filepath.Join(folder, "*.go"))
	require.NoError(t, err)
	var all strings.Builder
	for _, path := range paths {
		if !strings.HasSuffix(path, "_test.go") {
			text, err := os.ReadFile(path)
			require.NoError(t, err)
			all.Write(text)
		}
	}
	return all.String()
}

// nodeTypes returns the fields of each struct that is a statement or an expression.
func nodeTypes(t *testing.T) map[string][]*ast.Field {
	paths, err := filepath.Glob("*.go")
	require.NoError(t, err)
	nodes := map[string][]*ast.Field{}
	for _, path := range paths {
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
		require.NoError(t, err)
		for node := range ast.Preorder(file) {
			if spec, ok := node.(*ast.TypeSpec); ok {
				if body, ok := spec.Type.(*ast.StructType); ok && len(body.Fields.List) > 0 {
					if first := types.ExprString(body.Fields.List[0].Type); first == "StmtInfo" || first == "ExprInfo" {
						nodes[spec.Name.Name] = body.Fields.List
					}
				}
			}
		}
	}
	require.Contains(t, nodes, "While")
	return nodes
}

func TestEveryNodeIsParsedVisitedAndWalked(t *testing.T) {
	own, parsing := sourceOf(t, "."), sourceOf(t, "../parser")
	walks := map[string]string{"Expr": "expr", "[]Expr": "exprs", "Stmt": "stmt", "[]Stmt": "stmts", "*Block": "block"}
	for name, fields := range nodeTypes(t) {
		assert.True(t, strings.Contains(parsing, "astnodes."+name), "add a rule to the parser that makes a %s", name)
		assert.True(t, strings.Contains(own, "case *"+name+":\n\t\treturn visitor.Visit"+name+"(node)"),
			"add Visit%s to an interface in visitor.go, and a case that calls it to the Accept function", name)

		_, walk, _ := strings.Cut(own, "func (n *"+name+") walk(")
		walk, _, _ = strings.Cut(walk, "\n\n")
		for _, field := range fields {
			for _, child := range field.Names {
				if method := walks[types.ExprString(field.Type)]; method != "" {
					call := "w." + method + "(&n." + child.Name + ")"
					assert.True(t, strings.Contains(walk, call), "add %s to the walk method of %s", call, name)
				}
			}
		}
	}
}

func TestEveryOperatorHasARow(t *testing.T) {
	for kind := lexer.Plus; kind < lexer.AmpAmp; kind++ {
		assert.NotZero(t, astnodes.Operators[kind].Group, "add a row for `%s` to astnodes.Operators", kind)
	}
	for kind, operator := range astnodes.Operators {
		assert.Equal(t, operator.Group != astnodes.NoOperator, operator.Instruction.IsBinary(),
			"give `%s` a group, and an instruction that takes two values", lexer.Kind(kind))
	}
}

func TestEveryBuiltinHasARow(t *testing.T) {
	for word, kind := range lexer.ReservedWords() {
		assert.Equal(t, strings.HasPrefix(word, "__"), kind.IsBuiltin(), "move `%s` to its own group of kinds", word)
		builtin := astnodes.Builtins[kind]
		if !kind.IsBuiltin() || !assert.NotNil(t, builtin, "add a row for `%s` to astnodes.Builtins", word) {
			continue
		}
		instruction := builtin.Instruction.Info()
		assert.NotEqual(t, parir.Nop, builtin.Instruction, "give `%s` an instruction", word)
		assert.Len(t, builtin.Params, instruction.Pops, "give `%s` a parameter for each value that is popped", word)
		assert.Equal(t, instruction.Pushes == 1, astnodes.HasValue(kind), "give `%s` a result if one is pushed", word)
		assert.NotEmpty(t, builtin.Description, "describe `%s`", word)
		assert.Equal(t, kind == lexer.Write || kind == lexer.WriteBox, builtin.ColourFirst != nil,
			"teach CodeGeneration.VisitCommand the second order of `%s`, and list it here", word)
	}
}
