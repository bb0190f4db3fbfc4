package native

import (
	"errors"
	"fmt"
	"slices"

	"parl/parir"
	"parl/vm"
	"parl/vm/flow"
	"parl/vm/native/wasm"
)

// Memory holds, in this order: the address of each open call, the next random
// fractions, the pixels, the main program's arrays, and the frames of calls.
const (
	siteSize      = 4
	cellSize      = 8
	fractionCount = 512

	sitesOffset     = 0
	fractionsOffset = sitesOffset + vm.MaxCalls*siteSize
	pixelsOffset    = fractionsOffset + fractionCount*cellSize
)

// The first globals of every module. Outer variables come after them.
const (
	fuelGlobal     = iota
	fractionGlobal // the offset of the next fraction
	framesGlobal   // the offset at which the next frame goes
	roomGlobal     // the offset up to which there is room for frames
	fixedGlobals
)

const (
	// fuelPerTick is about the number of instructions between two chances to pause.
	fuelPerTick = 1 << 22
	// A call that never holds more slots, frames or operands than this is not
	// counted against the machine's limits: vm.MaxCalls of them are allowed for.
	smallCall = 64
	// Past this many rounds, translation gives up on integers.
	maxRounds = 12
)

// kind is how a value is held. Each can hold all that the ones before it can.
type kind uint8

const (
	truth    kind = iota // 0 or 1, in an i32
	whole                // within ±parir.MaxInt, in an i64
	floating             // anything, in an f64
)

func (k kind) wasmType() wasm.Type { return [...]wasm.Type{wasm.I32, wasm.I64, wasm.F64}[k] }

// translation is a program as WebAssembly.
type translation struct {
	analysis    *flow.Analysis
	binary      []byte
	framesLimit int // an offset below which the machine's limits are sure to hold
}

// translator holds what is known about the whole program.
//
// It starts by supposing that every variable is whole, and translates. Whenever
// it meets a wider value it widens the variable, and then needs another round.
type translator struct {
	*flow.Analysis
	options       vm.Options
	supposesInts  bool
	graph         *graph
	layout        map[*flow.Scope][]*storage
	shared        []*storage // the outer variables that are globals
	functions     map[*flow.Function]*function
	joins         map[join]*kind
	spanning      map[*flow.Scope]bool // scopes that stay open from one part of a function to another
	functionCount int                  // in the module

	revised bool // something has been learned that code of this round did not know
}

// refusal is the reason why a listing cannot be translated.
type refusal struct{ error }

func (t *translator) refusef(address int, format string, args ...any) {
	place := t.Program.Origin().Locate(t.Program.Span(address).Start)
	panic(refusal{fmt.Errorf("%s: %s", place, fmt.Sprintf(format, args...))})
}

func translate(analysis *flow.Analysis, options vm.Options, supposesInts bool) (result *translation, err error) {
	defer func() {
		if thrown := recover(); thrown != nil {
			refused, isRefusal := thrown.(refusal)
			if !isRefusal {
				panic(thrown)
			}
			err = refused.error
		}
	}()
	t := &translator{
		Analysis: analysis, options: options, supposesInts: supposesInts,
		functions: map[*flow.Function]*function{}, joins: map[join]*kind{}, spanning: map[*flow.Scope]bool{},
	}
	for index, f := range analysis.Functions {
		t.functions[f] = &function{Function: f, index: int(hostCount) + index, result: t.declaredResult(f)}
	}
	room := t.roomForFrames()
	if room < 0 {
		return nil, errors.New("the program comes too close to the machine's limits on memory")
	}
	t.functionCount = len(analysis.Functions)
	t.graph = newGraph(t)
	t.layOut()

	module := &wasm.Module{Functions: make([]wasm.Function, t.functionCount)}
	order := slices.Clone(analysis.Functions)
	for round := 0; round == 0 || t.revised; round++ {
		t.revised = false
		if round == maxRounds {
			t.giveUpIntegers()
		}
		for _, f := range order {
			t.translateFunction(t.functions[f], module)
		}
		slices.Reverse(order) // arguments travel one way, and results the other
	}

	framesOffset := t.functions[analysis.Functions[0]].memoryEnd()
	module.Pages = pagesFor(framesOffset)
	for index, entry := range hostFunctions {
		module.Imports = append(module.Imports, wasm.Import{Name: entry.name, Signature: hostFunction(index).signature()})
	}
	module.Globals = []wasm.Global{
		fuelGlobal:     {Type: wasm.I32, Value: fuelPerTick},
		fractionGlobal: {Type: wasm.I32, Value: pixelsOffset},
		framesGlobal:   {Type: wasm.I32, Value: float64(framesOffset)},
		roomGlobal:     {Type: wasm.I32, Value: float64(framesOffset)},
	}
	for _, variable := range t.shared {
		module.Globals = append(module.Globals, wasm.Global{Type: variable.kind.wasmType()})
	}
	return &translation{analysis: analysis, binary: module.Encode(), framesLimit: framesOffset + room*cellSize}, nil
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
	return min(vm.MaxSlots, vm.MaxStack, vm.MaxFrames) - footprint(t.Functions[0]) - largestSmall*vm.MaxCalls
}

func footprint(f *flow.Function) int { return max(f.MaxSlots, f.MaxStack, f.MaxFrames) }

// declaredResult saves a round where a mark already says that a result is a float.
func (t *translator) declaredResult(f *flow.Function) kind {
	if label := t.Program.FunctionAt(f.Entry); label != nil {
		return declaredKind(label)
	}
	return truth
}

func declaredKind(symbol *parir.Symbol) kind {
	if symbol.Type == "float" {
		return floating
	}
	return truth
}

func (t *translator) widen(k *kind, to kind) {
	if to > *k {
		*k, t.revised = to, true
	}
}

// giveUpIntegers ends a long chain of widening in one step.
func (t *translator) giveUpIntegers() {
	for _, storages := range t.layout {
		for _, s := range storages {
			s.kind = floating
		}
	}
	for _, f := range t.functions {
		f.result = floating
	}
	for _, k := range t.joins {
		*k = floating
	}
}
