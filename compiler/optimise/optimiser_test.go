package optimise_test

import (
	"flag"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parl/classroom/cases"
	"parl/compiler"
	"parl/examples"
	"parl/internal/testkit/proptest"
	"parl/internal/testkit/runtest"
)

var (
	seeds     = flag.Uint64("seeds", 200, "how many generated programs to run with and without -O")
	toTheEnd  = runtest.ToTheEnd
	optimised = compiler.Options{Optimise: true}
)

func requireSameToTheEnd(t testing.TB, text string, l runtest.Limits) (plain, fast *runtest.Outcome) {
	t.Helper()
	plain, fast = l.CompareOptimised(t, text, nil)
	require.True(t, plain.Ended && fast.Ended)
	return plain, fast
}

func TestOptimisedGeneratedProgramsBehaveTheSame(t *testing.T) {
	proptest.ForSeeds(t, 0, *seeds, func(t testing.TB, program string) {
		// The last draw shows whether as many were made before it.
		requireSameToTheEnd(t, program+"\n__print __random_int(1000000);", toTheEnd)
	})
}

func TestOptimisedCasesBehaveTheSame(t *testing.T) {
	all, err := cases.Load(os.DirFS("../../testdata/cases"))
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
			plain, fast := requireSameToTheEnd(t, example.Text, runtest.Limits{Frames: 3, Steps: toTheEnd.Steps})
			assert.Less(t, fast.Steps, plain.Steps)
		})
	}
}
