// Package proptest tries a property on generated programs, and shrinks any that it fails on.
package proptest

import (
	"cmp"
	"fmt"
	"regexp"
	"runtime"
	"runtime/debug"
	"testing"

	"parl/classroom/features"
	"parl/classroom/progen"
	"parl/classroom/shrink"
	"parl/compiler"
	"parl/diag"
	"parl/vm"
)

// Property asserts something of any valid program that ends.
type Property func(t testing.TB, program string)

// ForSeeds tries a property on the programs of some seeds, and stops at the first failure.
// Every fourth seed also gives a program of the kind that parlvm fuzz makes.
func ForSeeds(t testing.TB, first, count uint64, property Property) {
	t.Helper()
	for seed := first; seed < first+count; seed++ {
		Check(t, fmt.Sprint("seed ", seed), progen.Program(seed), property)
		if course := progen.Course(seed, features.All()); seed%4 == 0 && ends(course) {
			Check(t, fmt.Sprint("course seed ", seed), course, property)
		}
	}
}

// Check tries a property on one program. If it fails, the test fails on the smallest program that does so too.
func Check(t testing.TB, name, program string, property Property) {
	t.Helper()
	complaint := try(t, program, property)
	if complaint == "" {
		return
	}
	place := assertion.FindString(complaint)
	small := shrink.Shrinker{Tries: 2000, Fits: ends, Fails: func(program string) bool {
		other := try(t, program, property)
		return other != "" && assertion.FindString(other) == place
	}}.Shrink(program)
	t.Fatalf("%s fails, and shrinks to:\n%s\n%s", name, small, try(t, small, property))
}

// assertion finds the line at which testify says that a test failed.
var assertion = regexp.MustCompile(`Error Trace:.*`)

// ends keeps the shrinker from programs that loop for ever.
func ends(text string) bool {
	const mostSteps = 2_000_000
	program, err := compiler.Build(diag.NewSource("", text), compiler.Options{NoWarnings: true})
	if err != nil {
		return false
	}
	machine := vm.New(program, vm.Options{})
	for machine.Steps() < mostSteps {
		if machine.Run(mostSteps).Ended() {
			return true
		}
	}
	return false
}

// try returns the property's first complaint or panic, or "" if it holds.
func try(t testing.TB, program string, property Property) string {
	quiet, done := &quietTest{TB: t}, make(chan struct{})
	go func() {
		defer close(done)
		defer func() {
			if thrown := recover(); thrown != nil {
				quiet.Errorf("panic: %v\n%s", thrown, debug.Stack())
			}
		}()
		property(quiet, program)
	}()
	<-done
	return quiet.complaint
}

// quietTest keeps a failure to itself.
type quietTest struct {
	testing.TB
	complaint string
}

func (q *quietTest) Errorf(format string, args ...any) {
	q.complaint = cmp.Or(q.complaint, fmt.Sprintf(format, args...))
}

func (q *quietTest) Fatalf(format string, args ...any) {
	q.Errorf(format, args...)
	q.FailNow()
}

func (q *quietTest) FailNow() {
	q.Errorf("the property fails")
	runtime.Goexit()
}
