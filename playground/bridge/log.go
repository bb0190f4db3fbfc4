package bridge

import (
	"slices"

	"parl/diag"
	"parl/vm"
)

// The log keeps its last lines, and shows fewer still while they rush past.
const (
	linesKept    = 10_000
	linesPlaying = 200
)

// Log is what a run has said.
type Log struct {
	Earlier  int64    `json:"earlier"` // lines that came before these
	Prints   string   `json:"prints"`
	Warnings []string `json:"warnings"`
}

// logger is a vm.Output that remembers when each thing was said, so that a step back can unsay it.
type logger struct {
	machine  func() *vm.Machine // nil if no steps are counted
	dropped  int64
	prints   []said[float64]
	warnings []said[string]
	changed  bool
}

type said[T any] struct {
	step int64 // the count of steps once it had been said
	what T
}

func (l *logger) Print(value float64) {
	if len(l.prints) == 2*linesKept {
		l.prints, l.dropped = slices.Delete(l.prints, 0, linesKept), l.dropped+linesKept
	}
	var step int64
	if l.machine != nil {
		step = l.machine().Steps() + 1
	}
	l.prints, l.changed = append(l.prints, said[float64]{step, value}), true
}

func (l *logger) Warn(warning *vm.Fault) {
	var step int64
	if l.machine != nil {
		step = l.machine().Steps()
		if l.machine().PC() == warning.Address {
			step++ // a player passes a warning on during its instruction, and the debugger after it
		}
	}
	if len(l.warnings) < diag.MaxErrors {
		l.warnings, l.changed = append(l.warnings, said[string]{step, warning.Error()}), true
	}
}

func (l *logger) printCount() int64 { return l.dropped + int64(len(l.prints)) }

// asHistory returns a copy in which everything was said before the first step.
func (l *logger) asHistory() logger {
	return logger{dropped: l.dropped, prints: undated(l.prints), warnings: undated(l.warnings), changed: l.changed}
}

func undated[T any](all []said[T]) []said[T] {
	all = slices.Clone(all)
	for i := range all {
		all[i].step = 0
	}
	return all
}

// forgetAfter unsays what was said after a step. It fails if that reaches into the lines that were dropped.
func (l *logger) forgetAfter(step int64) bool {
	l.prints, l.warnings = saidBy(l.prints, step), saidBy(l.warnings, step)
	return len(l.prints) > 0 || l.dropped == 0
}

func saidBy[T any](all []said[T], step int64) []said[T] {
	return slices.DeleteFunc(all, func(s said[T]) bool { return s.step > step })
}

func (l *logger) tail(lines int) *Log {
	first := max(0, len(l.prints)-lines)
	var text []byte
	for _, printed := range l.prints[first:] {
		text = append(vm.AppendNumber(text, printed.what), '\n')
	}
	log := &Log{Earlier: l.dropped + int64(first), Prints: string(text), Warnings: []string{}}
	for _, warning := range l.warnings {
		log.Warnings = append(log.Warnings, warning.what)
	}
	l.changed = false
	return log
}
