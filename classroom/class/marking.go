package class

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"parl/classroom/grade"
)

// marking is the grading of one student.
type marking struct {
	*Class
	student *Student
	folder  string
	done    map[string]grade.Outcome // by the name of the case
}

func newMarking(c *Class, name string) *marking {
	return &marking{c, &Student{Name: name}, filepath.Join(c.Folder, name), map[string]grade.Outcome{}}
}

// run saves whatever it has found, even if it is interrupted. Trouble with the compiler is a result, and no error.
func (m *marking) run(ctx context.Context) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	how, err := m.Launch(m.folder)
	if how.Close != nil {
		defer how.Close()
	}
	if err == nil {
		m.student.Terms, m.student.FrontEnd = fmt.Sprint(how.Terms, " ", how.FrontEnd, " ", m.Timeout), how.FrontEnd
		m.resume()
		err = m.grade(ctx, how)
	}
	if err != nil && ctx.Err() == nil {
		m.student.Report = *grade.FailAll(m.Cases, grade.Rejected, err.Error())
	} else {
		m.student.collect(m.Cases, m.done)
	}

	// The stamp is taken now, because compiling leaves files behind, such as Python's caches.
	m.student.Stamp = stampOf(m.folder)
	if err := errors.Join(m.Results.save(m.student), ctx.Err()); err != nil {
		return err
	}
	m.advance(len(m.Cases)-len(m.done), m.student)
	return nil
}

func (m *marking) finish(outcome grade.Outcome) {
	m.done[outcome.Name] = outcome
	m.advance(1, nil)
}

// resume takes over the saved outcomes, as long as the work, its command and the case are all as they were.
func (m *marking) resume() {
	saved, err := m.Results.load(m.student.Name)
	if err != nil || saved.Problem != "" || saved.Terms != m.student.Terms || saved.Stamp != stampOf(m.folder) {
		return
	}
	m.student.FrontEnd, m.student.NoListing = saved.FrontEnd, saved.NoListing
	digests := map[string]string{}
	for _, c := range m.Cases {
		digests[c.Name()] = c.Digest()
	}
	for _, outcome := range saved.Cases {
		if digests[outcome.Name] == saved.Digests[outcome.Name] {
			m.finish(outcome)
		}
	}
}

// grade falls back on judging the front end of a compiler that writes no listing, which still earns most tasks.
func (m *marking) grade(ctx context.Context, how Launch) error {
	left := slices.DeleteFunc(slices.Clone(m.Cases), func(c *grade.Case) bool {
		_, isDone := m.done[c.Name()]
		return isDone
	})
	if len(left) == 0 {
		return nil
	}
	grader := grade.Grader{
		Compiler: how.Compiler, FrontEnd: m.student.FrontEnd, Timeout: m.Timeout,
		Evidence: true, Reproduce: how.Reproduce, Progress: m.finish,
	}
	report, err := grader.Run(ctx, left)
	if err != nil || report.Problem == "" {
		return err
	}
	if report.MayBeFrontEnd() && !grader.FrontEnd {
		m.student.FrontEnd, m.student.NoListing = true, report.Problem
		return m.grade(ctx, how)
	}
	return errors.New(cmp.Or(m.student.NoListing, report.Problem))
}
