package vm_test

import (
	"fmt"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parl/compiler"
	"parl/diag"
	"parl/internal/testkit/golden"
	"parl/internal/testkit/proptest"
	"parl/internal/testkit/runtest"
	"parl/parir"
	"parl/vm"
)

func TestNumbersPrintAsInJavaScript(t *testing.T) {
	for want, value := range map[string]float64{
		"3": 3, "0": math.Copysign(0, -1), "-0.1": -0.1, "0.000001": 1e-6, "1e-7": 1e-7,
		"1.5e-10": 1.5e-10, "5e-324": 5e-324,
		"100000000000000000000": 1e20, "1e+21": 1e21, "1152921504606847000": 1 << 60, "1e+100": 1e100,
		"Infinity": math.Inf(1), "-Infinity": math.Inf(-1), "NaN": math.NaN(),
	} {
		assert.Equal(t, want, vm.FormatNumber(value))
	}
}

func TestListingMessages(t *testing.T) {
	var messages strings.Builder
	for _, listing := range []string{
		"push 1; add", "dup", "push 4; push 5; push 3; printa", "push 2; oframe; push [2:0]", "push [0:1]",
		"push ^1", "push 1; oframe; push -1; push +[0:0]",
		"push 1.5; oframe", "push 99; jmp", "push 0.5; jmp", "push 0; push 1; div", "push 0; push 1; mod",
		"cframe; push 1; alloc",
		"push 16777217; oframe", "push 16777217; push 0; dupa", "push 0; push .main; call",
		"push 7; push 1; push .f; call; .f; push 0; oframe; add",
		"push 1; st; halt", "drop; halt", "oframe; halt", "push 1; push 1; push 0; st; halt", "cframe; cframe; halt",
		"ret", "nop",
		"push 0; push .f; call; halt; .f; push 0; oframe; ret", "push 0; push .f; call; halt; .f; cframe; ret",
	} {
		outcome := runtest.Interpret(runtest.Load(t, ".main; "+listing), vm.Options{}, 1<<30)
		require.Len(t, outcome.Events, 1, listing)
		fmt.Fprintf(&messages, "%s\n%s\n\n", listing, outcome.Events[0])
	}
	golden.Equal(t, "testdata/listing_messages.txt", messages.String())
}

func TestSourceMessages(t *testing.T) {
	var messages strings.Builder
	for _, source := range []string{
		"let n: int = 0;\n__print 7 / n;",
		"let n: int = 9007199254740991;\n__print n * 2;",
		"let scores: int[1];\n\tscores[0 - 1] = 3;",
		"__print 10000000000000000.0 as int;",
		"fun a(n: int) -> int { return b(n); }\nfun b(n: int) -> int { return a(n); }\n__print a(1);",
		"fun f(n: int) -> int {\n if (n % 7 == 0) { return f(n - 1); }\n" +
			" if (n > 1) { return f(n - 1); }\n return n / 0;\n}\nf(100);",
		"fun f(n: int) -> int {\n let big: int[1000000];\n return f(n) + big[n];\n}\nf(0);",
	} {
		outcome := runtest.Interpret(runtest.Build(t, source, compiler.Options{}), vm.Options{}, 1<<30)
		require.NotNil(t, outcome.Fault, source)
		fmt.Fprintf(&messages, "%v\n\n", outcome.Fault)
	}
	golden.Equal(t, "testdata/source_messages.txt", messages.String())
}

func TestLimitsAreExact(t *testing.T) {
	for listing, passes := range map[string]bool{
		"push 16777216; oframe":                            true,
		"push 16777216; oframe; push 1; alloc":             false,
		"push 16777215; push 0; dupa; dup":                 true,
		"push 16777215; push 0; dupa; dup; dup":            false,
		"push 16777214; push 0; dupa; push 1; push 1; add": true,
		"push 16777215; push 0; dupa; push 1; push 1; add": false,
	} {
		program := runtest.Load(t, ".main; "+listing+strings.Repeat("; nop", 20)+"; halt")
		outcome := runtest.Interpret(program, vm.Options{}, 100)
		assert.Equal(t, passes, outcome.Fault == nil, listing)
	}
	machine := vm.New(runtest.Load(t, ".main; push 0; oframe; push .main; jmp"), vm.Options{})
	assert.ErrorContains(t, (&runtest.Outcome{}).Follow(machine, nil).Fault, "too many frames")
	assert.Equal(t, vm.MaxFrames, machine.FrameCount())
}

func TestWarnsOncePerLine(t *testing.T) {
	outcome := runtest.Interpret(runtest.Load(t, ".main; drop; drop; push .main; jmp"), vm.Options{}, 1000)
	assert.Len(t, outcome.Warnings, 2)
}

func TestDelays(t *testing.T) {
	assert.Equal(t, 1500*time.Microsecond, vm.DelayOf(1.5).Delay)
	assert.Zero(t, vm.DelayOf(-1).Delay)
	assert.Zero(t, vm.DelayOf(math.NaN()).Delay)
	assert.Greater(t, vm.DelayOf(math.Inf(1)).Delay, 24*time.Hour)
}

func TestDrawingWithOddOperands(t *testing.T) {
	screen := vm.NewScreen(2, 1)
	screen.Write(0, 0, math.NaN())
	screen.WriteBox(0, 0, math.Inf(1), 1, 5)
	screen.WriteBox(0, 0, 0.9, 1, 5)
	screen.Clear(math.Inf(1))
	assert.Equal(t, []uint32{0, 0}, screen.Pixels)
	screen.WriteBox(-1e300, -1e300, 2e300, 2e300, 1<<60+1<<10)
	screen.Write(1.9, 0.9, -1.5)
	assert.Equal(t, []uint32{1 << 10, 0xfffffe}, screen.Pixels)
}

func TestRunReturnsAfterHeavyWork(t *testing.T) {
	machine := vm.New(runtest.Load(t, ".main; push 1; clear; push .main; jmp"), vm.Options{Width: 1024, Height: 1024})
	assert.Equal(t, vm.Running, machine.Run(1<<20).State)
	assert.EqualValues(t, 2, machine.Steps())
}

// sameState runs one machine in slices, which take short cuts, and another a step at a time, which cannot.
func sameState(t testing.TB, program *parir.Program, slice, limit int64) {
	fastOutcome, slowOutcome := &runtest.Outcome{}, &runtest.Outcome{}
	fast, slow := vm.New(program, vm.Options{Output: fastOutcome}), vm.New(program, vm.Options{Output: slowOutcome})
	for result, work := (vm.Result{}), 0; !result.Ended() && fast.Steps() < limit && work < 1<<22; work += fast.Work() {
		before := fast.Steps()
		result = fast.Run(slice)
		require.LessOrEqual(t, fast.Steps()-before, slice)
		for slow.Steps() < fast.Steps() {
			require.Nil(t, slow.Run(1).Fault)
		}
		if result.Ended() {
			require.Equal(t, fmt.Sprint(result.Fault), fmt.Sprint(slow.Run(1).Fault))
		}
		require.Equal(t, slow.PC(), fast.PC())
		require.Equal(t, vm.FormatValues(slow.Stack()), vm.FormatValues(fast.Stack()))
		require.Equal(t, slow.FrameCount(), fast.FrameCount())
		if top := fast.FrameCount() - 1; top >= 0 {
			require.Equal(t, vm.FormatValues(slow.Frame(top)), vm.FormatValues(fast.Frame(top)))
		}
	}
	require.Equal(t, slowOutcome.Events, fastOutcome.Events)
}

func TestShortCutsChangeNothing(t *testing.T) {
	for seed := range uint64(60) {
		proptest.ForSeeds(t, seed, 1, func(t testing.TB, text string) {
			sameState(t, runtest.Build(t, text, compiler.Options{Optimise: seed%2 == 0}), int64(13+seed*7), 50_000)
		})
	}
}

func FuzzInterpreter(f *testing.F) {
	f.Add(".main\npush 2\noframe\npush 1\npush [0:0]\nadd\npush 0\npush 0\nst\n" +
		"push [0:0]\npush #PC-7\ncjmp\npush 1\npush .main\ncall\nreta")
	const source = "let a: int[9]; fun f(i: int) -> int { a[i] = 7 / i; return f(i + 1); } f(1);"
	f.Add(runtest.Compile(f, diag.NewSource("a.parl", source), compiler.Options{}, parir.WriteOptions{}))
	f.Fuzz(func(t *testing.T, text string) {
		if program, err := parir.PArIR.Load(diag.NewSource("fuzz.parir", text)); err == nil {
			sameState(t, program, 50, 1000)
		}
	})
}
