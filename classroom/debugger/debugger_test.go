package debugger

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parl/classroom/progen"
	"parl/compiler"
	"parl/diag"
	"parl/parir"
	"parl/vm"
)

var small = vm.Options{Width: 8, Height: 8, Seed: 1}

func compile(t testing.TB, text string, options compiler.Options) *parir.Program {
	t.Helper()
	listing, err := compiler.Compile(diag.NewSource("test.parl", text), options)
	require.NoError(t, err)
	program, err := parir.Assemble(listing)
	require.NoError(t, err)
	return program
}

func debug(t testing.TB, text string) *Debugger {
	return New(compile(t, text, compiler.Options{}), small)
}

func breakAt(t testing.TB, d *Debugger, line int) {
	addresses, err := AddressesOfSourceLine(d.program, line)
	require.NoError(t, err)
	d.Break("", addresses...)
}

// show returns the value of a variable, or why it has none.
func show(d *Debugger, name string) string {
	targets, err := d.Variable(name)
	if err != nil {
		return err.Error()
	}
	values, err := d.Read(targets[0])
	if err != nil {
		return err.Error()
	}
	return Format(targets[0].Type, values, elementsShown)
}

func stateOf(m *vm.Machine) string {
	state := fmt.Sprint(m.Steps(), m.Location(), formatNumbers(m.Stack()), m.Screen().Pixels)
	for frame := range m.FrameCount() {
		state += fmt.Sprint(formatNumbers(m.Frame(frame)))
	}
	return state
}

func stateAfter(program *parir.Program, steps int64) string {
	return stateOf(machineAfter(program, steps))
}

func machineAfter(program *parir.Program, steps int64) *vm.Machine {
	m := vm.New(program, small)
	for m.Steps() < steps && !m.Result().Ended() {
		m.Run(steps - m.Steps())
	}
	return m
}

// generated calls test with programs that use the whole language, as they are and optimised.
func generated(t *testing.T, test func(t *testing.T, program *parir.Program, random *rand.Rand)) {
	for seed := range uint64(24) {
		for _, options := range []compiler.Options{{}, {Optimise: true}} {
			t.Run(fmt.Sprintf("%d optimised %t", seed, options.Optimise), func(t *testing.T) {
				// The few that recurse to the limit would take long to look at step by step.
				program := compile(t, progen.Program(seed), options)
				if machineAfter(program, 20_000).Result().Ended() {
					test(t, program, rand.New(rand.NewPCG(seed, 0)))
				}
			})
		}
	}
}

func TestEveryMoveEndsInAStateOfThePlainRun(t *testing.T) {
	generated(t, func(t *testing.T, program *parir.Program, random *rand.Rand) {
		d := New(program, small)
		d.Break("", random.IntN(len(program.Code)))
		for range 30 {
			unit, count := Unit(random.IntN(2)), 1+random.IntN(20)
			moves := []func() Stop{
				d.Continue, d.ReverseContinue, d.Finish,
				func() Stop { return d.Step(unit, count) },
				func() Stop { return d.Next(unit, count) },
				func() Stop { return d.Back(unit, count) },
			}
			moves[random.IntN(len(moves))]()
			require.Equal(t, stateAfter(program, d.now.Steps()), stateOf(d.Machine()))
		}
	})
}

func TestNoStopIsMissedInEitherDirection(t *testing.T) {
	generated(t, func(t *testing.T, program *parir.Program, random *rand.Rand) {
		d, address, slot := New(program, small), random.IntN(len(program.Code)), Target{frame: 1, slot: random.IntN(3)}
		var arrivals, changes []int64
		for m := vm.New(program, small); !m.Result().Ended(); {
			if m.PC() == address {
				arrivals = append(arrivals, m.Steps())
			}
			old, step := formatNumbers(slot.values(m)), m.Steps()
			op := opAt(program, m.PC())
			if !m.Run(1).Ended() && stores(op) && !slices.Equal(formatNumbers(slot.values(m)), old) {
				changes = append(changes, step)
			}
		}
		stops := func(move func() Stop, offset int64) (steps []int64) {
			for move().Point != nil {
				steps = append(steps, d.now.Steps()+offset)
			}
			slices.Sort(steps)
			return steps
		}

		d.Watch(slot)
		assert.Equal(t, changes, stops(d.Continue, -1))
		assert.Equal(t, changes, stops(d.ReverseContinue, 0))
		d.Delete(1)
		d.Break("", address)
		forwards := stops(d.Continue, 0)
		assert.Equal(t, slices.DeleteFunc(slices.Clone(arrivals), func(step int64) bool { return step == 0 }),
			append(arrivals[:0:0], forwards...))
		last := d.now.Steps()
		backwards := stops(d.ReverseContinue, 0)
		assert.Equal(t, slices.DeleteFunc(slices.Clone(arrivals), func(step int64) bool { return step == last }),
			append(arrivals[:0:0], backwards...))
	})
}

func TestBackUndoesStep(t *testing.T) {
	generated(t, func(t *testing.T, program *parir.Program, _ *rand.Rand) {
		d := New(program, small)
		var stops []int64
		for len(stops) < 100 && d.Step(Line, 1).Reason == Arrived {
			stops = append(stops, d.now.Steps())
		}
		for _, step := range slices.Backward(stops) {
			if step < d.now.Steps() {
				d.Back(Line, 1)
				require.Equal(t, step, d.now.Steps())
			}
		}
	})
}

func TestANameMeansTheSlotThatTheCodeReads(t *testing.T) {
	generated(t, func(t *testing.T, program *parir.Program, _ *rand.Rand) {
		d, kept := New(program, small), map[*parir.Symbol]bool{} // the optimiser withdraws some variables
		for _, mark := range program.Marks {
			if mark.Symbol != nil {
				for _, v := range mark.Symbol.Variables {
					kept[v] = true
				}
			}
		}
		for d.Step(Instruction, 1).Reason == Arrived {
			in := program.Instruction(d.now.PC())
			if in.Op != parir.PushSlot || !kept[in.Symbol] {
				continue
			}
			targets, err := d.Variable(in.Symbol.Name)
			require.NoError(t, err, "line %d", in.Place.Line)
			found, slot := targets[0], int(in.Value)
			inFrame := found.frame == in.Level.Frame(d.now.FrameCount())
			require.True(t, found.Declared() && inFrame && found.slot <= slot && slot < found.slot+found.Type.Size(),
				"%s on line %d is taken for that of line %d", found.Name, in.Place.Line, found.Line())
		}
	})
}

func TestNamesFollowTheScopesOfTheSource(t *testing.T) {
	d := debug(t, `let x: int = 1;
fun f(on: bool) -> int {
  on = false;
  return 0;
}
{
  __print 0;
  let x: colour[] = [#ff0000, #00ff00];
  let y: float = 2.0;
  f(true);
}`)
	for _, line := range []int{3, 7, 10} {
		breakAt(t, d, line)
	}
	d.Continue()
	assert.Equal(t, "1", show(d, "x"), "a variable that is not declared yet hides nothing")
	assert.Equal(t, "`y` has no value yet: it is declared on line 9", show(d, "y"))
	d.Continue()
	assert.Equal(t, "[#ff0000, #00ff00]", show(d, "x"))
	assert.Equal(t, "2.0", show(d, "y"))
	d.Continue()
	assert.Equal(t, "1", show(d, "x"), "a function does not see the variables around its call")
	assert.Equal(t, "true", show(d, "on"))
	assert.Equal(t, "there is no variable in scope named `y`", show(d, "y"))
}

func TestANameEndsWithItsBlockInAMergedFrame(t *testing.T) {
	listing, err := compiler.Compile(diag.NewSource("test.parl", `let x: int = __width;
if (x > 0) {
  let x: int = x + 1;
  if (x > 0) { __print x; }
}
__print 0;
if (x > 0) { __print x; }`), compiler.Options{Optimise: true})
	require.NoError(t, err)
	var text strings.Builder
	require.NoError(t, listing.Write(&text, parir.WriteOptions{}))
	program, err := parir.PArIR.Load(diag.NewSource("test.parir", text.String()))
	require.NoError(t, err)

	d := New(program, small)
	d.Break("", AddressesOf(program, func(op parir.Op) bool { return op == parir.Print })...)
	for _, want := range []string{"9", "8", "8"} {
		d.Continue()
		assert.Equal(t, want, show(d, "x"))
	}
}

func TestAWatchedVariableIsNotConfusedWithTheNextTenantOfItsFrame(t *testing.T) {
	d := debug(t, `for (let i: int = 1; i < 3; i = i + 1) {
  { let a: int = i;
    __print a; }
  { let b: int = 9; }
}`)
	breakAt(t, d, 3)
	d.Continue()
	d.Delete(1)
	a, err := d.Variable("a")
	require.NoError(t, err)
	d.Watch(a[0])
	assert.Equal(t, Change{"a", "0", "2"}, d.Continue().Change)
	assert.Equal(t, Halted, d.Continue().Reason)
}

func TestALineBreaksOnEveryTurnHoweverTheLoopIsLaidOut(t *testing.T) {
	const loops = `for (let i: int = 0; i < 3; i = i + 1) {
  __print i;
  __delay i;
}
let j: int = 0;
while (j < __width) {
  j = j + 1;
}`
	for _, optimise := range []bool{false, true} {
		for line, want := range map[int]int{2: 3, 6: small.Width + 1} {
			d, stops := New(compile(t, loops, compiler.Options{Optimise: optimise}), small), 0
			for breakAt(t, d, line); d.Continue().Reason == AtBreakpoint; {
				stops++
			}
			assert.Equal(t, want, stops, "line %d, optimised %t", line, optimise)
		}
	}
}

func TestStepTakesAFillAsOneLineAndALoopAsMany(t *testing.T) {
	d := debug(t, "let a: int[100] = [7];\nlet n: int = 0;\nwhile (true) { n = n + 1; }")
	d.Step(Line, 3+5)
	assert.Equal(t, "5", show(d, "n"))
	d.Back(Line, 2)
	assert.Equal(t, "3", show(d, "n"))
}

const endless = `let n: int = 0;
while (true) {
  n = n + 1;
  if (n == 1000) {
    __write 0, 0, #ffffff; }
  __write 1 + __random_int 7, __random_int 8, n as colour;
}`

func runTo(d *Debugger, steps int64) {
	d.Interrupted = func() bool { return d.now.Steps() >= steps }
	d.Continue()
	d.Interrupted = nil
}

func TestGoingBackAcrossThinnedCheckpoints(t *testing.T) {
	d := debug(t, endless)
	d.history.budget = 5 * 300
	runTo(d, 20*leastEffort)
	assert.LessOrEqual(t, d.history.bytes(), d.history.budget)
	assert.Greater(t, len(d.history.checkpoints), 2)

	step := d.now.Steps() - 7*leastEffort
	d.Back(Instruction, 7*leastEffort)
	assert.Equal(t, stateAfter(d.program, step), stateOf(d.Machine()))

	pixel, err := d.Pixel(0, 0)
	require.NoError(t, err)
	d.Watch(pixel)
	assert.Equal(t, Change{"pixel 0, 0", "#000000", "#ffffff"}, d.ReverseContinue().Change)
	assert.Equal(t, "1000", show(d, "n"))
}

func TestCheckpointsStayFewAndCloseToThePresent(t *testing.T) {
	d := debug(t, endless)
	const count = 10_000
	for range count {
		d.now.effort += leastEffort
		d.history.note(d.now)
	}
	require.Len(t, d.history.checkpoints, mostCheckpoints)
	for i, checkpoint := range d.history.checkpoints[1:] {
		gap, age := checkpoint.effort-d.history.checkpoints[i].effort, d.now.effort-checkpoint.effort
		assert.LessOrEqual(t, gap, age+leastEffort, "a replay costs no more than the way back")
	}
}

func TestExpensiveStepsBringCheckpointsCloser(t *testing.T) {
	d := New(compile(t, "while (true) { __clear #ff0000; }", compiler.Options{}), vm.Options{Width: 1024, Height: 1024})
	runTo(d, 1000)
	assert.NotEmpty(t, d.history.checkpoints)
}

func TestAnInterruptedWayBackLeavesTheRunWhereItWas(t *testing.T) {
	d := debug(t, endless)
	runTo(d, 10_000)
	breakAt(t, d, 1)
	before := stateOf(d.Machine())
	d.Interrupted = func() bool { return true }
	assert.Equal(t, Interrupted, d.ReverseContinue().Reason)
	assert.Equal(t, Interrupted, d.Back(Line, 1).Reason)
	assert.Equal(t, Interrupted, d.Back(Instruction, 1).Reason)
	assert.Equal(t, before, stateOf(d.Machine()))
}

func TestAnyListingCanBeSteppedAndViewed(t *testing.T) {
	lines := []string{
		"push 0", "push 1", "push 2", "push -1", "push 0.5", "push #PC+3", "push #PC-4", "push .f", "push [0:0] //@ x",
		"pusha [0:1]", "push ^1",
		"st //@ x", "sta //@ a", "oframe //@ x: int at 0, a: bool[2] at 1", "alloc //@ x: odd at 5", "cframe", "call",
		"ret", "reta", "jmp", "cjmp",
		"write", "dup", "add", "//@ 2 | two", "//@ no source",
	}
	for seed := range uint64(1000) {
		random, text := rand.New(rand.NewPCG(seed, 0)), []string{`//@ parlc marks 1 "x.parl"`, ".main"}
		for i := range 40 {
			if text = append(text, lines[random.IntN(3)], lines[random.IntN(len(lines))]); i == int(seed%40) {
				text = append(text, ".f")
			}
		}
		program, err := parir.PArIR.Load(diag.NewSource("x.parir", strings.Join(text, "\n")))
		require.NoError(t, err)
		d := New(program, small)
		for i := 0; i < 100 && !d.now.Result().Ended(); i++ {
			d.Step(Instruction, 1)
			view := d.View(1000)
			require.Len(t, view.Frames, view.FrameCount)
			if targets := d.InScope(); len(targets) > 0 && len(d.points) < 3 {
				show(d, targets[0].Name)
				d.Watch(targets[0]).Condition = NewExpression("x + [0:0] > 0 or a[1]")
			}
		}
		d.ReverseContinue()
		d.Back(Line, 1)
		require.Equal(t, stateAfter(program, d.now.Steps()), stateOf(d.Machine()))
	}
}

// BenchmarkContinue sets the debugger beside the plain interpreter.
func BenchmarkContinue(b *testing.B) {
	program := compile(b, `let sum: int = 0;
fun fib(n: int) -> int { if (n < 2) { return n; } return fib(n - 1) + fib(n - 2); }
for (let i: int = 0; i < 100000; i = i + 1) { __write i % 8, 0, fib(4) as colour; }
sum = 1;`, compiler.Options{})
	b.Run("interpreter", func(b *testing.B) {
		for b.Loop() {
			for m := vm.New(program, small); !m.Run(stride).Ended(); {
			}
		}
	})
	for name, prepare := range map[string]func(*Debugger){
		"plain":      func(*Debugger) {},
		"breakpoint": func(d *Debugger) { breakAt(b, d, 4) },
		"watchpoint": func(d *Debugger) { d.Watch(Target{frame: 1}) },
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				d := New(program, small)
				prepare(d)
				d.Continue()
			}
		})
	}
}
