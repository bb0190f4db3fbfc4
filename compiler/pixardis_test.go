package compiler_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parl/astnodes"
	"parl/compiler"
	"parl/internal/testkit/runtest"
	"parl/vm"
)

var pixardis = compiler.Options{Dialect: compiler.Pixardis}

func TestPixardisSpellings(t *testing.T) {
	const theirs = "__pixel 1, 2, #ff0000; __pixelr 3, 4, 5, 6, #00ff00; __print 1 < 2 && 2 < 1 || true;"
	ours := strings.NewReplacer("__pixelr", "__write_box", "__pixel", "__write", "&&", "and", "||",
		"or").Replace(theirs)
	assert.Equal(t, runtest.Bare(t, ours, compiler.Options{}), runtest.Bare(t, theirs, pixardis))
	assert.Len(t, rejection(t, theirs, compiler.Options{}), 4)
}

// bresenham is the textbook algorithm, with its running error term.
func bresenham(screen *vm.Screen, x, y, x1, y1 int) {
	sign := func(n int) int { return max(-1, min(n, 1)) }
	sx, sy := sign(x1-x), sign(y1-y)
	dx, dy := (x1-x)*sx, (y1-y)*sy
	for err := dx - dy; ; {
		if screen.Write(float64(x), float64(y), 1); x == x1 && y == y1 {
			return
		}
		twice := 2 * err
		if twice > -dy {
			err, x = err-dy, x+sx
		}
		if twice < dx {
			err, y = err+dx, y+sy
		}
	}
}

func TestWriteLineIsBresenhams(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	for i := range 400 {
		reach := []int{1, 4, 18, 60}[i%4]
		near := func() int { return 10 + random.IntN(2*reach+1) - reach }
		x0, y0, x1, y1 := near(), near(), near(), near()
		want := vm.NewScreen(30, 20)
		bresenham(want, x0, y0, x1, y1)

		text := fmt.Sprintf("%s %d, %d, %d, %d, #000001;", []string{"__write_line", "__pixell"}[i%2], x0, y0, x1, y1)
		program := runtest.Build(t, text, compiler.Options{Dialect: compiler.Pixardis, Optimise: i%3 == 0})
		got := runtest.Interpret(program, vm.Options{Width: 30, Height: 20}, 100_000)
		require.Empty(t, got.Events, text)
		require.Equal(t, want.Pixels, got.Pixels, text)
	}
}

func TestWriteLineSkipsWhatIsOffTheDisplay(t *testing.T) {
	far := run(t, "let far: int = 9007199254740991; __write_line -far, 3, far, 3, #000001; "+
		"__write_line far, -far, -far, -far, #000002;", pixardis)
	assert.Empty(t, far.Events)
	assert.Equal(t, run(t, "__write_box 0, 3, __width, 1, #000001;", pixardis).Pixels, far.Pixels)
}

func TestWriteLineLeavesTheUsersNamesAlone(t *testing.T) {
	const text = `fun write_line() -> int { let write_line2: int = 1;
		__write_line 0, 0, write_line2, 0, #000007; return __read 1, 0 as int; }
		__print write_line();`
	assert.Equal(t, []string{"7"}, run(t, text, pixardis).Events)
}

func TestWriteLineErrorsPointAtTheUsersText(t *testing.T) {
	errs := rejection(t, "__write_line 1, 2, 3, 4;\n__pixell 1, 2.0, 3, 4, #000000;", pixardis)
	require.Len(t, errs, 2)
	assert.Contains(t, errs[0].Error(), "test.parl:1:1: error: `__write_line` takes 5 arguments, but is given 4")
	assert.Contains(t, errs[1].Error(), "test.parl:2:13: error: the argument `y0` of `__pixell` must be of type int")

	fault := run(t, "__write_line 0, 0, 1, 1, #000000;\n__write_line 0, 0, 1 / 0, 1, #000000;", pixardis).Fault
	assert.Contains(t, fault.Error(), "test.parl:2:22: runtime error: division by zero")
}

func TestCheckReturnsTheTreeAsWritten(t *testing.T) {
	unit, err := compiler.Check(sourceOf("__write_line 0, 0, 1, 1, #000000;"), pixardis)
	require.NoError(t, err)
	require.Len(t, unit.Program.Stmts, 1)
	assert.Equal(t, astnodes.Int.Type(), unit.Program.Stmts[0].(*astnodes.Command).Args[0].Info().Type)
}

func TestPixardisHasItsLogicInCapitalsButKeepsOurArithmetic(t *testing.T) {
	text := "__print true AND NOT false; __print false OR false; __print 100 / 10 / 5;"
	assert.Equal(t, []string{"1", "0", "2"}, run(t, text, pixardis).Events)
}
