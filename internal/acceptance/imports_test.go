package acceptance

import (
	"go/parser"
	"go/token"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	ebiten = "github.com/hajimehoshi/ebiten"
	wazero = "github.com/tetratelabs/wazero"

	frontEnd   = "diag lexer astnodes parser symtab visitors/... parir"
	everything = frontEnd + " compiler/... views/... vm/... display/... classroom/... examples internal/..."
)

// mayImport says which of the project's packages each may import, tests aside.
// The first row that matches counts, and x/... is x with all beneath it.
var mayImport = []struct{ importer, allowed string }{
	{"diag", ""},
	{"lexer", "diag"},
	{"astnodes", "diag lexer parir"},
	{"parser", "diag lexer astnodes"},
	{"symtab", "diag astnodes"},
	{"visitors/...", "diag lexer astnodes symtab parir"},
	{"compiler/optimise", "diag lexer astnodes parir"},
	{"compiler", frontEnd + " compiler/optimise"},
	{"views/...", "diag lexer astnodes parir visitors/printnodes views/... vm/... display/picture classroom/debugger"},
	{"parir", "diag"},
	{"vm", "diag parir"},
	{"vm/...", "diag parir vm/..."},
	{"display/...", "vm vm/player display/picture"},
	{"examples", ""},
	{"classroom/...", everything},
	{"editors/...", everything + " editors/..."},
	{"internal/...", everything},
	{"cmd/...", everything + " editors/..."},
	{"bench/...", everything + " bench/..."},
	{"playground/...", everything + " editors/... playground/..."},
}

func matches(pattern, name string) bool {
	if parent, wild := strings.CutSuffix(pattern, "/..."); wild {
		return strings.HasPrefix(name+"/", parent+"/")
	}
	return name == pattern
}

type goPackage struct {
	imports []string
	comment string
}

// packages reads the source itself, so that the files of every platform count.
func packages(t *testing.T) map[string]goPackage {
	all := map[string]goPackage{}
	require.NoError(t, walkProject(func(name string) error {
		if path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") || strings.Contains(name, "testdata/") {
			return nil
		}
		file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(root, name), nil,
			parser.ImportsOnly|parser.ParseComments)
		require.NoError(t, err)
		p := all[path.Dir(name)]
		p.comment += file.Doc.Text()
		for _, spec := range file.Imports {
			imported, err := strconv.Unquote(spec.Path.Value)
			require.NoError(t, err)
			p.imports = append(p.imports, imported)
		}
		all[path.Dir(name)] = p
		return nil
	}))
	return all
}

func allowedTo(t *testing.T, importer string) []string {
	for _, row := range mayImport {
		if matches(row.importer, importer) {
			return strings.Fields(row.allowed)
		}
	}
	t.Errorf("%s has no row in mayImport", importer)
	return nil
}

func TestImportRules(t *testing.T) {
	for name, p := range packages(t) {
		allowed := allowedTo(t, name)
		for _, imported := range p.imports {
			own, isOwn := strings.CutPrefix(imported, "parl/")
			if isOwn && !slices.ContainsFunc(allowed, func(pattern string) bool { return matches(pattern, own) }) ||
				strings.HasPrefix(imported, ebiten) && name != "display/window" ||
				strings.HasPrefix(imported, wazero) && name != "vm/native" {
				t.Errorf("%s may not import %s", name, imported)
			}
		}
	}
}

// dependencies adds to found all that a package imports, directly or not.
func dependencies(all map[string]goPackage, name string, found map[string]bool) map[string]bool {
	for _, imported := range all[name].imports {
		if !found[imported] {
			found[imported] = true
			if own, isOwn := strings.CutPrefix(imported, "parl/"); isOwn {
				dependencies(all, own, found)
			}
		}
	}
	return found
}

func TestOnlyParlvmLoadsTheLargeLibraries(t *testing.T) {
	all := packages(t)
	for name := range all {
		if name == "cmd/parlvm" || name == "cmd/parlc" || matches("playground/...", name) {
			found := dependencies(all, name, map[string]bool{})
			assert.Equal(t, name == "cmd/parlvm", found["parl/display/window"], "whether %s loads ebiten", name)
			assert.Equal(t, name == "cmd/parlvm", found["parl/vm/native"], "whether %s loads wazero", name)
		}
	}
	assert.NotContains(t, dependencies(all, "compiler", map[string]bool{}), "parl/vm")
}

func TestEveryPackageHasAComment(t *testing.T) {
	for name, p := range packages(t) {
		assert.Regexp(t, `^(Package|Command) \w+ `, p.comment, name)
	}
}
