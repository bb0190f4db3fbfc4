package shell

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"

	"parl/astnodes"
	"parl/classroom/debugger"
)

var (
	pixelPattern    = regexp.MustCompile(`^pixel[\s(]+(-?\d+)[\s,]+(-?\d+)[\s)]*$`)
	slotPattern     = regexp.MustCompile(`^\[\s*(\d+)\s*(?::\s*(\^?)(\d{1,9})\s*)?\]$`)
	variablePattern = regexp.MustCompile(`^([A-Za-z]\w*)\s*(?:\[([^][]+)\])?$`)
)

// number reads digits that a pattern has matched. Too many give the largest int, which no range holds.
func number(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}

// parsePlace takes no place to mean here.
func (s *shell) parsePlace(text string) ([]int, error) {
	if text == "" {
		return []int{s.here().Address}, nil
	}
	return debugger.AddressesOfPlace(s.program, text)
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
