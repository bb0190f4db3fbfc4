package translate

import (
	"slices"

	"parl/parir"
	"parl/vm/flow"
	"parl/vm/native/wasm"
)

// stop is a moment from which the interpreter can go on: see Options.Stop.
type stop struct {
	address int
	stack   []operand
}

func (t *translator) stopsAt(address int) bool {
	return t.options.Stop != nil && t.options.Stop.Address == address
}

func (e *emitter) stopHere(address int) *stop {
	return &stop{address, slices.Clone(e.stack)}
}

// prepareToStop remembers the stack before an instruction, if one of its exits may be the stop.
func (e *emitter) prepareToStop(length int) {
	// In a function, a level is known only at run time, so the interpreter has to push it again.
	code := e.Program.Code
	if e.stop != nil && e.stop.address == e.address-1 && code[e.address-1].Op == parir.PushLevel {
		return
	}
	e.stop = nil
	if e.stopsAt(e.address+length-1) || code[e.address].Op == parir.PushLevel && e.stopsAt(e.address+1) ||
		e.stopsAt(e.address) {
		e.stop = e.stopHere(e.address)
	}
}

// stopIfAsked follows a pause or a call, after which the interpreter would go on at an address.
func (e *emitter) stopIfAsked(address int) {
	e.I32(0).Memory(wasm.I32Load, StopOffset)
	e.open(wasm.If, wasm.Void)
	e.describeMachine(e.stopHere(address))
	e.close()
}

// describeMachine sends the state of this call and of those that it is inlined in.
// Then it returns, so that the calls further out can do the same.
func (e *emitter) describeMachine(at *stop) {
	e.describeCall(at.address, at.stack)
	for inner := e; inner.caller != nil; inner = inner.caller {
		inner.caller.describeCall(inner.callAddress, inner.waiting)
	}
	e.returnNothing(noEntryPoint)
}

func (e *emitter) describeCall(address int, stack []operand) {
	defer func(current int) { e.address = current }(e.address)
	e.address = address
	e.send(CallState, constant(0))
	for _, v := range slices.Backward(stack) {
		e.send(ValueState, v)
	}
	for frame := e.Facts[address].Frame; frame != nil && frame.Scope.Function == e.f.Function; frame = frame.Below() {
		e.describeFrame(frame)
	}
}

func (e *emitter) describeFrame(frame *flow.Frame) {
	sc, size := e.scopes[frame.Scope], frame.Size
	if sc.sizeVariable != nil {
		e.describeStorage(FrameState, sc.sizeVariable, 1)
		size = sc.size
	} else {
		e.send(FrameState, constant(float64(size)))
	}
	for _, s := range e.storages(frame.Scope, 0, size) {
		e.describeStorage(ValueState, s, min(s.end, size)-s.first)
	}
}

func (e *emitter) describeStorage(event EventKind, s *storage, slots int) {
	if s.isArray() {
		e.send(event, operand{kind: s.kind, count: slots, place: e.placeOf(s, s.first)})
		return
	}
	e.startCall().I32(int(event))
	e.getVariable(s)
	e.convert(s.kind, floating).With(wasm.Call, int(eventRoutine))
}
