package debugger

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"parl/compiler"
	"parl/vm"
)

func TestTheEngineStopsAtDelaysAndBreakpoints(t *testing.T) {
	d := debug(t, "let n: int = 1;\n__delay 5;\nn = 2;\nn = 3;\nn = 4;")
	breakAt(t, d, 4)
	engine := d.Engine()

	assert.Equal(t, vm.DelayOf(5), engine.Run(1000))
	assert.False(t, engine.AtBreakpoint())
	assert.Equal(t, vm.Running, engine.Run(1000).State)
	assert.True(t, engine.AtBreakpoint())
	assert.Equal(t, "2", show(d, "n"))
	assert.Equal(t, vm.Halted, engine.Run(1000).State)
}

func TestDelaysAreCountedHoweverTheRunMoves(t *testing.T) {
	d := debug(t, "__delay 1;\n__delay 1;\n__delay 1;\n__delay 1;")
	d.Engine().Run(1000)
	d.Step(Line, 2)
	assert.EqualValues(t, 3, d.Engine().Delays())
	d.Back(Line, 1)
	assert.EqualValues(t, 2, d.Engine().Delays())
	d.Continue()
	assert.EqualValues(t, 4, d.Engine().Delays())
}

func TestARunCanStartFromAnyMachine(t *testing.T) {
	start := vm.New(compile(t, "__print 1;", compiler.Options{}), small)
	start.Screen().Clear(7)
	d := From(start, small)
	d.Continue()
	assert.Equal(t, AtStart, d.ReverseContinue().Reason)
	assert.EqualValues(t, 7, d.Machine().Screen().At(0, 0))
}
