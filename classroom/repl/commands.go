package repl

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"parl/astnodes"
	"parl/classroom/debugger"
	"parl/diag"
	"parl/parir"
	"parl/views"
	"parl/views/tree"
	"parl/visitors/printnodes"
	"parl/vm"
)

type command struct {
	name     string
	argument string // someCode, aFile or empty
	summary  string
	do       func(r *repl, argument diag.Span) error
}

// What a command may take.
const (
	someCode = "[CODE]"
	aFile    = "FILE"
)

func commands() []command {
	return []command{
		{":tokens", someCode, "show the tokens", (*repl).showTokens},
		{":ast", someCode, "show the syntax tree", (*repl).showTree},
		{":type", someCode, "show the type", (*repl).showType},
		{":ir", someCode, "show the instructions", (*repl).showCode},
		{":trace", someCode, "run, and show the operand stack after each instruction", (*repl).trace},
		{":names", "", "list the variables and functions", (*repl).showNames},
		{":screen", "", "draw the display", (*repl).showScreen},
		{":load", aFile, "run a program, and keep its variables and functions", (*repl).load},
		{":save", aFile, "write the entries that have run as a program", (*repl).save},
		{":reset", "", "forget everything, and clear the display", (*repl).reset},
		{":help", "", "list the commands", (*repl).help},
		{":quit", "", "leave, as Ctrl-D does", func(*repl, diag.Span) error { return io.EOF }},
	}
}

var commandPattern = regexp.MustCompile(`^\s*(:\w*)\s*`)

// cutCommand returns the name with which a line starts, if it is a command, and the rest.
func cutCommand(line string) (name, code string) {
	if match := commandPattern.FindStringSubmatch(line); match != nil {
		return match[1], line[len(match[0]):]
	}
	return "", line
}

// findCommand takes any start of a name that fits only one.
func findCommand(name string) (command, error) {
	fitting := slices.DeleteFunc(commands(), func(c command) bool { return !strings.HasPrefix(c.name, name) })
	switch {
	case len(fitting) == 0:
		return command{}, fmt.Errorf("there is no command `%s`; :help lists them", name)
	case len(fitting) > 1 && name != ":s": // that one is :screen, which is wanted far more often than :save
		return command{}, fmt.Errorf("`%s` is the start of several commands; :help lists them", name)
	}
	return fitting[0], nil
}

// takesFile reports whether the rest of the line is a name, in which a bracket opens nothing.
func takesFile(name string) bool {
	c, _ := findCommand(name)
	return c.argument == aFile
}

func (r *repl) command(name string, argument diag.Span) error {
	c, err := findCommand(name)
	switch given := argument.Start < argument.End; {
	case err != nil:
		return err
	case c.argument == "" && given:
		return fmt.Errorf("%s takes no argument", c.name)
	case c.argument == aFile && r.fileName(argument) == "":
		return fmt.Errorf("%s needs a file, as in: %s prog.parl", c.name, c.name)
	case c.argument == someCode && given:
		r.last = argument
	case c.argument == someCode && r.last == diag.Span{}:
		return fmt.Errorf("%s needs some code, as in: %s 1 + 2", c.name, c.name)
	case c.argument == someCode:
		argument = r.last
	}
	return c.do(r, argument)
}

func (r *repl) help(diag.Span) error {
	r.Wrap("", "Type statements, or an expression to see its value. Ctrl-C stops a run.")
	for _, c := range commands() {
		r.Wrap(fmt.Sprintf("%-16s", c.name+" "+c.argument), c.summary)
	}
	r.Wrap("", "Without CODE, a command takes the last that was typed.")
	return nil
}

func (r *repl) showTokens(code diag.Span) error {
	entry, err := r.session.Scan(code)
	if err != nil {
		return err
	}
	return views.Tokens(r, r.typed.Source, entry.Tokens)
}

func (r *repl) showTree(code diag.Span) error {
	entry, err := r.session.Parse(code)
	if err != nil {
		return err
	}
	var nodes []astnodes.Node
	for _, statement := range entry.Statements() {
		nodes = append(nodes, statement)
	}
	if entry.Result() != nil {
		nodes = append(nodes, entry.Result())
	}
	describer := printnodes.PrintNodes{Source: r.typed.Source}
	for _, node := range nodes {
		if err := (tree.Tree{Source: r.typed.Source, Root: describer.Describe(node)}).WriteText(r); err != nil {
			return err
		}
	}
	return nil
}

func (r *repl) showType(code diag.Span) error {
	// A function's name is no expression, but it is natural to ask for its type.
	symbol := r.session.Lookup(strings.TrimSpace(r.typed.Slice(code)))
	if symbol != nil && symbol.Function != nil {
		r.Wrap("", symbol.Function.Signature())
		return nil
	}
	entry, err := r.session.Check(code)
	if err != nil {
		return err
	}
	if entry.Result() == nil {
		return errors.New("only an expression has a type, and this is a statement")
	}
	r.Printf("%s\n", entry.Result().Info().Type)
	return nil
}

func (r *repl) showCode(code diag.Span) error {
	_, listing, err := r.compile(code)
	if err != nil {
		return err
	}
	listing.Code = listing.Code[:len(listing.Code)-1] // the halt is the REPL's own
	return listing.Write(r, parir.WriteOptions{Bare: true})
}

func (r *repl) trace(code diag.Span) error { return r.evaluate(code, true) }

func (r *repl) traceStep() vm.Result {
	instruction := r.machine.Program().Instruction(r.machine.PC())
	result := r.machine.Run(1)
	if !result.Ended() {
		r.Wrap(fmt.Sprintf("%-16s ", instruction), vm.FormatValues(r.machine.Stack()))
	}
	return result
}

func (r *repl) showNames(diag.Span) error {
	const elements = 12
	for _, symbol := range slices.Backward(slices.Collect(r.session.Names())) {
		if symbol.Function != nil {
			r.Wrap("", "fun "+symbol.Name+symbol.Function.Signature())
			continue
		}
		values := r.machine.Frame(programFrame)[symbol.Slot:][:symbol.Type.Size()]
		value := debugger.Format(symbol.Type, values, elements)
		r.Wrap("", fmt.Sprintf("let %s: %s = %s", symbol.Name, symbol.Type, value))
	}
	return nil
}

func (r *repl) showScreen(diag.Span) error {
	r.Draw(r.machine.Screen())
	return nil
}
