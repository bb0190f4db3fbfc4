package compiler_test

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parl/compiler"
	"parl/internal/testkit/runtest"
	"parl/parir"
)

func TestAFirstCommentChoosesTheDialect(t *testing.T) {
	for text, want := range map[string]*compiler.Dialect{
		"":                                   compiler.PArL,
		"// dialect: course\n":               compiler.Course,
		"\ufeff//Dialect :\u00a0pixardis\r":  compiler.Pixardis,
		"/* dialect: course */ __print 1;":   compiler.Course,
		"__print 1; // dialect: course":      compiler.Course,
		"// size: 2x2\n\n// dialect: course": compiler.Course,
		"__print 1;\n// dialect: course":     compiler.PArL,
		"// not a word on dialect: course\n": compiler.PArL,
	} {
		unit, err := compiler.Scan(sourceOf(text), compiler.Options{})
		require.NoError(t, err)
		assert.Equal(t, want.Name, unit.Dialect.Name, text)
	}
}

func TestTheOptionOverridesTheFirstLine(t *testing.T) {
	assert.Len(t, rejection(t, "// dialect: parl\nlet x: int;", course), 1)
}

func TestAnUnknownDialectIsTheOnlyError(t *testing.T) {
	errs := rejection(t, "// dialect: pixardys\n__pixel 1, 1, #000000;", compiler.Options{})
	require.Len(t, errs, 1)
	assert.Contains(t, errs[0].Error(), "test.parl:1:13: error: there is no dialect `pixardys`")
	assert.Equal(t, "choose from parl, course, pixardis", errs[0].Help)
}

func TestTransformersRunInOrderAtEachStage(t *testing.T) {
	var log []string
	logging := func(name string) compiler.Transformer {
		note := func(stage string) func(*compiler.Unit) bool {
			return func(*compiler.Unit) bool { log = append(log, stage+" "+name); return false }
		}
		return compiler.Transformer{Tokens: note("tokens"), Tree: note("tree"),
			Code: func(*parir.Listing) { log = append(log, "code "+name) }}
	}
	dialect := compiler.PArL.Extend("a", "", logging("a")).Extend("b", "", logging("b"))
	runtest.Bare(t, "__print 1;", compiler.Options{Dialect: dialect})
	assert.Equal(t, []string{"tokens a", "tokens b", "tree a", "tree b", "code a", "code b"}, log)
}

func TestARewrittenTreeIsCheckedAgain(t *testing.T) {
	dialect := compiler.PArL.Extend("broken", "", compiler.Transformer{Tree: func(u *compiler.Unit) bool {
		u.Program.Stmts = append(u.Program.Stmts,
			compiler.Template("\n\n\n__delay true;", u.Program.Stmts[1].Where())...)
		return true
	}})
	errs := rejection(t, "__print 1;\n__print 2;", compiler.Options{Dialect: dialect})
	assert.Contains(t, errs[0].Error(), "test.parl:2:1: error:")
}

func steps(t *testing.T, text string, options compiler.Options) (headings, bodies []string) {
	var out strings.Builder
	require.NoError(t, compiler.Steps(&out, sourceOf(text), options, parir.WriteOptions{Bare: true}))
	for _, step := range strings.Split(out.String(), "// ==== step ")[1:] {
		heading, body, _ := strings.Cut(step, " ====\n")
		headings, bodies = append(headings, heading), append(bodies, strings.TrimSpace(body))
	}
	return headings, bodies
}

func TestStepsShowsOnlyWhatChanged(t *testing.T) {
	headings, _ := steps(t, "__print 1;", course)
	assert.Equal(t, []string{"1: as written", "2: generate code"}, headings)

	const text = "if (true && 1 < 2) { __print __width + 1; }"
	options := compiler.Options{Dialect: compiler.Pixardis, Optimise: true}
	headings, bodies := steps(t, text, options)
	assert.Equal(t, []string{"1: as written", "2: respell tokens", "3: fold constants", "4: remove dead branches",
		"5: generate code", "6: merge frames", "7: peephole"}, headings)
	assert.Equal(t, text, bodies[0])
	assert.Equal(t, "if (true and 1 < 2) {\n    __print __width + 1;\n}", bodies[1])
	assert.Equal(t, runtest.Bare(t, text, options), strings.ReplaceAll(bodies[6], "\n", "; "))
}

func TestEveryStepIsAProgramThatDoesTheSame(t *testing.T) {
	const text = `let n: int = 3;
		for (let i: int = 0; i < n; i = i + 1) { __write_line 0, i, 9, -i, #000001; }
		for (let i: int = 0; i < __width; i = i + 1) { __print i * (n - 5) as float; }`
	want := run(t, text, pixardis)
	headings, bodies := steps(t, text, compiler.Options{Dialect: compiler.Pixardis, Optimise: true})
	for i, body := range bodies {
		var got *runtest.Outcome
		if strings.HasPrefix(body, ".main") {
			got = runtest.ToTheEnd.Run(runtest.Load(t, body))
		} else {
			got = run(t, body, pixardis)
		}
		assert.Equal(t, want.Events, got.Events, headings[i])
		assert.Equal(t, want.Pixels, got.Pixels, headings[i])
	}
}

func TestTheManualShowsTheTestedExample(t *testing.T) {
	page, err := os.ReadFile("../docs/dialects.md")
	require.NoError(t, err)
	example, err := os.ReadFile("example_test.go")
	require.NoError(t, err)
	_, code, found := strings.Cut(string(page), "```go\n")
	require.True(t, found)
	code, _, _ = strings.Cut(code, "```")
	assert.Contains(t, string(example), code)
}
