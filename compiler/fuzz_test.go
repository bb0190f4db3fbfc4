package compiler_test

import (
	"os"
	"testing"

	"github.com/stretchr/testify/require"

	"parl/classroom/cases"
	"parl/classroom/progen"
	"parl/compiler"
	"parl/diag"
	"parl/internal/testkit/runtest"
)

// FuzzCompile wants, in every dialect, either errors that can be shown or a
// program that does the same with and without -O.
func FuzzCompile(f *testing.F) {
	all, err := cases.Load(os.DirFS("../testdata/cases"))
	require.NoError(f, err)
	for _, c := range all {
		if !c.IsListing() {
			f.Add(c.Source.Text)
		}
	}
	f.Add(progen.Program(1))
	f.Add("if (true && false || true) { __pixel 1, 2, #ff0000; __write_line 0, 0, 9, 4, #00ff00; }")
	f.Fuzz(func(t *testing.T, text string) {
		for _, dialect := range compiler.Dialects {
			if _, err := compiler.Check(sourceOf(text), compiler.Options{Dialect: dialect}); err != nil {
				errs := rejection(t, text, compiler.Options{Dialect: dialect, Optimise: true})
				require.NotEmpty(t, errs.Render(diag.Plain))
			} else {
				runtest.Limits{Frames: 5, Steps: 100_000}.CompareOptimised(t, text, dialect)
			}
		}
	})
}
