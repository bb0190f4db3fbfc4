package grade

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parl/classroom/features"
	"parl/classroom/launch"
	"parl/compiler"
	"parl/diag"
	"parl/internal/testkit/standin"
)

// The tests share one suite, so that each reference is worked out once.
var loadBuiltIn = sync.OnceValues(func() (*Suite, error) { return Load("", "") })

func builtIn(t *testing.T, groups ...string) []*Case {
	suite, err := loadBuiltIn()
	require.NoError(t, err)
	selected, err := suite.Select(groups, nil)
	require.NoError(t, err)
	return selected
}

// suiteOf writes a suite of one's own.
func suiteOf(t *testing.T, files map[string]string) []*Case {
	folder := t.TempDir()
	for name, text := range files {
		require.NoError(t, os.WriteFile(filepath.Join(folder, name), []byte(text), 0o666))
	}
	suite, err := Load(folder, "")
	require.NoError(t, err)
	return suite.Cases
}

func run(t *testing.T, compiler launch.Compiler, selected []*Case) *Report {
	report, err := Grader{Compiler: compiler, Jobs: 2, Timeout: time.Minute}.Run(t.Context(), selected)
	require.NoError(t, err)
	return report
}

// reasons maps the name of each case that failed to the reason.
func reasons(report *Report) map[string]Reason {
	failed := map[string]Reason{}
	for _, outcome := range report.Cases {
		if !outcome.Passed {
			failed[outcome.Name] = outcome.Failure.Reason
		}
	}
	return failed
}

// always gives one listing for every program but the nonsense on which compilers are first tried.
func always(listing string) launch.Compiler {
	return inProcess(func(program *diag.Source) (string, error) {
		if strings.Contains(program.Text, "let let") {
			return "", assert.AnError
		}
		return strings.ReplaceAll(listing, "; ", "\n"), nil
	})
}

func TestDoingNothingScoresNothing(t *testing.T) {
	for _, idle := range []inProcess{
		func(*diag.Source) (string, error) { return "", assert.AnError },
		func(*diag.Source) (string, error) { return ".main\nhalt\n", nil },
	} {
		report := run(t, idle, builtIn(t))
		assert.Zero(t, report.Passed)
		assert.Contains(t, report.Text(), "no case was tried")
	}
	assert.Zero(t, run(t, always(".main; halt"), builtIn(t)).Passed)
}

func TestAFrontEndIsJudgedOnAcceptingAndRejecting(t *testing.T) {
	for bug, passes := range map[standin.Bug]bool{standin.SwappedOperands: true, standin.UncheckedCalls: false} {
		report, err := Grader{Compiler: standin.Compiler{Bug: bug}, FrontEnd: true}.Run(t.Context(), builtIn(t))
		require.NoError(t, err)
		assert.Equal(t, passes, report.Passed == report.Total, bug)
	}
}

func TestFailuresAreGroupedByCause(t *testing.T) {
	report := run(t, standin.Compiler{Lacks: features.Float, Bug: standin.UncheckedCalls}, builtIn(t, "functions"))
	var names []string
	for _, cause := range Causes(report.Cases) {
		names = append(names, cause.Name)
	}
	assert.Equal(t, []string{"it accepts a type or scope error", "missing or wrong: float"}, names)
}

func TestCheckSpeaksOfACaseThatPassed(t *testing.T) {
	report := run(t, standin.Compiler{Bug: standin.ReturnLeavesFrames}, builtIn(t, "functions"))
	latent := LatentBugs(report.Cases)
	require.Len(t, latent, 1)
	assert.Contains(t, latent[0].Cases[0].Check.Detail, "ret")
}

func TestEvidenceShowsBothSides(t *testing.T) {
	cases := suiteOf(t, map[string]string{"a.parl": "__print 7 - 2; // expect: 5\n__write 1, 2, #ff0000;"})
	grader := Grader{Compiler: standin.Compiler{Bug: standin.SwappedOperands}, Timeout: time.Minute, Evidence: true}
	report, err := grader.Run(t.Context(), cases)
	require.NoError(t, err)
	evidence := report.Cases[0].Evidence
	assert.Equal(t, "__print 7 - 2;\n__write 1, 2, #ff0000;", evidence.Program)
	assert.Equal(t, []string{"5"}, evidence.Expected.Prints)
	assert.Equal(t, []string{"-5"}, evidence.Got.Prints)
	assert.NotEmpty(t, evidence.Got.Picture)
	assert.Equal(t, evidence.Expected.Picture, evidence.Got.Picture)
}

func TestBadListingsCostOnlyTheirCase(t *testing.T) {
	cases := suiteOf(t, map[string]string{"dot.parl": "__write 1, 2, #ff0000;", "bad.parl": "__print x; // error"})
	for listing, reason := range map[string]Reason{
		".main; push #ff0000; push 1; push 2; write; halt":            Differs,
		".main; push #ff0000; push 2; push 1; write; push #PC-4; jmp": Differs,
		".main; push #PC+0; jmp":                                      Differs,
		".main; push 9000000; oframe; push #PC-2; jmp":                Differs,
		".main; push .missing":                                        BadListing,
	} {
		report := run(t, always(listing), cases)
		assert.Equal(t, map[string]Reason{"dot": reason, "bad": Accepted}, reasons(report), listing)
	}
}

func TestEitherReadingOfDupaPasses(t *testing.T) {
	cases := suiteOf(t, map[string]string{"a.parl": "__print 7; __print 7;"})
	for operands, passes := range map[string]int{"push 2; push 7": 1, "push 7; push 1": 1, "push 2; push 8": 0} {
		assert.Equal(t, passes, run(t, always(".main; "+operands+"; dupa; print; print; halt"), cases).Passed, operands)
	}
}

func TestARejectionNeedsItsTwin(t *testing.T) {
	cases := suiteOf(t, map[string]string{
		"alone.parl": "__print x; // error",
		"good.parl":  "__print x; // Error: no x", "good.twin.parl": "__print 1;",
		"hard.parl": "__print x; // error", "hard.twin.parl": "__print y;",
	})
	assert.Equal(t, map[string]Reason{"hard": TwinRejected}, reasons(run(t, standin.Compiler{}, cases)))
}

func TestAMistakeThatIsReportedCountsEvenBesideAListing(t *testing.T) {
	carriesOn := standin.Func(func(_ context.Context, program *diag.Source) (*launch.Result, error) {
		result := &launch.Result{Output: fmt.Sprintf("read %d bytes with 0 lexical errors\n", len(program.Text))}
		if strings.Contains(program.Text, "while") {
			result.Output += fmt.Sprintf("error at %d: no loops\n", strings.Index(program.Text, "while"))
		}
		listing, err := standin.Compiler{}.Listing(program)
		if err != nil {
			listing = ".main\nhalt\n"
		}
		if strings.Contains(program.Text, "lost") {
			result.Output += "Semantic Error: not declared\n"
		}
		result.Listing = diag.NewSource("a.parir", listing)
		return result, nil
	})
	cases := suiteOf(t, map[string]string{
		"reported.parl": "__print lost; // error", "reported.twin.parl": "__print 1;",
		"missed.parl": "__print xyz; // error", "missed.twin.parl": "__print 1;",
		"other.parl": "__print xyz; // error\nwhile (false) {}", "other.twin.parl": "__print 1;\nwhile (false) {}",
		"valid.parl": "while (false) {} __print 1;",
	})
	assert.Equal(t, map[string]Reason{"missed": Accepted, "other": Accepted}, reasons(run(t, carriesOn, cases)))
}

func TestAMarkersCommentsOverruleTheReference(t *testing.T) {
	cases := suiteOf(t, map[string]string{
		"fraction.parl": "__print 7 / 2; // expect: 3.5",
		"power.parl":    "__print 12.25 ** 0.5; // expect: 3.5",
	})
	report := run(t, always(".main; push 1; clear; push 3.5; print; halt"), cases)
	assert.Equal(t, 2, report.Passed, report.Text())
	assert.Contains(t, report.Cases[1].Warning, "parlc rejects it")
	assert.Equal(t, map[string]Reason{"fraction": Differs, "power": Rejected},
		reasons(run(t, parlc(compiler.Options{}), cases)))
}

func TestAMarkersProgramsAreGivenAsWritten(t *testing.T) {
	cases := suiteOf(t, map[string]string{
		"about.parl": "{ __print 1; }", "leans.parl": "// leans on: bare block\n{ __print 1; }",
	})
	report := run(t, standin.Compiler{Lacks: features.BareBlock}, cases)
	assert.Equal(t, map[string]Reason{"about": Rejected}, reasons(report))
	assert.Equal(t, []features.Feature{features.BareBlock}, report.Cases[1].Avoided)
}

func TestASuiteIsCheckedAgainstParlc(t *testing.T) {
	warnings, err := Verify(suiteOf(t, map[string]string{
		"fine.parl": "__print 1; // error", "hard.parl": "__print x; // error", "hard.twin.parl": "__print y;",
		"mixed.parl": "__print true or false == false;",
	}))
	require.NoError(t, err)
	assert.Equal(t, []string{
		"fine: it is marked as an error, but parlc accepts it", "hard: its twin should be valid, but parlc rejects it",
	}, warnings)

	_, err = Verify(suiteOf(t, map[string]string{"lost.parl": "__print x; // this is wrong"}))
	assert.ErrorContains(t, err, "lost.parl:1:9")
}

func TestACaseCountsForTheStageThatItTests(t *testing.T) {
	for program, want := range map[string]Task{
		"__print $; // error": Lexer, "__print ; // error": Parser, "__print x; // error": SemanticAnalysis,
		"__print 1;": CodeGeneration, "let a: int[] = [x]; // error": Arrays, "__print 1; // task: 2": Parser,
	} {
		assert.Equal(t, want, suiteOf(t, map[string]string{"a.parl": program})[0].task(), program)
	}
}

func TestTheProjectsOwnCasesAreASuite(t *testing.T) {
	suite, err := Load("../../testdata/cases", "")
	require.NoError(t, err)
	report := run(t, parlc(compiler.Options{}), suite.Cases)
	assert.Empty(t, reasons(report), report.Text())
}
