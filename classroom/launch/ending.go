package launch

import (
	"cmp"
	"fmt"
	"os"
	"regexp"

	"parl/diag"
)

// A wrapper may hide the exit code of the compiler that it ran. These match
// what shells, build tools and run-time libraries print about its end instead.
// Some memory faults end in an abort, and only their words tell them from a rejection.
var (
	memoryFault = regexp.MustCompile(`Segmentation fault|Bus error|SIGSEGV|SIGBUS|AddressSanitizer:|` +
		`stack smashing detected|double free|free\(\): invalid|malloc\(\): |has overflowed its stack|` +
		`STATUS_ACCESS_VIOLATION|exit status (3221225477|0xc0000005)`)
	abort = regexp.MustCompile(`terminate called|terminating (due to|with) uncaught|\bAborted\b|Abort trap`)
)

// conclude says how a compiler that has exited ended. A listing that will not load
// still counts as accepting, or a compiler could reject by writing bad code.
func (c *Command) conclude(state *os.ProcessState, stderr string, listing *diag.Source) *Result {
	crash, aborted := deathOf(state)
	if crash == "" && stderr != "" {
		crash, aborted = memoryFault.FindString(stderr), aborted || abort.MatchString(stderr)
	}
	switch {
	case crash != "":
		return &Result{Ending: Crashed, Why: "crashes (" + crash + ")"}
	case aborted:
		return &Result{Ending: Rejected, Why: "aborts"}
	case state.ExitCode() != 0:
		return &Result{Ending: Rejected, Why: fmt.Sprintf("exits with code %d", state.ExitCode())}
	case listing != nil:
		return &Result{Ending: Accepted, Listing: listing}
	}
	place := cmp.Or(c.OutFile, Out)
	if c.writesStdout() {
		place = "standard output"
	}
	return &Result{Ending: Rejected, Why: "writes no listing to " + place, noListing: true}
}
