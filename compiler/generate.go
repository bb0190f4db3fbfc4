package compiler

import (
	"parl/diag"
	"parl/parir"
	"parl/visitors/codegen"
)

// Compile turns a program into a listing.
func Compile(source *diag.Source, options Options) (*parir.Listing, error) {
	unit, err := Check(source, options)
	if err != nil {
		return nil, err
	}
	return codegen.Generate(source, unit.Program), nil
}
