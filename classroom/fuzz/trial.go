package fuzz

import (
	"math/rand/v2"
	"slices"
	"strings"

	"parl/classroom/features"
	"parl/classroom/progen"
	"parl/compiler"
	"parl/diag"
	"parl/parir"
	"parl/vm"
)

// trial is a program to give the compiler.
type trial struct {
	// program is valid. If there is a mistake, the program holds the placeholder where that goes.
	program string
	mistake *progen.Mistake
}

const placeholder = "__print 31415926;"

// texts returns what the compiler gets and, if that has a mistake, its valid twin.
func (s *session) texts(t trial) (text, twin string) {
	spell := func(text string) string {
		for _, feature := range slices.Backward(s.respelled) {
			text = features.Without(text, feature)
		}
		return text
	}
	if t.mistake == nil {
		return spell(t.program), ""
	}
	fill := func(statements string) string { return spell(strings.Replace(t.program, placeholder, statements, 1)) }
	return fill(t.mistake.Wrong), fill(t.mistake.Right)
}

// The search for a program that fits gives up after this many.
const mostAttempts = 500

// makeTrial makes the nth program. Every third has a mistake.
func (s *session) makeTrial(n int) (t trial, made bool) {
	random := rand.New(rand.NewPCG(s.Seed, uint64(n)))
	if n%3 == 2 {
		if t, made = s.makeMistake(n/3, random); made {
			return t, true
		}
	}
	for range mostAttempts {
		if t = (trial{program: s.makeProgram(random)}); s.fits(t) {
			return t, true
		}
	}
	return t, false
}

// makeProgram mostly leaves out some feature of each known bug, which could otherwise hide the rest.
func (s *session) makeProgram(random *rand.Rand) string {
	allowed := s.allowed
	for _, bug := range s.known.bugs {
		// Once it is known that returns leave frames open, the machine repairs them.
		if needed := bug.features; bug.way != unbalancesFrames && len(needed) > 0 && random.IntN(4) > 0 {
			i := random.IntN(len(needed))
			allowed = without(allowed, needed[i:i+1])
		}
	}
	return progen.Course(random.Uint64(), allowed)
}

// makeMistake goes through all the mistakes by themselves first, and after that puts each inside a program.
func (s *session) makeMistake(n int, random *rand.Rand) (t trial, made bool) {
	count := len(progen.Mistakes(0))
	round := n / count
	t = trial{placeholder + "\n", &progen.Mistakes(s.Seed + uint64(round))[n%count]}
	if s.known.has(acceptance(t.mistake).symptom) {
		return t, false
	}
	if round > 0 {
		lines, at := strings.SplitAfter(s.makeProgram(random), "\n"), 0
		if !t.mistake.DeclaresFunction() {
			at = random.IntN(len(lines))
		}
		t.program = strings.Join(slices.Insert(lines, at, t.program), "")
	}
	return t, s.fits(t)
}

// A program may take this many steps.
const mostSteps = 50_000

// fits reports whether a program is a fair test: one that ends, and that this compiler has to get right.
func (s *session) fits(t trial) bool {
	valid := t.program
	if t.mistake != nil {
		if strings.Count(valid, placeholder) != 1 {
			return false
		}
		valid = strings.Replace(valid, placeholder, t.mistake.Right, 1)
	}
	if len(without(features.Of(valid), s.allowed)) > 0 {
		return false
	}
	source := diag.NewSource("", valid)
	unit, err := compiler.Check(source, compiler.Options{Dialect: compiler.Course, NoWarnings: true})
	if err != nil || len(unit.Program.Stmts) == 0 || t.mistake == nil && !isSettled(unit.Program) {
		return false
	}
	program, err := reference(source)
	if err != nil {
		return false
	}
	_, halts := run(program)
	return halts
}

// run returns the steps that a program takes, and whether it comes to its end in time.
func run(program *parir.Program) (steps int64, halts bool) {
	machine := vm.New(program, display)
	for machine.Steps() < mostSteps && !machine.Run(mostSteps-machine.Steps()).Ended() {
	}
	return machine.Steps(), machine.Result().State == vm.Halted
}

// display is not square, so that width and height differ.
var display = vm.Options{Width: 36, Height: 27}

func reference(source *diag.Source) (*parir.Program, error) {
	return compiler.Build(source, compiler.Options{NoWarnings: true})
}
