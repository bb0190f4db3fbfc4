package standin

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parl/classroom/diff"
	"parl/classroom/features"
	"parl/classroom/launch"
	"parl/compiler"
	"parl/diag"
	"parl/parir"
)

func TestMain(m *testing.M) {
	Serve()
	os.Exit(m.Run())
}

func TestEachFeatureIsCompiledRightlyUnlessItIsLacking(t *testing.T) {
	for _, feature := range features.All() {
		sample := diag.NewSource("sample.parl", feature.Sample())
		_, err := Compiler{Lacks: feature}.Listing(sample)
		require.Error(t, err, feature)

		result, err := Compiler{}.Compile(t.Context(), sample)
		require.NoError(t, err)
		require.Equal(t, launch.Accepted, result.Ending, result.Output)
		got, err := parir.PArIR.Load(result.Listing)
		require.NoError(t, err)
		want, err := compiler.Build(sample, compiler.Options{})
		require.NoError(t, err)
		assert.True(t, diff.Compare(t.Context(), want, got, diff.Options{Steps: 1000}).Agreed(), feature)
	}
}

func TestTheCommandAnswersAsTheCompilerDoes(t *testing.T) {
	c := Compiler{Bug: SwappedOperands, Lacks: features.Multiply}
	command := c.Command()
	defer command.Close()
	for _, text := range []string{"__print 7 - 2;", "__print 7 * 2;"} {
		program := diag.NewSource("a.parl", text)
		want, err := c.Compile(t.Context(), program)
		require.NoError(t, err)
		got, err := command.Compile(t.Context(), program)
		require.NoError(t, err)
		assert.Equal(t, want.Listing, got.Listing)
		assert.Equal(t, want.Why, got.Why)
		assert.Equal(t, want.Said(), got.Said())
	}
}
