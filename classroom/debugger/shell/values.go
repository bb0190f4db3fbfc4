package shell

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"parl/classroom/debugger"
	"parl/diag"
)

// display is something to print at every stop.
type display struct {
	number int
	text   string
}

func (s *shell) print(argument string) error {
	lines, err := s.valueOf(argument)
	for _, line := range lines {
		s.sayf("%s", line)
	}
	return err
}

// valueOf describes a thing or an expression. After a variable come those that it hides.
func (s *shell) valueOf(text string) (lines []string, err error) {
	if text == "" {
		return nil, errors.New("expected an expression, such as n * 2, or a slot, such as [0:1]")
	}
	targets, err := s.parseThing(text)
	if errors.Is(err, errNoThing) {
		result, values, err := s.debugger.Evaluate(debugger.NewExpression(text))
		if err != nil {
			return nil, err
		}
		return []string{text + " = " + debugger.Format(result, values, longList)}, nil
	} else if err != nil {
		return nil, err
	}
	for i, target := range targets[:min(len(targets), shortList)] {
		values, err := s.debugger.Read(target)
		if err != nil {
			return lines, err
		}
		line := target.Name + " = " + debugger.Format(target.Type, values, longList)
		if i > 0 {
			line = fmt.Sprintf("  which hides %s, declared on line %d", line, target.Line())
		}
		lines = append(lines, line)
	}
	return lines, nil
}

func (s *shell) display(argument string) error {
	if argument == "" {
		s.showDisplays()
		return nil
	}
	// A variable that is not declared yet, or a fault, may be fine at the next stop. A misspelt name will not.
	_, err := s.valueOf(argument)
	if _, later := errors.AsType[debugger.NotNowError](err); err != nil && !later {
		return err
	}
	s.lastDisplay++
	added := display{s.lastDisplay, argument}
	s.displays = append(s.displays, added)
	s.showDisplay(added)
	return nil
}

func (s *shell) showDisplays() {
	for _, d := range s.displays {
		s.showDisplay(d)
	}
}

// showDisplay says nothing of an expression whose variables are out of scope, as gdb does.
func (s *shell) showDisplay(d display) {
	lines, err := s.valueOf(d.text)
	margin := fmt.Sprintf("%d: ", d.number)
	if err == nil {
		s.Wrap(margin, lines[0])
	} else if _, later := errors.AsType[debugger.NotNowError](err); later {
		s.Wrap(margin, fmt.Sprintf("%s = <%v>", d.text, err))
	}
}

func (s *shell) undisplay(argument string) error {
	if argument == "" {
		s.displays = nil
	}
	for word := range strings.FieldsSeq(argument) {
		index := slices.IndexFunc(s.displays, func(d display) bool { return strconv.Itoa(d.number) == word })
		if index < 0 {
			return fmt.Errorf("there is no display %s; `info display` lists them", word)
		}
		s.displays = slices.Delete(s.displays, index, index+1)
	}
	return nil
}

func (s *shell) showLocals() {
	var rows []string
	seen := map[string]bool{}
	for _, target := range s.debugger.InScope() {
		if values, err := s.debugger.Read(target); err == nil && !seen[target.Name] {
			value := debugger.Format(target.Type, values, shortList)
			rows, seen[target.Name] = append(rows, fmt.Sprintf("%s: %s = %s", target.Name, target.Type, value)), true
		}
	}
	if !s.debugger.HasSource() {
		rows = append(rows, "This listing has no variable names; `info frames` shows the slots.")
	} else if len(rows) == 0 {
		rows = append(rows, "No variables.")
	}
	for _, row := range slices.Backward(rows) {
		s.sayf("%s", row)
	}
}

func (s *shell) screen(string) error {
	s.Draw(s.debugger.Machine().Screen())
	return nil
}

func (s *shell) info(argument string) error {
	if argument == "watchpoints" {
		argument = "breakpoints"
	}
	topic, err := expand(argument, "topic", []string{"breakpoints", "display", "locals", "frames", "stack", "program"})
	switch topic {
	case "breakpoints":
		if len(s.debugger.Points()) == 0 {
			s.sayf("No breakpoints or watchpoints.")
		}
		for _, point := range s.debugger.Points() {
			s.announce(point)
		}
	case "display":
		if len(s.displays) == 0 {
			s.sayf("Nothing is displayed.")
		}
		for _, d := range s.displays {
			s.sayf("%d: %s", d.number, d.text)
		}
	case "locals":
		s.showLocals()
	case "frames":
		s.section("frames", s.frameRows(s.debugger.View(longList)))
	case "stack":
		s.section("stack", stackRows(s.debugger.View(longList)))
	case "program":
		s.sayf("%s done, with seed %d.", diag.Count(int(s.debugger.Machine().Steps()), "instruction"), s.seed)
	}
	return err
}
