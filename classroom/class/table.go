package class

import (
	"encoding/csv"
	"fmt"
	"regexp"
	"strings"
	"text/tabwriter"

	"golang.org/x/text/unicode/norm"

	"parl/diag"
)

// Title returns the student's name for a person to read. macOS stores a letter such as ż in two parts.
func (s *Student) Title() string { return diag.Printable(norm.NFC.String(s.Name)) }

// table returns a row of headings, and a row of marks for each student.
func (s Scheme) table(students []*Student) [][]string {
	rows := [][]string{{"student"}}
	marks := s.Marks(students[0])
	for _, task := range marks.Tasks {
		rows[0] = append(rows[0], fmt.Sprintf("%s (%g)", task.Task, task.OutOf))
	}
	rows[0] = append(rows[0], fmt.Sprintf("total (%g)", marks.Total.OutOf), "note")
	for _, student := range students {
		row, marks := []string{student.Title()}, s.Marks(student)
		for _, task := range marks.Tasks {
			row = append(row, fmt.Sprintf("%.1f", task.Earned))
		}
		rows = append(rows, append(row, fmt.Sprintf("%.1f", marks.Total.Earned), student.Note()))
	}
	return rows
}

// Text returns the table of marks for a terminal.
func (s Scheme) Text(students []*Student) string {
	var padded, text strings.Builder
	table := tabwriter.NewWriter(&padded, 0, 0, 2, ' ', 0)
	for _, row := range s.table(students) {
		fmt.Fprintln(table, strings.Join(row, "\t"))
	}
	_ = table.Flush() // A strings.Builder cannot fail.
	for line := range strings.Lines(padded.String()) {
		text.WriteString(strings.TrimRight(line, " \n") + "\n")
	}
	return text.String()
}

// formula matches where a spreadsheet could take text for a formula. In some countries a semicolon starts a cell.
var formula = regexp.MustCompile(`(^|[;\t])([\s"]*[-=+@＝＋－＠])`)

// csv returns the table for a spreadsheet. Excel reads UTF-8 only after a byte order mark.
func (s Scheme) csv(students []*Student) string {
	rows := s.table(students)
	for _, row := range rows {
		row[0] = formula.ReplaceAllString(row[0], "$1'$2")
	}
	var text strings.Builder
	writer := csv.NewWriter(&text)
	writer.UseCRLF = true
	_ = writer.WriteAll(rows) // A strings.Builder cannot fail.
	return "\ufeff" + text.String()
}
