package fuzz

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"time"

	"parl/classroom/diff"
	"parl/classroom/launch"
	"parl/classroom/progen"
	"parl/diag"
	"parl/parir"
)

// way is how a compiler fails. A program must go on failing in the same way as it shrinks.
type way uint8

const (
	refuses way = iota
	crashes
	hangs
	accepts
	writesNonsense
	unbalancesFrames
	miscompiles
)

// failure is what went wrong with one program.
type failure struct {
	way   way
	title string
	// symptom is the same for two programs that show one bug alike, whatever their names and numbers.
	symptom string
	cause   string // the name that diff has for the bug, if any

	result     *launch.Result
	listing    *parir.Program // unless there is none that loads
	loadError  *diag.Diagnostic
	difference *diff.Result
}

// isLike reports whether another program fails in the same way. A listing may show one bug by
// several symptoms, but a compiler that gives another reason for a rejection has another.
func (f *failure) isLike(other *failure) bool {
	return other != nil && other.way == f.way && (f.way != refuses || other.symptom == f.symptom)
}

func (f *failure) brief() string {
	switch f.way {
	case refuses:
		return "it rejects"
	case hangs:
		return "it does not finish"
	}
	return "it goes wrong on"
}

// timeLimit says how long a compiler may take.
type timeLimit bool

const (
	shortLimit timeLimit = false // many times longer than it has ever needed
	fullLimit  timeLimit = true  // as long as its own timeout
)

// judge compiles a program, and returns nil if the compiler gets it right.
func (s *session) judge(t trial, limit timeLimit) *failure { return s.judgeAs("bug", t, limit) }

// judgeAs gives the program and its listing a name, for the messages.
func (s *session) judgeAs(name string, t trial, limit timeLimit) *failure {
	text, _ := s.texts(t)
	source := diag.NewSource(name+".parl", text)
	result := s.compile(source, limit)
	var f *failure
	switch {
	case result == nil, t.mistake != nil && result.Ending == launch.Rejected:
		return nil
	case result.Ending == launch.Rejected:
		f = &failure{way: refuses, title: "the compiler rejects a valid program"}
		f.symptom = f.title + generalise(complaintIn(result))
	case result.Ending == launch.TimedOut:
		f = &failure{way: hangs, title: "the compiler does not finish", symptom: "hangs"}
	case result.Ending != launch.Accepted:
		f = &failure{way: crashes, title: "the compiler " + result.Why, symptom: result.Why}
	case t.mistake != nil && len(result.Complaints()) > 0:
		return nil // It reports the mistake, and carries on.
	case t.mistake != nil:
		f = acceptance(t.mistake)
	default:
		f = s.judgeListing(source, result.Listing)
	}
	if f != nil {
		f.result = result
	}
	return f
}

func acceptance(mistake *progen.Mistake) *failure {
	return &failure{way: accepts, title: "the compiler accepts " + mistake.Name, symptom: mistake.Name}
}

// compile returns nil if the session has ended.
func (s *session) compile(source *diag.Source, limit timeLimit) *launch.Result {
	ctx, started := s.ctx, time.Now()
	s.lock.Lock()
	slowest := s.slowest
	s.lock.Unlock()
	if limit == shortLimit && slowest > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, time.Second+5*slowest)
		defer cancel()
	}
	result, err := s.Compiler.Compile(ctx, source)
	switch {
	case errors.Is(err, context.DeadlineExceeded) && s.ctx.Err() == nil:
		result = &launch.Result{Ending: launch.TimedOut}
	case err != nil:
		s.stop(err)
		return nil
	}
	s.count(func(t *Tally) {
		if t.Runs++; result.Ending == launch.Accepted {
			s.slowest = max(s.slowest, time.Since(started))
		}
	})
	return result
}

// A listing may take this many times the steps of parlc's, and spareSteps more.
const (
	stepsFactor = 30
	spareSteps  = 10_000
)

// judgeListing passes a listing that is right on any reading of the instructions that are in doubt.
func (s *session) judgeListing(source, text *diag.Source) (first *failure) {
	readings, err := launch.Readings(text)
	if list, isList := errors.AsType[diag.List](err); isList {
		const title = "the listing does not load"
		symptom := title + withoutNumbers(list[0].Message)
		return &failure{way: writesNonsense, title: title, symptom: symptom, loadError: list[0]}
	}
	expected, buildErr := reference(source)
	if err := errors.Join(err, buildErr); err != nil {
		s.stop(err)
		return nil
	}
	steps, _ := run(expected)
	for _, listing := range readings {
		result := diff.Compare(s.ctx, expected, listing, diff.Options{
			Width: display.Width, Height: display.Height, Steps: spareSteps + stepsFactor*steps,
			RepairReturns: s.known.has(unbalanced), Explain: first == nil,
		})
		if result.Agreed() || result.Verdict == diff.Cancelled {
			return nil
		}
		if first == nil {
			first = describeDifference(result)
			first.listing, first.difference = listing, result
		}
	}
	return first
}

const unbalanced = diff.Unbalanced

func describeDifference(result *diff.Result) *failure {
	got, cause := result.Sides[1], result.Cause
	switch {
	case result.Subject == unbalanced:
		return &failure{way: unbalancesFrames, title: unbalanced, symptom: unbalanced}
	case cause != nil && cause.Name != "":
		f := &failure{way: miscompiles, title: "the listing has " + cause.Name, symptom: cause.Name, cause: cause.Name}
		// Each operator has its own line in a compiler, and so can have its own bug.
		if cause.Name == diff.WrongInstruction || cause.Name == diff.SwappedOperands {
			f.symptom += cause.Source.Slice(cause.Span)
		}
		return f
	case got.Faulted:
		const title = "the listing stops with a run-time error"
		return &failure{way: miscompiles, title: title, symptom: title + generalise(got.Place.Message)}
	}
	title := "the listing does not do what the program says"
	if got.Steps > spareSteps && got.Steps > stepsFactor*result.Sides[0].Steps {
		title = "the listing does not end"
	}
	if cause != nil {
		return &failure{way: miscompiles, title: title, symptom: title + withoutNumbers(cause.Source.Slice(cause.Span))}
	}
	return &failure{way: miscompiles, title: title, symptom: title}
}

var (
	number    = regexp.MustCompile(`[-#]?[0-9][0-9a-fA-F.]*|s\b`)
	quotation = regexp.MustCompile("'[^']*'|\"[^\"]*\"|`[^`]*`|\\b[a-z]\\b")
)

// withoutNumbers also takes away the plurals that go with them.
func withoutNumbers(message string) string { return number.ReplaceAllString(message, "") }

// generalise leaves the words of a message that do not depend on the program.
func generalise(message string) string {
	return quotation.ReplaceAllString(withoutNumbers(message), "")
}

func complaintIn(result *launch.Result) string {
	return fmt.Sprintf("%s %.200s", result.Why, result.FirstComplaint())
}
