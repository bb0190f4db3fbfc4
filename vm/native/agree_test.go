package native_test

import (
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parl/classroom/progen"
	"parl/compiler"
	"parl/diag"
	"parl/internal/testkit/proptest"
	"parl/internal/testkit/runtest"
	"parl/parir"
	"parl/vm"
	"parl/vm/flow"
	"parl/vm/native"
)

var (
	firstSeed = flag.Uint64("first", 0, "the first seed of the property tests")
	seedCount = flag.Uint64("seeds", 40, "the number of seeds of the property tests")
)

const stepLimit = 3_000_000

var options = vm.Options{Width: 20, Height: 12, Seed: 7}

func sendingTo(output vm.Output) vm.Options {
	changed := options
	changed.Output = output
	return changed
}

// agree runs a program on both engines, and returns why they could not be compared to the end.
func agree(t testing.TB, program *parir.Program) (engineName string, err error) {
	return agreeWithin(t, program, stepLimit)
}

var errEndless = errors.New("the program does not end, so the engines could not be compared to the end")

// agreeWithin gives the interpreter a number of steps in which to end.
func agreeWithin(t testing.TB, program *parir.Program, steps int64) (engineName string, err error) {
	want := runtest.Interpret(program, options, steps)
	got := &runtest.Outcome{}
	engine, err := native.New(program, sendingTo(got))
	if err != nil {
		return "", err
	}
	if !want.Ended {
		// Machine code must do all that the interpreter did, and must not end any sooner.
		got.Follow(engine, func() bool { return len(got.Events) >= len(want.Events) })
		require.GreaterOrEqual(t, len(got.Events), len(want.Events))
		require.True(t, slices.Equal(want.Events, got.Events[:len(want.Events)]))
		return "", errEndless
	}
	deadline := time.Now().Add(time.Minute)
	got.Follow(engine, func() bool { return time.Now().After(deadline) })
	require.True(t, got.Ended, "machine code does not end, but the interpreter does")
	require.Equal(t, want.Events, got.Events)
	require.Equal(t, want.Pixels, got.Pixels)
	return engine.Name(), nil
}

func listingOf(t testing.TB, seed uint64, optimise, bare bool) string {
	source := diag.NewSource("test.parl", progen.Program(seed))
	return runtest.Compile(t, source, compiler.Options{Optimise: optimise}, parir.WriteOptions{Bare: bare})
}

func TestEnginesAgreeOnGeneratedPrograms(t *testing.T) {
	proptest.ForSeeds(t, *firstSeed, *seedCount, func(t testing.TB, text string) {
		for _, form := range []struct{ optimise, bare bool }{{false, false}, {true, false}, {len(text)%2 == 0, true}} {
			program := runtest.Load(t, runtest.Compile(t, diag.NewSource("test.parl", text),
				compiler.Options{Optimise: form.optimise}, parir.WriteOptions{Bare: form.bare}))
			runtest.RequireSound(t, program)
			name, err := agree(t, program)
			require.NoError(t, err, "%+v", form)
			if !form.bare {
				assert.NotEqual(t, "interp", name, "marked code should never have to give its run back")
			}
		}
	})
}

// isComparable reports whether a listing is static, and ends.
func isComparable(program *parir.Program) bool {
	analysis := flow.Analyse(program)
	losesTrack := slices.ContainsFunc(analysis.Habits, func(problem *flow.Problem) bool {
		return problem.Habit&(flow.LeavesValues|flow.TakesWaitingOperand) != 0
	})
	return analysis.Problem == nil && !losesTrack && runtest.Interpret(program, options, stepLimit).Ended
}

// mutate makes the kinds of slip that compilers make. Most keep the shape of the
// stack, because the native engine would only refuse the others.
func mutate(random *rand.Rand, lines []string) {
	swaps := [][]string{
		{"add", "sub", "mul", "div", "mod", "max", "min", "lt", "le", "gt", "ge", "eq", "neq", "and", "or", "read"},
		{"not", "inc", "dec", "irnd"},
		{"drop", "print", "delay", "clear"},
		{"width", "height", "dup", "push 0.5", "push -3", "push 9007199254740991"},
		{"st", "write"},
	}
	at := random.IntN(len(lines))
	code, mark, _ := strings.Cut(lines[at], "//")
	if code = strings.TrimSpace(code); code == "" || code[0] == '.' || strings.HasPrefix(code, "push .") {
		return
	}
	if digit := strings.LastIndexAny(code, "0123456789"); digit >= 0 && random.IntN(4) > 0 {
		code = code[:digit] + strconv.Itoa(random.IntN(4)) + code[digit+1:]
	}
	for _, group := range swaps {
		if strings.Contains(" "+strings.Join(group, " ")+" ", " "+code+" ") {
			code = group[random.IntN(len(group))]
			break
		}
	}
	switch random.IntN(40) {
	case 0:
		code = "nop"
	case 1:
		code = "dup"
	case 2, 3, 4, 5:
		mark = ""
	}
	lines[at] = code + " //" + mark
}

func TestEnginesAgreeOnMutatedListings(t *testing.T) {
	taken := 0
	for seed := *firstSeed; seed < *firstSeed+*seedCount; seed++ {
		listing, random := listingOf(t, seed, seed%3 == 0, seed%4 == 0), rand.New(rand.NewPCG(seed, 1))
		lines := strings.Split(listing, "\n")
		for round := range 4 {
			t.Run(fmt.Sprint(seed, "/", round), func(t *testing.T) {
				// Mutations pile up for as long as the listing stays comparable.
				for range 8 {
					mutated := append([]string(nil), lines...)
					mutate(random, mutated)
					if isComparable(runtest.Load(t, strings.Join(mutated, "\n"))) {
						lines = mutated
					}
				}
				if _, err := agree(t, runtest.Load(t, strings.Join(lines, "\n"))); err == nil {
					taken++
				}
			})
		}
	}
	assert.Greater(t, taken, int(*seedCount)*3)
}
