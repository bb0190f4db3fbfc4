// Package class marks a whole class of compilers, and writes the marks and a page for each student.
//
// Grading and scoring are separate. Run grades, and saves each student's results as they come.
// Publish turns saved results into marks by a Scheme, so a marker can rescore without running anything.
package class

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"parl/classroom/grade"
	"parl/classroom/launch"
	"parl/internal/files"
)

// Class is a folder that has a folder for each student.
type Class struct {
	Folder  string
	Results Results
	Cases   []*grade.Case
	Jobs    int // students at once
	Timeout time.Duration
	// Launch says how to start the compiler in a student's folder.
	Launch func(folder string) (Launch, error)
	// Progress, unless it is nil, hears of each case and each student as they finish, one at a time.
	Progress func(Progress)

	lock     sync.Mutex
	progress Progress
}

// Launch is one student's compiler.
type Launch struct {
	Compiler launch.Compiler
	// Close, unless it is nil, is called after the compiler's last run.
	Close    func()
	FrontEnd bool
	// Terms is different whenever the compiler would be started differently.
	Terms string
	// Reproduce, unless it is nil, returns the command with which the student can grade one case again.
	Reproduce func(c *grade.Case, frontEnd bool) string
}

// Progress is how far the grading has got.
type Progress struct {
	Students, StudentsDone int
	Cases, CasesDone       int
	// Finished is the student whose grading has just ended, or nil.
	Finished *Student
}

// Students returns the names of the folders in a class, and of the archives that nobody has unpacked beside them.
func Students(folder string, results Results) (names, archives []string, err error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, nil, files.Error("read the class", folder, err)
	}
	report, _ := os.Stat(string(results))
	if class, _ := os.Stat(folder); os.SameFile(class, report) {
		return nil, nil, fmt.Errorf("cannot write the report to %s: it is the class's own folder", results)
	}
	for _, entry := range entries {
		name := entry.Name()
		switch info, err := os.Stat(filepath.Join(folder, name)); {
		case strings.HasPrefix(name, ".") || name == "__MACOSX" || err == nil && os.SameFile(info, report):
		case err != nil || info.IsDir(): // A broken link is a student whose work is missing.
			names = append(names, name)
		case strings.EqualFold(filepath.Ext(name), ".zip"):
			archives = append(archives, name)
		}
	}
	archives = slices.DeleteFunc(archives, func(name string) bool {
		return slices.Contains(names, strings.TrimSuffix(name, filepath.Ext(name)))
	})
	if len(names) == 0 {
		return nil, nil, fmt.Errorf("the class %s has no folders; unpack each student's work into one", folder)
	}
	return names, archives, nil
}

// Run grades the students on the cases for which there are no results yet.
// Each student's cases run one at a time, since a compiler may write files in its folder.
func (c *Class) Run(ctx context.Context, names []string) error {
	if err := c.Results.start(names); err != nil {
		return err
	}
	c.progress = Progress{Students: len(names), Cases: len(names) * len(c.Cases)}
	jobs, ctx := errgroup.WithContext(ctx)
	jobs.SetLimit(max(1, c.Jobs))
	for _, name := range names {
		jobs.Go(func() error { return newMarking(c, name).run(ctx) })
	}
	return jobs.Wait()
}

func (c *Class) advance(cases int, finished *Student) {
	c.lock.Lock()
	defer c.lock.Unlock()
	c.progress.CasesDone, c.progress.Finished = c.progress.CasesDone+cases, finished
	if finished != nil {
		c.progress.StudentsDone++
	}
	if c.Progress != nil {
		c.Progress(c.progress)
	}
}
