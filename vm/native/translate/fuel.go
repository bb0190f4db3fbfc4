package translate

import "parl/vm/native/wasm"

// Loops and calls burn fuel, and the module pauses when it is gone. Until then
// its host could not stop the program, and Go could not even collect garbage.
//
// fuelPerTick is about the number of instructions between two such pauses.
const fuelPerTick = 1 << 22

// burnFuel pays for the blocks between two positions, and pushes whether the fuel has run out.
func (e *emitter) burnFuel(from, to int) {
	weight := min(e.f.weightBefore[to]-e.f.weightBefore[from], fuelPerTick)
	e.Get(e.fuel).I32(weight).Do(wasm.I32Sub).With(wasm.LocalTee, e.fuel).I32(0).Do(wasm.I32LtS)
}

// refuel pauses before the current instruction.
func (e *emitter) refuel(request Request) {
	e.pause(request)
	if request == Tick && e.stopsAt(e.address) {
		e.stopIfAsked(e.address)
	}
	e.I32(fuelPerTick).Set(e.fuel)
}

// payOnEntry pays for one run through some blocks, as a function or a part starts.
func (e *emitter) payOnEntry(blocks []*block, request Request) {
	if !e.f.usesFuel {
		return
	}
	e.With(wasm.GlobalGet, fuelGlobal).Set(e.fuel)
	e.burnFuel(blocks[0].position, blocks[0].position+len(blocks))
	e.open(wasm.If, wasm.Void)
	e.refuel(request)
	e.close()
	e.Get(e.fuel).With(wasm.GlobalSet, fuelGlobal)
}

// saveFuel writes back what the loops have kept in a register.
func (e *emitter) saveFuel() {
	if e.owner.keepsFuel {
		e.Get(e.fuel).With(wasm.GlobalSet, fuelGlobal)
	}
}

// Drawing and moving large arrays are counted apart, because the code alone
// does not show how much of either there is: most arrays are never copied.
const (
	workPerPause = 1 << 20 // pixels or cells
	leastWork    = 256     // less is covered by the fuel
)

// countWork follows an instruction that has moved so many cells.
func (e *emitter) countWork(cells int) {
	if cells >= leastWork {
		e.startCall().I32(cells).With(wasm.Call, int(workRoutine))
	}
}
