package shell

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"parl/classroom/debugger"
	"parl/parir"
)

var conditionPattern = regexp.MustCompile(`(?:^|\s)if\b\s*`)

// cutCondition splits `5 if n == 2`. The condition is nil if there is no `if`.
func cutCondition(argument string) (before string, condition *debugger.Expression, err error) {
	parts := conditionPattern.Split(argument, 2)
	switch {
	case len(parts) < 2:
		return argument, nil, nil
	case parts[1] == "":
		return "", nil, errors.New("expected a condition after `if`, such as n == 2")
	}
	return strings.TrimSpace(parts[0]), debugger.NewExpression(parts[1]), nil
}

func (s *shell) setBreakpoint(argument string) error {
	place, condition, err := cutCondition(argument)
	if err != nil {
		return err
	}
	addresses, err := s.parsePlace(place)
	if err != nil {
		return err
	}
	if condition != nil {
		if addresses, err = s.debugger.AddressesFor(condition, addresses); err != nil {
			return err
		}
	}
	var places []string
	for _, address := range addresses {
		places = append(places, s.locate(s.debugger.PlaceOf(address)))
	}
	point := s.debugger.Break(strings.Join(slices.Compact(places), " and "), addresses...)
	point.Condition = condition
	s.announce(point)
	return nil
}

func (s *shell) catch(argument string) error {
	event, err := expand(argument, "event", []string{"print", "draw", "delay", "call", "ret"})
	if err != nil {
		return err
	}
	addresses := debugger.AddressesOf(s.program, func(op parir.Op) bool {
		// The mnemonics for arrays end in an a.
		return event == "draw" && op.Draws() || strings.TrimSuffix(op.String(), "a") == event
	})
	if len(addresses) == 0 {
		return fmt.Errorf("the program has no %s instruction", event)
	}
	s.announce(s.debugger.Break("every "+event, addresses...))
	return nil
}

func (s *shell) watch(argument string) error {
	thing, condition, err := cutCondition(argument)
	if err != nil {
		return err
	}
	targets, err := s.parseThing(thing)
	if err != nil {
		return err
	}
	point := s.debugger.Watch(targets[0])
	point.Condition = condition
	s.announce(point)
	return nil
}

func (s *shell) announce(point *debugger.Point) { s.sayf("%s: %s", title(point), describe(point)) }

func title(point *debugger.Point) string {
	if point.Watched != nil {
		return fmt.Sprintf("Watchpoint %d", point.Number)
	}
	return fmt.Sprintf("Breakpoint %d", point.Number)
}

func describe(point *debugger.Point) string {
	if point.Condition != nil {
		return point.What + " if " + point.Condition.Text
	}
	return point.What
}

func (s *shell) delete(argument string) error {
	if argument == "" {
		for _, point := range slices.Clone(s.debugger.Points()) {
			s.debugger.Delete(point.Number)
		}
	}
	for word := range strings.FieldsSeq(argument) {
		if number, err := strconv.Atoi(word); err != nil || !s.debugger.Delete(number) {
			return fmt.Errorf("there is no breakpoint or watchpoint %s; `info breakpoints` lists them", word)
		}
	}
	return nil
}
