// Package standin plays students' compilers in tests: right ones, ones with a
// planted bug, and ones that lack a feature. Each works in process and as a command.
//
// They have parlc's front end, and a plain code generator of their own with a student's habits:
// division keeps its fraction, a cast does nothing, and `and` and `or` work out both sides.
package standin

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"parl/astnodes"
	"parl/classroom/features"
	"parl/classroom/launch"
	"parl/compiler"
	"parl/diag"
	"parl/lexer"
)

// Compiler is a stand-in. The zero Compiler is a right one.
type Compiler struct {
	Bug   Bug
	Lacks features.Feature
}

// Compile implements launch.Compiler.
func (c Compiler) Compile(ctx context.Context, program *diag.Source) (*launch.Result, error) {
	listing, err := c.Listing(program)
	if err != nil {
		return &launch.Result{Ending: launch.Rejected, Why: "exits with code 1", Output: err.Error()}, ctx.Err()
	}
	name := strings.TrimSuffix(program.Name, ".parl") + ".parir"
	return &launch.Result{Listing: diag.NewSource(name, listing)}, ctx.Err()
}

// Func makes a compiler of a function, for a habit that no stand-in has.
type Func func(ctx context.Context, program *diag.Source) (*launch.Result, error)

// Compile implements launch.Compiler.
func (f Func) Compile(ctx context.Context, program *diag.Source) (*launch.Result, error) {
	return f(ctx, program)
}

// Listing compiles a program to text.
func (c Compiler) Listing(program *diag.Source) (string, error) {
	if c.Lacks != "" && slices.Contains(features.Of(program.Text), c.Lacks) {
		return "", fmt.Errorf("syntax error: no %s", c.Lacks)
	}
	unit, err := compiler.Check(program, compiler.Options{})
	if err != nil { // The default dialect refuses a few course programs as ambiguous.
		if course, courseErr := compiler.Check(program, compiler.Options{Dialect: compiler.Course}); courseErr == nil {
			unit, err = course, nil
		}
	}
	if list, isList := errors.AsType[diag.List](err); isList && c.overlooks(unit.Program, list[0].Span) {
		return ".main\nhalt\n", nil
	} else if err != nil {
		return "", err
	}
	return strings.Join((&generator{bug: c.Bug}).program(unit.Program), "\n") + "\n", nil
}

// overlooks reports whether an error lies in a part of the tree that the bug leaves unchecked.
func (c Compiler) overlooks(program *astnodes.Program, mistake diag.Span) (overlooked bool) {
	if program == nil {
		return false
	}
	skip := func(bug Bug, part astnodes.Node) {
		span := part.Where()
		overlooked = overlooked || c.Bug == bug && span.Start <= mistake.Start && mistake.End <= span.End
	}
	astnodes.Inspect(program, func(node astnodes.Node) bool {
		switch node := node.(type) {
		case *astnodes.If:
			skip(UncheckedConditions, node.Cond)
		case *astnodes.While:
			skip(UncheckedConditions, node.Cond)
		case *astnodes.Call:
			skip(UncheckedCalls, node)
		case *astnodes.Return:
			skip(UncheckedReturns, node)
		case *astnodes.Assign:
			skip(UncheckedAssignments, node.Value)
		case *astnodes.Command:
			if node.Op == lexer.Write || node.Op == lexer.WriteBox {
				skip(UncheckedDrawing, node)
			}
		}
		return true
	})
	return overlooked
}
