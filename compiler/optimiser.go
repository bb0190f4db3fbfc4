package compiler

import (
	"parl/astnodes"
	"parl/compiler/optimise"
)

// optimiser holds the transformers of -O that work on the tree.
var optimiser = []Transformer{
	{Name: "fold constants", Tree: onProgram(optimise.FoldConstants)},
	{Name: "unroll loops", Tree: onProgram(optimise.UnrollLoops)},
	{Name: "fold constants", Tree: onProgram(optimise.FoldConstants)},
	{Name: "remove dead branches", Tree: onProgram(optimise.RemoveDeadBranches)},
	{Name: "remove unused declarations", Tree: onProgram(optimise.RemoveUnused)},
}

func onProgram(pass func(*astnodes.Program) bool) func(*Unit) bool {
	return func(u *Unit) bool { return pass(u.Program) }
}
