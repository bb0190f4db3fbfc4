package compiler_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parl/classroom/features"
	"parl/classroom/progen"
	"parl/compiler"
	"parl/diag"
	"parl/internal/testkit/runtest"
	"parl/parir"
)

// requireSameAsWhole compares Prepare, which cuts a program into sections, with Compile, which does not.
func requireSameAsWhole(t *testing.T, text string) {
	t.Helper()
	source := sourceOf(text)
	whole, wholeErr := compiler.Compile(source, compiler.Options{})
	prepared, err := compiler.Prepare(source, compiler.Options{})
	if wholeErr != nil {
		var want, got diag.List
		require.ErrorAs(t, wholeErr, &want)
		require.ErrorAs(t, err, &got, text)
		require.Equal(t, want.Reports(), got.Reports(), text)
		return
	}
	require.NoError(t, err, text)
	var got strings.Builder
	require.NoError(t, prepared.Write(&got, parir.WriteOptions{}))
	require.Equal(t, runtest.Compile(t, source, compiler.Options{}, parir.WriteOptions{}), got.String(), text)
	require.Equal(t, whole.Warnings.Reports(), prepared.Warnings().Reports(), text)
}

func TestGuessesAboutSections(t *testing.T) {
	const (
		a = "let a: int = 1;\n"
		f = "fun f() -> int {\nreturn 1;\n}\n"
	)
	compiler.SetSectionSize(t, 1)
	for name, c := range map[string]struct {
		text            string
		count           int
		parsed, checked bool
	}{
		"names from earlier sections": {a + f + "__print a / f();\n", 3, true, true},
		"CRLF":                        {strings.ReplaceAll(a+f, "\n", "\r\n"), 2, true, true},
		"else on its own line":        {a + "if (a > 0) {\n}\n\nelse {\n}\n", 2, true, true},
		"a variable used only later":  {a + "let b: int[9] = [a];\n__print b[a];\n", 3, true, true},
		"labels that clash":           {"{\n" + f + "}\n" + f + "fun main() -> int { return f(); }\n", 3, true, true},
		"a call before the function":  {"__print f();\n" + f, 2, true, false},
		"a variable declared twice":   {a + a, 2, true, false},
		"a function declared twice":   {f + f, 2, true, false},
		"a function after a variable": {"let f: int = 1;\n__print f;\n" + f, 3, true, false},
		"a call before a let":         {"__print g();\n" + a + "fun g() -> int { return a; }\n", 3, true, false},
		"a type error":                {a + "a = true;\n", 2, true, false},
		"a cut before else":           {"if (true) {\n}\n// or\nelse {\n}\n", 2, false, false},
		"a cut in a header":           {a + "for (;\na < 1;\n) {\n}\n", 4, false, false},
		"a cut in a comment":          {a + "/*\n" + a + "__print a; // */\n", 3, false, false},
		"a syntax error":              {a + "a = ;\n" + f, 3, false, false},
		"a stray character":           {a + "a = 1 $ 2;\n" + f, 3, false, false},
	} {
		t.Run(name, func(t *testing.T) {
			count, parsed, checked := compiler.GuessesHold(sourceOf(c.text))
			assert.Equal(t, []any{c.count, c.parsed, c.checked}, []any{count, parsed, checked})
			requireSameAsWhole(t, c.text)
		})
	}
}

func TestSectionsKeepTheSettings(t *testing.T) {
	const code = "let a: int = 1;\n// size: 5x5\n__print a;\na = a % 2;\n"
	compiler.SetSectionSize(t, 1)
	for _, comments := range []string{
		"// size: 9x9\n", "// size: 0x0\n", "// dialect: course\n", "// dialect: pixardis\n", "// dialect: none\n",
		"// This comment seems to end a statement;\n// size: 9x9\n",
	} {
		requireSameAsWhole(t, comments+code)
	}
}

func TestSectionsChangeNothingInGeneratedPrograms(t *testing.T) {
	inSections := 0
	for seed := range uint64(60) {
		random := rand.New(rand.NewPCG(seed, 0))
		compiler.SetSectionSize(t, 1+random.IntN(200))
		text := progen.Course(seed, features.All())
		if seed%2 == 0 {
			text = progen.Program(seed) // Most of these call a function from above it.
		}
		requireSameAsWhole(t, text)
		if count, _, checked := compiler.GuessesHold(sourceOf(text)); count > 1 && checked {
			inSections++
		}

		// A line that is lost, moved or doubled upsets braces, names and the order of declarations.
		lines := slices.Collect(strings.Lines(text))
		from, to := random.IntN(len(lines)), random.IntN(len(lines))
		lost := slices.Delete(slices.Clone(lines), from, from+1)
		for _, changed := range [][]string{
			lost, slices.Insert(slices.Clone(lost), to, lines[from]), slices.Insert(lines, to, lines[from]),
		} {
			requireSameAsWhole(t, strings.Join(changed, ""))
		}
	}
	assert.GreaterOrEqual(t, inSections, 20)
}
