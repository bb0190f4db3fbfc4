package launch

import (
	"regexp"
	"slices"
	"strings"

	"parl/diag"
)

var (
	// complaint matches a line in which a compiler may be reporting a mistake.
	complaint = regexp.MustCompile(`(?i)error|exception|unexpected|invalid|fail`)
	// Counts, places and times differ from run to run. Only 0 means something, as in "0 errors".
	nonZero = regexp.MustCompile(`[0-9.]*[1-9][0-9.]*`)
)

// Complaints returns the lines of the output that may report a mistake, without their numbers.
// It leaves out what a prepared compiler says of any program, such as "No errors".
func (r *Result) Complaints() []string {
	if r.program == nil {
		return nil
	}
	return slices.DeleteFunc(complaintsIn(r.Output, r.program), func(line string) bool {
		return slices.Contains(r.usualComplaints, line)
	})
}

// FirstComplaint returns the first line of the output that may report a mistake, as it was printed.
func (r *Result) FirstComplaint() string {
	for line := range strings.SplitSeq(r.Output, "\n") {
		if complaint.MatchString(line) {
			return line
		}
	}
	return ""
}

// complaintsIn takes neither the program's name nor an echo of its text for a complaint.
func complaintsIn(output string, program *diag.Source) (complaints []string) {
	for _, line := range linesOf(strings.ReplaceAll(output, program.Name, "")) {
		if complaint.MatchString(line) && !strings.Contains(program.Text, strings.TrimSpace(line)) {
			complaints = append(complaints, nonZero.ReplaceAllString(line, "N"))
		}
	}
	return complaints
}
