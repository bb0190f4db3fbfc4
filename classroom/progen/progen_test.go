package progen_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parl/classroom/progen"
	"parl/compiler"
	"parl/internal/testkit/runtest"
	"parl/vm"
)

func TestTheSeedDecidesTheProgram(t *testing.T) {
	seen := map[string]bool{}
	for seed := range uint64(100) {
		text := progen.Program(seed)
		assert.Equal(t, text, progen.Program(seed))
		_, body, _ := strings.Cut(text, "\n")
		seen[body] = true
	}
	assert.Len(t, seen, 100)
}

func TestProgramsCompileAndMostRunToTheirEnd(t *testing.T) {
	const programs, mostSteps = 400, 1_000_000
	faults, prints := map[string]int{}, map[string]int{}
	faulted, printed := 0, 0
	for seed := range uint64(programs) {
		program := runtest.Build(t, progen.Program(seed), compiler.Options{})
		outcome := runtest.Interpret(program, vm.Options{}, mostSteps)
		require.True(t, outcome.Ended, "seed %d", seed)
		require.Empty(t, outcome.Warnings)
		if outcome.Fault != nil {
			faults[strings.Fields(outcome.Fault.Message)[0]]++
			faulted++
		}
		for _, text := range outcome.Prints {
			prints[text]++
			printed++
		}
	}
	t.Log(faulted, "faults:", faults, "; prints:", printed)
	assert.InDelta(t, programs/6, faulted, programs/20)
	assert.Greater(t, printed, 50*programs)
	for _, firstWord := range []string{"index", "division", "overflow:", "cannot", "calls"} {
		assert.Positive(t, faults[firstWord], firstWord)
	}
	for _, value := range []string{"NaN", "Infinity", "-Infinity", "9007199254740991"} {
		assert.Positive(t, prints[value], value)
	}
}
