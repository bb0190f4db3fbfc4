package class

import (
	"context"
	"encoding/csv"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parl/classroom/grade"
	"parl/classroom/keep"
	"parl/classroom/launch"
	"parl/diag"
	"parl/internal/testkit/standin"
)

func TestMain(m *testing.M) {
	standin.Serve()
	os.Exit(m.Run())
}

func ending(end launch.Ending, output string) standin.Func {
	return func(context.Context, *diag.Source) (*launch.Result, error) {
		return &launch.Result{Ending: end, Why: "goes wrong", Output: output}, nil
	}
}

// classOf makes a folder for each compiler.
func classOf(t testing.TB, compilers map[string]launch.Compiler, groups ...string) *Class {
	suite, err := grade.Load("", "")
	require.NoError(t, err)
	c := &Class{Folder: t.TempDir(), Results: Results(t.TempDir()), Jobs: 2, Timeout: time.Minute}
	c.Cases, err = suite.Select(groups, nil)
	require.NoError(t, err)
	for name := range compilers {
		require.NoError(t, os.Mkdir(filepath.Join(c.Folder, name), 0o777))
	}
	c.Launch = func(folder string) (Launch, error) {
		name := filepath.Base(folder)
		return Launch{Compiler: compilers[name], FrontEnd: name == "front"}, nil
	}
	return c
}

func runAll(ctx context.Context, c *Class) ([]*Student, error) {
	names, _, err := Students(c.Folder, c.Results)
	if err == nil {
		err = c.Run(ctx, names)
	}
	if err != nil {
		return nil, err
	}
	return c.Results.Load()
}

func earned(s Scheme, student *Student) (marks []float64) {
	for _, task := range s.Marks(student).Tasks {
		marks = append(marks, task.Earned)
	}
	return marks
}

func TestMarksFollowTheTasks(t *testing.T) {
	students, err := runAll(t.Context(), classOf(t, map[string]launch.Compiler{
		"broken": standin.Func(func(context.Context, *diag.Source) (*launch.Result, error) {
			return nil, errors.New("no such program")
		}),
		"front": standin.Compiler{}, "hangs": ending(launch.TimedOut, ""), "right": standin.Compiler{},
		"swaps":  standin.Compiler{Bug: standin.SwappedOperands},
		"trusts": standin.Compiler{Bug: standin.UncheckedDrawing},
	}, grade.AllGroups))
	require.NoError(t, err)
	broken, front, hangs := students[0], students[1], students[2]
	right, swaps, trusts := students[3], students[4], students[5]
	scheme := Scheme{Weights: CourseWeights}

	assert.Equal(t, []float64{20, 30, 15, 25, 10}, earned(scheme, right))
	assert.Equal(t, []float64{20, 30, 15, 0}, earned(scheme, front)[:4])
	assert.Equal(t, []float64{20, 30, 15}, earned(scheme, swaps)[:3])
	assert.Less(t, earned(scheme, swaps)[3], 25.0)
	assert.Less(t, earned(scheme, trusts)[2], 15.0)
	assert.Equal(t, []float64{25, 10}, earned(scheme, trusts)[3:])
	for _, student := range []*Student{broken, hangs} {
		assert.Equal(t, Mark{0, 100}, scheme.Marks(student).Total)
		assert.Equal(t, "could not be run", student.Note())
	}

	scheme.Drop = []string{"drawing", "arrays", "passing"}
	assert.Equal(t, Mark{90, 90}, scheme.Marks(trusts).Total)
	scheme.Count = []string{"rulings/int_division"}
	assert.Less(t, scheme.Marks(right).Total.Earned, 90.0)
}

func TestGradingCarriesOnFromWhereItStopped(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	var runs atomic.Int64
	c := classOf(t, map[string]launch.Compiler{
		"ada": standin.Func(func(ctx context.Context, program *diag.Source) (*launch.Result, error) {
			if runs.Add(1) == 20 {
				interrupt()
			}
			return standin.Compiler{}.Compile(ctx, program)
		}),
	}, "control")
	_, err := runAll(ctx, c)
	require.ErrorIs(t, err, context.Canceled)
	_, err = c.Results.Load()
	require.ErrorContains(t, err, "not finished")

	runsFor := func() int64 {
		before := runs.Load()
		students, err := runAll(t.Context(), c)
		require.NoError(t, err)
		assert.Equal(t, grade.Score{Passed: len(c.Cases), Total: len(c.Cases)}, students[0].Score)
		return runs.Load() - before
	}
	rest := runsFor()
	assert.Zero(t, runsFor())
	require.NoError(t, os.WriteFile(filepath.Join(c.Folder, "ada", "mended.py"), nil, 0o666))
	assert.Greater(t, runsFor(), rest+10, "work that has changed is graded from the start")
}

func publish(t *testing.T, students []*Student) (read func(name string) string) {
	folder := t.TempDir()
	_, _, err := Scheme{Weights: CourseWeights}.Publish(students, keep.Open(folder))
	require.NoError(t, err)
	return func(name string) string {
		text, err := os.ReadFile(filepath.Join(folder, name))
		require.NoError(t, err)
		return string(text)
	}
}

func TestNamesAndOutputStayText(t *testing.T) {
	swaps := standin.Compiler{Bug: standin.SwappedBoxSize}
	students, err := runAll(t.Context(), classOf(t, map[string]launch.Compiler{
		"=1+1": swaps, "a, b;@c & d #1": ending(launch.Rejected, "<script>error</script>"), "Z\u0307ammit Ħili": swaps,
	}, "drawing"))
	require.NoError(t, err)
	read := publish(t, students)

	text, hasMark := strings.CutPrefix(read("marks.csv"), "\ufeff")
	assert.True(t, hasMark)
	rows, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	require.NoError(t, err)
	assert.Equal(t, []string{"'=1+1", "Żammit Ħili", "a, b;'@c & d #1"}, []string{rows[1][0], rows[2][0], rows[3][0]})

	assert.Contains(t, read("students/a, b;@c & d #1.html"), "&lt;script&gt;error")
	assert.Contains(t, read("index.html"), `d%20%231.html"`)
	assert.Regexp(t, `(?s)drawing/box_order.*2 of 2`, read("index.html"))
	page := read("students/=1+1.html")
	assert.Contains(t, page, "data:image/png;base64,")
	assert.NotContains(t, page, "ammit")
	assert.NotContains(t, page, "href")
}

func TestSavedResultsOfVersion1Open(t *testing.T) {
	students, err := Results("testdata/version1").Load()
	require.NoError(t, err)
	read := publish(t, students)
	assert.Equal(t, "\ufeffstudent,semantic analysis (15),code generation (25),total (40),note\r\n"+
		"Ada Borg,15.0,12.5,27.5,\r\n", read("marks.csv"))
	assert.Contains(t, read("students/Ada Borg.html"), "prints -7")
}
