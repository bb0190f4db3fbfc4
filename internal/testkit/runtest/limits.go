package runtest

import (
	"fmt"
	"hash/crc32"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"parl/compiler"
	"parl/diag"
	"parl/parir"
	"parl/vm"
	"parl/vm/flow"
)

// Limits say how far a program is run.
type Limits struct {
	Size, Frames int
	Steps        int64
}

// ToTheEnd is more than any test's program needs.
var ToTheEnd = Limits{Frames: 1_000_000, Steps: 200_000_000}

// Run interprets a program strictly. The outcome's events include the picture at
// each delay, and it counts as ended if it has shown all the frames allowed.
func (l Limits) Run(program *parir.Program) *Outcome {
	o := &Outcome{}
	machine := vm.New(program, vm.Options{Width: l.Size, Height: l.Size, Seed: 1, Strict: vm.AnySloppiness, Output: o})
	o.Follow(machine, func() bool {
		if n := len(o.Events); n > 0 && strings.HasPrefix(o.Events[n-1], "delay") {
			o.Events = append(o.Events, fmt.Sprint("picture ", crc32.ChecksumIEEE(machine.Screen().AppendRGBA(nil))))
			l.Frames--
		}
		return l.Frames == 0 || machine.Steps() > l.Steps
	})
	o.Ended, o.Steps = o.Ended || l.Frames == 0, machine.Steps()
	return o
}

// CompareOptimised holds -O to its promise, as far as the limits let both runs end.
// The optimised listing goes through its text, so that the marks have to survive too.
func (l Limits) CompareOptimised(t testing.TB, text string, dialect *compiler.Dialect) (plain, fast *Outcome) {
	t.Helper()
	program := Build(t, text, compiler.Options{Dialect: dialect, Optimise: true})
	verdict := flow.Check(program)
	require.NoError(t, verdict.Bugs.Err())
	require.Nil(t, verdict.Doubt)
	for _, word := range program.Code {
		if op := word.Op; !op.InPArIR() || op == parir.NotEqual || op == parir.DupArray || op == parir.Nop {
			require.Fail(t, "not portable", op)
		}
	}
	plain, fast = l.Run(Build(t, text, compiler.Options{Dialect: dialect})), l.Run(program)
	if plain.Ended && fast.Ended {
		require.Equal(t, plain.Events, fast.Events)
		require.Equal(t, plain.Pixels, fast.Pixels)
	}
	return plain, fast
}

// Bare returns a program's instructions on one line.
func Bare(t testing.TB, text string, options compiler.Options) string {
	t.Helper()
	listing := Compile(t, diag.NewSource("test.parl", text), options, parir.WriteOptions{Bare: true})
	return strings.ReplaceAll(strings.TrimSpace(listing), "\n", "; ")
}
