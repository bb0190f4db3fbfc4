package debugger

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"parl/astnodes"
	"parl/compiler"
	"parl/diag"
	"parl/parir"
	"parl/vm"
)

// An expression is compiled as the REPL would compile it, after a line that
// declares the names which it uses. For `fib(n) * 2` that line is
//
//	let n: int = 0; fun fib(p0: int) -> int { return fib(p0); }
//
// The code runs on a machine of its own. The variables' real values are copied
// in first, and each call is aimed at the program's real function.

// evaluator is a machine that holds one compiled expression.
type evaluator struct {
	*vm.Machine
	start  int
	result astnodes.Type
	types  []astnodes.Type // of the variables
	slots  []int           // where each lies in the top frame
	sizes  []int           // of the frames below that one
	frames int
}

func (d *Debugger) newEvaluator(e *Expression, types []astnodes.Type, outer [][]float64) (*evaluator, error) {
	declarations, entries, err := d.declare(e, types)
	if err != nil {
		return nil, err
	}
	// The expression stands first, so that a message about it cites line 1.
	source := diag.NewSource("expression", e.parl+"\n"+declarations)
	session, base := compiler.NewSession(source, compiler.PArL)
	declared, _, err := session.Compile(source.LineSpan(2), 0)
	if err != nil {
		return nil, fmt.Errorf("the names in `%s` clash, or their marks are damaged", diag.Shorten(e.Text))
	}
	session.Declare(declared)
	v, size := &evaluator{types: types}, 0
	for i, name := range e.variables {
		v.slots = append(v.slots, session.Lookup(name).Slot)
		size = max(size, v.slots[i]+types[i].Size())
	}
	entry, listing, err := session.Compile(source.LineSpan(1), size)
	if err != nil {
		return nil, e.inUsersWords(err)
	}
	if entry.Result() == nil || len(entry.Statements()) > 0 {
		return nil, fmt.Errorf("`%s` is not an expression", diag.Shorten(e.Text))
	}
	for i, in := range listing.Code {
		if in.Op == parir.PushLabel {
			listing.Code[i] = parir.Instruction{Op: parir.Push, Value: float64(entries[in.Symbol.Name])}
		}
	}

	if e.functions != nil {
		base = d.program.Listing()
	}
	for _, frame := range outer {
		v.sizes = append(v.sizes, len(frame))
	}
	v.result = entry.Result().Info().Type
	return v, v.load(base, size, listing, d.history.options)
}

// declare writes the line of declarations, and finds where each function really starts.
func (d *Debugger) declare(e *Expression, types []astnodes.Type) (line string, entries map[string]int, err error) {
	var text strings.Builder
	for i, name := range e.variables {
		zero := types[i].Scalar.Format(0)
		if types[i].IsArray() {
			zero = "[" + zero + "]"
		}
		fmt.Fprintf(&text, "let %s: %s = %s; ", name, types[i], zero)
	}
	entries = map[string]int{}
	for _, name := range e.functions {
		addresses, err := AddressesOfFunction(d.program, name)
		if err != nil {
			return "", nil, err
		}
		parameters, known := d.scopes.parametersOf(addresses[0])
		if !known || len(addresses) > 1 {
			return "", nil, fmt.Errorf("`%s` cannot be called: it must be a PArL function that the program "+
				"itself calls, and the only one of that name", name)
		}
		var typed, passed []string
		for i, parameter := range parameters {
			passed = append(passed, fmt.Sprintf("p%d", i))
			typed = append(typed, passed[i]+": "+parameter.TypeName())
		}
		fmt.Fprintf(&text, "fun %s(%s) -> %s { return %[1]s(%[4]s); } ", name, strings.Join(typed, ", "),
			d.program.FunctionAt(addresses[0]).TypeName(), strings.Join(passed, ", "))
		entries[name] = addresses[0]
	}
	return text.String(), entries, nil
}

// inUsersWords shows errors on the text as it was typed, and leaves out the notes on the line of declarations.
func (e *Expression) inUsersWords(err error) error {
	list, _ := errors.AsType[diag.List](err)
	for _, problem := range list {
		problem.Source, problem.Notes = diag.NewSource(problem.Source.Name, e.Text), nil
		for name, s := range e.slots {
			problem.Message = strings.ReplaceAll(problem.Message, name, s.text)
			problem.Help = strings.ReplaceAll(problem.Help, name, s.text)
		}
	}
	return err
}

// load makes the machine, and opens its frames: the outer ones, and then one of some size for the variables.
func (v *evaluator) load(base *parir.Listing, size int, expression *parir.Listing, options vm.Options) error {
	setUp := &parir.Listing{Source: expression.Source}
	add := func(size int, op parir.Op) {
		push := parir.Instruction{Op: parir.Push, Value: float64(size)}
		setUp.Code = append(setUp.Code, push, parir.Instruction{Op: op})
	}
	for frame, size := range v.sizes {
		if frame == 0 {
			add(size, parir.Alloc) // a machine starts with this one open
		} else {
			add(size, parir.OpenFrame)
		}
	}
	add(size, parir.OpenFrame)
	setUp.Code = append(setUp.Code, parir.Instruction{Op: parir.Halt})

	program, err := parir.Assemble(base)
	if err != nil {
		return err
	}
	first, setUpErr := program.Append(setUp)
	v.start, err = program.Append(expression)
	if err = errors.Join(setUpErr, err); err != nil {
		return err
	}
	options.Output = vm.Silent{}
	v.Machine = vm.New(program, options)
	v.Resume(first, 1)
	err = v.runToEnd(func() bool { return false })
	v.frames = v.FrameCount()
	return err
}

func (v *evaluator) suits(types []astnodes.Type, outer [][]float64) bool {
	return slices.Equal(v.types, types) &&
		slices.EqualFunc(v.sizes, outer, func(size int, frame []float64) bool { return size == len(frame) })
}

func (v *evaluator) evaluate(variables, outer [][]float64, interrupted func() bool) ([]float64, error) {
	v.Resume(v.start, v.frames)
	if v.FrameCount() < v.frames {
		return nil, errors.New("a function that it calls has closed frames that were not its own")
	}
	for frame, values := range outer {
		copy(v.Frame(frame), values)
	}
	for i, values := range variables {
		copy(v.Frame(v.frames - 1)[v.slots[i]:], values)
	}
	if err := v.runToEnd(interrupted); err != nil {
		return nil, err
	}
	if len(v.Stack()) != v.result.Size() {
		return nil, errors.New("a function that it calls does not return what its mark says")
	}
	values := slices.Clone(v.Stack())
	slices.Reverse(values) // an array's first element is on top
	return values, nil
}

func (v *evaluator) runToEnd(interrupted func() bool) error {
	for {
		switch result := v.Run(stride); {
		case result.Fault != nil:
			return notNowf("%s", result.Fault.Message)
		case result.Ended():
			return nil
		case interrupted():
			return errors.New("the evaluation was interrupted")
		}
	}
}
