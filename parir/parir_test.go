package parir_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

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

func load(format *parir.Format, text string) (*parir.Program, error) {
	return format.Load(diag.NewSource("test.parir", strings.ReplaceAll(text, "; ", "\n")))
}

func TestSpellings(t *testing.T) {
	for written, want := range map[string]string{
		"PUSH\t+5": "push 5", "push - 0.5": "push -0.5", "push 1e-07": "push 0.0000001",
		"push 1e21":    "push 1000000000000000000000",
		"push #FF8000": "push #ff8000", "push#pc + 3": "push #PC+3", "push #PC": "push #PC+0",
		"push #Pc-2": "push #PC-2",
		"push[ 3 ]":  "push [3:0]", "push + [ 1 : ^2 ]": "push +[1:^2]", "push\u00a0^ 1": "push ^1",
		"pusha [2:1]": "pusha [2:1]",
		"pop":         "drop", "cjmp2": "cjmp", "Pixel": "write", "pixelr // box": "writebox", "\ufeff.a_1 ": ".a_1",
		"push 1e999": "push 1" + strings.Repeat("0", 309),
	} {
		program, err := load(parir.PArIR, ".main; "+written)
		require.NoError(t, err, written)
		assert.Equal(t, want, program.Instruction(1).String())
	}
}

func TestLoadErrors(t *testing.T) {
	var messages strings.Builder
	for _, listing := range []string{
		".main; psuh 1", ".main; push", ".main; push 1 2", ".main; push 1 .5", ".main; push #fff",
		".main; push #+12345", ".main; push inf", ".main; push 0x10",
		".main; push [1:-1]", ".main; push [0:0", ".main; push [99999999999]", ".main; push #PC*2", ".main; pusha 3",
		".main; add 1",
		".main:", ".main; .f; .f", ".main; push .mian", "halt", "", "let x: int = 1;", "\x1b[2J",
		"//@ parlc marks 2 \"a.parl\"; .main",
	} {
		_, err := load(parir.PArIR, listing)
		require.Error(t, err, listing)
		fmt.Fprintf(&messages, "%q\n%v\n\n", listing, err)
	}
	golden.Equal(t, "testdata/load_errors.txt", messages.String())
}

func TestListingsSurviveTextAndBytecode(t *testing.T) {
	proptest.ForSeeds(t, 0, 40, func(t testing.TB, program string) {
		for _, optimise := range []bool{false, true} {
			source := diag.NewSource("a \"b\"\n.parl", program)
			text := runtest.Compile(t, source, compiler.Options{Optimise: optimise}, parir.WriteOptions{})
			var again strings.Builder
			require.NoError(t, runtest.Load(t, text).Listing().Write(&again, parir.WriteOptions{}))
			require.Equal(t, text, again.String())
		}
	})
}

// The sample is never written again: it stands for the listings that users have kept.
func TestMarksOfVersion1StillOpen(t *testing.T) {
	text, err := os.ReadFile("testdata/marks_v1.parir")
	require.NoError(t, err)
	outcome := runtest.Interpret(runtest.Load(t, string(text)), vm.Options{}, 1000)
	assert.Equal(t, []string{"7",
		"kept.parl:2:12: runtime error: index 3 is out of range: `a` has 3 elements, numbered 0 to 2" + `
   2 |     return a[i] + 1;
     |            ^
  note: in at, called at kept.parl:6:9`}, outcome.Events)
}

func TestCommentsByPeopleAreNotMarks(t *testing.T) {
	const header, overflow = "//@ parlc marks 1 \"a.parl\"; ", ".main; push 9007199254740991; dup; add "
	for listing, checked := range map[string]bool{
		header + overflow + "//@ 1:1 int":                       true,
		"// by me; " + header + overflow + "//@ 1:1 int // why": true,
		overflow + "//@ 1:1 int":                                false,
		header + overflow + "// 1:1 int":                        false,
		header + overflow + "// was //@ 1:1 int":                false,
		header + overflow + "//@ 1:1 int, I think":              false,
		header + overflow + "//@ 1:1 index a[3]":                false,
		header + overflow + "//@ 99999999:1 int":                false,
	} {
		program, err := load(parir.PArIR, listing+"; halt")
		require.NoError(t, err)
		assert.Equal(t, checked, runtest.Interpret(program, vm.Options{}, 100).Fault != nil, listing)
	}
}

func TestSourceTextStaysInItsComment(t *testing.T) {
	source := diag.NewSource("a\nhalt", "__print 1; /* \u2028halt\f\x00\xff\x1b */ // \u0085halt")
	text := runtest.Compile(t, source, compiler.Options{}, parir.WriteOptions{})
	assert.False(t, strings.ContainsAny(text, "\u2028\f\x00\x1b\u0085"))
	assert.Equal(t, []string{"1"}, runtest.Interpret(runtest.Load(t, text), vm.Options{}, 100).Events)
}

func TestDisassemble(t *testing.T) {
	text, err := os.ReadFile("testdata/marks_v1.parir")
	require.NoError(t, err)
	var out strings.Builder
	require.NoError(t, runtest.Load(t, string(text)).Disassemble(&out))
	golden.Equal(t, "testdata/marks_v1.dis", out.String())
}

func TestRemainderIsExact(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 20000 {
		a := math.Ldexp(random.NormFloat64(), random.IntN(70))
		b := math.Round(math.Ldexp(random.NormFloat64(), random.IntN(60))*2) / 2
		if random.IntN(2) == 0 {
			b = math.Ldexp(random.NormFloat64(), random.IntN(40)-20)
			a = b * float64(random.IntN(1000))
		}
		if b != 0 {
			require.Equal(t, math.Mod(a, b)+0, parir.Remainder(a, b)+0, "%v %% %v", a, b)
		}
	}
}

func FuzzRead(f *testing.F) {
	sample, err := os.ReadFile("testdata/marks_v1.parir")
	require.NoError(f, err)
	f.Add(string(sample))
	f.Add(".main\npush + [ 1 : ^2 ]\npush #pc-1\ndiv\npush 1.5e3\npush .main")
	f.Fuzz(func(t *testing.T, text string) {
		for _, format := range parir.Formats {
			program, err := format.Load(diag.NewSource("fuzz.parir", text))
			if err != nil {
				require.NotEmpty(t, err.Error())
				continue
			}
			var out strings.Builder
			require.NoError(t, program.Disassemble(&out))
			if out.Reset(); format == parir.PArIR {
				require.NoError(t, program.Listing().Write(&out, parir.WriteOptions{}))
				again, err := format.Load(diag.NewSource("fuzz.parir", out.String()))
				require.NoError(t, err)
				require.Len(t, again.Code, len(program.Code))
			}
		}
	})
}
