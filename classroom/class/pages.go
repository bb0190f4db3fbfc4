package class

import (
	"cmp"
	"embed"
	"encoding/base64"
	"html/template"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"parl/classroom/grade"
	"parl/classroom/keep"
	"parl/diag"
)

//go:embed templates
var templateFiles embed.FS

var templates = template.Must(template.New("").Funcs(template.FuncMap{
	"count":   diag.Count,
	"join":    strings.Join,
	"lines":   numberedLines,
	"picture": pictureURL,
	"percent": func(m Mark) int { return int(100 * m.Earned / max(m.OutOf, 0.1)) },
}).ParseFS(templateFiles, "templates/*.html"))

// indexPage is what the marker sees.
type indexPage struct {
	Scheme  Scheme
	Rows    []indexRow
	Doubts  []doubt
	Rulings []doubt // that do not count
}

type indexRow struct {
	*Student
	Marks Marks
	Link  string
}

// doubt is a case, and how the students who were judged on it did.
type doubt struct {
	grade.Outcome
	Failed, Judged int
	Cause          string // the commonest
}

// studentPage is what one student sees.
type studentPage struct {
	*Student
	Marks  Marks
	Causes []grade.Cause
	Latent []grade.Cause
}

// Publish writes marks.csv, index.html and a page for each student. It returns the paths of the first two.
func (s Scheme) Publish(students []*Student, folder *keep.Folder) (csv, index string, err error) {
	page := indexPage{Scheme: s}
	for _, student := range students {
		counted := s.counted(student)
		own := studentPage{student, s.Marks(student), grade.Causes(counted), grade.LatentBugs(counted)}
		path, err := savePage(folder, "students/"+student.Name+".html", "student.html", own)
		if err != nil {
			return "", "", err
		}
		page.Rows = append(page.Rows, indexRow{student, own.Marks, "students/" + url.PathEscape(filepath.Base(path))})
	}
	page.findDoubts(students)
	if csv, err = folder.Save("marks.csv", s.csv(students)); err != nil {
		return "", "", err
	}
	index, err = savePage(folder, "index.html", "index.html", page)
	return csv, index, err
}

func savePage[T any](folder *keep.Folder, name, templateName string, data T) (string, error) {
	var page strings.Builder
	if err := templates.ExecuteTemplate(&page, templateName, data); err != nil {
		return "", err
	}
	return folder.Save(name, strings.ToValidUTF8(page.String(), "\ufffd"))
}

// findDoubts finds the cases that most of the class fails, and how it does on the rulings.
func (p *indexPage) findDoubts(students []*Student) {
	for i, first := range students[0].Cases {
		var judged []grade.Outcome
		for _, student := range students {
			// A front end says nothing about a program that has to be run.
			if o := student.Cases[i]; student.Problem == "" && (!student.FrontEnd || o.Invalid || !o.Passed) {
				judged = append(judged, o)
			}
		}
		d := doubt{Outcome: first, Judged: len(judged)}
		for _, cause := range grade.Causes(judged) {
			d.Failed, d.Cause = d.Failed+len(cause.Cases), cmp.Or(d.Cause, cause.Name)
		}
		if counts := p.Scheme.counts(first); counts && 2*d.Failed > d.Judged {
			p.Doubts = append(p.Doubts, d)
		} else if !counts && first.Group == grade.Rulings {
			p.Rulings = append(p.Rulings, d)
		}
	}
	slices.SortStableFunc(p.Doubts, func(a, b doubt) int { return b.Failed - a.Failed })
}

type line struct {
	Number int32
	Text   string
}

// numberedLines leaves out the blank lines at either end, where the marks of a case were.
func numberedLines(text string) (lines []line) {
	source := diag.NewSource("", strings.TrimRight(text, " \r\n"))
	for number := int32(1); number <= source.LineCount(); number++ {
		if code := source.Line(number); code != "" || lines != nil {
			lines = append(lines, line{number, diag.Printable(code)})
		}
	}
	return lines
}

func pictureURL(png []byte) template.URL {
	return template.URL("data:image/png;base64," + base64.StdEncoding.EncodeToString(png))
}
