package compiler_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"parl/compiler"
	"parl/diag"
	"parl/internal/testkit/runtest"
)

func run(t testing.TB, text string, options compiler.Options) *runtest.Outcome {
	t.Helper()
	o := runtest.ToTheEnd.Run(runtest.Build(t, text, options))
	require.True(t, o.Ended)
	return o
}

func sourceOf(text string) *diag.Source { return diag.NewSource("test.parl", text) }

// rejection returns the errors in a program, on which Check and Compile must agree.
func rejection(t *testing.T, text string, options compiler.Options) (errs diag.List) {
	t.Helper()
	_, err := compiler.Compile(sourceOf(text), options)
	require.ErrorAs(t, err, &errs)
	_, checkErr := compiler.Check(sourceOf(text), options)
	require.EqualError(t, checkErr, err.Error())
	return errs
}
