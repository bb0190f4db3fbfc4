package debugger

import (
	"testing"

	"github.com/stretchr/testify/assert"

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
