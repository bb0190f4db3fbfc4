package fuzz

import (
	"context"
	"errors"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parl/classroom/features"
	"parl/classroom/launch"
	"parl/classroom/progen"
	"parl/compiler"
	"parl/diag"
	"parl/internal/testkit/standin"
	"parl/parir"
)

type findings struct {
	Tally
	lacks []features.Feature
	bugs  []*Bug
}

func fuzz(t *testing.T, c launch.Compiler, programs int) (found findings) {
	var err error
	found.Tally, err = Fuzzer{
		Compiler: c, Seed: 1, Programs: programs, Jobs: 2,
		Found: func(bug *Bug) error { found.bugs = append(found.bugs, bug); return nil },
		Probed: func(lacks []Lack) error {
			for _, lack := range lacks {
				found.lacks = append(found.lacks, lack.Feature)
			}
			return nil
		},
	}.Run(t.Context())
	require.NoError(t, err)
	return found
}

var errEnough = errors.New("one bug is enough")

// firstBug returns the first bug that is found, and the runs that it took.
func firstBug(t testing.TB, c launch.Compiler) (first *Bug, runs int) {
	tally, err := Fuzzer{Compiler: c, Seed: 1, Programs: 400, Jobs: 2, Found: func(bug *Bug) error {
		first = bug
		return errEnough
	}}.Run(t.Context())
	require.ErrorIs(t, err, errEnough)
	return first, tally.Runs
}

// At 50 ms each, 400 runs take 20 seconds even on one core.
func TestEachPlantedBugIsFoundAndShrunkInFewRuns(t *testing.T) {
	for _, planted := range standin.Bugs {
		t.Run(string(planted), func(t *testing.T) {
			bug, runs := firstBug(t, standin.Compiler{Bug: planted})
			assert.Less(t, runs, 400)
			assert.LessOrEqual(t, strings.Count(bug.Program, "\n"), 12, bug.Program)
		})
	}
}

// BenchmarkPlantedBugs gives the time to the first report, with a compiler that takes 50 ms longer than it must.
func BenchmarkPlantedBugs(b *testing.B) {
	for _, planted := range standin.Bugs {
		b.Run(string(planted), func(b *testing.B) {
			command := standin.Compiler{Bug: planted}.Command()
			defer command.Close()
			slow := standin.Func(func(ctx context.Context, program *diag.Source) (*launch.Result, error) {
				time.Sleep(50 * time.Millisecond)
				return command.Compile(ctx, program)
			})
			for b.Loop() {
				_, runs := firstBug(b, slow)
				b.ReportMetric(float64(runs), "runs")
			}
		})
	}
}

func TestMain(m *testing.M) {
	standin.Serve()
	m.Run()
}

func TestParlcIsNeverAccused(t *testing.T) {
	for _, dialect := range compiler.Dialects {
		for _, optimise := range []bool{false, true} {
			parlc := standin.Func(func(_ context.Context, program *diag.Source) (*launch.Result, error) {
				listing, err := compiler.Compile(program, compiler.Options{Dialect: dialect, Optimise: optimise})
				if err != nil {
					return &launch.Result{Ending: launch.Rejected, Output: err.Error()}, nil
				}
				var text strings.Builder
				err = listing.Write(&text, parir.WriteOptions{})
				return &launch.Result{Listing: diag.NewSource("a.parir", text.String())}, err
			})
			found := fuzz(t, parlc, 200)
			assert.Empty(t, found.bugs, dialect.Name)
			assert.Empty(t, found.lacks, dialect.Name)
		}
	}
}

func TestALackIsReportedAndIsNoBug(t *testing.T) {
	for _, feature := range []features.Feature{
		features.Less, features.Brackets, features.Float, features.If, features.BareBlock, features.Function,
		features.Shadowing, features.ColourType, features.UnsizedList, features.ArrayParameter,
	} {
		found := fuzz(t, standin.Compiler{Lacks: feature}, 40)
		assert.Equal(t, []features.Feature{feature}, found.lacks)
		assert.Empty(t, found.bugs, feature)
	}
}

func TestAFeatureOutsideTheGrammarMayBeRefusedInSomeForms(t *testing.T) {
	fussy := standin.Func(func(ctx context.Context, program *diag.Source) (*launch.Result, error) {
		if strings.Contains(program.Text, ") %") {
			return &launch.Result{Ending: launch.Rejected}, nil
		}
		return standin.Compiler{}.Compile(ctx, program)
	})
	found := fuzz(t, fussy, 40)
	assert.Empty(t, found.bugs)
	assert.Greater(t, found.Runs, fuzz(t, standin.Compiler{}, 40).Runs, "it should have met the refusal, and shrunk it")
}

func TestALackDoesNotHideABugBehindIt(t *testing.T) {
	bug, _ := firstBug(t, standin.Compiler{Lacks: features.UnsizedList, Bug: standin.ReversedPusha})
	assert.Equal(t, "the listing has a reversed array", bug.Title)
	assert.NotContains(t, bug.Program, "[]")
}

func TestEachOfSeveralBugsIsReportedOnce(t *testing.T) {
	several := standin.Func(func(ctx context.Context, program *diag.Source) (*launch.Result, error) {
		if strings.Contains(program.Text, "__delay") && strings.Contains(program.Text, "while") {
			return &launch.Result{Ending: launch.Crashed, Why: "crashes"}, nil
		}
		result, err := standin.Compiler{Bug: standin.ReturnLeavesFrames}.Compile(ctx, program)
		if result.Listing != nil {
			text := strings.NewReplacer("\nle\n", "\nlt\n", "\nwidth\n", "\nheight\n").Replace(result.Listing.Text)
			result.Listing = diag.NewSource(result.Listing.Name, text)
		}
		return result, err
	})
	var titles []string
	for _, bug := range fuzz(t, several, 150).bugs {
		titles = append(titles, bug.Title)
	}
	assert.ElementsMatch(t, []string{
		"the compiler crashes", "a return leaves the frames unbalanced",
		"the listing has a wrong instruction", "the listing has width and height swapped",
	}, titles)
}

func TestAFailureThatDoesNotComeAgainIsNotReported(t *testing.T) {
	var seen sync.Map
	flaky := standin.Func(func(ctx context.Context, program *diag.Source) (*launch.Result, error) {
		if _, again := seen.LoadOrStore(program.Text, true); !again && strings.Contains(program.Text, "total") {
			return &launch.Result{Ending: launch.Crashed, Why: "crashes"}, nil
		}
		return standin.Compiler{}.Compile(ctx, program)
	})
	assert.Empty(t, fuzz(t, flaky, 8).bugs)
}

func TestAMistakeThatIsReportedIsNoBugEvenBesideAListing(t *testing.T) {
	carriesOn := standin.Func(func(ctx context.Context, program *diag.Source) (*launch.Result, error) {
		result, err := standin.Compiler{}.Compile(ctx, program)
		if result.Ending == launch.Rejected {
			return &launch.Result{Listing: diag.NewSource("a.parir", ".main\nhalt\n"), Output: "Error: no"}, err
		}
		return result, err
	})
	prepared, err := launch.Prepare(t.Context(), carriesOn, launch.Trial{})
	require.NoError(t, err)
	assert.Empty(t, fuzz(t, prepared, 12).bugs)
}

func TestTheSeedDecidesThePrograms(t *testing.T) {
	programsOf := func(seed uint64, jobs int) (programs []string) {
		var lock sync.Mutex
		_, err := Fuzzer{Seed: seed, Programs: 20, Jobs: jobs,
			Compiler: standin.Func(func(ctx context.Context, program *diag.Source) (*launch.Result, error) {
				lock.Lock()
				defer lock.Unlock()
				programs = append(programs, program.Text)
				return standin.Compiler{}.Compile(ctx, program)
			}),
		}.Run(t.Context())
		require.NoError(t, err)
		return programs
	}
	assert.ElementsMatch(t, programsOf(5, 1), programsOf(5, 4))
	assert.NotEqual(t, programsOf(5, 1), programsOf(6, 1))
}

func TestWhatTheCourseLeavesOpenIsNeverTried(t *testing.T) {
	const loud = "fun loud() -> int { __print 1; return 1; } "
	s := &session{allowed: features.All()}
	for _, program := range []string{
		"__print 7 / 2;", "__print -1 + 5;", "__print not true and false;", "__print 2.5 as int;",
		"__print 7 / 7 as float;", "__print #000001 + #000001;", "__print true == true;", "__print __random_int 5;",
		"let a: int[3] = [7];", "let x: int = 1; { let x: int = x; }", "let a: int[] = [1, 2]; __print a[1 + 1];",
		"for (let i: int = 0; i < 1; i = i + 1) { let i: int = 5; }", "while (true) { }", "let x: int;",
		"fun f(n: int) -> int { { let n: int = 1; } return n; }", "fun f() -> int { return 1; return 2; }",
		loud + "__print loud() + loud();", loud + "fun echo() -> int { return loud(); } __print 1 + echo();",
	} {
		assert.False(t, s.fits(trial{program: program}), program)
	}
	assert.True(t, s.fits(trial{program: loud + "let x: int = loud(); __print (-x) + x * 4 / 2;"}))
}

func TestMostGeneratedProgramsFit(t *testing.T) {
	s, fit := &session{allowed: features.All()}, 0
	for seed := range uint64(200) {
		if s.fits(trial{program: progen.Course(seed, s.allowed)}) {
			fit++
		}
	}
	assert.Greater(t, fit, 150)
	for seed := range uint64(5) {
		for _, mistake := range progen.Mistakes(seed) {
			assert.True(t, s.fits(trial{placeholder, &mistake}), mistake.Right)
			assert.NotNil(t, firstError("a", mistake.Wrong))
		}
	}
}
