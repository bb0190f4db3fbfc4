package native_test

import (
	"fmt"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parl/compiler"
	"parl/internal/testkit/runtest"
	"parl/parir"
	"parl/vm"
	"parl/vm/native"
)

func buildBare(t testing.TB, source string) *parir.Program {
	return runtest.Load(t, runtest.Bare(t, source, compiler.Options{}))
}

func toDelay(engine vm.Engine) (result vm.Result) {
	for result.State == vm.Running {
		result = engine.Run(1 << 20)
	}
	return result
}

// stateOf prints numbers as the machine does, which does not tell 0 from -0.
func stateOf(m *vm.Machine) (state []string) {
	format := func(values []float64) (text []byte) {
		for _, v := range values {
			text = append(vm.AppendNumber(text, v), ' ')
		}
		return text
	}
	state = append(state, fmt.Sprint(m.Location()), string(format(m.Stack())), fmt.Sprint(m.Screen().Pixels))
	for i := range m.FrameCount() {
		state = append(state, string(format(m.Frame(i))))
	}
	return state
}

func TestTheInterpreterTakesOverTheWholeState(t *testing.T) {
	prints := regexp.MustCompile(`(?m)^print\b`)
	for seed := *firstSeed; seed < *firstSeed+*seedCount; seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			program := runtest.Load(t, prints.ReplaceAllString(listingOf(t, seed, seed%3 == 0, seed%2 == 0), "delay"))
			delays := 0
			for m := vm.New(program, options); !toDelay(m).Ended(); {
				delays++
			}
			engine, err := native.New(program, options)
			require.NoError(t, err)
			defer engine.Close()
			want := vm.New(program, options)
			for range int(seed*7919)%max(delays, 1) + 1 {
				if toDelay(engine); toDelay(want).Ended() {
					return
				}
			}
			got := engine.Interpret(t.Context())
			require.NotNil(t, got)
			require.Equal(t, stateOf(want), stateOf(got))
			require.Equal(t, fmt.Sprint(toDelay(want)), fmt.Sprint(toDelay(got)))
			require.Equal(t, stateOf(want), stateOf(got))
		})
	}
}

func TestTheInterpreterTakesOverInALoopWithoutDelays(t *testing.T) {
	program := build(t, `fun f(n: int) -> int { let s: int = 0; while (s < n) { s = s + __random_int 3; } return s; }
		let total: int = 0;
		for (let i: int = 0; i < 1500; i = i + 1) { total = f(i) + total; }
		__print total;`)
	got := &runtest.Outcome{}
	engine, err := native.New(program, sendingTo(got))
	require.NoError(t, err)
	require.NotNil(t, engine.Interpret(t.Context()))
	assert.Equal(t, runtest.Interpret(program, options, 1<<40).Events, got.Follow(engine, nil).Events)
}

func TestALateFaultWithoutMarksIsNotInterpretedAgain(t *testing.T) {
	source := func(turns string) *parir.Program {
		return buildBare(t, `let a: int[20];
			fun g(d: int, b: int[20]) -> int { return b[d % 20] / d; }
			fun f(n: int, d: int) -> int { if (n == 0) { return g(d, a); } return f(n - 1, d) + 100; }
			for (let i: int = `+turns+`; i > -1; i = i - 1) { a[i % 20] = i; if (i < 5) { __print f(3, i); } }`)
	}
	got := &runtest.Outcome{}
	engine, err := native.New(source("20000000"), sendingTo(got))
	require.NoError(t, err)
	var coming *vm.Fault
	got.Follow(engine, func() bool {
		coming = engine.ComingFault()
		return false
	})
	assert.Equal(t, runtest.Interpret(source("40"), options, 1<<40).Events, got.Events)
	assert.ErrorContains(t, coming, "division by zero: 0 / 0")
	assert.Less(t, engine.Interpret(t.Context()).Steps(), int64(10))
}

func TestUnwatchedDelaysAreStillReported(t *testing.T) {
	program := build(t, "for (let i: int = 0; true; i = i + 1) { __write 0, 0, i as colour; __print i; __delay i; }")
	got := &runtest.Outcome{}
	unwatched := sendingTo(got)
	unwatched.Unwatched = 4999
	engine, err := native.New(program, unwatched)
	require.NoError(t, err)
	defer engine.Close()
	for i := range 5000 {
		require.Equal(t, vm.DelayOf(float64(i)), toDelay(engine))
		require.Len(t, got.Prints, i+1)
	}
	assert.EqualValues(t, 4999, engine.Screen().At(0, 0))
}
