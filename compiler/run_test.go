package compiler_test

import (
	"fmt"
	"hash/crc32"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"parl/compiler"
	"parl/diag"
	"parl/internal/testkit/runtest"
	"parl/parir"
	"parl/vm"
)

// limits say how far a program is run.
type limits struct {
	size, frames int
	steps        int64
}

var toTheEnd = limits{frames: 1_000_000, steps: 200_000_000}

// outcome is a run whose events include the picture at each delay.
// It counts as ended if it has shown all the frames allowed.
type outcome struct {
	runtest.Outcome
	steps int64
}

func (l limits) run(program *parir.Program) *outcome {
	o := &outcome{}
	machine := vm.New(program, vm.Options{Width: l.size, Height: l.size, Seed: 1, Strict: vm.AnySloppiness, Output: o})
	o.Follow(machine, func() bool {
		if n := len(o.Events); n > 0 && strings.HasPrefix(o.Events[n-1], "delay") {
			o.Events = append(o.Events, fmt.Sprint("picture ", crc32.ChecksumIEEE(machine.Screen().AppendRGBA(nil))))
			l.frames--
		}
		return l.frames == 0 || machine.Steps() > l.steps
	})
	o.Ended, o.steps = o.Ended || l.frames == 0, machine.Steps()
	return o
}

func run(t testing.TB, text string, options compiler.Options) *outcome {
	t.Helper()
	o := toTheEnd.run(runtest.Build(t, text, options))
	require.True(t, o.Ended)
	return o
}

func sourceOf(text string) *diag.Source { return diag.NewSource("test.parl", text) }

// bare returns a program's instructions on one line.
func bare(t testing.TB, text string, options compiler.Options) string {
	t.Helper()
	return strings.ReplaceAll(strings.TrimSpace(runtest.Compile(t, sourceOf(text), options, parir.WriteOptions{Bare: true})), "\n", "; ")
}

// rejection returns the errors in a program, on which Check and Compile must agree.
func rejection(t *testing.T, text string, options compiler.Options) (errs diag.List) {
	t.Helper()
	_, err := compiler.Compile(sourceOf(text), options)
	require.ErrorAs(t, err, &errs)
	_, checkErr := compiler.Check(sourceOf(text), options)
	require.EqualError(t, checkErr, err.Error())
	return errs
}
