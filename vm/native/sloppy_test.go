package native_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parl/internal/testkit/runtest"
	"parl/vm"
	"parl/vm/native"
)

func TestHarmlessHabitsRunAsMachineCode(t *testing.T) {
	const (
		call  = ".main; push 7; push 1; push .f; call; print; push 8; push 1; push .f; call; print; halt; .f; "
		count = "push [0:0]; inc; dup; print; push 0; push 0; st; push 3; push [0:0]; lt; "
		start = ".main; push 1; oframe; push 0; push 0; push 0; st; "
	)
	for name, listing := range map[string]string{
		"main returns":          ".main; push 1; print; push 0; ret; halt",
		"no halt":               ".main; push 1; print",
		"a jump off the end":    ".main; push 1; irnd; not; push #PC+3; cjmp; halt",
		"a loop onto a store":   start + count + "push #PC-11; cjmp; halt",
		"a loop onto its level": start + count + "not; push #PC+4; cjmp; push #PC-15; jmp; halt",
		"scopes left open":      call + "push 1; oframe; push 0; oframe; push [0:2]; ret",
		"a frame closed twice":  call + "push [0:0]; cframe; ret",
		"no frame to close":     ".main; cframe; cframe; halt",
		"missing counts":        ".main; oframe; alloc; drop; push .f; call; push 1; st; halt; .f; ret",
		"a store grows a frame": start + ".a; push 5; push 3; push 0; st; push [2:0]; print; " +
			count + "push .a; cjmp; halt",
		"a store grows its call": call + "push [0:0]; push 2; push 0; st; push [1:0]; push [2:0]; add; ret",
		"growth on only one path": call + "push 7; push [0:0]; eq; push .a; cjmp; push 1; push 1; push 0; st; .a; " +
			"push 2; push 2; push 0; st; push [1:0]; ret",
		"sta at a computed slot": ".main; push 3; oframe; push 9; push 1; push 3; irnd; push 0; sta; " +
			"push 3; pusha [0:0]; push 3; printa; ret",
	} {
		t.Run(name, func(t *testing.T) {
			program := runtest.Load(t, listing)
			require.NotEmpty(t, runtest.Interpret(program, options, 1000).Warnings)
			engine, err := agree(t, program)
			require.NoError(t, err)
			assert.Equal(t, "native", engine)
		})
	}
}

func TestStrictRunsOfSloppyCodeAreLeftToTheInterpreter(t *testing.T) {
	_, err := native.New(runtest.Load(t, ".main; ret"), vm.Options{Strict: vm.AnySloppiness})
	assert.ErrorContains(t, err, "outside any call")
}

// habits turn a tidy listing into one that a student's compiler might write. Each keeps the addresses.
var habits = [][2]string{
	{`cframe\nhalt\n$`, "cframe\nret\n"},
	{`cframe\nhalt\n$`, "nop\nnop\n"},
	{`cframe\n((?:cframe\n)*ret)`, "nop\n$1"},
	{`push \d+\n(oframe|alloc)`, "push 0\n$1"},
	{`push [2-9]\n(oframe|alloc)`, "push 1\n$1"},
	{`push 0\n(oframe|alloc)`, "nop\n$1"},
}

func TestEnginesAgreeOnSloppyListings(t *testing.T) {
	compared := 0
	for seed := *firstSeed; seed < *firstSeed+*seedCount; seed++ {
		listing, random := listingOf(t, seed, false, true), rand.New(rand.NewPCG(seed, 2))
		for range 30 {
			habit := habits[random.IntN(len(habits))]
			pattern := regexp.MustCompile(habit[0])
			found := pattern.FindAllStringIndex(listing, -1)
			if found == nil {
				continue
			}
			at := found[random.IntN(len(found))]
			changed := listing[:at[0]] + pattern.ReplaceAllString(listing[at[0]:at[1]], habit[1]) + listing[at[1]:]
			if isComparable(runtest.Load(t, changed)) {
				listing = changed
			}
		}
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			if _, err := agree(t, runtest.Load(t, listing)); err == nil && !strings.HasSuffix(listing, "halt\n") {
				compared++
			}
		})
	}
	assert.Greater(t, compared, int(*seedCount)*3/4)
}
