package flow_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parl/compiler"
	"parl/diag"
	"parl/internal/testkit/golden"
	"parl/internal/testkit/runtest"
	"parl/parir"
	"parl/vm"
	"parl/vm/flow"
)

const coin = "push 2; irnd; " // a condition that may go either way

func TestFindings(t *testing.T) {
	var messages strings.Builder
	for _, c := range []struct{ name, listing string }{
		{"offset one short", coin + "push #PC+4; cjmp; push #PC+3; jmp; push 1; print; push 2; print; halt"},
		{"offset one long", coin + "push #PC+5; cjmp; push #PC+5; jmp; push 1; print; nop; halt"},
		{"jump outside", "push 40; jmp"},
		{"stack differs", coin + "push #PC+3; cjmp; push 5; nop; nop; nop; halt"},
		{"stack grows", "nop; push 1; push 2; print; " + coin + "push #PC-6; cjmp; halt"},
		{"frames differ", coin + "push #PC+8; cjmp; push 0; oframe; push 1; print; push 1; print; push 2; print; halt"},
		{"frames grow", coin + "push #PC+3; cjmp; halt; push 0; oframe; push #PC-7; jmp"},
		{"frame grows", coin + "push #PC+3; cjmp; halt; push 1; alloc; push #PC-7; jmp"},
		{"empty stack", "push 1; add; print; halt"},
		{"no result", "push 0; push .f; call; print; halt; .f; ret"},
		{"slot outside", "push 1; oframe; push [1:0]; print; halt"},
		{"store outside", "push 1; oframe; push 5; push 1; push 0; st; halt"},
		{"level outside", "push 0; push .f; call; halt; .f; push [0:5]; ret"},
		{"read before store", "push 2; oframe; push [1:0]; push 1; push 0; st; push [1:0]; print; halt"},
		{"scopes open", "push 0; push .f; call; halt; .f; push 0; oframe; " + coin + "push #PC+3; cjmp; ret; ret"},
		{"frame closed", "push 0; push .f; call; halt; .f; cframe; ret"},
		{"argument counts", "push 0; push .f; call; push 1; push 1; push .f; call; halt; .f; ret"},
		{"results differ", "push 0; push .f; call; halt; .f; " + coin + "push #PC+4; cjmp; push 1; ret; ret"},
		{"no halt", "push 1; print"},
		{"no ret", "push 0; push .f; call; push #PC+5; jmp; .f; push 1; print; push 2; print; halt"},
		{"falls into a function", "push 0; push .f; call; .f; ret"},
		{"ret in main", "ret"},
		{"cframe too many", "cframe; cframe; halt"},
		{"computed jump", coin + "push #PC+3; add; jmp; nop; halt"},
		{"computed count", coin + "oframe; halt"},
		{"caller's frame", "push 1; oframe; push 0; push .f; call; halt; .f; push [0:1]; ret"},
		{"caller's operands", "push 1; push 0; push .f; call; halt; .f; print; ret"},
		{"outer frame varies", "push 1; oframe; push 0; push .f; call; cframe; push 0; push .f; call; halt; .f; push 1; push 0; push ^1; st; ret"},
	} {
		verdict := flow.Check(runtest.Load(t, ".main; "+c.listing))
		require.NotEqual(t, flow.Verdict{}, verdict, c.name)
		fmt.Fprintf(&messages, "== %s\n%s", c.name, verdict.Bugs.Render(diag.Plain))
		if verdict.Doubt != nil {
			messages.WriteString(verdict.Doubt.Render(diag.Plain))
		}
	}
	golden.Equal(t, "testdata/findings.txt", messages.String())
}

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

func sampleListing(t testing.TB) string {
	return runtest.Compile(t, diag.NewSource("sample.parl", sample), compiler.Options{}, parir.WriteOptions{Bare: true})
}

func TestEveryOffByOneIsBlamedOnItsOwnJump(t *testing.T) {
	program := runtest.Load(t, sampleListing(t))
	require.Equal(t, flow.Verdict{}, flow.Check(program))
	facts := flow.Analyse(program).Facts
	for address, word := range program.Code {
		if word.Op != parir.PushPC || facts[address].Function == nil {
			continue
		}
		for _, shift := range []int32{-1, 1} {
			program.Code[address].Arg = word.Arg + shift
			bugs := flow.Check(program).Bugs
			if assert.Len(t, bugs, 1, "line %d shifted by %d", address+1, shift) {
				assert.Equal(t, program.Span(address), bugs[0].Span, "line %d shifted by %d:\n%v", address+1, shift, bugs)
			}
		}
		program.Code[address] = word
	}
}

func TestACompilerThatIsAlwaysOffByOne(t *testing.T) {
	program, backwards := runtest.Load(t, sampleListing(t)), 0
	for address, word := range program.Code {
		if word.Op == parir.PushPC && int(word.Arg) < address {
			program.Code[address].Arg++
			backwards++
		}
	}
	bugs := flow.Check(program).Bugs
	require.Len(t, bugs, backwards)
	for _, bug := range bugs {
		assert.Contains(t, bug.Message, "1 too far on")
	}
}

func TestOtherSoundStyles(t *testing.T) {
	for name, listing := range map[string]string{
		"alloc for each let": "push 0; oframe; push 1; alloc; push 5; push 0; push 0; st; push 1; alloc; push [0]; push 1; push 0; st; halt",
		"test at the bottom": "push .test; jmp; .body; push 1; print; .test; " + coin + "push .body; cjmp; halt",
		"endless loop":       "push 1; push #PC+4; cjmp; push #PC+4; jmp; push .main; jmp",
		"folded address":     "push 1; push #PC+3; add; jmp; add; halt",
	} {
		assert.Equal(t, flow.Verdict{}, flow.Check(runtest.Load(t, ".main; "+listing)), name)
	}
}

// A listing that the analysis passes can be neither sloppy nor malformed when it runs.
func FuzzCheck(f *testing.F) {
	f.Add(sampleListing(f))
	f.Add(".main\npush 2\noframe\npush 3\npush 2\ndupa\npush 2\npush 0\npush ^1\nsta\npush 2\npusha [0]\npush 2\npush .f\ncall\nhalt\n.f\npush [0:^1]\npush 1\nreta")
	f.Fuzz(func(t *testing.T, text string) {
		program, err := parir.PArIR.Load(diag.NewSource("fuzz.parir", text))
		if err != nil {
			return
		}
		flow.Check(program).Bugs.Render(diag.Plain)
		analysis := flow.Analyse(program)
		if analysis.Problem != nil {
			return
		}
		machine := vm.New(program, vm.Options{})
		for work := 0; work < 2000; work += 1 + machine.Work()/1000 {
			fact := analysis.Facts[machine.PC()]
			require.NotNil(t, fact.Function)
			if fact.Function.IsMain() {
				require.Len(t, machine.Stack(), fact.Stack.Height())
				require.Equal(t, fact.Frame.Count(), machine.FrameCount())
			}
			if machine.Run(1).Ended() {
				break
			}
		}
	})
}
