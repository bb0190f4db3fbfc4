// Package spreadsheet writes CSV whose text a spreadsheet will show as it is.
package spreadsheet

import (
	"bytes"
	"encoding/csv"
	"io"
	"strconv"
	"strings"
	"unicode/utf8"

	"parl/diag"
)

// Sheet is a table that is being filled.
type Sheet struct {
	text bytes.Buffer
	rows *csv.Writer
}

// New starts a table with its headings.
func New(headings ...string) *Sheet {
	s := &Sheet{}
	s.rows = csv.NewWriter(&s.text)
	s.Add(headings...)
	return s
}

// Add adds a row.
func (s *Sheet) Add(cells ...string) {
	row := make([]string, len(cells))
	for i, cell := range cells {
		if row[i] = diag.Printable(cell); wouldBeInterpreted(cell) {
			row[i] = "'" + row[i]
		}
	}
	_ = s.rows.Write(row) // no write to a buffer fails
}

// Write writes the table.
func (s *Sheet) Write(w io.Writer) error {
	s.rows.Flush()
	// Excel reads UTF-8 only after a byte order mark, which scripts are better without.
	if isASCII := utf8.RuneCount(s.text.Bytes()) == s.text.Len(); !isASCII {
		if _, err := io.WriteString(w, "\ufeff"); err != nil {
			return err
		}
	}
	_, err := s.text.WriteTo(w)
	return err
}

// wouldBeInterpreted reports whether a spreadsheet could take a cell for a formula, a date,
// a truth value, or a number that it writes in another way, as it does 1.50 and 007.
func wouldBeInterpreted(cell string) bool {
	if n, err := strconv.ParseUint(cell, 10, 32); err == nil {
		return strconv.FormatUint(n, 10) != cell
	}
	cell = strings.ToLower(strings.TrimSpace(cell))
	return strings.IndexAny(cell, "=+-@'0123456789") == 0 || cell == "true" || cell == "false"
}
