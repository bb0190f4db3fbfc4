package diff

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parl/classroom/features"
	"parl/classroom/progen"
	"parl/compiler"
	"parl/diag"
	"parl/internal/testkit/golden"
	"parl/internal/testkit/runtest"
	"parl/internal/testkit/standin"
	"parl/parir"
)

var seeds = flag.Uint64("seeds", 8, "the number of seeds of the property test")

func explained(t *testing.T, source, listing string) *Result {
	options := limits
	options.Explain, options.Steps = true, 200_000
	return Compare(t.Context(), program(t, source), runtest.Load(t, listing), options)
}

func listingBy(t *testing.T, bug standin.Bug, source string) string {
	listing, err := standin.Compiler{Bug: bug}.Listing(diag.NewSource("a.parl", source))
	require.NoError(t, err)
	return listing
}

func TestTheCauseOfEachClassicBug(t *testing.T) {
	const (
		array = "let a: int[] = [1, 2, 3];\n"
		first = "fun first(a: int[3]) -> int { return a[0]; }\n"
	)
	var messages strings.Builder
	for _, c := range []struct {
		bug                  standin.Bug
		source, name, blamed string
	}{
		{standin.StoreIgnoresIndex, array + "a[2] = 11;\n__print a[2];", "a wrong slot", "st"},
		{standin.StoreIgnoresIndex, array + "a[2] = 11;\n__print a[0] * 2;", "a wrong slot", "st"},
		{standin.SwappedOperands, "let x: int = 9 - 2;\nlet y: int = x * 3;\n__print y;", "swapped operands", "sub"},
		{standin.SwappedDivision, "__print 1 + 8 / 2;", "swapped operands", "div"},
		{standin.SwappedWriteXY, "__write 1, 2, #ff0000;", "swapped operands", "write"},
		{standin.AtMostIsLess, "if (2 <= 2) { __print 1; }\n__print 2;", "a wrong instruction", "lt"},
		{standin.GroupsToTheRight, "__print 9 - 4 - 2;", "operators grouped wrongly", "sub"},
		{standin.SwappedWidthHeight, "let w: int = __width;\n__print w;", "width and height swapped", "height"},
		{standin.ReversedPusha, first + array + "__print first(a);", "a reversed array", "call"},
		{standin.ReversedPusha, array + "__print a;", "a reversed array", "printa"},
		{standin.ArrayIsOneArgument, array + "fun f(b: int[3]) -> int { return b[1]; }\n__print f(a);",
			"a wrong count", "call"},
		{standin.SwappedArguments, "fun f(a: int, b: int) -> int { return a; }\n__print f(1, 2);",
			"arguments in the wrong order", "call"},
		{standin.OutermostName, "let x: int = 1;\n{ let x: int = 2; __print x; }", "a wrong level", "push [0:1]"},
		{standin.StoresAtLevelZero, "let x: int = 1;\n{ x = 2; }\n__print x;", "a wrong level", "st"},
		{standin.LoopSkipsOneBack, "let i: int = 0;\nwhile (i < 2) { i = i + 1; }", "a wrong offset", "push #PC-15"},
		{standin.LargeIntsWrap, "let n: int = 70000 + 1;\n__print n;", "", "push 4464"},
		{standin.LongListsCut, "let b: int[20] = [5];\nlet c: int[] = [1, 2, 3, 4, 5, 6, 7, 8, 9];\n__print c[8];",
			"", "push 0"},
	} {
		result := explained(t, c.source, listingBy(t, c.bug, c.source))
		if cause := result.Cause; assert.NotNil(t, cause, c.bug) {
			assert.Equal(t, c.name, cause.Name, c.bug)
			assert.Equal(t, c.blamed, cause.Source.Slice(cause.Span), c.bug)
			fmt.Fprintf(&messages, "== %s: %s\n%s", c.bug, result.Summary(), cause.Render(diag.Plain))
		}
	}
	golden.Equal(t, "testdata/causes.txt", messages.String())
}

func TestRulings(t *testing.T) {
	const loud = "fun loud(n: int) -> bool { __print n; return false; }\n"
	bare := func(source string) string {
		return runtest.Compile(t, diag.NewSource("b.parl", source), compiler.Options{}, parir.WriteOptions{Bare: true})
	}
	for _, c := range []struct{ source, listing, says string }{
		{"let a: int = 2; __print -a + 5;", bare("let a: int = 2; __print -(a + 5);"), "reads `-a + 5` as"},
		{"__print not true and false;", bare("__print not (true and false);"), "reads `not a and b` as"},
		{"__print 7 / 2;", "", "when it divides ints"},
		{"__print 2.5 as int;", "", "when it casts"},
		{"__print -1 + 7 / 2;", bare("__print -(1.0 + 7.0 / 2.0);"), "divides ints, and reads `-a + 5`"},
		{loud + "__print loud(1) and loud(2);", "", "both sides"},
		{loud + "__print loud(1) == loud(2);", bare(loud + "__print loud(2) == loud(1);"), "left operand first"},
		{"let a: int[] = [1, 2]; let i: int = 2; __print a[i];", "", "does not check"},
	} {
		if c.listing == "" {
			c.listing = listingBy(t, "", c.source)
		}
		if result := explained(t, c.source, c.listing); assert.NotNil(t, result.Cause, c.source) {
			assert.Contains(t, result.Cause.Message, c.says)
			assert.Contains(t, result.Summary(), "a choice that the course leaves open")
		}
	}
}

func TestARulingDoesNotHideALaterBug(t *testing.T) {
	const source = "__print 7 / 2;\n__print 9 - 2;"
	cause := explained(t, source, listingBy(t, standin.SwappedOperands, source)).Cause
	assert.False(t, cause.IsRuling)
	assert.Equal(t, "swapped operands", cause.Name)
}

func TestAStoreToAScratchSlotIsNotBlamed(t *testing.T) {
	const truncation = "push 0; push 0; st; push 1; push [0:0]; mod; push [0:0]; add; "
	cause := explained(t, "let x: int = 7 / 2; __print x;",
		".main; push 2; oframe; push 2; push 7; div; "+truncation+"push 1; push 0; st; push [1:0]; print; halt").Cause
	assert.Equal(t, "add", cause.Source.Slice(cause.Span))
}

func TestAGivenSizeIsTheOnlyOneTried(t *testing.T) {
	options := limits
	options.Width, options.Height = 10, 10
	width, height := program(t, "__print __width;"), program(t, "__print __height;")
	assert.True(t, Compare(t.Context(), width, height, options).Agreed())
	assert.Equal(t, "print 1 differs, on a display of 36x27", Compare(t.Context(), width, height, limits).Subject)
}

// The few that miss are in the sum of an index and a first slot, where the store after it gets the blame.
// Other instructions are changed too, to see that the search for a cause copes with any listing.
func TestAChangedOperatorIsTheCause(t *testing.T) {
	changes := []string{"add", "sub", "mul", "lt", "not", "dup", "drop", "st", "sta", "ret", "reta", "call", "cframe",
		"push 1", "push [0:0]", "push +[1:0]", "pusha [0:0]", "printa", "dupa"}
	differing, blamed := 0, 0
	for seed := range *seeds {
		source, random := progen.Course(seed, features.All()), rand.New(rand.NewPCG(seed, 0))
		listing, err := standin.Compiler{}.Listing(diag.NewSource("a.parl", source))
		if err != nil || !explained(t, source, listing).Agreed() {
			continue
		}
		for at, line := range strings.Split(listing, "\n") {
			isOperator := line == "add" || line == "sub"
			if line == "" || line[0] == '.' || random.IntN(60) > 0 && (!isOperator || random.IntN(4) > 0) {
				continue
			}
			lines := strings.Split(listing, "\n")
			if lines[at] = changes[random.IntN(len(changes))]; isOperator {
				lines[at] = "mul"
			}
			if result := explained(t, source, strings.Join(lines, "\n")); isOperator && result.Verdict == Different {
				differing++
				if cause := result.Cause; cause != nil && int(cause.Source.Place(cause.Span.Start).Line) == at+1 {
					blamed++
				}
			}
		}
	}
	assert.Greater(t, blamed, differing*9/10)
}
