package diff

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parl/classroom/progen"
	"parl/compiler"
	"parl/diag"
	"parl/parir"
)

var limits = Options{Seed: 1, Frames: 20, Effects: 5000, Steps: 4_000_000}

// program compiles PArL or, if the text starts with .main, loads a listing whose lines end in "; ".
func program(t testing.TB, text string) *parir.Program {
	if strings.HasPrefix(text, ".main") {
		loaded, err := parir.PArIR.Load(diag.NewSource("b.parir", strings.ReplaceAll(text, "; ", "\n")))
		require.NoError(t, err)
		return loaded
	}
	listing, err := compiler.Compile(diag.NewSource("a.parl", text), compiler.Options{})
	require.NoError(t, err)
	assembled, err := parir.Assemble(listing)
	require.NoError(t, err)
	return assembled
}

func compare(t *testing.T, a, b string) *Result {
	return Compare(t.Context(), program(t, a), program(t, b), limits)
}

const (
	box     = "__write_box 1, 2, 3, 2, #ff0000;"
	columns = "for (let x: int = 1; x < 4; x = x + 1) { __write x, 3, #ff0000; __write x, 2, #ff0000; }"
)

func TestProgramsAgree(t *testing.T) {
	for name, c := range map[string]struct {
		a, b    string
		verdict Verdict
	}{
		"print and printa":   {"__print 1; __print 2;", ".main; push 2; push 1; push 2; printa; halt", BothEnded},
		"zeros of each sign": {"__print 0;", ".main; push 0; push -1; mul; print; halt", BothEnded},
		"write and box":      {"__write 1, 2, #ff0000;", "__write_box 1, 2, 1, 1, #ff0000;", BothEnded},
		"clear and box":      {"__clear #00ff00;", "__write_box -5, -5, 99, 99, #00ff00;", BothEnded},
		"box and writes":     {box + "__clear #0000ff;", columns + "__clear #0000ff;", BothEnded},
		"invisible drawings": {box, "__clear #000000; __write 50, 0, #ffffff;" + box + box, BothEnded},
		"one seed":           {"__print __random_int 1000;", ".main; push 1000; irnd; print; halt", BothEnded},
		"the same fault":     {"let z: int = 0; __print 1 / z;", ".main; push 0; push 1; div; halt", BothFaulted},
		"animation": {
			"while (true) { " + box + " __delay 5; }", "while (true) { " + columns + " __delay 5; }", FrameLimit,
		},
		"endless prints": {"while (true) { __print 1; }", ".main; push 1; print; push #PC-2; jmp", EffectLimit},
		"endless drawing": {
			"while (true) { " + box + "__clear #0000ff; }", "while (true) { " + columns + "__clear #0000ff; }",
			EffectLimit,
		},
		"both silent": {"while (true) { }", ".main; push #PC+0; jmp", StepLimit},
	} {
		t.Run(name, func(t *testing.T) {
			assert.Equal(t, c.verdict, compare(t, c.a, c.b).Verdict)
			assert.Equal(t, c.verdict, compare(t, c.b, c.a).Verdict)
		})
	}
}

func TestProgramsDiffer(t *testing.T) {
	const (
		red     = "draws #ff0000 at (1, 2)"
		wide    = "draws a box of #ff0000 at (1, 2), 3 wide and 2 high"
		dot     = "__write 1, 2, #ff0000;"
		flicker = "while (true) { __write 9, 9, #ffffff; __write 9, 9, #0000ff; }"
	)
	for name, c := range map[string]struct{ a, b, subject, didA, didB string }{
		"print": {
			"__print 1; __print 2;", "__print 1; __print 3;", "print 2 differs", "prints 2", "prints 3",
		},
		"later frame": {
			"__delay 1; __print 2;", "__delay 1; __print 3;", "print 1 differs, in frame 2", "prints 2", "prints 3",
		},
		"delay": {"__delay 16;", "__delay 17;", "delay 1 differs", "delays for 16 ms", "delays for 17 ms"},
		"print and delay": {
			"__print 1;", "__delay 1;", "the programs do different things", "prints 1", "delays for 1 ms",
		},
		"order": {
			dot + "__print 1;", "__print 1;" + dot, "the programs do different things", red, "prints 1",
		},
		"early end":       {"__print 1;", "", "one program ends before the other", "prints 1", "ends"},
		"missing drawing": {dot, "", "one program ends before the other", red, "ends"},
		"fault": {
			"__print 1;", ".main; print",
			"only one program has a run-time error", "prints 1", "stops with a run-time error",
		},
		"colour":         {dot, "__write 1, 2, #00ff00;", "drawing 1 differs", red, "draws #00ff00 at (1, 2)"},
		"black on black": {dot, "__write 1, 2, #000000;", "drawing 1 differs", red, "draws #000000 at (1, 2)"},
		"swapped place": {
			dot + box, "__write 2, 1, #ff0000;" + box, "drawing 1 differs", red, "draws #ff0000 at (2, 1)",
		},
		"off the display": {
			dot, "__write 99, 2, #ff0000;", "drawing 1 differs", red, "draws at (99, 2), which colours no pixel",
		},
		"empty box": {
			dot, "__write_box 1, 2, -1, 4, #ff0000;",
			"drawing 1 differs", red, "draws a box at (1, 2), -1 wide and 4 high, which colours no pixel",
		},
		"smaller box": {
			box, "__write_box 1, 2, 2, 2, #ff0000;",
			"drawing 1 differs", wide, "draws a box of #ff0000 at (1, 2), 2 wide and 2 high",
		},
		"painted over": {
			dot + "__clear #ffffff;", "__write 2, 1, #ff0000; __clear #ffffff;",
			"drawing 1 differs", red, "draws #ff0000 at (2, 1)",
		},
		"endless after": {
			dot + flicker, "__write 2, 1, #ff0000;" + flicker, "drawing 1 differs", red, "draws #ff0000 at (2, 1)",
		},
		"one wrong write": {box, dot + "__write 2, 2, #00ff00;", "drawing 1 differs", wide, "draws #00ff00 at (2, 2)"},
		"drawing forever": {dot + "__print 1;", "while (true) { " + dot + " }", stuck, "prints 1", red},
		"never overdrawn": {
			dot + "__write 5, 5, #00ff00; __clear #0000ff;", "while (true) { " + dot + " }",
			"drawing 2 differs", "draws #00ff00 at (5, 5)", red,
		},
	} {
		t.Run(name, func(t *testing.T) {
			result := compare(t, c.a, c.b)
			require.Equal(t, Different, result.Verdict)
			assert.Equal(t, c.subject, result.Subject)
			assert.Equal(t, [2]string{c.didA, c.didB}, [2]string{result.Sides[0].Did, result.Sides[1].Did})

			result = compare(t, c.b, c.a)
			require.Equal(t, Different, result.Verdict)
			assert.Equal(t, [2]string{c.didB, c.didA}, [2]string{result.Sides[0].Did, result.Sides[1].Did})
		})
	}
}

func TestSilentLoopJustAfterADrawing(t *testing.T) {
	result := compare(t, "__clear #ff0000; __print 1;", ".main; push #ff0000; clear; push #PC+0; jmp")
	assert.Equal(t, stuck, result.Subject)
	assert.Equal(t, "is here after 3,999,998 steps with no output", result.Sides[1].Did)
}

func TestUnbalancedReturnDiffersEvenFromItself(t *testing.T) {
	const listing = ".main; push 0; push .f; call; halt; .f; push 0; oframe; ret"
	assert.Equal(t, "a return leaves the frames unbalanced", compare(t, listing, listing).Subject)
}

func TestCancelling(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	endless := program(t, "while (true) { }")
	assert.Equal(t, Cancelled, Compare(ctx, endless, endless, Options{}).Verdict)
}

func TestPrintsOnlyEndsAnAnimation(t *testing.T) {
	options := limits
	options.PrintsOnly = true
	for _, loop := range []string{"while (true) { __delay 1; }", "while (true) { " + box + " }"} {
		animation := program(t, "__print 1;"+loop)
		assert.Equal(t, BothEnded, Compare(t.Context(), program(t, "__print 1;"), animation, options).Verdict)
		longer := program(t, "__print 1; __print 2;")
		assert.Equal(t, Different, Compare(t.Context(), longer, animation, options).Verdict)
	}
}

func TestGeneratedProgramsAgreeWithThemselves(t *testing.T) {
	for seed := range uint64(50) {
		assert.True(t, compare(t, progen.Program(seed), progen.Program(seed)).Agreed(), "seed %d", seed)
	}
}

func TestBoxesAgreeWithTheirWritesInAnyOrderUnlessOneIsMissing(t *testing.T) {
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 0))
		var boxes, writes []string
		for colour := 1; colour <= 6; colour++ {
			x, y, width, height := random.IntN(5), random.IntN(5), 1+random.IntN(4), 1+random.IntN(4)
			boxes = append(boxes, fmt.Sprintf("__write_box %d, %d, %d, %d, #%06x;", x, y, width, height, colour))
			for _, cell := range random.Perm(width * height) {
				writes = append(writes, fmt.Sprintf("__write %d, %d, #%06x;", x+cell%width, y+cell/width, colour))
			}
		}
		a := strings.Join(boxes, "")
		require.Equal(t, BothEnded, compare(t, a, strings.Join(writes, "")).Verdict, "seed %d", seed)
		missing := random.IntN(len(writes))
		writes = slices.Delete(writes, missing, missing+1)
		require.Equal(t, Different, compare(t, a, strings.Join(writes, "")).Verdict, "seed %d", seed)
	}
}

func BenchmarkCompare(b *testing.B) {
	const (
		prints = "for (let i: int = 0; i < 1000000; i = i + 1) { __print i; }"
		writes = "for (let i: int = 0; i < 1024 * 1024; i = i + 1) { __write i / 1024, i % 1024, #ffffff; }"
	)
	for name, pair := range map[string][2]string{
		"prints": {prints, prints}, "writes": {writes, writes}, "clear": {"__clear #ffffff;", writes},
	} {
		b.Run(name, func(b *testing.B) {
			first, second := program(b, pair[0]), program(b, pair[1])
			for b.Loop() {
				result := Compare(b.Context(), first, second, Options{Width: 1024, Height: 1024})
				require.Equal(b, BothEnded, result.Verdict)
			}
		})
	}
}
