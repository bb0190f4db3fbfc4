package vm

import (
	"image"
	"maps"
	"slices"

	"parl/parir"
)

// Run returns once its instructions have moved this many values or pixels,
// which takes about a millisecond, so that its caller stays responsive.
const workPerRun = 1 << 20

// Machine is the interpreter.
type Machine struct {
	program *parir.Program
	options Options
	fusions []*fused // the short cut that starts at each address, once it has been reached

	pc    int
	stack []float64
	// The frames lie end to end in slots, bottom one first:
	// frame f is slots[bounds[f]:bounds[f+1]].
	slots  []float64
	bounds []int32
	calls  []activation
	screen *Screen
	random Random

	steps  int64
	result Result
	warned map[int]bool
	drawn  image.Rectangle
	// A sketch holds only the operands of one instruction, so its faults do not show its state.
	isSketch bool

	work          int  // done in this Run
	stopAtEffects bool // in this Run
	depth         int  // of the stack before the current instruction, to show in a fault
}

type activation struct {
	site, entry int32
	frames      int32 // open before the call
}

// New returns a machine that stands at the start of a program.
func New(program *parir.Program, options Options) *Machine {
	options = options.WithDefaults(program)
	return &Machine{
		program: program,
		options: options,
		pc:      program.Entry,
		bounds:  []int32{0, 0},
		screen:  NewScreen(options.Width, options.Height),
		random:  NewRandom(options.Seed),
		warned:  map[int]bool{},
	}
}

// Run implements Engine. It never takes more steps than it is given. After a
// fault, the machine is as it was before the instruction that failed.
func (m *Machine) Run(steps int64) Result { return m.run(steps, false) }

// RunToEffect is Run, but also returns after each instruction that prints or
// draws. Such an instruction is at PC()-1.
func (m *Machine) RunToEffect(steps int64) Result { return m.run(steps, true) }

func (m *Machine) run(steps int64, stopAtEffects bool) (result Result) {
	if m.result.Ended() {
		return m.result
	}
	defer func() {
		if thrown := recover(); thrown != nil {
			fault, isFault := thrown.(*Fault)
			if !isFault {
				panic(thrown)
			}
			m.stack = m.stack[:m.depth]
			m.result = Result{State: Faulted, Fault: fault}
			result = m.result
		}
	}()
	m.result, m.work, m.stopAtEffects, m.drawn = Result{}, 0, stopAtEffects, image.Rectangle{}
	for steps > 0 && m.result.State == Running && m.work < workPerRun {
		if steps > longestFusion {
			steps -= m.runFast(min(steps-1, workPerRun))
		}
		m.step()
		steps--
	}
	return m.result
}

// Screen implements Engine.
func (m *Machine) Screen() *Screen { return m.screen }

// Close implements Engine.
func (m *Machine) Close() {}

// Location implements Engine.
func (m *Machine) Location() Location {
	calls := make([]Call, len(m.calls))
	for i, call := range m.calls {
		calls[i] = Call{Site: int(call.site), Entry: int(call.entry), Frames: int(call.frames)}
	}
	return Location{Address: m.pc, Calls: calls}
}

// Program returns the program that the machine runs.
func (m *Machine) Program() *parir.Program { return m.program }

// PC returns the address of the next instruction.
func (m *Machine) PC() int { return m.pc }

// Steps returns the number of instructions done so far.
func (m *Machine) Steps() int64 { return m.steps }

// ResetSteps counts the steps from 0 again.
func (m *Machine) ResetSteps() { m.steps = 0 }

// Stack returns the operand stack, top last. It is valid until the next Run.
func (m *Machine) Stack() []float64 { return m.stack }

// CallDepth returns the number of calls that have not returned.
func (m *Machine) CallDepth() int { return len(m.calls) }

// FrameCount returns the number of open frames.
func (m *Machine) FrameCount() int { return len(m.bounds) - 1 }

// Frame returns the slots of a frame; 0 is the bottom one. It is valid until the next Run.
func (m *Machine) Frame(index int) []float64 { return m.slots[m.bounds[index]:m.bounds[index+1]] }

// Drawn returns the cells that the last drawing instruction of the last Run coloured.
func (m *Machine) Drawn() image.Rectangle { return m.drawn }

// SetOutput sends what the program says from now on to another place.
func (m *Machine) SetOutput(output Output) { m.options.Output = output }

// Clone returns a machine in the same state, which runs on without changing this one.
func (m *Machine) Clone() *Machine {
	clone := *m
	clone.stack, clone.slots = slices.Clone(m.stack), slices.Clone(m.slots)
	clone.bounds, clone.calls = slices.Clone(m.bounds), slices.Clone(m.calls)
	clone.screen, clone.warned = m.screen.Clone(), maps.Clone(m.warned)
	return &clone
}

// Resume sends the machine to an address, however its last run ended, with no
// calls or operands and no more than the given number of frames. Together with
// Program.Append it lets a live machine take more code.
func (m *Machine) Resume(address, frames int) {
	m.pc, m.result, m.stack, m.calls = address, Result{}, m.stack[:0], m.calls[:0]
	m.keepFrames(min(frames, m.FrameCount()))
}
