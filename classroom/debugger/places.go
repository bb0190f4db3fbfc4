package debugger

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strconv"

	"parl/diag"
	"parl/parir"
)

var (
	addressPattern = regexp.MustCompile(`^\*\s*(\d+)$`)
	linePattern    = regexp.MustCompile(`^(?:(.+):)?(\d+)$`)
)

// AddressesOfPlace reads a place: a line (12 or out.parir:40), a function or label, or an address (*17).
// There are several addresses for a line that begins more than once, or a name that functions share.
func AddressesOfPlace(program *parir.Program, text string) ([]int, error) {
	if match := addressPattern.FindStringSubmatch(text); match != nil {
		address, _ := strconv.Atoi(match[1]) // too many digits give the largest int
		if address >= len(program.Code) {
			return nil, fmt.Errorf("there is no address %s: the last is %d", match[1], len(program.Code)-1)
		}
		return []int{address}, nil
	}
	file, line, err := ParseLine(program, text)
	switch {
	case err != nil:
		return nil, err
	case file == nil:
		return AddressesOfFunction(program, text)
	case file == program.Source:
		return AddressesOfSourceLine(program, line)
	}
	address, err := AddressOfListingLine(program, line)
	return []int{address}, err
}

// ParseLine reads a line, such as 12 or out.parir:40. With no name it prefers
// the source to the listing. The file is nil if the text is no line.
func ParseLine(program *parir.Program, text string) (file *diag.Source, line int, err error) {
	match := linePattern.FindStringSubmatch(text)
	if match == nil {
		return nil, 0, nil
	}
	line, _ = strconv.Atoi(match[2])
	for _, file := range []*diag.Source{program.Source, program.Text} {
		if file != nil && (match[1] == "" || filepath.Base(match[1]) == filepath.Base(file.Name)) {
			return file, line, nil
		}
	}
	return nil, 0, fmt.Errorf("`%s` is not a file of this program", match[1])
}
