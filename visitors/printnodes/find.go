package printnodes

import (
	"fmt"
	"slices"

	"parl/astnodes"
	"parl/diag"
)

// FindFunction returns the function of that name. Of several, it is the first
// at the top level, or else the first in the text.
func FindFunction(program *astnodes.Program, name string) (*astnodes.Function, error) {
	var functions []*astnodes.Function
	var names []string
	collect := func(node astnodes.Node) bool {
		if function, ok := node.(*astnodes.Function); ok {
			functions, names = append(functions, function), append(names, function.Name)
		}
		return true
	}
	for _, stmt := range program.Stmts {
		collect(stmt)
	}
	astnodes.Inspect(program, collect)
	if i := slices.Index(names, name); i >= 0 {
		return functions[i], nil
	}
	if meant, found := diag.Closest(name, slices.Values(names)); found {
		return nil, fmt.Errorf("there is no function `%s`: did you mean `%s`?", name, meant)
	}
	return nil, fmt.Errorf("there is no function `%s`", name)
}
