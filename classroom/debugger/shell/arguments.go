package shell

import (
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"strconv"

	"parl/astnodes"
	"parl/classroom/debugger"
	"parl/diag"
)

var (
	addressPattern  = regexp.MustCompile(`^\*\s*(\d+)$`)
	linePattern     = regexp.MustCompile(`^(?:(.+):)?(\d+)$`)
	pixelPattern    = regexp.MustCompile(`^pixel[\s(]+(-?\d+)[\s,]+(-?\d+)[\s)]*$`)
	slotPattern     = regexp.MustCompile(`^\[\s*(\d+)\s*(?::\s*(\^?)(\d{1,9})\s*)?\]$`)
	variablePattern = regexp.MustCompile(`^([A-Za-z]\w*)\s*(?:\[([^][]+)\])?$`)
)

// number reads digits that a pattern has matched. Too many give the largest int, which no range holds.
func number(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}

// parsePlace returns one address, or several for a line that begins more than once or a name that functions share.
func (s *shell) parsePlace(text string) ([]int, error) {
	if text == "" {
		return []int{s.here().Address}, nil
	}
	if match := addressPattern.FindStringSubmatch(text); match != nil {
		if number(match[1]) >= len(s.program.Code) {
			return nil, fmt.Errorf("there is no address %s: the last is %d", match[1], len(s.program.Code)-1)
		}
		return []int{number(match[1])}, nil
	}
	match := linePattern.FindStringSubmatch(text)
	if match == nil {
		return debugger.AddressesOfFunction(s.program, text)
	}
	file, err := s.fileNamed(match[1])
	if err != nil {
		return nil, err
	}
	if file == s.program.Source {
		return debugger.AddressesOfSourceLine(s.program, number(match[2]))
	}
	address, err := debugger.AddressOfListingLine(s.program, number(match[2]))
	return []int{address}, err
}

// fileNamed returns the source or the listing. With no name, it prefers the source.
func (s *shell) fileNamed(name string) (*diag.Source, error) {
	for _, file := range []*diag.Source{s.program.Source, s.program.Text} {
		if file != nil && (name == "" || filepath.Base(name) == filepath.Base(file.Name)) {
			return file, nil
		}
	}
	return nil, fmt.Errorf("`%s` is not a file of this program", name)
}

var errNoThing = errors.New("expected a variable (total), an element (a[2]), a slot ([0:1]) or a pixel (pixel 3, 4)")

// parseThing returns a target, and after a variable those that it hides.
func (s *shell) parseThing(text string) ([]debugger.Target, error) {
	if match := pixelPattern.FindStringSubmatch(text); match != nil {
		return one(s.debugger.Pixel(number(match[1]), number(match[2])))
	}
	if match := slotPattern.FindStringSubmatch(text); match != nil {
		return one(s.debugger.Slot(number(match[1]), debugger.LevelOf(number(match[3]), match[2] != "")))
	}
	match := variablePattern.FindStringSubmatch(text)
	if match == nil || text == "true" || text == "false" {
		return nil, errNoThing
	}
	targets, err := s.debugger.Variable(match[1])
	if err != nil || match[2] == "" {
		return targets, err
	}
	result, index, err := s.debugger.Evaluate(debugger.NewExpression(match[2]))
	if err != nil {
		return nil, err
	}
	if result != astnodes.Int.Type() {
		return nil, fmt.Errorf("an index is an int, but `%s` has the type %s", match[2], result)
	}
	return one(targets[0].Element(int(index[0])))
}

func one(target debugger.Target, err error) ([]debugger.Target, error) {
	return []debugger.Target{target}, err
}
