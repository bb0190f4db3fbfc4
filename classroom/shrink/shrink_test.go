package shrink_test

import (
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"

	"parl/classroom/progen"
	"parl/classroom/shrink"
)

func has(part string) func(string) bool {
	return func(program string) bool { return strings.Contains(program, part) }
}

func TestWhatIsLeft(t *testing.T) {
	const program = `
		let first: int = 70;
		let list: int[] = [1, 2, 3, 4, 5, 6];
		fun work(n: int, values: int[6], unused: float) -> int {
			for (let i: int = 0; i < n; i = i + 1) {
				if (values[i] >= first) { return n * 31; } else { __delay i; }
			}
			return n - 1;
		}
		__write work(3, list, 0.5), first / 7, #00ff00;`
	for part, want := range map[string]string{
		"/":       "__print 1 / 7;\n",
		">=":      "__print 1 >= 1;\n",
		"__delay": "__delay 0;\n",
		"else":    "if (true) {} else {}\n",
		"[]":      "let x: int[] = [1];\n",
	} {
		assert.Equal(t, want, shrink.Shrinker{Fails: has(part)}.Shrink(program))
	}
}

func TestOnlyProgramsThatFitAreTried(t *testing.T) {
	small := shrink.Shrinker{Fits: has("41"), Fails: func(program string) bool {
		assert.Contains(t, program, "41")
		return true
	}}.Shrink("__print 7; __print 40 + 41; __print 9;")
	assert.Equal(t, "__print 41;\n", small)
}

func TestTheResultDoesNotDependOnTheJobs(t *testing.T) {
	for seed := range uint64(5) {
		one := shrink.Shrinker{Fails: has("%"), Jobs: 1, Tries: 30}.Shrink(progen.Program(seed))
		assert.Equal(t, one, shrink.Shrinker{Fails: has("%"), Jobs: 5, Tries: 30}.Shrink(progen.Program(seed)))
	}
}

func TestALongProgramTakesFewTries(t *testing.T) {
	var tries atomic.Int64
	small := shrink.Shrinker{Fails: func(program string) bool {
		tries.Add(1)
		return strings.Contains(program, "__delay")
	}}.Shrink(strings.Repeat("__print 1;\n", 700) + "__delay 1;\n" + strings.Repeat("__print 2;\n", 300))
	assert.Equal(t, "__delay 1;\n", small)
	assert.Less(t, tries.Load(), int64(40))
}

func TestManyStatementsAreFoldedOntoTenLines(t *testing.T) {
	small := shrink.Shrinker{Fails: func(program string) bool {
		return strings.Count(program, "__print") == 30
	}}.Shrink(strings.Repeat("__print 1;\n", 30))
	assert.Equal(t, 10, strings.Count(small, "\n"))
}
