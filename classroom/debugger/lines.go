package debugger

import (
	"fmt"
	"slices"

	"parl/diag"
	"parl/parir"
)

// SourceLine returns the line of PArL that an instruction was compiled from, or 0.
func SourceLine(program *parir.Program, address int) int32 {
	if address >= len(program.Marks) {
		return 0
	}
	return program.Marks[address].Place.Line
}

// ListingLine returns the line of an instruction in its listing, or 0 if there is no listing.
func ListingLine(program *parir.Program, address int) int32 {
	if address >= len(program.Lines) {
		return 0
	}
	return program.Lines[address]
}

func opAt(program *parir.Program, address int) parir.Op {
	if address < 0 || address >= len(program.Code) {
		return parir.Halt
	}
	return program.Code[address].Op
}

// isBetweenStatements reports whether an instruction only leads from one statement to the
// next, so that someone who steps through source has no wish to stop at it.
func isBetweenStatements(program *parir.Program, address int) bool {
	op := opAt(program, address)
	return op == parir.Label || op == parir.CloseFrame || op == parir.Jump || opAt(program, address+1) == parir.Jump
}

// loopsWithinLine reports whether going from one address to another starts a
// new turn of a loop that is written on a single line.
func loopsWithinLine(program *parir.Program, from, to int) bool {
	if to > from || opAt(program, to) == parir.Dup { // no statement starts so, but the loop that fills an array does
		return false
	}
	line := SourceLine(program, from)
	return !slices.ContainsFunc(program.Marks[to:from], func(mark parir.Mark) bool { return mark.Place.Line != line })
}

// AddressesOfSourceLine finds where a line of PArL begins, or the next line that
// has code. It may begin more than once: a `for` has its step after its body,
// and the optimiser copies code.
func AddressesOfSourceLine(program *parir.Program, line int) (addresses []int, err error) {
	first, found := -1, int32(0)
	for address, mark := range program.Marks {
		if here := mark.Place.Line; here != 0 && int(here) >= line && (first < 0 || here < found) {
			first, found = address, here
		}
	}
	if first < 0 {
		return nil, noCodeError(program.Source, line)
	}
	var previous int32
	for address, mark := range program.Marks {
		if isBetweenStatements(program, address) {
			continue
		}
		if mark.Place.Line == found && previous != found {
			addresses = append(addresses, address)
		}
		previous = mark.Place.Line
	}
	if addresses == nil {
		return []int{first}, nil // a closing bracket
	}
	return addresses, nil
}

// AddressOfListingLine finds the first instruction on or after a line of the
// listing. Labels do not count, because jumps and calls go to what follows them.
func AddressOfListingLine(program *parir.Program, line int) (int, error) {
	for address, here := range program.Lines {
		if int(here) >= line && opAt(program, address) != parir.Label {
			return address, nil
		}
	}
	return 0, noCodeError(program.Text, line)
}

func noCodeError(file *diag.Source, line int) error {
	return fmt.Errorf("%s has no code on or after line %d", file.Name, line)
}

// AddressesOfFunction finds the start of each function of that name, or else what follows that label.
func AddressesOfFunction(program *parir.Program, name string) ([]int, error) {
	var functions, labels []int
	var known []string
	for address, word := range program.Code {
		if word.Op != parir.Label {
			continue
		}
		symbol := program.Marks[address].Symbol
		switch name {
		case symbol.Name:
			functions = append(functions, address+1)
		case symbol.Label, "." + symbol.Label:
			labels = append(labels, address+1)
		}
		known = append(known, program.FunctionName(address+1))
	}
	switch {
	case len(functions) > 0:
		return functions, nil
	case len(labels) > 0:
		return labels, nil
	}
	return nil, unknownError("function or label", name, known)
}

func unknownError(kind, name string, known []string) error {
	if closest, found := diag.Closest(name, slices.Values(known)); found {
		return fmt.Errorf("there is no %s `%s`; did you mean `%s`?", kind, name, closest)
	}
	return fmt.Errorf("there is no %s `%s`", kind, name)
}
