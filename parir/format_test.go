package parir_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parl/internal/testkit/runtest"
	"parl/parir"
	"parl/vm"
	"parl/vm/native"
)

func TestFormatDifferences(t *testing.T) {
	const array = ".main; push 2; oframe; push 20; push 10; push 2; push 0; push 0; sta; "
	for _, c := range []struct {
		name          string
		format        *parir.Format
		listing       string
		want, inPArIR string
	}{
		{
			"cjmp pops the condition first", parir.PixIR,
			".main; push 7; push 0; cjmp; push 1; print; halt; push 2; print; halt", "1", "",
		},
		{
			"cjmp takes its address second", parir.PixIR,
			".main; push 7; push 4; cjmp; push 1; print; halt; push 2; print; halt", "2", "1",
		},
		{
			"cjmp2 is unchanged", parir.PixIR, ".main; push 4; push 7; cjmp2; push 1; print; halt; push 2; print; halt",
			"2", "2",
		},
		{"every line has an address", parir.Pixardis, ".main; ; // note; push #PC+0; print; halt", "3", "1"},
		{"a label gives its own address", parir.Pixardis, ".main; push .main; print; halt", "0", "1"},
		{
			"a call enters at the label", parir.Pixardis,
			".f; ; push 5; ret; .main; push 0; push .f; call; print; halt", "5", "5",
		},
		{
			"pusha leaves the first on top", parir.Pixardis, array + "push 2; pusha [0:0]; push 2; printa; halt",
			"10 20", "20 10",
		},
		{
			"reta keeps the order", parir.Pixardis,
			".f; push 1; push 2; push 2; reta; .main; push 0; push .f; call; print; print; halt", "2 1", "1 2",
		},
		{"dupa adds copies", parir.Pixardis, ".main; push 3; push 2; dupa; push 3; printa; halt", "3 3 3", "2 2 2"},
		{"div truncates", parir.Pixardis, ".main; push 2; push -7; div; print; halt", "-3", "-3.5"},
	} {
		t.Run(c.name, func(t *testing.T) {
			for format, want := range map[*parir.Format]string{c.format: c.want, parir.PArIR: c.inPArIR} {
				if want == "" {
					continue
				}
				program, err := load(format, c.listing)
				require.NoError(t, err)
				assert.Equal(t, strings.Fields(want), runtest.Interpret(program, vm.Options{}, 100).Events)
				outcome := &runtest.Outcome{}
				engine, err := native.New(program, vm.Options{Output: outcome})
				require.NoError(t, err)
				assert.Equal(t, strings.Fields(want), outcome.Follow(engine, nil).Events)
			}
		})
	}
}

func TestPixardisRefusals(t *testing.T) {
	for _, listing := range []string{".main; ; writeline", ".main; div; push 0.5", ".main; div; push 2.0"} {
		_, err := load(parir.Pixardis, listing)
		require.ErrorContains(t, err, "test.parir:3: error:")
		assert.ErrorContains(t, err, "--dialect pixardis")
	}
	_, err := load(parir.Pixardis, ".main; push 0.5; print // no div.")
	assert.NoError(t, err)
}

func TestFaultsCiteTheOriginalLine(t *testing.T) {
	program, err := load(parir.Pixardis, ".main; ; ; add")
	require.NoError(t, err)
	assert.ErrorContains(t, runtest.Interpret(program, vm.Options{}, 100).Fault, "test.parir:4: runtime error")
}

func TestFormatNamed(t *testing.T) {
	format, err := parir.FormatNamed("pixir")
	require.NoError(t, err)
	assert.Same(t, parir.PixIR, format)
	_, err = parir.FormatNamed("x")
	assert.ErrorContains(t, err, "parir, pixir, pixardis")
}

func TestPixIRRefusesPixelCompilersOwnInstructions(t *testing.T) {
	for _, word := range []string{"alloca", "lda", "round", "putchar", "getchar"} {
		for _, listing := range []string{".main; " + word + "; halt", ".main; " + word} {
			_, err := load(parir.PixIR, listing)
			assert.ErrorContains(t, err, "test.parir:2: error: `"+word+"` is pixel-compiler's own instruction")
		}
	}
}
