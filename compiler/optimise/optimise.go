// Package optimise holds the passes of -O.
//
// Some rewrite a checked tree and report whether they changed it, so that it can
// be checked again; package compiler runs those. The others rewrite a listing that
// came from package codegen, and see it as a graph of blocks; Listing runs those.
//
// The aim is to execute fewer instructions, which is what counts on the course's
// simulator. Every pass keeps the prints, pixels and random draws of a program,
// and its run-time errors down to the words, the position and the calls.
package optimise

import (
	"slices"

	"parl/parir"
)

// The passes over the listing, in order.
var passes = []struct {
	name string
	run  func(graph) graph
}{
	{"merge frames", mergeFrames},
	{"thread jumps", threadJumps},
	{"invert loops", invertLoops},
	{"forward constants", forwardConstants},
	{"keep values on the stack", keepOnStack},
	{"peephole", peephole},
	{"shorten divisions", shortenDivisions},
	{"lay out blocks", layOutBlocks},
	{"peephole", peephole},
	{"copy tails", copyTails},
}

// Listing optimises a listing. Unless afterPass is nil, it is called
// after each pass, with the listing as that pass left it.
func Listing(listing *parir.Listing, afterPass func(name string)) {
	g, prologue := split(listing), slices.Clip(listing.Code[:prologueLength])
	for _, pass := range passes {
		g = pass.run(g).tidy()
		if afterPass != nil {
			listing.Code = g.join(prologue)
			afterPass(pass.name)
		}
	}
	listing.Code = g.join(listing.Code[:prologueLength])
}
