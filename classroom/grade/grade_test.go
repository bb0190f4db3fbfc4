package grade

import (
	"os"
	"path"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parl/classroom/diff"
	"parl/compiler"
	"parl/diag"
	"parl/parir"
)

func builtIn(t *testing.T, groups, names []string) (*Suite, []*Case) {
	suite, err := Load("")
	require.NoError(t, err)
	selected, err := suite.Select(groups, names)
	require.NoError(t, err)
	return suite, selected
}

func run(t *testing.T, command Command, suite *Suite, selected []*Case) *Report {
	grader := Grader{Suite: suite, Command: command, Jobs: 2}
	report, err := grader.Run(t.Context(), selected)
	require.NoError(t, err)
	return report
}

// suiteOf writes a suite of one's own.
func suiteOf(t *testing.T, files map[string]string) *Suite {
	folder := t.TempDir()
	for name, text := range files {
		require.NoError(t, os.WriteFile(filepath.Join(folder, name), []byte(text), 0o666))
	}
	suite, err := Load(folder)
	require.NoError(t, err)
	return suite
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

func TestTheReferenceScoresInFull(t *testing.T) {
	suite, all := builtIn(t, []string{AllGroups}, nil)
	for _, habit := range []string{"none", "optimises", "course"} {
		report := run(t, fake(habit), suite, all)
		assert.Equal(t, len(all), report.Passed, "%s\n%s", habit, report.Text())
		for _, outcome := range report.Cases {
			assert.Empty(t, outcome.Warning, outcome.Name)
		}
	}
}

func TestEveryCaseIsWellMade(t *testing.T) {
	_, all := builtIn(t, []string{AllGroups}, nil)
	for _, c := range all {
		assert.NotEmpty(t, c.About, c.Name())
		assert.Equal(t, c.Error != 0, c.Twin != nil, "%s: every rejection has a twin", c.Name())
		assert.NotContains(t, c.Name(), twinSuffix)
		if c.Error != 0 {
			_, err := compiler.Compile(c.Source, compiler.Options{})
			var list diag.List
			require.ErrorAs(t, err, &list, c.Name())
			assert.Equal(t, c.Error, c.Source.Place(list[0].Span.Start).Line, c.Name())
		}
	}
}

func TestDefaultGroupsKeepToThePublishedGrammar(t *testing.T) {
	_, defaults := builtIn(t, nil, nil)
	assert.Greater(t, len(defaults), 200)
	comment := regexp.MustCompile(`//.*`)
	for _, c := range defaults {
		assert.NotEqual(t, Rulings, c.Group)
		assert.Zero(t, c.Fault, c.Name())
		assert.NotRegexp(t, `__clear|__randi\b|__read|%`, comment.ReplaceAllString(c.Program, ""), c.Name())
	}
}

func TestARulingCostsNothingUnlessItIsAskedFor(t *testing.T) {
	suite, all := builtIn(t, []string{AllGroups}, nil)
	failed := reasons(run(t, fake("keeps fractions"), suite, all))
	assert.Contains(t, failed, "rulings/int_division")
	for name := range failed {
		assert.Equal(t, Rulings, path.Dir(name))
	}
}

func TestDoingNothingScoresNothing(t *testing.T) {
	suite, defaults := builtIn(t, nil, nil)
	for _, habit := range []string{"always ", "always .main; halt"} {
		assert.Zero(t, run(t, fake(habit), suite, defaults).Passed, habit)
	}
}

func TestDiffAndGradeFindTheClassicBugs(t *testing.T) {
	for bug, c := range map[string]struct{ finds, spares, subject, expected, got string }{
		"reversed arrays":      {"arrays/pass_in_order", "arrays/list_order", "print 1 differs", "prints 10", "prints 30"},
		"offset wrong by one":  {"control/while_counts", "control/else_taken", "only one program has a run-time error", "prints 1", "stops with a run-time error"},
		"ret with scopes open": {"functions/return_from_if", "functions/argument_order", "a return leaves the frames unbalanced", "prints 1", "stops with a run-time error"},
		"swapped operands":     {"expressions/subtract_order", "expressions/add_and_multiply", "print 1 differs", "prints 7", "prints -7"},
		"shadowed name":        {"scopes/shadow_read", "scopes/read_outer", "print 1 differs", "prints 2", "prints 1"},
	} {
		t.Run(bug, func(t *testing.T) {
			suite, pair := builtIn(t, nil, []string{c.finds, c.spares})
			assert.Equal(t, map[string]Reason{c.finds: Differs}, reasons(run(t, fake(bug), suite, pair)))

			_, only := builtIn(t, nil, []string{c.finds})
			result := diff.Compare(t.Context(), loadWith(t, "none", only[0]), loadWith(t, bug, only[0]), diff.Options{Steps: spareSteps})
			assert.Equal(t, []string{c.subject, c.expected, c.got}, []string{result.Subject, result.Sides[0].Did, result.Sides[1].Did})
		})
	}
}

func loadWith(t *testing.T, habit string, c *Case) *parir.Program {
	listing, err := compileWith(habit, c.Program)
	require.NoError(t, err)
	program, err := parir.PArIR.Load(diag.NewSource("listing.parir", listing))
	require.NoError(t, err)
	return program
}

func TestBadListingsCostOnlyTheirCase(t *testing.T) {
	suite := suiteOf(t, map[string]string{"dot.parl": "__write 1, 2, #ff0000;", "bad.parl": "__print x; // error"})
	for listing, reason := range map[string]Reason{
		".main; push #ff0000; push 1; push 2; write; halt":            Differs,
		".main; push #ff0000; push 2; push 1; write; push #PC-4; jmp": Differs,
		".main; push #PC+0; jmp":                                      Differs,
		".main; push 9000000; oframe; push #PC-2; jmp":                Differs,
		".main; push .missing":                                        BadListing,
	} {
		report := run(t, fake("always "+listing), suite, suite.Cases)
		assert.Equal(t, map[string]Reason{"dot": reason, "bad": Accepted}, reasons(report), listing)
	}
}

func TestARejectionNeedsItsTwin(t *testing.T) {
	suite := suiteOf(t, map[string]string{
		"alone.parl": "__print x; // error",
		"good.parl":  "__print x; // error", "good.twin.parl": "__print 1;",
		"hard.parl": "__print x; // error", "hard.twin.parl": "__print y;",
	})
	assert.Equal(t, map[string]Reason{"hard": TwinRejected}, reasons(run(t, fake("none"), suite, suite.Cases)))
	assert.Equal(t, Score{Passed: 0, Total: 3}, run(t, fake("always Error: no"), suite, suite.Cases).Score)
}

func TestAMarkersCommentsOverruleTheReference(t *testing.T) {
	suite := suiteOf(t, map[string]string{
		"fraction.parl": "__print 7 / 2; // expect: 3.5",
		"power.parl":    "__print 12.25 ** 0.5; // expect: 3.5",
	})
	report := run(t, fake("always .main; push 1; clear; push 3.5; print; halt"), suite, suite.Cases)
	assert.Equal(t, 2, report.Passed, report.Text())
	assert.Contains(t, report.Cases[1].Warning, "parlc rejects it")
	assert.Equal(t, map[string]Reason{"fraction": Differs, "power": Rejected}, reasons(run(t, fake("none"), suite, suite.Cases)))
}

func TestACourseProgramHasAReference(t *testing.T) {
	suite := suiteOf(t, map[string]string{"mixed.parl": "__print true or false == false;"})
	report := run(t, fake("course"), suite, suite.Cases)
	assert.Equal(t, []Outcome{{Name: "mixed", Group: topGroup, Passed: true}}, report.Cases)
}

func TestTheProjectsOwnCasesAreASuite(t *testing.T) {
	suite, err := Load("../../testdata/cases")
	require.NoError(t, err)
	report := run(t, fake("none"), suite, suite.Cases)
	assert.Equal(t, report.Total, report.Passed, report.Text())
}
