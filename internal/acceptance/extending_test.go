package acceptance

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const extendingPage = "docs/extending.md"

// patch applies a diff block to the file that its title names. A line @@ parts its changes.
func (u *user) patch(b block) {
	text := readFile(u.t, u.folder, b.title)
	for change := range strings.SplitSeq(strings.Join(b.lines, "\n")+"\n", "@@\n") {
		before, after := "\n", "\n"
		for line := range strings.Lines(change) {
			if line[0] != '+' {
				before += line[1:]
			}
			if line[0] != '-' {
				after += line[1:]
			}
		}
		require.Equal(u.t, 1, strings.Count(text, before), "%s should have this once:%s", b.title, before)
		text = strings.Replace(text, before, after, 1)
	}
	u.save(b.title, text)
}

func TestLeavingOutAStepOfAnExtensionIsNoticed(t *testing.T) {
	var steps []block
	for _, b := range parsePage(t, extendingPage, readFile(t, root, extendingPage)).blocks {
		if b.language == "diff" {
			steps = append(steps, b)
		}
	}
	require.LessOrEqual(t, len(steps), 8)

	// The Go compiler finds the other omissions.
	for leftOut, advice := range map[string]string{
		"+\tw.expr(&n.Cond)": "add w.expr(&n.Cond) to the walk method of DoWhile",
		"+\tcase *DoWhile:":  "a case that calls it to the Accept function",
		"+\tcase lexer.Do:":  "list `do` both in statement and in startsStatement",
		"+\tDo:     \"do\",": "give the kind a spelling in kindTexts",
	} {
		t.Run(advice, func(t *testing.T) {
			t.Parallel()
			u := newDeveloper(t)
			for _, step := range steps {
				if at := slices.Index(step.lines, leftOut); at >= 0 {
					length := 1
					if strings.Contains(leftOut, "case") {
						length = 2
					}
					step.lines = slices.Concat(step.lines[:at], step.lines[at+length:])
				}
				u.patch(step)
			}
			output, exit := u.run("go", "test", "-vet=off", "-run", "TestEvery|TestRecovery", "./lexer", "./astnodes",
				"./parser")
			assert.NotZero(t, exit)
			assert.Contains(t, output, advice)
		})
	}
}
