package flow_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parl/compiler"
	"parl/diag"
	"parl/examples"
	"parl/internal/testkit/runtest"
	"parl/parir"
	"parl/vm/flow"
)

const sample = `
fun clamp(n: int, limit: int) -> int {
    if (n > limit) { return limit; }
    while (n < 0) { n = n + limit; }
    return n;
}
let total: int = 0;
for (let i: int = 0; i < 5 and total < 100; i = i + 1) {
    if (i % 2 == 0) { total = total + clamp(i, 3); } else { let d: int = i; total = total - d; }
}
__print total;`

func bareListing(t testing.TB, source string) string {
	return runtest.Compile(t, diag.NewSource("sample.parl", source), compiler.Options{}, parir.WriteOptions{Bare: true})
}

// slip returns the listing with the offsets at some addresses wrong by a shift.
func slip(program *parir.Program, shift int, addresses ...int) string {
	var wrong diag.Fix
	for _, address := range addresses {
		push := program.Instruction(address)
		push.Value += float64(shift)
		wrong.Edits = append(wrong.Edits, diag.Replace(program.Span(address), push.String()))
	}
	return wrong.Apply(program.Text.Text)
}

func offsets(program *parir.Program) (addresses []int) {
	for address, word := range program.Code {
		if word.Op == parir.PushPC {
			addresses = append(addresses, address)
		}
	}
	return addresses
}

// advised returns each listing that one of check's fixes would give.
func advised(t *testing.T, listing string) (mended []string) {
	for _, finding := range flow.Check(runtest.Load(t, listing)).All() {
		for _, fix := range finding.Fixes {
			mended = append(mended, fix.Apply(listing))
		}
	}
	return mended
}

func TestALoopsExitIsNotMendedIntoAnEndlessLoop(t *testing.T) {
	listing := strings.ReplaceAll(".main; push 1; oframe; push 0; push 0; push 0; st; push 3; push [0:0]; lt; "+
		"push #PC+4; cjmp; push #PC+11; jmp; push [0:0]; print; push 1; push [0:0]; add; push 0; push 0; st; "+
		"push #PC-15; jmp; push 9; print; cframe; halt", "; ", "\n")
	assert.Equal(t, []string{strings.Replace(listing, "#PC+11", "#PC+12", 1)}, advised(t, listing))
}

func TestEverySlipOfOneInTheSampleIsMended(t *testing.T) {
	program := runtest.Load(t, bareListing(t, sample))
	require.Equal(t, flow.Verdict{}, flow.Check(program))
	for _, address := range offsets(program) {
		for _, shift := range []int{-1, 1} {
			assert.Contains(t, advised(t, slip(program, shift, address)), program.Text.Text, "line %d", address+1)
		}
	}
}

func TestAdviceOnTheExamplesIsRightOrAbsent(t *testing.T) {
	slips, right := 0, 0
	for _, example := range examples.All() {
		program := runtest.Load(t, bareListing(t, example.Text))
		for _, address := range offsets(program) {
			for _, shift := range []int{-1, 1} {
				slips++
				if mended := advised(t, slip(program, shift, address)); slices.Contains(mended, program.Text.Text) {
					right++
				} else {
					assert.Zero(t, len(mended), "%s: line %d shifted by %d", example.Name, address+1, shift)
				}
			}
		}
	}
	assert.GreaterOrEqual(t, right, slips*95/100)
}

func TestACompilerThatIsAlwaysOffByOne(t *testing.T) {
	program := runtest.Load(t, bareListing(t, sample))
	backward := slices.DeleteFunc(offsets(program), func(address int) bool {
		return int(program.Code[address].Arg) > address
	})
	for _, wrong := range [][]int{backward, offsets(program)} {
		for _, shift := range []int{-1, 1} {
			listing := slip(program, shift, wrong...)
			var all diag.Fix
			for _, finding := range flow.Check(runtest.Load(t, listing)).All() {
				require.Len(t, finding.Fixes, 1)
				all.Edits = append(all.Edits, finding.Fixes[0].Edits...)
			}
			assert.Equal(t, program.Text.Text, all.Apply(listing))
		}
	}
}
