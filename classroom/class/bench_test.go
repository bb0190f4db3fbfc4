package class

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"parl/classroom/grade"
	"parl/classroom/keep"
	"parl/classroom/launch"
	"parl/diag"
	"parl/internal/testkit/standin"
)

var (
	classSize    = flag.Int("students", 100, "the size of the class in BenchmarkClass")
	compilerWait = flag.Duration("wait", 0, "how much longer each run of a compiler takes in BenchmarkClass")
)

// BenchmarkClass marks a class of stand-ins, each with a planted bug, and writes the report. It also makes the
// same runs of their compilers with nothing around them. The first should take at most 1.2 times the second.
// The two take turns, a student for each core at a time, because the speed of a machine drifts.
func BenchmarkClass(b *testing.B) {
	compilers, names := map[string]launch.Compiler{}, make([]string, *classSize)
	commands, programs := make([][]string, *classSize), make([][]string, *classSize)
	for i := range *classSize {
		command := standin.Compiler{Bug: standin.Bugs[i%len(standin.Bugs)]}.Command()
		b.Cleanup(command.Close)
		command.Words = slices.Insert(command.Words, len(command.Words)-2, "-wait", compilerWait.String())
		commands[i] = command.Words[:len(command.Words)-2]
		recorder := func(ctx context.Context, program *diag.Source) (*launch.Result, error) {
			programs[i] = append(programs[i], program.Text)
			return command.Compile(ctx, program)
		}
		names[i] = fmt.Sprint(i)
		compilers[names[i]] = standin.Func(recorder)
	}
	var grading, alone time.Duration
	for b.Loop() {
		clear(programs)
		var c *Class
		grading += timeOf(func() { c = classOf(b, compilers, grade.AllGroups) })
		c.Jobs = runtime.GOMAXPROCS(0)
		for first := 0; first < len(names); first += c.Jobs {
			end := min(first+c.Jobs, len(names))
			grading += timeOf(func() { require.NoError(b, c.Run(b.Context(), names[first:end])) })
			alone += timeAlone(b, commands[first:end], programs[first:end])
		}
		grading += timeOf(func() {
			require.NoError(b, c.Results.start(names))
			students, err := c.Results.Load()
			require.NoError(b, err)
			require.Len(b, students, len(names))
			_, _, err = Scheme{Weights: CourseWeights}.Publish(students, keep.Open(string(c.Results)))
			require.NoError(b, err)
		})
	}
	b.ReportMetric(grading.Seconds()/float64(b.N), "s-grading")
	b.ReportMetric(alone.Seconds()/float64(b.N), "s-compilers")
	b.ReportMetric(float64(grading)/float64(alone), "times")
}

func timeOf(work func()) time.Duration {
	start := time.Now()
	work()
	return time.Since(start)
}

// timeAlone runs the commands side by side, each on its programs, whose files are written before the clock starts.
func timeAlone(b *testing.B, commands, programs [][]string) time.Duration {
	folder, paths := b.TempDir(), map[string]string{}
	for _, program := range slices.Concat(programs...) {
		if paths[program] == "" {
			paths[program] = filepath.Join(folder, fmt.Sprint(len(paths), ".parl"))
			require.NoError(b, os.WriteFile(paths[program], []byte(program), 0o666))
		}
	}
	start := time.Now()
	var jobs errgroup.Group
	for i, words := range commands {
		jobs.Go(func() error {
			for n, program := range programs[i] {
				out := filepath.Join(folder, fmt.Sprint(i, "-", n, ".parir"))
				process := exec.Command(words[0], slices.Concat(words[1:], []string{paths[program], out})...)
				if err := process.Run(); process.ProcessState == nil {
					return err
				}
			}
			return nil
		})
	}
	require.NoError(b, jobs.Wait())
	return time.Since(start)
}
