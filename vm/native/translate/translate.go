// Package translate turns a static listing into a WebAssembly module, which any
// runtime can run. Package driver is the module's host.
//
// Flow analysis has fixed the shape of the stack and the frames at every
// instruction, so stack cells and plain slots become locals, and only arrays
// live in memory. Values that are always whole become 64-bit integers, and a
// check that their range makes needless is left out.
//
// The interpreter defines the behaviour, and the module covers only what goes
// well. Where an instruction cannot go on, the module says so and stops.
package translate

import (
	"errors"
	"fmt"

	"parl/parir"
	"parl/vm"
	"parl/vm/flow"
	"parl/vm/native/wasm"
)

// Options says what a module is for.
type Options struct {
	vm.Options // with its defaults filled in
	Guesses    Guesses
	// Stop, if it is not nil, is a place at which the module can hand its state over. If the
	// host sets the byte at StopOffset during a Tick or a Fail there, the module describes
	// the machine in events, and halts.
	Stop *vm.Location
}

// Module is a program as WebAssembly. It exports its memory and a function without parameters.
type Module struct {
	Binary       []byte
	EventsOffset int

	program       *parir.Program
	entries       map[int]int // of the call at each address
	inlinedPoints []inlinedPoint
	guesses       Guesses
	unguessed     map[int]flow.Access
	slips         []vm.Slip
}

// The first globals of every module. Outer variables come after them.
const (
	fuelGlobal      = iota
	workGlobal      // see workPerPause
	eventGlobal     // the offset of the next event
	unwatchedGlobal // the number of delays that still need no pause
	fractionGlobal  // the offset of the next fraction
	framesGlobal    // the offset at which the next frame goes
	roomGlobal      // the offset up to which there is room for frames
	fixedGlobals
)

const (
	// A call that never holds more slots, frames or operands than this is not
	// counted against the machine's limits: vm.MaxCalls of them are allowed for.
	smallCall = 64
	// The frames of calls start with this many bytes of room, beyond what the largest needs.
	spareRoom = 1 << 16
	// Memory has this many pages more than it needs: one to round up, and one for checkAhead.
	sparePages = 2
)

// translator holds what is known about the whole program.
type translator struct {
	*flow.Analysis
	*estimates
	options    Options
	end        int // the address after the listing's last
	graph      *graph
	functions  map[*flow.Function]*function
	scopes     map[*flow.Scope]*scope
	scopeOrder []*flow.Scope
	shared     []*storage           // the outer variables that are globals
	spanning   map[*flow.Scope]bool // scopes that stay open from one part of a function to another
	joins      map[join]*holder
	shortLoops map[Point]int // the most turns of each
	turns      map[turn]*holder
	unguessed  map[int]flow.Access // all that each guessed index could reach
	stopSites  map[int]bool        // the calls that are open at options.Stop

	inlinedPoints []inlinedPoint
	pointOf       map[inlinedPoint]Point
	slips         []vm.Slip
	slipNumbers   map[vm.Slip]int

	eventsOffset int
	flagsOffset  int // of a cell for each slip, which says that it has been made
	mainOffset   int

	// These are made afresh in each round.
	module  *wasm.Module
	indexes map[*function]int // in the module, of the functions that are called
	waiting []*function       // to be translated
}

// refusal is the reason why a listing cannot be translated.
type refusal struct{ error }

func (t *translator) refusef(address int, format string, args ...any) {
	place := t.Program.Origin().Locate(t.Program.Span(address).Start)
	panic(refusal{fmt.Errorf("%s: %s", place, fmt.Sprintf(format, args...))})
}

// Translate returns the module for a program, or the reason why there can be none.
func Translate(program *parir.Program, options Options) (module *Module, err error) {
	analysis, problem := analyse(program, options.Strict)
	if problem != nil {
		return nil, fmt.Errorf("%s: %s", problem.Source.Locate(problem.Span.Start), problem.Message)
	}
	defer func() {
		if thrown := recover(); thrown != nil {
			refused, isRefusal := thrown.(refusal)
			if !isRefusal {
				panic(thrown)
			}
			err = refused.error
		}
	}()
	t := newTranslator(analysis, options)
	t.end = len(program.Code)
	t.findScopes()
	room := t.roomForFrames()
	if room < 0 {
		return nil, errors.New("the program comes too close to the machine's limits on memory")
	}
	t.graph = newGraph(t)
	t.guessArrays()
	t.layOut()
	t.translateOnce()
	for t.revise() {
		t.translateOnce()
	}
	t.finishModule(room)
	entries := map[int]int{}
	for _, f := range t.Functions {
		for _, site := range f.Callers {
			entries[site] = f.Entry
		}
	}
	return &Module{
		Binary: t.module.Encode(), EventsOffset: t.eventsOffset,
		program: t.Program, entries: entries, inlinedPoints: t.inlinedPoints, slips: t.slips,
		guesses: options.Guesses, unguessed: t.unguessed,
	}, nil
}

func newTranslator(analysis *flow.Analysis, options Options) *translator {
	t := &translator{
		Analysis: analysis, estimates: newEstimates(len(analysis.Facts)), options: options,
		functions: map[*flow.Function]*function{}, scopes: map[*flow.Scope]*scope{}, spanning: map[*flow.Scope]bool{},
		joins: map[join]*holder{}, turns: map[turn]*holder{}, shortLoops: map[Point]int{},
		unguessed: map[int]flow.Access{}, stopSites: map[int]bool{},
		pointOf: map[inlinedPoint]Point{}, slipNumbers: map[vm.Slip]int{},
	}
	for _, f := range analysis.Functions {
		t.functions[f] = &function{Function: f, result: t.newHolder(declaredKind(t.Program.FunctionAt(f.Entry)))}
	}
	t.main().stackInMemory = true // memory that is never touched costs nothing, and this saves a round
	if options.Stop != nil {
		for _, call := range options.Stop.Calls {
			t.stopSites[call.Site] = true
		}
	}
	t.eventsOffset = PixelsOffset + (options.Width*options.Height+1)/2*cellSize
	t.flagsOffset = t.eventsOffset + (queueLength+t.mostSlips())*EventSize
	t.mainOffset = t.flagsOffset + t.mostSlips()*cellSize
	return t
}

func (t *translator) main() *function { return t.functions[t.Functions[0]] }

// translateOnce translates the main program and all that it calls, with what is known so far.
func (t *translator) translateOnce() {
	t.module = &wasm.Module{
		Imports:    []wasm.Import{{Name: PauseImport}},
		Functions:  make([]wasm.Function, routineCount-firstRoutine),
		DataOffset: t.mainOffset + t.main().memorySize(),
	}
	t.indexes = map[*function]int{}
	t.indexOf(t.main())
	for ; len(t.waiting) > 0; t.waiting = t.waiting[1:] {
		t.translateFunction(t.waiting[0])
	}
}

// indexOf returns the number of a function in the module. Those of its parts follow.
func (t *translator) indexOf(f *function) int {
	if _, has := t.indexes[f]; !has {
		t.indexes[f], t.waiting = len(t.module.Imports)+len(t.module.Functions), append(t.waiting, f)
		t.module.Functions = append(t.module.Functions, wasm.Function{})
		if f.isDivided() {
			t.module.Functions = append(t.module.Functions, make([]wasm.Function, len(f.parts))...)
		}
	}
	return t.indexes[f]
}

func (t *translator) define(index int, f wasm.Function) {
	t.module.Functions[index-len(t.module.Imports)] = f
}

// finishModule adds what depends on the size of everything else. The frames of calls may fill room cells.
func (t *translator) finishModule(room int) {
	m, largest := t.module, 0
	for f := range t.indexes {
		largest = max(largest, f.frameSize())
	}
	framesOffset := m.DataOffset + len(m.Data)
	framesLimit := framesOffset + room*cellSize
	framesEnd := min(framesOffset+largest+spareRoom, framesLimit)
	// checkAhead may add an index into any array of the main program to the end of its memory.
	furthestChecked := m.DataOffset + t.main().arraysSize + (smallCall+largestPlus)*cellSize
	m.Main, m.Pages = int(startRoutine), max(framesEnd, furthestChecked)/wasm.PageSize+sparePages
	m.Globals = []wasm.Global{
		fuelGlobal:      {Type: wasm.I32, Value: fuelPerTick},
		workGlobal:      {Type: wasm.I32},
		eventGlobal:     {Type: wasm.I32, Value: float64(t.eventsOffset)},
		unwatchedGlobal: {Type: wasm.I64, Value: float64(min(t.options.Unwatched, parir.MaxInt))},
		fractionGlobal:  {Type: wasm.I32, Value: FractionsOffset},
		framesGlobal:    {Type: wasm.I32, Value: float64(framesOffset)},
		roomGlobal:      {Type: wasm.I32, Value: float64(framesEnd)},
	}
	for _, variable := range t.shared {
		m.Globals = append(m.Globals, wasm.Global{Type: variable.kind.wasmType()})
	}
	t.defineRoutines(framesOffset, framesLimit)
}

// roomForFrames returns how many cells the large calls may hold together
// before one of the machine's limits, which are all equal, could be passed.
func (t *translator) roomForFrames() int {
	largestSmall := 0
	for _, f := range t.Functions[1:] {
		if size := footprint(f); size <= smallCall {
			largestSmall = max(largestSmall, size)
		} else if size > vm.MaxSlots {
			return -1
		}
	}
	return min(vm.MaxSlots, vm.MaxStack, vm.MaxFrames) - footprint(t.Functions[0]) - largestSmall*(vm.MaxCalls+1)
}

func footprint(f *flow.Function) int { return max(f.MaxSlots, f.MaxStack, f.MaxFrames) }
