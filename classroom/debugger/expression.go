package debugger

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"parl/astnodes"
	"parl/diag"
	"parl/lexer"
	"parl/parir"
	"parl/vm"
)

// Expression is PArL to be evaluated in a paused program. Besides the program's
// variables and functions it may name slots, as in [0:1], which count as ints.
type Expression struct {
	Text string

	parl      string          // Text, with a name in place of each slot
	slots     map[string]slot // by those names
	variables []string        // the names that it reads, those of slots among them
	functions []string        // the names that it calls
	reads     bool            // it looks at the display

	evaluator *evaluator // the latest, which serves for as long as the names keep their types
}

type slot struct {
	text  string
	index int
	level parir.Level
}

var (
	slotInExpression = regexp.MustCompile(`\[(\d{1,9}):(\^?)(\d{1,9})\]`)
	// A slot's name is as long as the slot's text, so that a message points at the right place in both.
	slotToName = strings.NewReplacer("[", "s", ":", "_", "^", "b", "]", "_")
)

// NewExpression finds the names in an expression. Any errors come to light when it is used.
func NewExpression(text string) *Expression {
	e := &Expression{Text: text, slots: map[string]slot{}}
	e.parl = slotInExpression.ReplaceAllStringFunc(text, func(text string) string {
		match, name := slotInExpression.FindStringSubmatch(text), slotToName.Replace(text)
		index, _ := strconv.Atoi(match[1]) // nine digits always fit
		distance, _ := strconv.Atoi(match[3])
		e.slots[name] = slot{text, index, LevelOf(distance, match[2] != "")}
		return name
	})
	source := diag.NewSource("", e.parl)
	tokens, _, _ := lexer.Scan(source)
	for i, token := range tokens {
		switch name := source.Slice(token.Span); {
		case token.Kind == lexer.Read:
			e.reads = true
		case token.Kind == lexer.Name && tokens[i+1].Kind == lexer.LeftParen:
			e.functions = append(e.functions, name)
		case token.Kind == lexer.Name:
			e.variables = append(e.variables, name)
		}
	}
	e.variables = slices.Compact(slices.Sorted(slices.Values(e.variables)))
	e.functions = slices.Compact(slices.Sorted(slices.Values(e.functions)))
	return e
}

// LevelOf returns the level that a listing writes as a distance, after a ^ if it is from the bottom.
func LevelOf(distance int, fromBottom bool) parir.Level {
	if fromBottom {
		return parir.AboveBottom(distance)
	}
	return parir.Level(distance)
}

// Evaluate returns an expression's type and values, in the selected call. The program's run is not changed.
func (d *Debugger) Evaluate(e *Expression) (astnodes.Type, []float64, error) {
	return d.evaluate(e, d.now.Machine, d.selectedIndex())
}

// evaluate works in one activation of any machine, because going backwards tests conditions on copies.
func (d *Debugger) evaluate(e *Expression, m *vm.Machine, index int) (astnodes.Type, []float64, error) {
	types, values := make([]astnodes.Type, len(e.variables)), make([][]float64, len(e.variables))
	for i, name := range e.variables {
		target, err := d.targetOf(e, name, m, index)
		if err == nil {
			values[i], err = target.read(m)
		}
		if err != nil {
			return astnodes.Type{}, nil, err
		}
		types[i] = target.Type
	}
	var outer [][]float64 // the main program's frames, which a function may use
	for frame := 0; e.functions != nil && frame < activationAt(m, 0).end; frame++ {
		outer = append(outer, m.Frame(frame))
	}
	if e.evaluator == nil || !e.evaluator.suits(types, outer) {
		evaluator, err := d.newEvaluator(e, types, outer)
		if err != nil {
			return astnodes.Type{}, nil, err
		}
		e.evaluator = evaluator
	}
	if e.reads || e.functions != nil {
		copy(e.evaluator.Screen().Pixels, m.Screen().Pixels)
	}
	result, err := e.evaluator.evaluate(values, outer, d.interrupted)
	return e.evaluator.result, result, err
}

func (d *Debugger) targetOf(e *Expression, name string, m *vm.Machine, index int) (Target, error) {
	if s, isSlot := e.slots[name]; isSlot {
		target, err := slotIn(m, index, s.index, s.level)
		target.Type = astnodes.Int.Type()
		return target, err
	}
	targets, err := d.variableIn(m, index, name)
	if err != nil {
		return Target{}, err
	}
	return targets[0], nil
}

// AddressesFor returns those of a breakpoint's addresses at which a condition makes sense. The header
// of a `for` begins twice, and only the second time has its counter. It is an error if there are none.
func (d *Debugger) AddressesFor(condition *Expression, addresses []int) ([]int, error) {
	var err error
	addresses = slices.DeleteFunc(slices.Clone(addresses), func(address int) bool {
		err = d.checkCondition(condition, address)
		return err != nil
	})
	if len(addresses) == 0 {
		return nil, err
	}
	return addresses, nil
}

func (d *Debugger) checkCondition(condition *Expression, address int) error {
	var types []astnodes.Type
	var known []string
	visible := d.scopes.visibleAt(address)
	for _, v := range visible {
		known = append(known, v.Name)
	}
	for _, name := range condition.variables {
		_, isSlot := condition.slots[name]
		switch found := slices.Index(known, name); {
		case isSlot:
			types = append(types, astnodes.Int.Type())
		case found >= 0:
			types = append(types, TypeOf(visible[found].Symbol))
		case !d.HasSource():
			return errNoNames
		default:
			return unknownError("variable at that place named", name, known)
		}
	}
	evaluator, err := d.newEvaluator(condition, types, nil)
	if err != nil {
		return err
	}
	return checkIsBool(condition, evaluator.result)
}

// test evaluates a point's condition. One that cannot be evaluated stops the program, as in gdb.
func (d *Debugger) test(point *Point, m *vm.Machine) (stops bool, err error) {
	if point.Condition == nil {
		return true, nil
	}
	result, values, err := d.evaluate(point.Condition, m, m.CallDepth())
	if err == nil {
		err = checkIsBool(point.Condition, result)
	}
	return err != nil || values[0] != 0, err
}

func checkIsBool(condition *Expression, result astnodes.Type) error {
	if result != astnodes.Bool.Type() {
		return fmt.Errorf("a condition is a bool, but `%s` has the type %s", diag.Shorten(condition.Text), result)
	}
	return nil
}
