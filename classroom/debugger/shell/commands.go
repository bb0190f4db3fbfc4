package shell

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"parl/classroom/debugger"
	"parl/diag"
	"parl/parir"
)

type command struct {
	name     string
	aliases  []string // any other start of a name will do too, if it fits only one
	argument string
	summary  string
	repeats  bool // on Enter
	do       func(s *shell, argument string) error
}

func commands() []command {
	type d = debugger.Debugger
	return []command{
		{"step", []string{"s"}, "[N]", "go to the next line, into a call", true, stepper((*d).Step, debugger.Line)},
		{"next", []string{"n"}, "[N]", "go to the next line, over a call", true, stepper((*d).Next, debugger.Line)},
		{"stepi", []string{"si"}, "[N]", "do one instruction", true, stepper((*d).Step, debugger.Instruction)},
		{"nexti", []string{"ni"}, "[N]", "do one instruction, or a whole call", true, stepper((*d).Next, debugger.Instruction)},
		{"finish", []string{"fin"}, "", "run until this call returns, and show its result", true, (*shell).finish},
		{"continue", []string{"c"}, "[N]", "run until something stops the program, N times", true, runner((*d).Continue)},
		{"back", []string{"rs", "reverse-step"}, "[N]", "undo a step", true, stepper((*d).Back, debugger.Line)},
		{"backi", []string{"rsi", "reverse-stepi"}, "[N]", "undo one instruction", true, stepper((*d).Back, debugger.Instruction)},
		{"reverse-continue", []string{"rc"}, "[N]", "run backwards to a breakpoint or a watched change", true, runner((*d).ReverseContinue)},
		{"run", []string{"r"}, "", "run from the start, with the same random numbers", false, (*shell).run},
		{"start", nil, "", "go back to the first line", false, (*shell).start},
		{"break", []string{"b"}, "[PLACE]", "stop before a place, or here", false, (*shell).setBreakpoint},
		{"catch", nil, "EVENT", "stop before every print, draw, delay, call or ret", false, (*shell).catch},
		{"watch", []string{"w"}, "THING", "stop after a thing changes", false, (*shell).watch},
		{"delete", []string{"d"}, "[N...]", "remove these breakpoints and watchpoints, or all", false, (*shell).delete},
		{"print", []string{"p"}, "THING", "show a thing's value", true, (*shell).print},
		{"backtrace", []string{"bt", "where"}, "", "show the calls", false, (*shell).backtrace},
		{"frame", []string{"f"}, "", "show where the program stands", false, (*shell).frame},
		{"info", []string{"i"}, "TOPIC", "show the breakpoints, locals, frames, stack or program", false, (*shell).info},
		{"list", []string{"l"}, "[PLACE]", "show the lines around a place, or the next ones", true, (*shell).list},
		{"disassemble", nil, "[PLACE]", "show the instructions around a place", false, (*shell).disassemble},
		{"screen", nil, "", "draw the display", false, (*shell).screen},
		{"help", []string{"h"}, "[COMMAND]", "explain the commands", false, (*shell).help},
		{"quit", []string{"q", "exit"}, "", "leave, as Ctrl-D does", false, func(*shell, string) error { return io.EOF }},
	}
}

const argumentHelp = `
A PLACE is a line (12), a line of either file (out.parir:40), a function or label (fib), or an address (*17).
A THING is a variable (total), an element (a[2]), a slot ([0:1]), or a pixel (pixel 3, 4).
Lines are those of the source if the program has one, and else those of the listing.
`

func findCommand(word string) (command, error) {
	all := commands()
	var names []string
	for _, c := range all {
		if slices.Contains(c.aliases, word) {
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
	explain := false
	for _, c := range shown {
		short := ""
		if len(c.aliases) > 0 {
			short = c.aliases[0]
		}
		s.Printf("%-21s %-4s %s\n", c.name+" "+c.argument, short, c.summary)
		explain = explain || c.argument == "[PLACE]" || c.argument == "THING"
	}
	if explain {
		s.WriteString(argumentHelp)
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

func stepper(move func(*debugger.Debugger, debugger.Unit, int) debugger.Stop, unit debugger.Unit) func(*shell, string) error {
	return func(s *shell, argument string) error {
		count, err := parseCount(argument)
		if err == nil {
			s.report(move(s.debugger, unit, count))
		}
		return err
	}
}

func runner(move func(*debugger.Debugger) debugger.Stop) func(*shell, string) error {
	return func(s *shell, argument string) error {
		count, err := parseCount(argument)
		if err != nil {
			return err
		}
		stop := move(s.debugger)
		for ; count > 1 && stop.Point != nil && !s.Interrupted(); count-- {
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

func (s *shell) finish(string) error {
	m := s.debugger.Machine()
	if m.CallDepth() == 0 {
		return errors.New("the program is not in a call; `continue` runs to its end")
	}
	depth, entry := m.CallDepth(), m.Call(m.CallDepth()-1).Entry
	stop := s.debugger.Finish()
	if m, function := s.debugger.Machine(), s.program.FunctionAt(entry); m.CallDepth() < depth {
		s.Printf("%s returned", s.program.FunctionName(entry))
		if function != nil && function.Type != "" {
			if result, stack := debugger.TypeOf(function), m.Stack(); result.Size() <= len(stack) {
				values := slices.Clone(stack[len(stack)-result.Size():])
				slices.Reverse(values)
				s.Printf(" %s", debugger.Format(result, values, longList))
			}
		}
		s.Printf(".\n")
	}
	s.report(stop)
	return nil
}

func (s *shell) setBreakpoint(argument string) error {
	addresses, err := s.parsePlace(argument)
	if err != nil {
		return err
	}
	var places []string
	for _, address := range addresses {
		places = append(places, s.locate(s.debugger.PlaceOf(address)))
	}
	s.announce(s.debugger.Break(strings.Join(slices.Compact(places), " and "), addresses...))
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
	targets, err := s.parseThing(argument)
	if err == nil {
		s.announce(s.debugger.Watch(targets[0]))
	}
	return err
}

func (s *shell) announce(point *debugger.Point) { s.Printf("%s: %s\n", title(point), point.What) }

func title(point *debugger.Point) string {
	if point.Watched != nil {
		return fmt.Sprintf("Watchpoint %d", point.Number)
	}
	return fmt.Sprintf("Breakpoint %d", point.Number)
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

func (s *shell) print(argument string) error {
	targets, err := s.parseThing(argument)
	if err != nil {
		return err
	}
	for i, target := range targets[:min(len(targets), shortList)] {
		values, err := s.debugger.Read(target)
		if err != nil {
			return err
		}
		if text := target.Name + " = " + debugger.Format(target.Type, values, longList); i == 0 {
			s.Printf("%s\n", text)
		} else {
			s.Printf("  which hides %s, declared on line %d\n", text, target.Line())
		}
	}
	return nil
}

func (s *shell) screen(string) error {
	s.Draw(s.debugger.Machine().Screen())
	return nil
}

func (s *shell) info(argument string) error {
	if argument == "watchpoints" {
		argument = "breakpoints"
	}
	topic, err := expand(argument, "topic", []string{"breakpoints", "locals", "frames", "stack", "program"})
	switch topic {
	case "breakpoints":
		if len(s.debugger.Points()) == 0 {
			s.Printf("No breakpoints or watchpoints.\n")
		}
		for _, point := range s.debugger.Points() {
			s.announce(point)
		}
	case "locals":
		s.showLocals()
	case "frames":
		s.section("frames", s.frameRows(s.debugger.View(longList)))
	case "stack":
		s.section("stack", stackRows(s.debugger.View(longList)))
	case "program":
		s.Printf("%s done, with seed %d.\n", diag.Count(int(s.debugger.Machine().Steps()), "instruction"), s.seed)
	}
	return err
}
