package compiler_test

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parl/classroom/cases"
	"parl/classroom/progen"
	"parl/compiler"
	"parl/examples"
	"parl/internal/testkit/runtest"
	"parl/parir"
	"parl/vm/flow"
)

var (
	seeds     = flag.Uint64("seeds", 200, "how many generated programs to run with and without -O")
	optimised = compiler.Options{Optimise: true}
)

// requireSame holds -O to its promise. The optimised listing goes through its
// text, so that the marks have to survive too.
func requireSame(t testing.TB, text string, dialect *compiler.Dialect, l limits) (plain, fast *outcome) {
	t.Helper()
	program := runtest.Build(t, text, compiler.Options{Dialect: dialect, Optimise: true})
	verdict := flow.Check(program)
	require.NoError(t, verdict.Bugs.Err())
	require.Nil(t, verdict.Doubt)
	for _, word := range program.Code {
		if op := word.Op; !op.InPArIR() || op == parir.NotEqual || op == parir.DupArray || op == parir.Nop {
			require.Fail(t, "not portable", op)
		}
	}
	plain, fast = l.run(runtest.Build(t, text, compiler.Options{Dialect: dialect})), l.run(program)
	if plain.Ended && fast.Ended {
		require.Equal(t, plain.Events, fast.Events)
		require.Equal(t, plain.Pixels, fast.Pixels)
	}
	return plain, fast
}

func requireSameToTheEnd(t testing.TB, text string, l limits) (plain, fast *outcome) {
	t.Helper()
	plain, fast = requireSame(t, text, nil, l)
	require.True(t, plain.Ended && fast.Ended)
	return plain, fast
}

func TestOptimisedGeneratedProgramsBehaveTheSame(t *testing.T) {
	for seed := range *seeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			// The last draw shows whether as many were made before it.
			requireSameToTheEnd(t, progen.Program(seed)+"\n__print __random_int(1000000);", toTheEnd)
		})
	}
}

func TestOptimisedCasesBehaveTheSame(t *testing.T) {
	all, err := cases.Load(os.DirFS("../testdata/cases"))
	require.NoError(t, err)
	for _, c := range all {
		// Memory is the one thing that -O may use differently.
		if !c.IsListing() && c.Error == 0 && !strings.Contains(c.Name(), "memory") {
			t.Run(c.Name(), func(t *testing.T) { requireSameToTheEnd(t, c.Source.Text, toTheEnd) })
		}
	}
}

func TestOptimisedExamplesBehaveTheSame(t *testing.T) {
	for _, example := range examples.All() {
		t.Run(example.Name, func(t *testing.T) {
			plain, fast := requireSameToTheEnd(t, example.Text, limits{frames: 3, steps: toTheEnd.steps})
			assert.Less(t, fast.steps, plain.steps)
		})
	}
}
