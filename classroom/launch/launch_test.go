package launch

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parl/classroom/diff"
	"parl/diag"
)

// lines writes a text on one line.
func lines(text string) string { return strings.ReplaceAll(text, "/", "\n") + "\n" }

func TestTheListingIsFoundAmidOtherOutput(t *testing.T) {
	for output, want := range map[string]string{
		".main/halt": ".main/halt",
		"Tokens:/print/Code:/.f/ret/.main/halt/Done":      ".f/ret/.main/halt",
		"Demo:/.main/push x/Yours:/.f/ret/.main/halt/Bye": ".f/ret/.main/halt",
		".main/ret/.main/halt":                            ".main/ret/.main/halt",
		"Code:/.main/psh 1/halt":                          ".main/psh 1/halt",
	} {
		listing, rest := findListing("a.parir", lines(output))
		assert.Equal(t, lines(want), listing.Text)
		assert.NotContains(t, rest, "halt")
	}
	listing, rest := findListing("a.parir", "error in .main")
	assert.Nil(t, listing)
	assert.Equal(t, "error in .main", rest)
}

func TestOneReadingSuitsEachUseOfDupaAndReta(t *testing.T) {
	const call = ".main/push 0/push .f/call/push 2/printa/halt/.f/push 0/oframe/push 7/push 8/"
	want, err := Readings(diag.NewSource("want", lines(".main/push 7/print/push 8/print/halt")))
	require.NoError(t, err)
	require.Len(t, want, 1)
	for text, right := range map[string]int{
		".main/push 8/push 1/push 7/dupa/push 2/printa/halt":      0,
		".main/push 8/push 7/push 1/dupa/drop/push 2/printa/halt": 1,
		call + "cframe/push 2/reta/halt":                          0,
		call + "push 2/reta/cframe/ret":                           1,
	} {
		programs, err := Readings(diag.NewSource("got", lines(text)))
		require.NoError(t, err)
		require.Len(t, programs, 2)
		for i, program := range programs {
			result := diff.Compare(t.Context(), want[0], program, diff.Options{Steps: 100})
			assert.Equal(t, i == right, result.Agreed(), "reading %d of %s", i, text)
		}
	}
}

// inProcess is a compiler that exits with 0, and prints what the function returns.
type inProcess func(program string) string

func (f inProcess) Compile(_ context.Context, program *diag.Source) (*Result, error) {
	listing, rest := findListing("a.parir", f(program.Text))
	if listing == nil {
		return &Result{Ending: Rejected, Why: "writes no listing", Output: rest, noListing: true}, nil
	}
	return &Result{Listing: listing, Output: rest}, nil
}

func prints(program string) string {
	return ".main\n" + strings.Repeat("push 7\nprint\n", strings.Count(program, "__print")) + "halt\n"
}

func TestProgramsAreLaidOutAsTheCompilerNeeds(t *testing.T) {
	const program = "\n__print 1;\n  __print 2;\n"
	for want, compile := range map[string]inProcess{
		program: prints,
		"__print 1;\n  __print 2;": func(program string) string {
			if program != strings.TrimSpace(program) {
				return "error"
			}
			return prints(program)
		},
		"__print 1; __print 2;": func(program string) string { return prints(strings.Split(program, "\n")[0]) },
	} {
		var got string
		recorder := inProcess(func(text string) string { got = text; return compile(text) })
		compiler, err := Prepare(t.Context(), recorder, Trial{})
		require.NoError(t, err)
		_, err = compiler.Compile(t.Context(), diag.NewSource("a.parl", program))
		require.NoError(t, err)
		assert.Equal(t, want, got)
	}
}

func TestAFrontEndMayRejectInWordsAlone(t *testing.T) {
	frontEnd := inProcess(func(program string) string {
		echo := program
		if strings.Contains(program, "error") {
			echo += "\nerror.parl: warning: a variable is not used"
		}
		return fmt.Sprint(echo, "\nbytes: ", len(program), ", errors: ", strings.Count(program, "$"))
	})
	_, err := Prepare(t.Context(), frontEnd, Trial{})
	var unusable *Unusable
	require.ErrorAs(t, err, &unusable)
	assert.True(t, unusable.MayBeFrontEnd())

	compiler, err := Prepare(t.Context(), frontEnd, Trial{FrontEnd: true})
	require.NoError(t, err)
	for program, want := range map[string]Ending{"let error: int = 1;": Accepted, "__print $;": Rejected} {
		result, err := compiler.Compile(t.Context(), diag.NewSource("error.parl", program))
		require.NoError(t, err)
		assert.Equal(t, want, result.Ending, program)
	}
}

func TestOneAnswerToEverythingIsNoCompiler(t *testing.T) {
	for answer, problem := range map[string]string{"fine": "as it does a valid program", ".main": "the same listing"} {
		_, err := Prepare(t.Context(), inProcess(func(string) string { return answer }), Trial{FrontEnd: true})
		assert.ErrorContains(t, err, problem)
	}
}

func TestTheGistKeepsAComplaintAmidNoise(t *testing.T) {
	result := Result{Output: lines("a/b/Type error\x1b/c/d/1/2/3/4/5/6")}
	assert.Equal(t, lines("…/"+diag.Printable("Type error\x1b")+"/…/1/2/3/4/5/6"), result.Said()+"\n")
}

func TestACommandLineSuitsCmdAndPowerShell(t *testing.T) {
	c := Command{Words: []string{`.\my compiler.exe`, "{in}", "-o={out}", "-Dx.y", `say "a"`, `C:\a b\`}, Dir: `a\b`}
	assert.Equal(t,
		`C:\"Program Files\parlvm.exe" --dir a\b -- ".\my compiler.exe" :in "-o={out}" "-Dx.y" "say ""a""" "C:\a b\\"`,
		commandLine(append([]string{`C:\Program Files\parlvm.exe`}, c.Arguments()...), true))
}

func TestACommandIsReadFromAFile(t *testing.T) {
	assert.Equal(t, []string{"--dir", `C:\my work`, "--", "java", "-Da=b c", "", "it's", ":in"},
		SplitWords("# Don't build it first.\r--dir \"C:\\my work\"\r\n-- java -Da='b c' '' \"it's\" :in\r\n"))
}

func TestACompilerThatKeepsHangingIsWaitedForLess(t *testing.T) {
	const timeout = 10 * time.Second
	var p pace
	p.finished(30 * time.Millisecond)
	for range hangsInFull {
		assert.Equal(t, timeout, p.limit(timeout))
		p.hung()
	}
	assert.Equal(t, time.Second, p.limit(timeout))
	p.finished(400 * time.Millisecond)
	assert.Equal(t, 4*time.Second, p.limit(timeout))
	p.finished(3 * time.Second)
	assert.Equal(t, timeout, p.limit(timeout))
}
