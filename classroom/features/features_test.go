package features

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parl/classroom/diff"
	"parl/compiler"
	"parl/diag"
	"parl/parir"
)

func build(t *testing.T, program string) *parir.Program {
	built, err := compiler.Build(diag.NewSource("a.parl", program), compiler.Options{})
	require.NoError(t, err)
	return built
}

func TestEachSampleIsValidAndUsesItsFeature(t *testing.T) {
	for _, feature := range All() {
		build(t, feature.Sample())
		assert.Contains(t, Of(feature.Sample()), feature)
	}
}

func TestOfFindsNoMoreThanIsThere(t *testing.T) {
	for program, want := range map[string][]Feature{
		"if (1 < 2) { __print -1; }":              {Print, Negation, Less, If},
		"let a: int[2] = [1]; a[0] = 2;":          {Let, Fill, Array, ElementAssignment},
		"{ let x: int = 2.5; }":                   {Let, Float, BareBlock},
		"{ let x: int = 1; } { let x: int = 2; }": {Let, BareBlock},
		"let x: int = 1; { let x: int = 2; }":     {Let, BareBlock, Shadowing},
		"while (true { // unfinished":             {LineComment, BoolLiteral, While},
	} {
		assert.Subset(t, want, Of(program), program)
		assert.Subset(t, Of(program), want, program)
	}
}

func TestAnotherSpellingDoesTheSameOnTheSameLines(t *testing.T) {
	const program = `let a: int[] = [4, 5, 6];
		fun same(c: colour) -> colour { let d: colour[] = [#000001]; return c; }
		__write __random_int 9, 1, same(255 as colour);
		for (let i: int = 0; i < 3; i = i + 1) {
			for (; a[i] > i + 2;) { a[i] = a[i] - 1 - 1 * 2; }
			{ let go: bool = true; while (go) { { go = false; } __print 10 - a[i] + 3; } }
			if (i > 0) { if (i < 2) { __print i; } }
		}`
	for feature := range respellings {
		respelled := Without(program, feature)
		require.Contains(t, Of(program), feature)
		assert.NotContains(t, Of(respelled), feature, respelled)
		assert.Equal(t, strings.Count(program, "\n"), strings.Count(respelled, "\n"), respelled)
		result := diff.Compare(t.Context(), build(t, program), build(t, respelled), diff.Options{Steps: 10_000})
		assert.True(t, result.Agreed(), respelled)
	}
}
