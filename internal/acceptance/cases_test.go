package acceptance

import (
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parl/classroom/cases"
	"parl/compiler"
	"parl/diag"
	"parl/internal/testkit/runtest"
	"parl/parir"
	"parl/vm"
	"parl/vm/native"
)

const root = "../.."

func lineOf(d *diag.Diagnostic) int32 { return d.Source.Place(d.Span.Start).Line }

// forms gives a case in each way that it can reach the machine.
func forms(t *testing.T, c *cases.Case) (programs map[string]*parir.Program, err error) {
	if c.IsListing() {
		program, err := parir.PArIR.Load(c.Source)
		return map[string]*parir.Program{"listing": program}, err
	}
	programs = map[string]*parir.Program{}
	for name, options := range map[string]compiler.Options{"plain": {}, "optimised": {Optimise: true}} {
		listing, err := compiler.Compile(c.Source, options)
		if err != nil {
			return nil, err
		}
		programs[name], err = parir.Assemble(listing)
		require.NoError(t, err)
		programs[name+" as text"] = runtest.Load(t, runtest.Compile(t, c.Source, options, parir.WriteOptions{}))
	}
	if c.Fault == 0 {
		bare := runtest.Compile(t, c.Source, compiler.Options{}, parir.WriteOptions{Bare: true})
		programs["bare"] = runtest.Load(t, bare)
	}
	return programs, nil
}

func TestCases(t *testing.T) {
	all, err := cases.Load(os.DirFS(root + "/testdata/cases"))
	require.NoError(t, err)
	require.NotEmpty(t, all)
	for _, c := range all {
		t.Run(c.Name(), func(t *testing.T) {
			t.Parallel()
			programs, err := forms(t, c)
			if c.Error != 0 {
				list, isList := errors.AsType[diag.List](err)
				require.True(t, isList, "the case should be rejected")
				assert.Equal(t, c.Error, lineOf(list[0]), list.Error())
				return
			}
			require.NoError(t, err)
			for form, program := range programs {
				t.Run(form, func(t *testing.T) { checkCase(t, c, program) })
			}
		})
	}
}

func checkCase(t *testing.T, c *cases.Case, program *parir.Program) {
	options := vm.Options{Width: cases.Size, Height: cases.Size, Seed: cases.Seed}
	want := runtest.Interpret(program, options, 1<<40)
	assert.Equal(t, strings.Fields(c.Output()), append([]string{}, want.Prints...))
	if c.Fault == 0 {
		assert.Nil(t, want.Fault)
	} else if assert.NotNil(t, want.Fault) {
		assert.Equal(t, c.Fault, lineOf(want.Fault.Diagnostic))
	}
	var warned []int32
	for _, warning := range want.Warnings {
		warned = append(warned, lineOf(warning.Diagnostic))
	}
	assert.ElementsMatch(t, c.Warnings, warned)
	if len(warned) > 0 {
		strict := options
		strict.Strict = vm.AnySloppiness
		assert.Equal(t, warned[0], lineOf(runtest.Interpret(program, strict, 1<<40).Fault.Diagnostic))
	}

	got := &runtest.Outcome{}
	options.Output = got
	engine, err := native.New(program, options)
	if !c.IsListing() {
		require.NoError(t, err)
		runtest.RequireSound(t, program)
	}
	if err != nil {
		engine = native.Auto(program, options)
	}
	got.Follow(engine, nil)
	assert.Equal(t, want.Events, got.Events)
	assert.Equal(t, want.Pixels, got.Pixels)
}
