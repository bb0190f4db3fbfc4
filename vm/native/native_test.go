package native_test

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parl/classroom/progen"
	"parl/compiler"
	"parl/diag"
	"parl/internal/testkit/runtest"
	"parl/parir"
	"parl/vm"
	"parl/vm/native"
)

func build(t testing.TB, source string) *parir.Program {
	return runtest.Build(t, source, compiler.Options{})
}

func TestAutoChangesEngineUnnoticed(t *testing.T) {
	program := build(t, `for (let i: int = 0; true; i = i + 1) {
		for (let j: int = 0; j < 300; j = j + 1) { __write __random_int 20, __random_int 12, j as colour; }
		__print __read i % 20, 3;
		__delay i % 5;
	}`)
	got, want := &runtest.Outcome{}, &runtest.Outcome{}
	auto, plain := native.Auto(program, sendingTo(got)), vm.New(program, sendingTo(want))
	defer auto.Close()
	require.Equal(t, "interp", auto.Name())
	for frames, nativeFrames := 0, 0; nativeFrames < 20; frames++ {
		require.Less(t, frames, 1_000_000, "it never moved to native code")
		require.Equal(t, toDelay(plain), toDelay(auto))
		require.Equal(t, plain.Screen().Pixels, auto.Screen().Pixels)
		if auto.Name() == "native" {
			nativeFrames++
		}
	}
	assert.Equal(t, want.Prints, got.Prints)
}

func TestAutoLeavesAShortRunToTheInterpreter(t *testing.T) {
	engine := native.Auto(build(t, "__print 1;"), options)
	assert.True(t, (&runtest.Outcome{}).Follow(engine, nil).Ended)
	assert.Equal(t, "interp", engine.Name())
}

func TestRunsThatGoBackToTheInterpreter(t *testing.T) {
	const start = ".main; push 1; print; push 2; delay; "
	for name, program := range map[string]*parir.Program{
		"a fault without marks": runtest.Load(t, start+"push 1; irnd; push 7; div; halt"),
		"a store past its frame": runtest.Load(t, start+"push 1; oframe; push 5; push 1; irnd; inc; push 0; st; "+
			"push 3; print; halt"),
		"the limit on slots": runtest.Load(t, start+".f; push 1000000; alloc; push 3; print; "+
			"push 0; push .g; call; halt; "+
			".g; push 1000000; alloc; push 4; print; push 0; push .g; call; ret"),
	} {
		want := runtest.Interpret(program, options, 1<<40)
		got := &runtest.Outcome{}
		engine, err := native.New(program, sendingTo(got))
		require.NoError(t, err, name)
		assert.Equal(t, want.Events, got.Follow(engine, nil).Events, name)
		assert.Equal(t, "interp", engine.Name(), name)
	}
}

func TestAWrongGuessIsCompiledAgain(t *testing.T) {
	for name, text := range map[string]string{
		"a sum past an int": "__print 1; let n: int = __random_int 9007199254740991; __print n * n;",
		"an index past its array": `let a: int[20]; let x: float = 0.5;
			for (let i: int = 0; i < 21; i = i + 1) { __print a[i]; } __print x;`,
	} {
		program, got := buildBare(t, text+"while (true) {}"), &runtest.Outcome{}
		want := runtest.Interpret(program, options, 10_000)
		engine, err := native.New(program, sendingTo(got))
		require.NoError(t, err)
		var names []string
		got.Follow(engine, func() bool {
			names = slices.Compact(append(names, engine.Name()))
			return len(names) == 3 && len(got.Prints) == len(want.Prints)
		})
		assert.Equal(t, []string{"native", "interp", "native"}, names, name)
		assert.Equal(t, want.Events, got.Events, name)
	}
}

func TestCopiesOfAComparison(t *testing.T) {
	const truth = "push 1; irnd; push 0; eq; "
	for _, copies := range []string{"2", "3", "50"} {
		_, err := agree(t, runtest.Load(t, ".main; push "+copies+"; "+truth+"dupa; print; "+
			"push 1; irnd; push 5; eq; print; print; halt"))
		require.NoError(t, err)
	}
}

func TestDeepRecursionWithManyVariables(t *testing.T) {
	var lets, sum strings.Builder
	for i := range 150 {
		fmt.Fprintf(&lets, "let v%d: int = n * %d;", i, i+2)
		fmt.Fprintf(&sum, "+ v%d", i)
	}
	program := build(t, "fun f(n: int) -> int { if (n == 0) { return 0; }"+lets.String()+
		"let r: int = f(n - 1); return r"+sum.String()+"; } __print f(99999);")
	got := &runtest.Outcome{}
	engine, err := native.New(program, vm.Options{Output: got})
	require.NoError(t, err)
	assert.Equal(t, []string{"57374426250000"}, got.Follow(engine, nil).Events)
}

func TestRefusals(t *testing.T) {
	for reason, listing := range map[string]string{
		"test.parir:6: the address of this `jmp` is known only at run time": "push 2; irnd; push #PC+3; add; jmp; halt",

		"enters a loop in its middle": "push 2; irnd; push .b; cjmp; .a; nop; width; print; .b; width; push .a; cjmp",
		"level is used as a number":   "push 0; push .f; call; halt; .f; push ^0; print; ret",
		"limits on memory":            "push 16777216; oframe; push 0; push .f; call; halt; .f; push 1; alloc; ret",
		"leaves 1 more value":         "push 1; push .main; jmp",
	} {
		_, err := native.New(runtest.Load(t, ".main; "+listing), options)
		assert.ErrorContains(t, err, reason)
	}
}

// Run must come back from any endless work, or nothing could stop the program or collect garbage.
func TestRunAlwaysReturns(t *testing.T) {
	for _, source := range []string{
		"while (true) {}",
		"fun f(n: int) -> int { if (n == 0) { return 0; } return f(n - 1) + f(n - 1); } f(200);",
		"fun f() -> int { for (let i: int = 0; i < 100; i = i + 1) {} return 0; } while (true) { f(); }",
		"let a: int[1000000]; let b: int[1000000]; while (true) { a = b; b = a; }",
		"while (true) { __clear #000001; }",
	} {
		for _, optimise := range []bool{false, true} {
			program := runtest.Build(t, source, compiler.Options{Optimise: optimise})
			engine, err := native.New(program, options)
			require.NoError(t, err)
			for range 20 {
				require.Equal(t, vm.Running, engine.Run(1<<20).State)
			}
			runtime.GC()
			assert.Contains(t, engine.Location().Describe(program, "stopped").Error(), "test.parl:1:")
			engine.Close()
		}
	}
}

func TestFloatRemainders(t *testing.T) {
	name, err := agree(t, build(t, `
		let scale: float = 0.000001;
		for (let i: int = 0; i < 6000; i = i + 1) {
			let b: float = ((__random_int 2000001) - 1000000 as float) / 7919.0 + 0.00001;
			__print scale % b;
			__print (b * (__random_int(100000000) as float)) % b;
			__print (b * (__random_int(50) as float)) % -b;
			scale = scale * -1.01;
		}`))
	require.NoError(t, err)
	assert.Equal(t, "native", name)
}

func TestTinyBoxes(t *testing.T) {
	_, err := agree(t, build(t, `for (let i: int = 0; i < 300; i = i + 1) {
		__write_box __random_int(24) - 2, __random_int(16) - 2, 2, 2, i as colour;
		__write_box __random_int(24) - 2, -1, 1, 2, -i as colour;
		__write_box 19, __random_int(16) - 2, 2, 1, #123456;
	}`))
	require.NoError(t, err)
}

func TestLargeFunctionsAreDivided(t *testing.T) {
	padding := strings.Repeat("sum = (sum * 3 + n) % 1009; if (sum == 7 and n > 0) { a[n % 20] = sum; }\n", 200)
	var generated strings.Builder
	for seed := range uint64(8) {
		generated.WriteString("{" + progen.Program(seed) + "\n}")
	}
	for _, source := range []string{
		`fun big(n: int, a: int[20], x: float) -> int[20] {
			let sum: int = 1;
			for (let i: int = 0; i < 3; i = i + 1) {
				let half: float = x / 2.0;` + padding + `if (n == 2) { return a; } __print half;` + padding + `
			}
			if (n > 0) { a = big(n - 1, a, x + 1.0); }
			a[0] = a[0] + sum;
			return a;
		}
		let a: int[20] = [1]; __print big(4, a, 1.0); __print a;`,
		"fun big(n: int) -> float { let sum: int = 1; let a: int[20];" + padding + padding +
			"return 1.0 / (n as float); } __print big(2); __print big(0);",
		"for (let turn: int = 0; turn < 2; turn = turn + 1) {" + generated.String() + "}",
	} {
		for _, optimise := range []bool{false, true} {
			name, err := agree(t, runtest.Build(t, source, compiler.Options{Optimise: optimise}))
			require.NoError(t, err)
			assert.Equal(t, "native", name)
		}
	}
}

func FuzzEngines(f *testing.F) {
	for _, source := range []string{
		"let a: int[20] = [3]; fun f(i: int, b: int[20]) -> int[20] { a[i] = 70 / i; " +
			"if (i > 5 or b[i] == 0) { return b; } return f(i + 1, a); } __print f(1, a);",
		"for (let x: float = 0.5; x < 9.0 and x != 3.0; x = x * 1.5) { " +
			"__write x as int, __random_int 9, #ff0000; __print x % 0.7; __print __read 1, 2; }",
	} {
		for _, bare := range []bool{false, true} {
			file, write := diag.NewSource("a.parl", source), parir.WriteOptions{Bare: bare}
			f.Add(runtest.Compile(f, file, compiler.Options{Optimise: bare}, write), uint8(0))
		}
	}
	f.Add(".main\npush 3\noframe\npush 3\npush 2\ndupa\npush 2\npush 0\npush ^1\nsta\npush 3\npusha [0]\n"+
		"push 3\npush .f\ncall\npush 2\nprinta\nhalt\n.f\npush [0:^1]\npush [2]\npush 2\nreta", uint8(2))
	f.Fuzz(func(t *testing.T, text string, format uint8) {
		program, err := parir.Formats[int(format)%len(parir.Formats)].Load(diag.NewSource("fuzz.parir", text))
		if err != nil {
			return
		}
		if _, err := agreeWithin(t, program, 20_000); err != nil {
			require.NotContains(t, err.Error(), "compiling to machine code failed")
		}
	})
}
