package diag

// Report is a diagnostic as plain data, for editors and scripts to read as JSON.
type Report struct {
	File     string       `json:"file"`
	Severity Severity     `json:"severity"`
	Message  string       `json:"message"`
	Range    Range        `json:"range"`
	Notes    []ReportNote `json:"notes,omitempty"`
	Help     string       `json:"help,omitempty"`
	Fixes    []ReportFix  `json:"fixes,omitempty"`
}

// ReportFix is a Fix as plain data.
type ReportFix struct {
	Title string       `json:"title"`
	Edits []ReportEdit `json:"edits"`
}

// ReportEdit is an Edit as plain data.
type ReportEdit struct {
	Range Range  `json:"range"`
	Text  string `json:"text"`
}

// ReportNote is a Note as plain data.
type ReportNote struct {
	Message string `json:"message"`
	Range   *Range `json:"range,omitempty"`
}

// Range is a Span in lines and columns. End is the place after the last character.
type Range struct {
	Start Place `json:"start"`
	End   Place `json:"end"`
}

// Range returns the lines and columns of a span.
func (s *Source) Range(span Span) Range { return Range{s.Place(span.Start), s.Place(span.End)} }

// Reports returns the first MaxErrors diagnostics as plain data.
func (l List) Reports() []Report {
	reports := []Report{}
	for _, d := range l.shown() {
		report := Report{
			File: d.Source.Name, Range: d.Source.Range(d.Span),
			Severity: d.Severity, Message: d.Message, Help: d.Help,
		}
		for _, fix := range d.Fixes {
			reported := ReportFix{Title: fix.Title}
			for _, edit := range fix.Edits {
				reported.Edits = append(reported.Edits, ReportEdit{d.Source.Range(edit.Span), edit.Text})
			}
			report.Fixes = append(report.Fixes, reported)
		}
		for _, note := range d.Notes {
			reported := ReportNote{Message: note.Message}
			if note.Source == d.Source {
				reported.Range = new(note.Source.Range(note.Span))
			}
			report.Notes = append(report.Notes, reported)
		}
		reports = append(reports, report)
	}
	return reports
}
