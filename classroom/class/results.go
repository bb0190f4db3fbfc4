package class

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"slices"

	"parl/classroom/grade"
	"parl/internal/files"
)

// Results is the folder of a class's report. The saved results are in results/ within it.
type Results string

const rollVersion = 1

// roll is the file that says who is in the class.
type roll struct {
	Version  int      `json:"version"`
	Students []string `json:"students"` // escaped as in a URL, since a folder's name need not be UTF-8
}

// Student is the saved result of one student: a report, and what it takes to carry on from it.
type Student struct {
	Name string `json:"-"`
	grade.Report
	Unfinished bool              `json:"unfinished,omitempty"`
	NoListing  string            `json:"noListing,omitempty"` // why only the front end could be judged
	Terms      string            `json:"terms"`               // how the compiler was started
	Stamp      string            `json:"stamp"`               // of the student's folder
	Digests    map[string]string `json:"digests"`             // of the cases
}

// collect makes the report from the outcomes so far.
func (s *Student) collect(cases []*grade.Case, done map[string]grade.Outcome) {
	var outcomes []grade.Outcome
	s.Digests = map[string]string{}
	for _, c := range cases {
		if outcome, isDone := done[c.Name()]; isDone {
			outcomes, s.Digests[c.Name()] = append(outcomes, outcome), c.Digest()
		}
	}
	report := grade.NewReport(outcomes)
	report.FrontEnd = s.FrontEnd
	s.Report, s.Unfinished = *report, len(outcomes) < len(cases)
}

// Note says in a few fixed words why a marker should look at this student.
func (s *Student) Note() string {
	switch {
	case s.Problem != "":
		return "could not be run"
	case s.NoListing != "":
		return "no listing found: front end only"
	case s.FrontEnd:
		return "front end only"
	}
	return ""
}

// stampOf changes whenever a file in the folder does.
func stampOf(folder string) string {
	stamp := sha256.New()
	_ = fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return nil
		}
		if info, err := os.Stat(filepath.Join(folder, name)); err == nil {
			fmt.Fprintln(stamp, name, info.Size(), info.ModTime().UnixNano())
		}
		return nil
	})
	return fmt.Sprintf("%.8x", stamp.Sum(nil))
}

func (r Results) rollPath() string { return filepath.Join(string(r), "results", "class.json") }

func (r Results) pathOf(name string) string {
	return filepath.Join(string(r), "results", "students", name+".json")
}

func (r Results) start(names []string) error {
	if err := os.MkdirAll(filepath.Dir(r.pathOf("")), 0o777); err != nil {
		return files.Error("write the report to", string(r), err)
	}
	saved := roll{Version: rollVersion}
	for _, name := range names {
		saved.Students = append(saved.Students, url.PathEscape(name))
	}
	return writeJSON(r.rollPath(), saved)
}

func (r Results) save(student *Student) error { return writeJSON(r.pathOf(student.Name), student) }

func (r Results) load(name string) (*Student, error) {
	student := &Student{Name: name}
	if err := readJSON(r.pathOf(name), student); err != nil {
		return nil, err
	}
	isDamaged := func(o grade.Outcome) bool {
		return !slices.Contains(grade.Tasks[:], o.Task) || o.Passed != (o.Failure == nil)
	}
	if student.Version != grade.ReportVersion || slices.ContainsFunc(student.Cases, isDamaged) {
		return nil, fmt.Errorf("cannot read %s: it is damaged, or from a later version of parlvm", r.pathOf(name))
	}
	return student, nil
}

// Load reads the results of a class whose grading is finished.
func (r Results) Load() ([]*Student, error) {
	var saved roll
	if _, err := os.Stat(r.rollPath()); err != nil {
		return nil, fmt.Errorf("there are no results in %s; grade a class with --class first", r)
	} else if err := readJSON(r.rollPath(), &saved); err != nil {
		return nil, err
	} else if saved.Version != rollVersion || len(saved.Students) == 0 {
		return nil, fmt.Errorf("cannot read %s: it is damaged, or from a later version of parlvm", r.rollPath())
	}
	var students []*Student
	for _, escaped := range saved.Students {
		name, _ := url.PathUnescape(escaped)
		student, err := r.load(filepath.Base(name))
		if errors.Is(err, fs.ErrNotExist) || err == nil && !student.isGradedLike(students) {
			return nil, fmt.Errorf("the grading in %s is not finished; run it again with --class", r)
		} else if err != nil {
			return nil, err
		}
		students = append(students, student)
	}
	return students, nil
}

// isGradedLike reports whether the student has been graded to the end, and on the same cases as the others.
func (s *Student) isGradedLike(others []*Student) bool {
	sameCase := func(a, b grade.Outcome) bool { return a.Name == b.Name }
	return !s.Unfinished && (len(others) == 0 || slices.EqualFunc(s.Cases, others[0].Cases, sameCase))
}

func writeJSON[T any](path string, value T) error {
	return files.Write(path, func(w io.Writer) error { return json.NewEncoder(w).Encode(value) })
}

func readJSON[T any](path string, value *T) error {
	text, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(text, value)
	}
	if err != nil {
		return files.Error("read", path, err)
	}
	return nil
}
