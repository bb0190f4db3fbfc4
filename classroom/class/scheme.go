package class

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"parl/classroom/grade"
)

// Weights holds the marks for each task.
type Weights [len(grade.Tasks)]float64

// CourseWeights are those of the assignment.
var CourseWeights = Weights{20, 30, 15, 25, 10}

// Scheme says how results become marks.
type Scheme struct {
	Weights Weights
	Drop    []string // cases or groups that count for nothing
	Count   []string // rulings that count; the name of their group stands for them all
}

// Check refuses a scheme that names a case which is not among those graded.
func (s Scheme) Check(caseNames []string) error {
	var known, rulings []string
	for _, name := range caseNames {
		group := grade.GroupOf(name)
		if known = append(known, name, group); group == grade.Rulings {
			rulings = append(rulings, name, group)
		}
	}
	if s.Weights == (Weights{}) {
		return errors.New("the weights are all 0")
	}
	if err := grade.CheckNames("case", s.Drop, known); err != nil {
		return fmt.Errorf("cannot drop it: %w", err)
	}
	if err := grade.CheckNames("ruling", s.Count, rulings); err != nil {
		return fmt.Errorf("cannot count it: %w", err)
	}
	return nil
}

func (s Scheme) counts(o grade.Outcome) bool {
	isIn := func(names []string) bool { return slices.Contains(names, o.Name) || slices.Contains(names, o.Group) }
	return !isIn(s.Drop) && (o.Group != grade.Rulings || isIn(s.Count))
}

// counted returns the outcomes of the cases that count.
func (s Scheme) counted(student *Student) []grade.Outcome {
	return slices.DeleteFunc(slices.Clone(student.Cases), func(o grade.Outcome) bool { return !s.counts(o) })
}

// Mark is a number of marks, and the most that could be earned.
type Mark struct{ Earned, OutOf float64 }

// TaskMark is the mark for one task, and the cases behind it.
type TaskMark struct {
	Task grade.Task
	grade.Score
	Mark
}

// Marks is all of a student's marks. A task that has no cases is left out.
type Marks struct {
	Tasks []TaskMark
	Total Mark
}

// Marks shares each task's weight equally among its cases.
//
// The first three tasks ask only that programs be accepted or rejected rightly, so that a bug
// in code generation costs nothing there. What their valid programs do counts for code generation.
func (s Scheme) Marks(student *Student) (marks Marks) {
	scores := map[grade.Task]*grade.Score{}
	for _, task := range grade.Tasks {
		scores[task] = &grade.Score{}
	}
	for _, o := range s.counted(student) {
		passed := o.Passed && (o.Invalid || !student.FrontEnd)
		if o.Task >= grade.CodeGeneration {
			scores[o.Task].Add(passed)
			continue
		}
		scores[o.Task].Add(o.FrontEndPassed())
		if !o.Invalid {
			scores[grade.CodeGeneration].Add(passed)
		}
	}
	for i, task := range grade.Tasks {
		if score, weight := *scores[task], s.Weights[i]; score.Total > 0 {
			// Each is rounded first, so that the total is the sum of what the student sees.
			earned := min(weight, roundToTenth(weight*float64(score.Passed)/float64(score.Total)))
			marks.Tasks = append(marks.Tasks, TaskMark{task, score, Mark{earned, weight}})
			marks.Total = Mark{roundToTenth(marks.Total.Earned + earned), roundToTenth(marks.Total.OutOf + weight)}
		}
	}
	return marks
}

func roundToTenth(x float64) float64 { return math.Round(10*x) / 10 }
