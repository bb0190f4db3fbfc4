// Package optimise holds the passes of -O. Package compiler runs them in order.
//
// Some rewrite a checked tree and report whether they changed it, so that it can
// be checked again. The others rewrite a listing that came from package codegen,
// and see it as a graph of blocks (graph.go).
//
// The aim is to execute fewer instructions, which is what counts on the course's
// simulator. Every pass keeps the prints, pixels and random draws of a program,
// and its run-time errors down to the words, the position and the calls.
package optimise
