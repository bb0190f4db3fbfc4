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

// The commands in this file concern the calls that have not returned.

func (s *shell) backtrace(string) error {
	const innermost, outermost = 20, 4
	last := s.debugger.Machine().CallDepth()
	for number := 0; number <= last; number++ {
		if hidden := last + 1 - innermost - outermost; number == innermost && hidden > 1 {
			s.sayf("… %s more calls …", diag.Thousands(int64(hidden)))
			number += hidden
		}
		s.showCall(number)
	}
	return nil
}

func (s *shell) showCall(number int) {
	call := s.debugger.Activation(number)
	var arguments []string
	for _, argument := range call.Arguments {
		arguments = append(arguments, argument.Name+" = "+argument.Value)
	}
	name := call.Function
	if name == "" {
		name = "the main program"
	} else if s.debugger.HasSource() {
		name += "(" + strings.Join(arguments, ", ") + ")"
	}
	s.Wrap(fmt.Sprintf("#%-2d ", number), name+" at "+s.locate(call.Place))
}

func (s *shell) frame(argument string) error {
	if argument == "" && s.debugger.Selected() == 0 {
		s.showStop()
		return nil
	}
	number, err := strconv.Atoi(argument)
	if argument == "" {
		number = s.debugger.Selected()
	} else if err != nil {
		return fmt.Errorf("expected a number from `backtrace`, not `%s`", argument)
	}
	return s.selectCall(number)
}

func (s *shell) up(argument string) error {
	count, err := parseCount(argument)
	if err != nil {
		return err
	}
	above := s.debugger.Machine().CallDepth() - s.debugger.Selected()
	if above == 0 {
		return errors.New("this is the main program, which nothing called")
	}
	return s.selectCall(s.debugger.Selected() + min(count, above))
}

func (s *shell) down(argument string) error {
	count, err := parseCount(argument)
	if err != nil {
		return err
	}
	if s.debugger.Selected() == 0 {
		return errors.New("this is the innermost frame")
	}
	return s.selectCall(max(0, s.debugger.Selected()-count))
}

func (s *shell) selectCall(number int) error {
	if err := s.debugger.Select(number); err != nil {
		return err
	}
	s.listed = 0
	s.showCall(number)
	if here := s.here(); here.SourceLine != 0 {
		s.showSource(here)
	} else {
		s.codeSection("code", s.codeRows(here.Address-1, here.Address+1))
	}
	return nil
}

func (s *shell) finish(string) error {
	m := s.debugger.Machine()
	depth := m.CallDepth() - s.debugger.Selected()
	if depth == 0 {
		return errors.New("the program is not in a call; `continue` runs to its end")
	}
	entry := m.Call(depth - 1).Entry
	stop := s.debugger.Finish()
	if s.debugger.Machine().CallDepth() < depth {
		s.sayf("%s returned%s.", s.program.FunctionName(entry), s.resultOf(entry))
	}
	s.report(stop)
	return nil
}

// resultOf shows what a function has just left on the stack, if its type is known.
func (s *shell) resultOf(entry int) string {
	function, stack := s.program.FunctionAt(entry), s.debugger.Machine().Stack()
	if function == nil || function.Type == "" {
		return ""
	}
	result := debugger.TypeOf(function)
	if result.Size() > len(stack) {
		return ""
	}
	values := slices.Clone(stack[len(stack)-result.Size():])
	slices.Reverse(values)
	return " " + debugger.Format(result, values, longList)
}
