package compiler_test

import (
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"parl/classroom/progen"
	"parl/compiler"
	"parl/internal/testkit/runtest"
	"parl/parir"
)

func TestWritingInPiecesGivesTheSameText(t *testing.T) {
	long := "// size: 9x9\nlet a: int = 1;\n" + strings.Repeat("a = a / 3; if (a > 1) {\n__print a; }\n", 3000)
	texts := []string{"", long, "{" + long + "}"}
	texts = append(texts, "while (__width / 2 < 0) {}", "if (false) {} else if (__width / 2 < 0) {}")
	for seed := range uint64(20) {
		texts = append(texts, progen.Program(seed))
	}
	for _, text := range texts {
		for _, options := range []compiler.Options{{}, {Optimise: true}} {
			for _, write := range []parir.WriteOptions{{}, {Bare: true}} {
				prepared, err := compiler.Prepare(sourceOf(text), options)
				require.NoError(t, err)
				var got strings.Builder
				require.NoError(t, prepared.Write(&got, write))
				require.Equal(t, runtest.Compile(t, sourceOf(text), options, write), got.String())
			}
		}
	}
}

func TestWritingInPiecesGivesTheSameWarnings(t *testing.T) {
	source := sourceOf("fun main() -> int { let unused: int = 1; return 0; }")
	for _, options := range []compiler.Options{{}, {Optimise: true}, {Dialect: compiler.Course}, {NoWarnings: true}} {
		listing, err := compiler.Compile(source, options)
		require.NoError(t, err)
		require.Equal(t, options.NoWarnings, len(listing.Warnings) == 0)

		prepared, err := compiler.Prepare(source, options)
		require.NoError(t, err)
		require.NoError(t, prepared.Write(io.Discard, parir.WriteOptions{}))
		require.Equal(t, listing.Warnings.Reports(), prepared.Warnings().Reports())
	}
}
