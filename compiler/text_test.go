package compiler_test

import (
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
	texts := []string{"", long, "while (__width / 2 < 0) {}", "if (false) {} else if (__width / 2 < 0) {}"}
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
