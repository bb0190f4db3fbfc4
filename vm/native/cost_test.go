package native_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parl/internal/testkit/runtest"
	"parl/parir"
	"parl/vm/native"
	"parl/vm/native/driver"
)

func numbered(text string, copies int) string {
	var all strings.Builder
	for i := range copies {
		all.WriteString(strings.ReplaceAll(text, "@", fmt.Sprint(i)))
	}
	return all.String()
}

// megabytesToRun returns all that compiling a program and running it allocate.
func megabytesToRun(t *testing.T, program *parir.Program) float64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	got := &runtest.Outcome{}
	engine, err := native.New(program, sendingTo(got))
	require.NoError(t, err)
	got.Follow(engine, nil)
	runtime.ReadMemStats(&after)
	assert.Equal(t, "native", engine.Name())
	assert.Equal(t, runtest.Interpret(program, options, 1<<40).Events, got.Events)
	return float64(after.TotalAlloc-before.TotalAlloc) / (1 << 20)
}

func TestNoShapeOfProgramIsCostly(t *testing.T) {
	const x = "let x: int = __width; "
	for name, text := range map[string]string{
		"a list of constants": "let a: int[] = [" + numbered("@, -@, ", 20_000) + "0]; __print a[__width];",
		"a list of sums":      x + "let a: int[] = [" + numbered("x + @, ", 5000) + "0]; __print a[x];",
		"filled arrays":       numbered("let a@: int[12] = [7];", 800) + "__print a799;",
		"short circuits":      x + "__print x < 0" + numbered(" or x == @ + 99", 2000) + ";",
		"many parameters": "fun f(" + numbered("p@: int, ", 1500) + "q: int) -> int { return q" +
			numbered(" + p@", 1500) + "; } __print f(" + numbered("@, ", 1500) + "1);",
		"an array in the base case": `fun f(n: int) -> int {
			if (n == 0) { let a: int[40000] = [1]; return a[n]; } return f(n - 1) + 1; } __print f(500);`,
		"a result from the base case": `fun f(n: int) -> int[40000] {
			if (n == 0) { let a: int[40000] = [1]; return a; } return f(n - 1); } let b: int[] = f(500); __print b[9];`,
		"arrays in blocks": numbered("{ let a: int[100000]; a[@] = 1; __print a[7]; }", 100),
	} {
		t.Run(name, func(t *testing.T) { assert.Less(t, megabytesToRun(t, build(t, text)), 70.0) })
	}
}

// compilations counts how often a run needs the compiler.
func compilations(t *testing.T, program *parir.Program) (count int) {
	compile := func(binary []byte) (driver.Instance, error) {
		count++
		return native.Compile(binary)
	}
	got := &runtest.Outcome{}
	engine, err := driver.New(compile, program, sendingTo(got))
	require.NoError(t, err)
	got.Follow(engine, nil)
	assert.Equal(t, runtest.Interpret(program, options, 1<<40).Events, got.Events)
	return count
}

func TestUnmarkedArraysAreGuessedRight(t *testing.T) {
	program := buildBare(t, `let a: int[50]; let x: float = 0.5; let b: float[] = [0.5, 1.5, 2.5];
		fun f(c: int[50], i: int) -> int { let y: int = c[i]; y = y + 1; return y; }
		for (let i: int = 0; i < 49; i = i + 1) { a[i + 1] = f(a, i); x = x + b[i % 3]; }
		__print a[49]; __print x;`)
	assert.Equal(t, 1, compilations(t, program))
}
