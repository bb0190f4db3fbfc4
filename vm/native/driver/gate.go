package driver

import "parl/vm"

// gate lets each print, warning and delay of a run out once, however often the run starts again.
type gate struct {
	output       vm.Output
	seen, passed int64
}

func (g *gate) replaying() bool { return g.seen < g.passed }

func (g *gate) pass() bool {
	isNew := !g.replaying()
	g.seen++
	g.passed = max(g.passed, g.seen)
	return isNew
}

func (g *gate) Print(value float64) {
	if g.pass() {
		g.output.Print(value)
	}
}

func (g *gate) Warn(warning *vm.Fault) {
	if g.pass() {
		g.output.Warn(warning)
	}
}
