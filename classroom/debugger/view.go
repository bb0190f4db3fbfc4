package debugger

import (
	"fmt"
	"slices"

	"parl/parir"
	"parl/vm"
)

// elementsShown is how much of an array a View holds.
const elementsShown = 12

// View is the state of a run as plain data. Its lists start at the top, and may be cut short.
type View struct {
	Steps int64 `json:"steps"`
	Place Place `json:"place"` // of the next instruction
	// Effect says what that instruction is about to do with its operands, if that is worth saying.
	Effect string `json:"effect"`

	Stack      []string `json:"stack"`
	StackSize  int      `json:"stackSize"`
	Frames     []Frame  `json:"frames"` // by level
	FrameCount int      `json:"frameCount"`
	Calls      []Call   `json:"calls"`
	CallCount  int      `json:"callCount"`
}

// Place is where an instruction stands. A line is 0 if there is no such file.
type Place struct {
	Address     int   `json:"address"`
	ListingLine int32 `json:"listingLine"`
	SourceLine  int32 `json:"sourceLine"`
}

// Frame is one open frame.
type Frame struct {
	Function  string     `json:"function,omitempty"` // if a call opened it
	Opener    *Place     `json:"opener,omitempty"`   // if an oframe did, and it is known which
	Slots     []string   `json:"slots"`
	Size      int        `json:"size"`
	Variables []Variable `json:"variables"` // those that are declared by now
	Declared  int        `json:"declared"`  // how many there are
}

// Variable is a variable and its value, as PArL writes them.
type Variable struct {
	Name  string `json:"name"`
	Type  string `json:"type"`
	Slot  int    `json:"slot"`
	Value string `json:"value"`
}

// Call is a call that has not returned.
type Call struct {
	Function string `json:"function"`
	Site     Place  `json:"site"`
}

// PlaceOf returns the lines of the instruction at an address.
func (d *Debugger) PlaceOf(address int) Place {
	return Place{address, ListingLine(d.program, address), SourceLine(d.program, address)}
}

// View describes the run, with no more than limit entries in any list.
func (d *Debugger) View(limit int) View {
	m := d.now.Machine
	stack := m.Stack()
	v := View{
		Steps: m.Steps(), Place: d.PlaceOf(m.PC()), Effect: d.effect(),
		Stack: formatNumbers(stack[max(0, len(stack)-limit):]), Frames: []Frame{}, Calls: []Call{},
		StackSize: len(stack), FrameCount: m.FrameCount(), CallCount: m.CallDepth(),
	}
	slices.Reverse(v.Stack)
	for index := m.CallDepth() - 1; index >= 0 && len(v.Calls) < limit; index-- {
		call := m.Call(index)
		v.Calls = append(v.Calls, Call{d.program.FunctionName(call.Entry), d.PlaceOf(call.Site)})
	}
	for index, frame := m.CallDepth(), m.FrameCount()-1; frame >= 0 && len(v.Frames) < limit; index-- {
		a := activationAt(m, index)
		for open := d.scopes.open(a); frame >= a.first && len(v.Frames) < limit; frame-- {
			described := Frame{Size: len(m.Frame(frame)), Variables: []Variable{}}
			described.Slots = formatNumbers(m.Frame(frame)[:min(described.Size, limit)])
			if frame == a.first && index > 0 {
				described.Function = d.program.FunctionName(a.entry)
			}
			if frame-a.first < len(open) {
				d.name(&described, open[frame-a.first], m.Frame(frame), a.address, limit)
			}
			v.Frames = append(v.Frames, described)
		}
	}
	return v
}

// name adds to a frame what its scope tells.
func (d *Debugger) name(frame *Frame, scope *scope, slots []float64, address, limit int) {
	if scope.outer != nil {
		frame.Opener = new(d.PlaceOf(scope.opener))
	}
	for _, v := range scope.variables {
		if slot := int(v.Slot); v.livesAt(d.program, address) && slot+v.size() <= len(slots) {
			frame.Declared++
			if frame.Declared > limit {
				continue
			}
			value := Format(TypeOf(v.Symbol), slots[slot:][:v.size()], elementsShown)
			frame.Variables = append(frame.Variables, Variable{v.Name, v.TypeName(), slot, value})
		}
	}
}

func formatNumbers(values []float64) []string {
	words := make([]string, len(values))
	for i, value := range values {
		words[i] = vm.FormatNumber(value)
	}
	return words
}

var signs = map[parir.Op]string{
	parir.Add: "+", parir.Sub: "-", parir.Mul: "*", parir.Div: "/", parir.DivWhole: "/", parir.Mod: "%",
	parir.Less: "<", parir.LessEqual: "<=", parir.Greater: ">", parir.GreaterEqual: ">=",
	parir.Equal: "==", parir.NotEqual: "!=",
}

// effect spells out the next instruction where the order of its operands is easily mistaken.
func (d *Debugger) effect() string {
	m := d.now.Machine
	op, stack := opAt(d.program, m.PC()), m.Stack()
	if len(stack) < op.Info().Pops {
		return ""
	}
	operand := formatNumbers(stack[len(stack)-op.Info().Pops:])
	slices.Reverse(operand)
	switch {
	case signs[op] != "":
		return operand[0] + " " + signs[op] + " " + operand[1]
	case op == parir.Store:
		return fmt.Sprintf("[%s:%s] = %s", operand[1], operand[0], operand[2])
	case op == parir.StoreArray:
		if _, _, count := destination(m); 0 < count && count <= len(stack)-3 {
			values := slices.Clone(stack[len(stack)-3-count:][:count])
			slices.Reverse(values)
			return fmt.Sprintf("[%s:%s] onwards = %s", operand[1], operand[0], vm.FormatValues(values))
		}
	case op == parir.JumpIf && stack[len(stack)-2] == 0:
		return "not taken"
	case op == parir.JumpIf, op == parir.Jump, op == parir.Call:
		return "to *" + operand[0]
	case op == parir.Write:
		return fmt.Sprintf("x %s, y %s", operand[0], operand[1])
	case op == parir.WriteBox:
		return fmt.Sprintf("x %s, y %s, %s by %s", operand[0], operand[1], operand[2], operand[3])
	}
	return ""
}
