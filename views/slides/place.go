package slides

import (
	"strconv"

	"parl/classroom/debugger"
	"parl/parir"
)

// addressesOfPlace finds a line or a function.
func addressesOfPlace(program *parir.Program, place string) ([]int, error) {
	line, err := strconv.Atoi(place)
	switch {
	case err != nil:
		return debugger.AddressesOfFunction(program, place)
	case program.Source != nil:
		return debugger.AddressesOfSourceLine(program, line)
	}
	address, err := debugger.AddressOfListingLine(program, line)
	return []int{address}, err
}
