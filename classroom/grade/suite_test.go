package grade

import (
	"context"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parl/classroom/features"
	"parl/classroom/launch"
	"parl/compiler"
	"parl/diag"
	"parl/internal/testkit/standin"
	"parl/parir"
)

func parlc(options compiler.Options) launch.Compiler {
	return inProcess(func(program *diag.Source) (string, error) {
		listing, err := compiler.Compile(program, options)
		if err != nil {
			return "", err
		}
		var text strings.Builder
		err = listing.Write(&text, parir.WriteOptions{})
		return text.String(), err
	})
}

// inProcess makes a compiler of a function that returns a listing.
type inProcess func(*diag.Source) (string, error)

func (f inProcess) Compile(_ context.Context, program *diag.Source) (*launch.Result, error) {
	listing, err := f(program)
	if err != nil {
		return &launch.Result{Ending: launch.Rejected, Why: "exits with code 1", Output: err.Error()}, nil
	}
	return &launch.Result{Listing: diag.NewSource("a.parir", listing)}, nil
}

func TestParlcScoresInFull(t *testing.T) {
	all := builtIn(t, AllGroups)
	warnings, err := Verify(all)
	require.NoError(t, err)
	assert.Empty(t, warnings)
	for _, options := range []compiler.Options{{}, {Optimise: true}, {Dialect: compiler.Course}} {
		report := run(t, parlc(options), all)
		assert.Empty(t, reasons(report), report.Text())
		assert.Empty(t, LatentBugs(report.Cases))
	}
}

func TestARulingCostsNothingUnlessItIsAskedFor(t *testing.T) {
	failed := reasons(run(t, standin.Compiler{}, builtIn(t, AllGroups)))
	assert.Contains(t, failed, "rulings/int_division")
	for name := range failed {
		assert.Equal(t, Rulings, path.Dir(name))
	}
}

func TestEveryCaseIsWellMade(t *testing.T) {
	for _, c := range builtIn(t, AllGroups) {
		assert.NotEmpty(t, c.About, c.Name())
		assert.NotContains(t, c.Name(), twinSuffix)
		assert.NotContains(t, strings.ToLower(c.Program), "error", "a front end may echo %s", c.Name())
		if c.Error != 0 {
			assert.Equal(t, c.Name()+twinSuffix, c.twin.Name())
			assert.Subset(t, features.Of(c.twin.Program), features.Of(c.Program),
				"the twin of %s has everything but the mistake", c.Name())
			var list diag.List
			require.ErrorAs(t, errorIn(c), &list, c.Name())
			assert.Equal(t, c.Error, c.shown.Place(list[0].Span.Start).Line, c.Name())
		}
	}
}

func TestEveryOtherSpellingMeansTheSame(t *testing.T) {
	for _, c := range builtIn(t, AllGroups) {
		for _, name := range c.LeansOn {
			if name == balancedReturns {
				continue
			}
			respelled := c.without(features.Feature(name))
			assert.NotEqual(t, c.Digest(), respelled.Digest(), "%s does not use %s", c.Name(), name)
			doubt, err := respelled.doubt()
			require.NoError(t, err)
			assert.Empty(t, doubt, respelled.Program)
		}
	}
}

func TestDefaultGroupsKeepToThePublishedGrammar(t *testing.T) {
	comment := regexp.MustCompile(`//.*`)
	for _, c := range builtIn(t) {
		assert.NotEqual(t, Rulings, c.Group)
		assert.Zero(t, c.Fault, c.Name())
		assert.NotRegexp(t, `__clear|__randi\b|__read|%`, comment.ReplaceAllString(c.Program, ""), c.Name())
	}
}

// subjects holds what each group is about.
var subjects = map[string]string{
	"tokens":      "line comment, block comment",
	"scopes":      "assignment",
	"expressions": "+, -, *, /, <, ==, brackets, float, bool literal",
	"control":     "if, else, while, for, assignment",
	"functions":   "function",
	"drawing":     "colour literal, __write, __write_box",
	"arrays":      "array, assignment to an element",
	"passing":     "array, function, array parameter, array result",
}

func TestAGapCostsOnlyItsOwnCases(t *testing.T) {
	unmarked := []features.Feature{
		features.Remainder, features.Clear, features.Read, features.Random, features.SizedList, features.Fill,
	}
	for _, feature := range features.All() {
		if feature == features.Print || feature == features.Let {
			continue // No case can do without a way to hold a value and to show it.
		}
		report := run(t, standin.Compiler{Lacks: feature}, builtIn(t))
		assert.Equal(t, slices.Contains(unmarked, feature), report.Passed == report.Total, "lacking %s", feature)
		for _, group := range report.Groups {
			if !slices.Contains(strings.Split(subjects[group.Name], ", "), string(feature)) {
				assert.LessOrEqual(t, 100*(group.Total-group.Passed), 15*group.Total,
					"lacking %s, %s scores %v: %v", feature, group.Name, group.Score, reasons(report))
			}
		}
	}
}

func TestOneCauseCostsOneOrTwoCases(t *testing.T) {
	for _, c := range []standin.Compiler{
		{Lacks: features.UnsizedList}, {Lacks: features.BareBlock}, {Lacks: features.ColourType},
		{Bug: standin.ReturnLeavesFrames}, {Bug: standin.ReversedPusha}, {Bug: standin.SwappedWidthHeight},
		{Bug: standin.SwappedBoxSize}, {Bug: standin.SwappedWriteXY}, {Bug: standin.ForJumpsOntoStore},
	} {
		failed := reasons(run(t, c, builtIn(t)))
		assert.Contains(t, []int{1, 2}, len(failed), "%v fails %v", c, failed)
	}
}

func TestEveryPlantedBugCostsSomething(t *testing.T) {
	for _, bug := range standin.Bugs {
		assert.NotEmpty(t, reasons(run(t, standin.Compiler{Bug: bug}, builtIn(t))), bug)
	}
}

func TestLineEndsCostACompilerNothing(t *testing.T) {
	fussy := inProcess(func(program *diag.Source) (string, error) {
		if program.Text != strings.TrimSpace(program.Text) {
			return "", assert.AnError
		}
		return standin.Compiler{}.Listing(program)
	})
	assert.Empty(t, reasons(run(t, fussy, builtIn(t))))
}
