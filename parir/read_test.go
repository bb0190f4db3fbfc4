package parir_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parl/compiler"
	"parl/diag"
	"parl/internal/testkit/runtest"
	"parl/parir"
	"parl/vm"
)

func TestConsoleTextIsSkippedWithAWarning(t *testing.T) {
	texts := []string{
		"Process finished with exit code 0", "=== PArIR ===", "Generated code:", "Done", "Compiling...", "...",
		`C:\Users\me\python.exe main.py`, "$ ./parl a.txt", "Read 25 tokens", "parsing was successful", "42", "Ħello",
		"Program;   Print;     Literal 1; ; // note; Semantic analysis passed",
	}
	for _, format := range parir.Formats {
		for _, code := range []string{".main; push #PC+0; print; halt", ".main; push #PC+0; print"} {
			for _, text := range texts {
				program, err := load(format, text+"; "+code+"; ; "+text)
				require.NoError(t, err, text)
				require.Len(t, program.Warnings, 2, text)
				assert.Contains(t, program.Warnings[0].Error(), "test.parir:1: warning: skipped ")
				assert.Contains(t, program.Warnings[1].Message, "after the listing")
				assert.Equal(t, "1", runtest.Interpret(program, vm.Options{}, 100).Events[0], text)
			}
		}
	}
}

func TestCleanListingHasNoWarning(t *testing.T) {
	program, err := load(parir.PArIR, "// by me; ; halt; .f; ret; .main; Halt; ; // the end")
	require.NoError(t, err)
	assert.Empty(t, program.Warnings)
	assert.Len(t, program.Code, 5)
}

func TestSlipAtEitherEndIsStillAnError(t *testing.T) {
	for listing, line := range map[string]int{
		".main; push 1; Compiled fine; print":    3,
		".main; push 1; prnit":                   3,
		".main; push 1; PRNIT":                   3,
		".main; push 1; Prnit":                   3,
		".main; push 1; print x":                 3,
		".main; push 1; xyzzy; ; Done with that": 3,
		".main; halt; hatl":                      3,
		".main; halt; push 1 2":                  3,
		".main; halt; .f:":                       3,
		"Code:; psuh 1; .main; halt":             2,
		"Code:; .f:; ret; .main; halt":           2,
	} {
		_, err := load(parir.PArIR, listing)
		assert.ErrorContains(t, err, fmt.Sprintf("test.parir:%d: error:", line), listing)
	}
}

func TestEveryErrorIsOnItsOwnLine(t *testing.T) {
	const gap = "; ; // a comment; \t; "
	for _, format := range parir.Formats {
		for _, wrong := range []string{".f", ".g h", "psuh 1", "push", "push x", "add 1", "push .nowhere"} {
			_, err := load(format, strings.Join([]string{"A banner", ".main", ".f", "nop", wrong, "halt"}, gap))
			list, _ := errors.AsType[diag.List](err)
			require.Len(t, list, 1, wrong)
			assert.Contains(t, list.Error(), "test.parir:17: error:")
			assert.Equal(t, wrong, list[0].Source.Slice(list[0].Span))
		}
	}
	_, err := load(parir.PArIR, gap+".start; halt")
	assert.ErrorContains(t, err, "test.parir:5: error: this listing has no `.main`")
}

func TestAdviceOnMnemonicsOfOtherMachines(t *testing.T) {
	for guess, advice := range map[string]string{
		"ne": "`neq`", "NE": "`neq`", "leq": "`le`", "geq": "`ge`", "jz": "`not`", "jnz": "`cjmp`", "neg": "`sub`",
		"rem": "`mod`", "lda": "`pusha", "xor": "`neq`", "end": "`halt`",
		"Parsing is done": "before or after the code", "jmp .main": "`push .main`",
		"st [0:0]": "alone",
	} {
		_, err := load(parir.PArIR, ".main; "+guess+"; halt")
		list, _ := errors.AsType[diag.List](err)
		require.Len(t, list, 1, guess)
		assert.Contains(t, list[0].Help, advice, guess)
	}
}

func TestSizeComment(t *testing.T) {
	wide := parir.Size{Width: 160, Height: 100}
	for comments, want := range map[string]parir.Size{
		"// size: 160x100\n":                             wide,
		"\ufeff\r\n//Size : 160 × 100 cells\r\n":         wide,
		"// dialect: course\n// size: 160X100\n":         wide,
		"// Fire.\n// size: 160x100\n// size: 2x2\n":     wide,
		"// size: large\n// the size: 2x2\n// size: 3\n": {},
	} {
		source := diag.NewSource("a.parl", comments+"__print __width;\n// size: 9x9")
		compiled := runtest.Load(t, runtest.Compile(t, source, compiler.Options{Optimise: true}, parir.WriteOptions{}))
		assert.Equal(t, want, compiled.Size, comments)
		assert.Equal(t, want, runtest.Load(t, comments+".main\n// size: 9x9\nhalt").Size, comments)
	}
	for _, size := range []string{"0x5", "4097x1", "1x99999999999999999999"} {
		_, err := load(parir.PArIR, "; // size: "+size+"; .main")
		assert.ErrorContains(t, err, "test.parir:2: error: the display can be from 1x1 to 4096x4096")
		_, err = compiler.Build(diag.NewSource("a.parl", "// size: "+size), compiler.Options{})
		assert.ErrorContains(t, err, "a.parl:1:10: error: the display can be from")
	}
}
