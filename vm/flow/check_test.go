package flow_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parl/diag"
	"parl/internal/testkit/golden"
	"parl/internal/testkit/runtest"
	"parl/parir"
	"parl/vm"
	"parl/vm/flow"
)

const (
	coin       = "push 2; irnd; " // a condition that may go either way
	call       = "push 0; push .f; call; "
	sloppyLoop = ".f; push 1; alloc; push 0; push 0; push 0; st; " + coin + "push #PC-3; cjmp; push [0:0]; ret"
)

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
		{"outer frame varies", "push 1; oframe; " + call + "cframe; " + call +
			"halt; .f; push 1; push 0; push ^1; st; ret"},
		{"no count", "oframe; alloc; push .f; call; halt; .f; ret"},
		{"argument for a count", "push 5; push .f; call; print; halt; .f; push [0:0]; ret"},
		{"operand for a count", "width; push .f; call; print; halt; .f; push [0:0]; ret"},
		{"argument 0 for a count", call + "print; halt; .f; push [0:0]; ret"},
		{"comparison for an address", "push #PC+7; push 2; push 1; lt; cjmp; push 7; print; push 8; print; halt"},
		{"variable for an address", "push #PC+3; width; cjmp; halt"},
		{"uncalled function", "halt; .f; push [3:0]; push 0; oframe; ret"},
		{"called only by an uncalled function", "halt; .f; push [1:0]; ret; .g; push 1; push 1; push .f; call; ret"},
		{"loop lands on a store", call + "print; halt; " + sloppyLoop},
		{"and an operand waits", "push 100; " + call + "add; print; halt; " + sloppyLoop},
		{"two mends", coin + "push #PC+4; cjmp; push #PC+5; jmp; push 1; print; push 2; print; push 3; print; halt"},
		{"numbered jump", coin + "push 7; cjmp; push 10; jmp; push 1; print; push 1; push 2; add; print; halt"},
		{"outer level", "push 5; push 0; push 1; alloc; push ^0; st; halt"},
	} {
		verdict := flow.Check(runtest.Load(t, ".main; "+c.listing))
		require.NotEqual(t, flow.Verdict{}, verdict, c.name)
		fmt.Fprintf(&messages, "== %s: %s\n%s", c.name, verdict.Summary(), verdict.All().Render(diag.Plain))
	}
	golden.Equal(t, "testdata/findings.txt", messages.String())
}

func TestOtherSoundStyles(t *testing.T) {
	for name, listing := range map[string]string{
		"alloc for each let": "push 1; alloc; push 5; push 0; push 0; st; " +
			"push 1; alloc; push [0]; push 1; push 0; st; halt",
		"sta at any slot":    "push 2; oframe; push 5; push 1; " + coin + "push 0; sta; push [1:0]; print; halt",
		"uncalled functions": "halt; .f; push [7:0]; push 1; push .f; call; ret; .g; push [0:1]; ret",
		"test at the bottom": "push .test; jmp; .body; push 1; print; .test; " + coin + "push .body; cjmp; halt",
		"endless loop":       "push 1; push #PC+4; cjmp; push #PC+4; jmp; push .main; jmp",
		"folded address":     "push 1; push #PC+3; add; jmp; add; halt",
	} {
		assert.Equal(t, flow.Verdict{}, flow.Check(runtest.Load(t, ".main; "+listing)), name)
	}
}

func TestShapeAt(t *testing.T) {
	const listing = ".main; push 2; oframe; push 7; print; halt; halt; .f; push 0; oframe; halt"
	analysis := flow.Survey(runtest.Load(t, listing))
	shape, _ := analysis.ShapeAt(4)
	assert.Equal(t, flow.Shape{Function: "the main program", Stack: 1, Frames: []int{2, 0}}, shape)
	shape, _ = analysis.ShapeAt(10)
	assert.Equal(t, flow.Shape{Function: ".f", Frames: []int{0, flow.None}}, shape)
	_, reached := analysis.ShapeAt(6)
	assert.False(t, reached)
}

func TestWarningsNeverHideABug(t *testing.T) {
	listing := ".main; " + strings.Repeat("width; push #PC+3; cjmp; nop; ", 30) + "drop; ret; .f; add"
	assert.Contains(t, flow.Check(runtest.Load(t, listing)).All().Error(), "this `add` needs 2 values")
}

// A listing that the analysis can follow has, when it runs, the shapes and the habits that were foretold.
func FuzzCheck(f *testing.F) {
	f.Add(bareListing(f, sample))
	for _, listing := range []string{
		"push 2; oframe; push 3; push 2; dupa; push 2; push 0; push ^1; sta; push 2; pusha [0]; push 2; " +
			"push .f; call; halt; .f; push [0:^1]; push 1; reta",
		"oframe; alloc; drop; push 1; push 2; st; push .f; call; cframe; cframe; cframe; ret; .f; push 0; oframe; ret",
		"push 0; oframe; push 0; oframe; push 5; push 3; push 1; st; push [3:1]; push #PC-5; cjmp",
		call + "print; halt; " + sloppyLoop,
	} {
		f.Add(strings.ReplaceAll(".main; "+listing, "; ", "\n"))
	}
	f.Fuzz(func(t *testing.T, text string) {
		program, err := parir.PArIR.Load(diag.NewSource("fuzz.parir", text))
		if err != nil {
			return
		}
		verdict := flow.Check(program)
		verdict.All().Render(diag.Plain)
		if analysis := flow.Survey(program); analysis.Problem == nil && verdict.Doubt == nil {
			requireForetold(t, analysis)
		}
	})
}

func requireForetold(t *testing.T, analysis *flow.Analysis) {
	for _, problem := range analysis.Habits {
		if problem.Habit&(flow.LeavesValues|flow.TakesWaitingOperand) != 0 {
			return
		}
	}
	outcome := &runtest.Outcome{}
	machine := vm.New(analysis.Program, vm.Options{Output: outcome})
	for work := 0; work < 2000 && machine.PC() < len(analysis.Facts); work += 1 + machine.Work()/1000 {
		fact, warned := analysis.Facts[machine.PC()], len(outcome.Warnings)
		require.NotNil(t, fact.Function)
		if fact.Function.IsMain() {
			require.Len(t, machine.Stack(), fact.Stack.Height())
			require.Equal(t, fact.Frame.Count(), machine.FrameCount())
		}
		if machine.Run(1).Ended() {
			break
		}
		for fact.Habits&flow.LandsOnStore != 0 && machine.PC() != int(fact.Target) && machine.PC() != int(fact.Next) {
			machine.Run(1)
		}
		require.True(t, len(outcome.Warnings) == warned || fact.Habits != 0 || fact.Access.Indexed)
	}
}
