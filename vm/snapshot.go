package vm

import (
	"maps"
	"slices"

	"parl/parir"
)

// Snapshot is a run between two instructions, in a form in which another engine can hand it over.
type Snapshot struct {
	Location
	Stack  []float64   // top last
	Frames [][]float64 // bottom one first
	Screen *Screen
	Random Random
	Warned map[int]bool // the addresses that have had their warning
}

// Restore returns a machine that goes on from a snapshot.
func Restore(program *parir.Program, options Options, from Snapshot) *Machine {
	m := New(program, options)
	m.pc, m.stack, m.random, m.bounds = from.Address, from.Stack, from.Random, []int32{0}
	if from.Screen != nil {
		m.screen = from.Screen
	}
	m.slots = slices.Concat(from.Frames...)
	for i, frame := range from.Frames {
		m.bounds = append(m.bounds, m.bounds[i]+int32(len(frame)))
	}
	for _, call := range from.Calls {
		m.calls = append(m.calls, activation{int32(call.Site), int32(call.Entry), int32(call.Frames)})
	}
	maps.Copy(m.warned, from.Warned)
	return m
}
