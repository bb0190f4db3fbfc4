// Package runtest runs programs for tests, and keeps all that a user could observe.
package runtest

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"parl/compiler"
	"parl/diag"
	"parl/parir"
	"parl/vm"
)

// Outcome is what a run did.
type Outcome struct {
	Prints   []string
	Events   []string // prints, delays and warnings, in order
	Warnings []*vm.Fault
	Fault    *vm.Fault
	Pixels   []uint32
	Ended    bool
	Steps    int64 // counted only by Limits.Run
}

// Print implements vm.Output.
func (o *Outcome) Print(value float64) {
	o.Prints = append(o.Prints, vm.FormatNumber(value))
	o.Events = append(o.Events, vm.FormatNumber(value))
}

// Warn implements vm.Output.
func (o *Outcome) Warn(warning *vm.Fault) {
	o.Warnings = append(o.Warnings, warning)
	o.Events = append(o.Events, warning.Error())
}

// Follow drives an engine whose output is o to its end, and closes it.
// It gives up once stop, if there is one, says so.
func (o *Outcome) Follow(engine vm.Engine, stop func() bool) *Outcome {
	defer engine.Close()
	for !o.Ended && (stop == nil || !stop()) {
		result := engine.Run(1 << 16)
		o.Ended, o.Fault = result.Ended(), result.Fault
		if result.State == vm.Delayed {
			o.Events = append(o.Events, "delay "+result.Delay.String())
		}
	}
	if o.Fault != nil {
		o.Events = append(o.Events, o.Fault.Error())
	}
	o.Pixels = engine.Screen().Clone().Pixels
	return o
}

// Interpret runs a program on the interpreter, for at most about limit steps.
func Interpret(program *parir.Program, options vm.Options, limit int64) *Outcome {
	outcome := &Outcome{}
	options.Output = outcome
	machine := vm.New(program, options)
	return outcome.Follow(machine, func() bool { return machine.Steps() > limit })
}

// Compile compiles a program and returns its listing as text.
func Compile(t testing.TB, source *diag.Source, options compiler.Options, write parir.WriteOptions) string {
	t.Helper()
	listing, err := compiler.Compile(source, options)
	require.NoError(t, err)
	var text strings.Builder
	require.NoError(t, listing.Write(&text, write))
	return text.String()
}

// Load loads a listing, in which "; " may stand for a line end if it is all on one line.
func Load(t testing.TB, listing string) *parir.Program {
	t.Helper()
	if !strings.Contains(listing, "\n") {
		listing = strings.ReplaceAll(listing, "; ", "\n")
	}
	program, err := parir.PArIR.Load(diag.NewSource("test.parir", listing))
	require.NoError(t, err)
	return program
}

// Build compiles PArL and loads its listing, marks and all.
func Build(t testing.TB, source string, options compiler.Options) *parir.Program {
	t.Helper()
	return Load(t, Compile(t, diag.NewSource("test.parl", source), options, parir.WriteOptions{}))
}
