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
	name      string
	takesCode bool
	summary   string
	do        func(r *repl, code diag.Span) error
}

func commands() []command {
	return []command{
		{":tokens", true, "show the tokens", (*repl).showTokens},
		{":ast", true, "show the syntax tree", (*repl).showTree},
		{":type", true, "show the type", (*repl).showType},
		{":ir", true, "show the instructions", (*repl).showCode},
		{":trace", true, "run, and show the operand stack after each instruction", (*repl).trace},
		{":names", false, "list the variables and functions", (*repl).showNames},
		{":screen", false, "draw the display", (*repl).showScreen},
		{":help", false, "list the commands", (*repl).help},
		{":quit", false, "leave, as Ctrl-D does", func(*repl, diag.Span) error { return io.EOF }},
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

// command takes any start of a name that fits only one.
func (r *repl) command(name string, code diag.Span) error {
	fitting := slices.DeleteFunc(commands(), func(c command) bool { return !strings.HasPrefix(c.name, name) })
	if len(fitting) > 1 {
		return fmt.Errorf("`%s` is the start of several commands; :help lists them", name)
	}
	if len(fitting) == 0 {
		return fmt.Errorf("there is no command `%s`; :help lists them", name)
	}
	switch c, given := fitting[0], code.Start < code.End; {
	case given && !c.takesCode:
		return fmt.Errorf("%s takes no argument", c.name)
	case given:
		r.last = code
	case c.takesCode && r.last == diag.Span{}:
		return fmt.Errorf("%s needs some code, as in: %s 1 + 2", c.name, c.name)
	}
	return fitting[0].do(r, r.last)
}

func (r *repl) help(diag.Span) error {
	r.Printf("Type statements, or an expression to see its value. An open bracket continues on the next line.\n\n")
	for _, c := range commands() {
		if c.takesCode {
			c.name += " [CODE]"
		}
		r.Printf("%-15s %s\n", c.name, c.summary)
	}
	r.Printf("\nWithout CODE, a command takes the last that was typed. Ctrl-C stops a run.\n")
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
	if symbol := r.session.Lookup(strings.TrimSpace(r.typed.Slice(code))); symbol != nil && symbol.Function != nil {
		r.Printf("%s\n", symbol.Function.Signature())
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
		r.Printf("%-16s %s\n", instruction, vm.FormatValues(r.machine.Stack()))
	}
	return result
}

func (r *repl) showNames(diag.Span) error {
	const elements = 12
	for _, symbol := range slices.Backward(slices.Collect(r.session.Names())) {
		if symbol.Function != nil {
			r.Printf("fun %s%s\n", symbol.Name, symbol.Function.Signature())
			continue
		}
		values := r.machine.Frame(programFrame)[symbol.Slot:][:symbol.Type.Size()]
		r.Printf("let %s: %s = %s\n", symbol.Name, symbol.Type, debugger.Format(symbol.Type, values, elements))
	}
	return nil
}

func (r *repl) showScreen(diag.Span) error {
	r.Draw(r.machine.Screen())
	return nil
}
