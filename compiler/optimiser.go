package compiler

import (
	"parl/astnodes"
	"parl/compiler/optimise"
)

// optimiser holds the transformers of -O.
var optimiser = []Transformer{
	{Name: "fold constants", Tree: onProgram(optimise.FoldConstants)},
	{Name: "unroll loops", Tree: onProgram(optimise.UnrollLoops)},
	{Name: "fold constants", Tree: onProgram(optimise.FoldConstants)},
	{Name: "remove dead branches", Tree: onProgram(optimise.RemoveDeadBranches)},
	{Name: "remove unused declarations", Tree: onProgram(optimise.RemoveUnused)},

	{Name: "merge frames", Code: optimise.MergeFrames},
	{Name: "thread jumps", Code: optimise.ThreadJumps},
	{Name: "invert loops", Code: optimise.InvertLoops},
	{Name: "forward constants", Code: optimise.ForwardConstants},
	{Name: "keep values on the stack", Code: optimise.KeepOnStack},
	{Name: "peephole", Code: optimise.Peephole},
	{Name: "shorten divisions", Code: optimise.ShortenDivisions},
	{Name: "lay out blocks", Code: optimise.LayOutBlocks},
	{Name: "peephole", Code: optimise.Peephole},
	{Name: "copy tails", Code: optimise.CopyTails},
}

func onProgram(pass func(*astnodes.Program) bool) func(*Unit) bool {
	return func(u *Unit) bool { return pass(u.Program) }
}
