package shell

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"parl/classroom/debugger"
	"parl/diag"
)

type command struct {
	name     string
	argument string
	aliases  string // any other start of a name will do too, if it fits only one
	summary  string
	repeats  bool // on Enter
	do       action
}

type action func(s *shell, argument string) error

func commands() []command {
	type d = debugger.Debugger
	const line, instruction = debugger.Line, debugger.Instruction
	return []command{
		{"step", "[N]", "s", "go to the next line, into a call", true, stepper((*d).Step, line)},
		{"next", "[N]", "n", "go to the next line, over a call", true, stepper((*d).Next, line)},
		{"stepi", "[N]", "si", "do one instruction", true, stepper((*d).Step, instruction)},
		{"nexti", "[N]", "ni", "do one instruction, or a whole call", true, stepper((*d).Next, instruction)},
		{"until", "[PLACE]", "u", "run to a place in this call, or out of a loop", true, (*shell).until},
		{"finish", "", "fin", "run until this call returns, and show its result", true, (*shell).finish},
		{"continue", "[N]", "c", "run until something stops the program, N times", true, runner((*d).Continue)},
		{"back", "[N]", "rs reverse-step", "undo a step", true, stepper((*d).Back, line)},
		{"backi", "[N]", "rsi reverse-stepi", "undo one instruction", true, stepper((*d).Back, instruction)},
		{"reverse-continue", "[N]", "rc", "continue backwards", true, runner((*d).ReverseContinue)},
		{"run", "", "r", "run from the start, with the same random numbers", false, (*shell).run},
		{"start", "", "", "go back to the first line", false, (*shell).start},
		{"break", "[PLACE] [if EXPR]", "b", "stop before a place, or here", false, (*shell).setBreakpoint},
		{"catch", "EVENT", "", "stop before every print, draw, delay, call or ret", false, (*shell).catch},
		{"watch", "THING [if EXPR]", "w", "stop after a thing changes", false, (*shell).watch},
		{"delete", "[N...]", "d", "remove these breakpoints and watchpoints, or all", false, (*shell).delete},
		{"print", "EXPR", "p", "show the value of an expression or a thing", true, (*shell).print},
		{"display", "[EXPR]", "", "print it at every stop", false, (*shell).display},
		{"undisplay", "[N...]", "", "remove these displays, or all", false, (*shell).undisplay},
		{"backtrace", "", "bt where", "show the calls", false, (*shell).backtrace},
		{"frame", "[N]", "f", "show where the program stands, or select call N", false, (*shell).frame},
		{"up", "[N]", "", "select the caller", true, (*shell).up},
		{"down", "[N]", "", "select the call that this one made", true, (*shell).down},
		{"info", "TOPIC", "i", "breakpoints, display, locals, frames, stack, program", false, (*shell).info},
		{"list", "[PLACE]", "l", "show the lines around a place, or the next ones", true, (*shell).list},
		{"disassemble", "[PLACE]", "dis di", "show the instructions around a place", false, (*shell).disassemble},
		{"screen", "", "", "draw the display", false, (*shell).screen},
		{"help", "[COMMAND]", "h", "explain the commands", false, (*shell).help},
		{"quit", "", "q exit", "leave, as Ctrl-D does", false, func(*shell, string) error { return io.EOF }},
	}
}

var argumentHelp = []struct{ word, meaning string }{
	{"PLACE", "a line (12, or out.parir:40), a function or label (fib), an address (*17)"},
	{"THING", "a variable, an element (a[i]), a slot ([0:1]), a pixel (pixel 3, 4)"},
	{"EXPR", "a PArL expression (n * 2), in which a slot counts as an int"},
}

func findCommand(word string) (command, error) {
	all := commands()
	var names []string
	for _, c := range all {
		if slices.Contains(strings.Fields(c.aliases), word) {
			return c, nil
		}
		names = append(names, c.name)
	}
	name, err := expand(word, "command", names)
	if err != nil {
		return command{}, err
	}
	return all[slices.Index(names, name)], nil
}

// expand returns the one name that word is, or is the start of.
func expand(word, kind string, names []string) (string, error) {
	fitting := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !strings.HasPrefix(name, word) })
	closest, isClose := diag.Closest(word, slices.Values(names))
	switch {
	case slices.Contains(names, word):
		return word, nil
	case len(fitting) == 1:
		return fitting[0], nil
	case word == "":
		return "", fmt.Errorf("which %s? Choose from %s", kind, strings.Join(names, ", "))
	case len(fitting) > 1:
		return "", fmt.Errorf("`%s` could be %s", word, strings.Join(fitting, " or "))
	case isClose:
		return "", fmt.Errorf("there is no %s `%s`; did you mean `%s`?", kind, word, closest)
	}
	return "", fmt.Errorf("there is no %s `%s`; `help` lists them", kind, word)
}

func (s *shell) help(word string) error {
	shown := commands()
	if word != "" {
		one, err := findCommand(word)
		if err != nil {
			return err
		}
		shown = []command{one}
	}
	var arguments string
	for _, c := range shown {
		short, _, _ := strings.Cut(c.aliases, " ")
		s.Wrap(fmt.Sprintf("%-24s%-4s", c.name+" "+c.argument, short), c.summary)
		arguments += c.argument
	}
	for _, argument := range argumentHelp {
		if strings.Contains(arguments, argument.word) {
			s.Wrap(fmt.Sprintf("%-7s", argument.word), argument.meaning)
		}
	}
	return nil
}

func parseCount(argument string) (int, error) {
	if argument == "" {
		return 1, nil
	}
	count, err := strconv.Atoi(argument)
	if err != nil || count < 1 {
		return 0, fmt.Errorf("expected a count of at least 1, not `%s`", argument)
	}
	return count, nil
}

func stepper(move func(*debugger.Debugger, debugger.Unit, int) debugger.Stop, unit debugger.Unit) action {
	return func(s *shell, argument string) error {
		count, err := parseCount(argument)
		if err == nil {
			s.report(move(s.debugger, unit, count))
		}
		return err
	}
}

func runner(move func(*debugger.Debugger) debugger.Stop) action {
	return func(s *shell, argument string) error {
		count, err := parseCount(argument)
		if err != nil {
			return err
		}
		stop := move(s.debugger)
		for ; count > 1 && stop.Point != nil && stop.Err == nil && !s.Interrupted(); count-- {
			stop = move(s.debugger)
		}
		s.report(stop)
		return nil
	}
}

func (s *shell) run(string) error {
	s.report(s.debugger.Run())
	return nil
}

// start passes over the few instructions with which parlc begins every program.
func (s *shell) start(string) error {
	const longestPrelude = 8
	s.debugger.Restart()
	stop := debugger.Stop{}
	for range longestPrelude {
		if stop.Reason != debugger.Arrived || !s.debugger.HasSource() || s.here().SourceLine != 0 {
			break
		}
		stop = s.debugger.Step(debugger.Instruction, 1)
	}
	s.report(stop)
	return nil
}

func (s *shell) until(argument string) error {
	if argument == "" {
		s.report(s.debugger.Until())
		return nil
	}
	addresses, err := s.parsePlace(argument)
	if err == nil {
		s.report(s.debugger.RunTo(addresses...))
	}
	return err
}
