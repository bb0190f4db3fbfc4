// Package launch starts somebody else's PArL compiler, and says what it made of a program.
// It serves both parlvm grade and parlvm fuzz.
//
// A Command runs the compiler as it comes. Prepare tries it on a tiny program
// first, and either adapts to its habits or explains what to change.
package launch

import (
	"context"
	"fmt"
	"strings"

	"parl/diag"
)

// Compiler is a compiler under test. Several goroutines may use one at once.
type Compiler interface {
	// Compile returns an error only if the compiler could not be run at all.
	Compile(ctx context.Context, program *diag.Source) (*Result, error)
}

// Ending is the way in which one run of a compiler ended.
type Ending uint8

// The endings. An uncaught exception or an abort is a rejection, and a memory fault is a crash.
const (
	Accepted Ending = iota
	Rejected
	Crashed
	TimedOut
	Flooded
)

// Result is what came of one run.
type Result struct {
	Ending Ending
	// Why explains any ending but Accepted, as in "exits with code 1".
	Why string
	// Listing is the code that it wrote, which may not load. It is nil unless the program was accepted.
	Listing *diag.Source
	// Output is all else that it printed.
	Output string

	noListing bool // nothing else suggests a rejection
	// A prepared compiler fills these in, for Complaints.
	program         *diag.Source
	usualComplaints []string
}

// The limits of what Said shows.
const (
	firstComplaints = 3
	lastLines       = 6
	widestLine      = 200
)

// Said returns the gist of the output: its first complaints, and its last lines.
func (r *Result) Said() string {
	lines := linesOf(r.Output)
	var gist []string
	complaints, skipping := 0, false
	for i, line := range lines {
		switch {
		case i >= len(lines)-lastLines:
		case complaints < firstComplaints && complaint.MatchString(line):
			complaints++
		default:
			if !skipping {
				gist, skipping = append(gist, "…"), true
			}
			continue
		}
		gist, skipping = append(gist, diag.Printable(fmt.Sprintf("%.*s", widestLine, line))), false
	}
	return strings.Join(gist, "\n")
}

func linesOf(text string) []string {
	return strings.FieldsFunc(strings.TrimSpace(text), func(r rune) bool { return r == '\n' || r == '\r' })
}
