package diag

// Report is a diagnostic as plain data, for editors and scripts to read as JSON.
type Report struct {
	File     string       `json:"file"`
	Severity Severity     `json:"severity"`
	Message  string       `json:"message"`
	Range    Range        `json:"range"`
	Notes    []ReportNote `json:"notes,omitempty"`
	Help     string       `json:"help,omitempty"`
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
		report := Report{File: d.Source.Name, Severity: d.Severity, Message: d.Message, Range: d.Source.Range(d.Span), Help: d.Help}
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
