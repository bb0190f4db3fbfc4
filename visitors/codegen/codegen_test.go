package codegen_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parl/compiler"
	"parl/diag"
	"parl/internal/testkit/golden"
	"parl/internal/testkit/proptest"
	"parl/internal/testkit/runtest"
	"parl/parir"
)

func TestShapes(t *testing.T) {
	paths, err := filepath.Glob("testdata/*.parl")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		text, err := os.ReadFile(path)
		require.NoError(t, err)
		listing := runtest.Compile(t, diag.NewSource(filepath.Base(path), string(text)), compiler.Options{},
			parir.WriteOptions{})
		golden.Equal(t, strings.TrimSuffix(path, ".parl")+".parir", listing)
	}
}

func TestOutputIsPortable(t *testing.T) {
	proptest.ForSeeds(t, 0, 30, func(t testing.TB, program string) {
		source := diag.NewSource("a.parl", program)
		bare := runtest.Compile(t, source, compiler.Options{}, parir.WriteOptions{Bare: true})
		assert.True(t, strings.HasPrefix(bare, ".main\npush 4\njmp\nhalt\n"))
		assert.NotRegexp(t, `(?m)//|\n\n|^(neq|dupa|reta|pop|cjmp2|pixelr?)$|^push -?[\d.]+e`, bare)
	})
}

func TestCodeGrowsInStepWithTheSource(t *testing.T) {
	const n = 2000
	for name, source := range map[string]string{
		"big array": "let a: int[1000000] = [7];",
		"deep returns": "fun f() -> int {" + strings.Repeat("{", n) + strings.Repeat("return 1;", n) +
			strings.Repeat("}", n) + "}",
		"long line": strings.Repeat("__print\n1;"+strings.Repeat(" ", 50), 3) + "for (;1 < 2;) {" +
			strings.Repeat("{ __print 1; }", n) + "\n}",
	} {
		listing := runtest.Compile(t, diag.NewSource("a.parl", source), compiler.Options{}, parir.WriteOptions{})
		assert.Less(t, len(listing), 1000+20*len(source), name)
	}
}
